import pytest

import pgm_core as pgm
from pgm_blocks.charts import Chart
from pgm_blocks.layout.arranging import READABLE
from pgm_lessons.hacp import pictures
from tests.models import SAMPLES, binary_model, grid, sample, var
from tests.reader import Reader, assert_works, words


def chart(page, title):
    return next(chart for chart in page.blocks(Chart) if chart.title == title)


@pytest.mark.parametrize("name", SAMPLES)
def test_nodes_stay_put_from_level_to_level(name):
    places = set()
    for page in Reader("hacp?level=0", model=name).walk():
        assert_works(page)
        places.add(tuple(page.graphs[0].layout.at.items()))
    assert len(places) == 1


def test_the_level_drives_graphs_figures_and_tables():
    page = Reader("hacp?model=four_factors&epsilon=0.13&tab=tables")
    assert "within 12% of each other may group. Now f1, f2 and f3 form class #1" in page.sentence
    assert "4 → 2 factors" in page.sentence
    assert "0.168 error bound" in page.sentence
    assert "100 108 112 106.667" in page.text
    assert [len(graph.nodes) for graph in page.graphs] == [9, 5]
    assert [len(graph.nodes) for graph in page.go(3).graphs] == [9, 3]
    assert "keeps its table" in page.go(0).text


def test_a_small_model_shows_its_tables_before_and_after():
    before, after, *_ = Reader("hacp?model=four_factors&level=1").tables
    assert "f1 100 200 300 400 #1 f2 108 200 300 400 #1 f3 112" in " ".join(words(before).split())
    assert "#1 f2, f3 110 200 300 400" in words(after)
    assert [cell.look for cell in after.lines()[1].cells[2:]] == ["now", "", "", ""]


@pytest.mark.parametrize("view", ["overview", "gain"])
def test_next_stops_at_the_levels_that_change_a_class(view):
    levels = pgm.hierarchy(sample("employees"))
    classes = [pgm.hacp(levels.model, e).factor_classes for e in levels.epsilons]
    steps = Reader("hacp?model=employees", view=view).page.view.steps
    assert list(steps.stops) == sorted(set(map(classes.index, classes)))
    assert len(steps.stops) < steps.last == len(classes) - 1
    assert not Reader("hacp?model=student", view=view).page.view.steps.stops


def test_every_plot_marks_the_current_level():
    page, bound = Reader("hacp?model=four_factors&level=2"), pgm.max_deviation(0.12, 4)
    marked = {
        "Error bound": (0.12, bound),
        "Bound against ε": (0.12, bound),
        "Bound against m": (4, bound),
        "Largest safe ε": (bound, 0.12),
        "Compression": (2, 2),
    }
    for title, point in marked.items():
        assert chart(page, title).marks[-1].points == [pytest.approx(point)]
    *_, merged, cut = chart(page, "Hierarchy of tables").marks
    assert [max(y for _, y in s) for s in merged.strokes] == pytest.approx([1 / 27, 0.12])
    assert [y for _, y in cut.strokes[0]] == pytest.approx([0.12, 0.12])


@pytest.mark.parametrize("level", [None, 720])
def test_256_employees_stay_readable(level):
    page = Reader("hacp?model=employees-256-20-0&tab=method", level=level)
    assert_works(page, "of 1,281 nodes")
    for graph in page.graphs:
        assert graph.layout.scale(pictures.PANEL) >= READABLE
        assert len(graph.nodes) > 10


def test_the_sentence_says_why_nothing_merges_yet():
    page = Reader("hacp?model=employees&level=0")
    assert "No two factors are exactly alike" in page.sentence
    assert "so no class changes" in page.go(1).sentence


def test_a_model_says_what_keeps_its_factors_apart():
    page = Reader("hacp?model=student")
    assert "8 tables in 5 shapes" in page.text
    assert "No ε shrinks this graph. The tables of P(C) and P(I) do group" in page.sentence
    assert page.follow("Open Employees").params == {"model": "employees"}
    zeros = binary_model(("A", [0, 1]), ("B", [1, 1]))
    assert "No two tables have one shape and the same zeros" in Reader("hacp", zeros).sentence


