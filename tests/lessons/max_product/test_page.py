import pytest

import pgm_core as pgm
from pgm_lessons.max_product.page import THINGS, VIEWS
from pgm_ui.render.html import render
from tests.models import SAMPLES, chain, grid, var
from tests.odd_models import MARKUP, ODD_MODELS
from tests.reader import Reader, assert_works, words


def assert_every_view_works(upload=None, **params):
    for view in VIEWS:
        page = Reader("/max-product", upload, view=view, **params)
        last = page.last
        for step in sorted(
            {0, 1, last // 2, *range(max(2 * last // 3 - 1, 0), last + 1)[:4], last}
        ):
            assert_works(page.go(step) if last else page)
            html = "".join(map(render, page.frame.body))
            assert "<u" not in html.replace("<ul", "") and "<mi>\\" not in html


@pytest.mark.parametrize("stem", SAMPLES)
def test_every_view_on_every_sample(stem):
    assert_every_view_works(model=stem)


@pytest.mark.parametrize("model", [*ODD_MODELS.values(), MARKUP], ids=[*ODD_MODELS, "markup"])
def test_every_view_on_odd_models(model):
    assert_every_view_works(model)


def test_every_view_on_alarm(networks):
    assert_every_view_works(pgm.load(networks / "bnlearn" / "alarm.bif"), evidence="BP:LOW")


def test_with_everything_observed():
    assert_every_view_works(model="stripes", evidence=["A:black", "B:white", "C:black", "D:white"])


def test_the_story_on_student():
    pages = [(page.sentence, page.text, page.graphs[0]) for page in Reader("/max-product").walk()]
    said, texts, graphs = zip(*pages, strict=True)
    assert "Upward pass: 1 → 2" in said[1] and "δ_1→2(d0) = max(0.2, 0.4) = 0.4" in texts[1]
    assert all("is 0.112" in sentence for sentence in said[4:9])
    assert "takes G = g3, J = j0, S = s0 and L = l0" in said[9]
    assert "keep D = d1. Among the entries that do, it takes C = c0" in said[13]
    assert "C = c0, D = d1, I = i0, G = g3, S = s0, L = l0, J = j0 and H = h0" in said[14]
    assert all(graph.layout.at == graphs[0].layout.at for graph in graphs)
    assert graphs[8].nodes["3"].bars[2].shares == pytest.approx([1, 0.066485 / 0.111985], 1e-4)
    assert graphs[14].nodes["3"].bars[2].shares == [1, 0]


def test_the_schedule_is_that_of_message_passing():
    ours, theirs = (Reader(f"/{route}?root=2") for route in ("max-product", "message-passing"))
    for step in range(1, 9):
        assert ours.go(step).sentence.split(".")[0] == theirs.go(step).sentence.split(".")[0]


@pytest.mark.parametrize("root", "12345")
def test_every_root_finds_the_same_assignment(root):
    said = Reader(f"/max-product?evidence=J:j1&step=last&root={root}").sentence
    assert "C = c1, D = d0, I = i1, G = g1, S = s1, L = l1 and H = h1" in said
    assert "0.1386 given the evidence" in said


def test_the_marginals_mislead_on_student():
    page = Reader("/max-product").follow("Trust the marginals")
    assert "differ from it in D, G, L and H" in page.sentence
    assert "0.007541 ✗ not best c0 d0 † i0 g1 † s0 l1 † j0 h1 †" in words(page.tables[0])
    assert "marginal MAP" in page.text


def test_ties_spoil_local_choices_but_not_the_traceback():
    page = Reader("/max-product").follow("Break a tie")
    assert "max-marginal 0 ✗ not best black black † black black †" in words(page.tables[0])
    assert "traceback 0.5 ✓ best black white black white" in words(page.tables[0])
    assert "2 entries tie" in Reader("/max-product?model=stripes&step=5").sentence


def test_viterbi_passes_by_the_likeliest_weather():
    page = Reader("/max-product").follow("one umbrella")
    assert "sun, sun, sun, sun" in page.go(page.last).sentence
    traced = [name for name, node in page.graphs[0].nodes.items() if "✓" in node.label]
    assert traced == [f"{t} sun" for t in range(4)]
    assert "differ from it in W3" in page.act("view", "compare").sentence


def test_viterbi_needs_a_chain_of_few_states():
    page = Reader("/max-product?model=student&view=viterbi")
    assert "do not form one" in page.text
    assert page.follow("hidden Markov").graphs[0].title == "The trellis"
    tall = pgm.Model([pgm.Factor([var("A", 9)], range(9))])
    assert "9 rows; the limit is 8" in Reader("/max-product?view=viterbi", tall).text


def test_a_long_chain_does_not_underflow():
    page = Reader("/max-product?view=viterbi&step=last", chain(300, [1e-3, 2e-3, 3e-3, 5e-3]))
    assert "weight 9.818e-689" in page.sentence


def test_a_large_tree_gets_the_result_and_a_larger_one_a_refusal():
    page = Reader("/max-product", grid(14))
    assert_works(page, "too many to keep every step")
    assert "X0_0 = s1" in page.sentence
    assert "the limit is" in Reader("/max-product", grid(30)).errors[0]


@pytest.mark.parametrize("view", VIEWS)
def test_impossible_evidence_is_refused(view):
    page = Reader(f"/max-product?model=stripes&evidence=A:black&evidence=B:black&view={view}")
    assert "probability zero" in page.errors[0]


def test_the_things_to_try_open():
    for thing in THINGS:
        assert not Reader("/max-product").follow(thing.label).notices


def test_viterbi_opens_on_the_chain_unless_there_is_work_on_student():
    page = Reader("/max-product").act("view", "viterbi").act("evidence", ["add", "U1:yes"])
    assert page.params["model"] == "hmm" and page.graphs
    page = Reader("/max-product?evidence=J:j1").act("view", "viterbi")
    assert page.params["evidence"] == "J:j1" and not page.notices
