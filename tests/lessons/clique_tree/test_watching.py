import pytest

from pgm_blocks import graph as looks
from pgm_blocks.content import Formula, Stack, walk
from pgm_blocks.text import plain
from pgm_core.lifting.generated_models import employees
from tests.models import SAMPLES, grid
from tests.odd_models import ODD_MODELS
from tests.reader import Reader, assert_works, cell_text, words

METHODS = ["triangulation", "elimination"]


def labels(graph):
    return {f"{edge.a}-{edge.b}": edge.label for edge in graph.edges}


def having(graph, look):
    return {name for name, node in graph.nodes.items() if node.look == look}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("stem", SAMPLES)
def test_every_step_of_every_sample_has_still_nodes_that_do_not_overlap(stem, method):
    places = {}
    for page in Reader("clique-tree", model=stem, method=method).walk():
        assert_works(page)
        for graph in page.graphs:
            assert {end for edge in graph.edges for end in edge[:2]} <= graph.nodes.keys()
            for name in graph.nodes:
                at = graph.layout.at[name]
                assert places.setdefault((graph.key, name), at) == at
    assert len(page.graphs[1].edges) == len(page.graphs[1].nodes) - 1


@pytest.mark.parametrize("method", METHODS)
def test_both_methods_end_on_the_textbook_tree(method):
    page = Reader("clique-tree", method=method, step="last")
    assert labels(page.graphs[1]) == {"1-2": "D", "2-3": "G, I", "3-5": "G, S", "4-5": "G, J"}
    assert "3: {G, S, I} P(I) · P(S | I) 2 and 5 12" in page.text


def body(page):
    """Without the settings and the details."""
    return next(block for block in page.blocks(Stack) if block.look == "view").blocks


@pytest.mark.parametrize(
    ("method", "first_steps"), [("triangulation", [2, 2, 4, 10]), ("elimination", [1, 1, 3, 9])]
)
def test_a_term_appears_with_the_step_that_explains_it(method, first_steps):
    pages = Reader("clique-tree", method=method).walk()
    shown = [(len(page.graphs), " ".join(map(words, walk(body(page))))) for page in pages]
    terms = ["cluster", "clique", "fill", "width"]
    found = [next(k for k, (_, text) in enumerate(shown) if term in text) for term in terms]
    assert found == first_steps
    assert [graphs for graphs, _ in shown].index(2) == first_steps[0]
    assert "384 entries in one joint table" in shown[0][1]
    assert "28 entries in the cliques' tables so far" in shown[first_steps[2]][1]


@pytest.mark.parametrize("method", METHODS)
def test_every_step_changes_a_picture(method):
    pages = Reader("clique-tree", method=method).walk()
    drawn = [repr([(graph.nodes, graph.edges) for graph in page.graphs]) for page in pages]
    assert len(set(drawn)) == len(drawn)


def test_the_network_has_arrows_and_the_moral_graph_has_marriages():
    page = Reader("clique-tree")
    assert [edge.to != edge.back for edge in page.graphs[0].edges] == [True] * 9
    page.go(1)
    assert "adding I–D, L–S and G–J" in page.sentence
    assert sorted(edge.look.width for edge in page.graphs[0].edges) == [2] * 9 + [5] * 3
    assert "no edge is added" in Reader("clique-tree?model=misconception&step=1").sentence


def test_an_elimination_shows_its_cluster_its_fill_and_the_cliques_so_far():
    page = Reader("clique-tree?step=4")
    network, cliques = page.graphs
    assert "fill G–S. The cluster {I, G, S} becomes clique 3" in page.sentence
    assert having(network, looks.FADED) == {"C", "D"}
    assert (having(network, looks.NOW), having(network, looks.NEAR)) == ({"I"}, {"G", "S"})
    assert [{*e[:2]} for e in network.edges if e.look.colour == looks.FILL_LINE.colour] == [{*"GS"}]
    assert (set(cliques.nodes), having(cliques, looks.NOW)) == ({"1", "2", "3"}, {"3"})
    assert "3. I {I, G, S} G–S 12 clique 3 4. H 5. G" in page.text