def test_variables_may_merge_where_no_factors_do():
    sentence = Reader("hacp", binary_model(("ABC", [1, 2, 2, 3, 2, 3, 3, 4]))).sentence
    assert sentence.startswith("No ε merges any factors.")
    assert "3 → 1 variables" in sentence


def test_tables_that_only_commute_differently_are_not_said_to_have_other_neighbours():
    model = binary_model(("AB", [1, 2, 2, 3]), ("CD", [1, 2, 2.1, 3]))
    assert "their commutative arguments differ" in Reader("hacp", model).sentence


def test_every_symbol_has_a_key_and_one_meaning():
    names = ["φ of the first variable", "φ1", "g"]
    model = pgm.Model(pgm.Factor([var(f"X{k}")], [1, k], x) for k, x in enumerate(names))
    assert "Symbols. φ1 = φ of the first variable; φ2 = φ1." in Reader("hacp", model).text


def test_an_allowed_deviation_gives_the_level():
    page = Reader("hacp?model=four_factors&level=3").act("deviation", "6%")
    assert "that is level 1" in page.sentence
    assert page.page.step == 1
    assert ("bad dotted", "allowed") in chart(page, "Largest safe ε").legend
    assert "You are at level 3, past it" in page.go(3).sentence
    assert page.act("deviation", "6%").page.step == 1
    assert "deviations up to ½" in page.act("deviation", "0.6").sentence
    assert page.act("deviation", " ").params == {"model": "four_factors"}


@pytest.mark.parametrize("typed", ["6", "-0.1", "−0.1", "much", "nan"])
def test_a_deviation_that_is_none_is_refused(typed):
    page = Reader("hacp?model=four_factors&deviation=0.1").act("deviation", typed)
    assert f"{typed} is not a number from 0 to 1" in page.refusal
    assert page.params["deviation"] == "0.1"


def test_the_distance_matrix_has_every_pair_and_marks_the_groups():
    factors = {f.name: f for f in sample("four_factors").factors}
    table = Reader("hacp?model=four_factors&level=1&tab=distances").tables[-1]
    names, looks = table.heads[1:], {}
    assert sorted(names) == sorted(factors)
    for name, *cells in table.in_full().rows:
        wanted = [pgm.deed(factors[name], factors[other]) for other in names]
        assert [cell.content.value for cell in cells] == pytest.approx(wanted, rel=1e-12)
        looks |= {(name, other): cell.look for other, cell in zip(names, cells, strict=True)}
    assert (looks["f2", "f3"], looks["f1", "f2"]) == ("grouped", "")


def test_a_pair_within_epsilon_can_be_kept_apart():
    model = binary_model(
        *((x, [1, y]) for x, y in zip("ABCDE", [10, 11, 12.2, 50, 57], strict=True))
    )
    table = Reader("hacp?epsilon=0.14&tab=distances", model).tables[-1]
    near = [cell.content.value for _, *cells in table.rows for cell in cells if cell.look == "near"]
    assert near == pytest.approx([1.2 / 11] * 2)


def test_long_tables_are_paged_and_saved_whole():
    page = Reader("hacp?model=employees-16-20-0&level=last&tab=distances")
    (first,), (second,) = page.tables, page.act("distances_page", 1).tables
    assert len(first.rows) == len(second.rows) == 24
    assert first.in_full().heads == [*first.heads, *second.heads[1:]]
    means = page.act("tab", "tables").tables[0]
    assert len(means.in_full().heads) - len(means.heads) == 16 - 4


def test_commutative_arguments_are_shown_counted():
    page = Reader("hacp?tab=tables", binary_model(("AB", [1, 2, 2, 3])))
    assert "[2, 0] 1 [1, 1] 2 [0, 2] 3" in page.text


def test_every_column_of_a_counted_table_can_be_reached():
    values = [[[k, 7], [7, 10 * k]] for k in range(1, 7)]
    page = Reader(
        "hacp?tab=tables", pgm.Model([pgm.Factor([var("C", 6), *map(var, "AB")], values)])
    )
    assert "[2, 0] 5 6 [1, 1] 7 7 [0, 2] 50 60" in page.act("columns_0_page", 1).text


def test_a_tree_past_the_limit_is_lifted_but_not_measured():
    page = Reader("hacp", grid(22))
    assert_works(page, "The error was not measured")
    assert "the looser sum over factors" in page.act("view", "cost").text