def test_using_a_tau_makes_an_edge():
    page = Reader("clique-tree?method=elimination&step=2")
    assert page.sentence.endswith("an edge to where it came from: 1.")
    assert labels(page.graphs[1]) == {"1-2": "D"}
    assert page.blocks(Formula)[0].tex.endswith(r"\cdot \tau_{1}")


def test_the_spanning_tree_takes_the_heaviest_edges():
    page = Reader("clique-tree").act("phase", "Cluster graph")
    assert page.params == {"step": "11"}
    assert "".join(sorted(labels(page.graphs[1]).values())) == "1111222"
    rows = [[*map(cell_text, line.cells)] for line in page.go(15).tables[0].in_full().lines()]
    assert [row[0] for row in rows if row[3] == "✓ taken"] == ["2–3", "3–5", "4–5", "1–2"]
    assert [row[3] for row in rows[4:]] == ["not needed"] * 3
    assert having(page.graphs[0], looks.NOW) == {"D"}


def test_an_edge_that_would_close_a_cycle_is_skipped():
    steps = Reader("clique-tree?model=epidemic").walk()
    page = next(page for page in steps if page.sentence.startswith("Skip"))
    edge = page.sentence.split()[1].strip(":,")
    assert edge.replace("–", "-") not in labels(page.graphs[1])
    [row] = [line for line in page.tables[0].in_full().lines() if line.cells[0] == edge]
    assert row.cells[-1] == "skipped: closes a cycle"


def test_parts_that_share_nothing_get_an_empty_sepset():
    page = Reader("clique-tree", ODD_MODELS["constant"]).act("phase", "Cluster graph")
    assert "no edge to weigh" in page.sentence
    assert "by an empty sepset" in page.act("phase", "Spanning tree").sentence


def test_an_own_order_changes_the_cost():
    page = Reader("clique-tree?step=10")
    for x in "GISLHCDJ":
        page.act("order", ["add", x])
    assert "9 fill edges added by the eliminations 5 width" in page.text
    assert "1 fill edge added by the eliminations 3 width" in page.act("order", ["clear"]).text


def test_a_tree_built_here_is_used_in_the_next_lesson():
    page = Reader("clique-tree?order=G&step=last").follow("pass messages")
    assert page.graphs[0].nodes["1"].label == "1: D, I, G, L, J, H"


def test_the_models_tables_can_be_read(student):
    page = Reader("clique-tree").act("tab", "factors").act("table", "P(S | I)")
    assert words(page.tables[-1]).endswith("i0 0.95 0.05 i1 0.2 0.8 ")
    assert plain(student.info.credit) in page.text


@pytest.mark.parametrize(
    ("link", "title", "rows"),
    [
        ("clique-tree", "The factors", 299),
        ("clique-tree?step=5", "The eliminations", 300),
        ("clique-tree?step=last", "The cliques", 299),
        ("clique-tree?view=eliminate", "The candidates", 300),
        ("clique-tree?view=join", "The cliques", 299),
    ],
)
def test_a_long_list_is_shown_in_part_and_saved_whole(link, title, rows):
    table = Reader(link, ODD_MODELS["long chain"]).tables[0]
    assert (table.title, len(table.in_full().rows)) == (title, rows)
    assert len(table.rows) <= 14


def test_a_list_has_pages():
    page = Reader("clique-tree", ODD_MODELS["long chain"], step="last").act("cliques_page", 1)
    assert cell_text(page.tables[0].rows[0].cells[0]).startswith("9: ")


def test_a_tree_too_large_to_calibrate_can_still_be_built():
    page = Reader("clique-tree", grid(22), step="last")
    assert_works(page, "entries in all")
    assert page.graphs[0].title.endswith("of 484 variables")


def test_a_cluster_graph_past_the_limit_points_to_the_other_method():
    page = Reader("clique-tree", employees([(800, 0.1)]))
    assert "Choose the method Variable elimination" in page.errors[0]
    assert_works(page.act("method", "elimination"))
