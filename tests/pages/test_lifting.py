"""The sections of the HACP lesson."""

import csv
import io
import re

import pytest

import pgm_core as pgm
from pgm_core.formats import load_bytes
from pgm_ui.generated import generated, recipe_of
from pgm_ui.graph.layout import READABLE
from pgm_ui.lessons.lifting import cost, levels, tradeoff
from pgm_ui.lessons.lifting.sections import SECTIONS
from pgm_ui.samples import SYMMETRIES
from tests.models import SAMPLES, binary_model, grid, sample
from tests.pages.driver import (
    assert_works,
    errors,
    follow,
    graphs,
    markup,
    overlapping,
    run,
    text,
    visit,
    walk,
)
from tests.pages.odd_models import MARKUP, ODD_MODELS

# Each view, with words that it must show on any model.
VIEWS = {
    "hacp?level=last": "Found in this model",
    "hacp?view=colours": "First colours",
    "hacp?view=colours&level=last&step=2": "Factors send their colours",
    "hacp?view=colours&level=last&step=last": "Parfactor graph",
    "hacp?view=hierarchy&shuffle=1": "✓ Nested|nothing to group",
    "hacp?view=merges": "Measure every pair",
    "hacp?view=merges&step=1": "The nearest groups|Done",
    "hacp?view=merges&step=last": "Done",
    "hacp?view=gain&level=last": "✓ The same answer",
    "hacp?view=cost&level=last": "The certificate permits level",
}


def assert_every_view_works(upload=None, **params):
    for link, words in VIEWS.items():
        assert_works(follow(link, upload, **params), words, link)


def labels(app):
    return [node["label"] for node in graphs(app)[0]["nodes"]]


@pytest.mark.parametrize("name", [*SAMPLES, *SYMMETRIES, "epidemic-2-0-5", "employees-16-100-1"])
def test_every_view_on_every_sample(name):
    assert_every_view_works(model=name)


@pytest.mark.parametrize("name", ODD_MODELS)
def test_every_view_on_odd_models(name):
    assert_every_view_works(ODD_MODELS[name])


def test_every_view_on_alarm(networks):
    alarm = pgm.load(networks / "bnlearn/alarm.bif")
    assert_every_view_works(alarm)
    shown = text(visit("hacp", alarm))
    assert all(words in shown for words in ("Little merges", "37 tables in 14 shapes", "zeros"))


def test_names_are_escaped_in_every_view():
    for link in VIEWS:
        assert "<u" not in markup(follow(link, MARKUP, evidence="<u1>:<u>")), link


@pytest.mark.parametrize("view", SECTIONS)
def test_every_thing_to_try_opens(view):
    for *_, params in SECTIONS[view].things:
        app = visit("hacp", **params)
        assert not errors(app)
        assert "The link" not in text(app)
        assert "a poster by Speller" in text(app)


@pytest.mark.parametrize("link", ["hacp", "hacp?level=720", "hacp?view=colours&step=2"])
def test_256_employees_stay_readable(link):
    for graph in graphs(follow(link, model="employees-256-20-0")):
        left, top, right, bottom = graph["frame"]
        width = 1310 if "colours" in link else 650
        assert min(width / (right - left), graph["height"] / (bottom - top)) >= READABLE
        assert len(graph["nodes"]) > 10
        assert not overlapping(graph)


def test_a_model_says_what_keeps_its_factors_apart():
    shown = text(visit("hacp", model="student"))
    assert "8 tables in 5 shapes" in shown
    assert "No ε shrinks this graph. The tables of P(C) and P(I) do group" in shown
    zeros = binary_model(("A", [0, 1]), ("B", [1, 1]))
    assert "No two tables have one shape and the same zeros" in text(visit("hacp", zeros))


def test_the_row_that_decides_the_distance():
    shown = text(follow("hacp?view=distance"))
    assert "row Sal = high, Rev = low, so d(φ₁, φ₂) = 0.1. ✓ ε-equivalent" in shown
    assert "0.2970.363" in shown  # the band of 0.33
    assert "✗ Not ε-equivalent" in text(follow("hacp?view=distance&percent=9"))
    assert "0.100003 > 0.1" in text(follow("hacp?view=distance&table2=0.825002+0.33+0.48+0.22"))
    assert "= 0.25." in text(follow("hacp?view=distance&table1=1+2+3+4&table2=1+2+3+5"))
    assert "= ∞." in text(follow("hacp?view=distance&preset=zero"))


@pytest.mark.parametrize("entries", ["0+0+0+0", "1e300+1e-300+0+1", "0.75+0.33+0.48+0.22"])
@pytest.mark.parametrize("percent", ["0", "100"])
def test_extreme_tables_get_bands_inside_their_cell(entries, percent):
    shown = markup(follow(f"hacp?view=distance&table2={entries}&percent={percent}"))
    assert not any(bad in shown for bad in (":nan", ":inf", "left:-", "right:-"))
    assert shown.count('class="lanes"') == 4


def test_transitivity_and_the_triangle_inequality_fail():
    assert "✗ Transitivity fails" in text(follow("hacp?view=distance&preset=transitivity"))
    assert "✓ Transitivity" in text(follow("hacp?view=distance&preset=transitivity&percent=16"))
    assert "= 3 > 1 + 1" in text(follow("hacp?view=distance&preset=triangle"))


def test_colours_split_by_signature_while_the_nodes_stay_put():
    steps = [
        (text(app), graphs(app)[0]) for app in walk(follow("hacp?view=colours&model=permuted"))
    ]
    assert "f2 over (C, B) 1 2 3 4 written (B, C): 1 3 2 4" in steps[0][0]
    assert "#2 A and C #1 at 1 keeps #2 #2 B 2 × #1 at 2 gets #3" in steps[2][0]
    assert len({str([(n["x"], n["y"]) for n in graph["nodes"]]) for _, graph in steps[:-1]}) == 1
    assert "f1 (A(E), B) |E| = 2" in steps[-1][0]


def test_commutative_arguments_end_as_a_counting_variable():
    link = "hacp?view=colours&model=commutative&step=last"
    assert "r (#E[Com(E)], Rev) |E| = 3" in text(follow(link))
    assert "[3, 0] 9 1 [2, 1] 7 3 [1, 2] 4 6 [0, 3] 2 8" in text(follow(link))
    observed = follow(link, evidence="Com1:high")
    assert "r (Com1, #E[Com(E)], Rev) |E| = 2" in text(observed)
    assert any(label.startswith("Com1 = high") for label in labels(observed))


def test_rings_get_no_logical_variables_and_a_warning():
    app = follow("hacp?view=colours&model=rings&step=last")
    assert labels(app) == ["A ×12\n#2", "f1 ×12\n#1"]
    assert "P(A = true) = 0.7033, but P(G = true) = 0.6435" in text(app)


def test_epsilon_acp_parts_a_group_and_depends_on_the_order():
    app = follow("hacp?view=hierarchy")
    assert "from 0.037 to 0.08, and ε-ACP parts f2" in text(app)
    assert markup(app).count('class="left') == 1
    run(app.button(key="swap_horiz").click())
    assert "f4, f3, f2, f1" in text(app)
    assert "✗ Other groups than as written" in text(app)
    assert "✓ Nested ✓ The same groups as written" in text(app)


def test_algorithm_1_ends_on_the_epsilon_vector_and_the_nested_list():
    steps = [text(app) for app in walk(follow("hacp?view=merges"))]
    assert "{f2} and {f3}" in steps[1]
    assert "f1 0.12 0.3 f2, f3 0.204" in steps[1]  # the larger of 0.08 and 0.12
    assert "ε-vector(0, 0.037, 0.12, 0.3) Nested list[[f1, [f2, f3]], f4]" in steps[-1]


def test_the_generator_sets_the_model_for_every_lesson():
    app = follow("hacp?view=gain&level=last")
    assert "17 steps on the ground, and 4 lifted" in text(app)
    run(app.selectbox(key="people").set_value(32))
    run(app.number_input(key="noise").set_value(0))
    run(app.number_input(key="seed").set_value(7))
    assert "65 steps on the ground, and 4 lifted" in text(app)
    run(app.selectbox(key="family").set_value("epidemic"))
    assert app.selectbox(key="model").value == "epidemic-32-0-7"
    assert "97 factors" in text(visit("message-passing", model="epidemic-32-0-7"))


def test_the_generator_keeps_epsilon_and_the_evidence_that_still_applies():
    app = follow("hacp?view=gain&level=0&evidence=Sal2:high&evidence=Sal8:low&variable=Sal7")
    run(app.selectbox(key="people").set_value(4))
    assert "P(Sal1 | Sal2 = high) takes 9 steps either way" in text(app)


def test_the_hints_about_cost_hold():
    few, many = (text(visit("hacp", **params)) for *_, params in SECTIONS["cost"].things)
    assert "9 factor classes in place of 12" in few
    poster, certified = re.search(r"([\d.]+)poster's bound ([\d.]+)certified", many).groups()
    assert float(poster) > 0.6 > 0.2 > float(certified)


@pytest.mark.parametrize("name", ["employees-3-20-0", "employees-8192-20-0", "employees-8-101-0"])
def test_a_model_past_the_generators_settings_is_refused(name):
    assert "no such sample" in text(visit("hacp", model=name))


def test_impossible_evidence_is_named():
    app = visit("hacp", model="asia", view="gain", evidence=["Tub:yes", "Either:no"])
    assert "Tub = yes, Either = no has probability zero" in errors(app)[0]


def test_choosing_a_model_stays_in_the_section():
    app = follow("hacp?view=colours&step=2&level=3")
    run(app.selectbox(key="model").set_value("path"))
    assert set(app.query_params) == {"model", "view"}
    assert "First colours" in text(app)


def test_the_certificate_permits_a_smaller_model_than_the_poster():
    app = follow("hacp?view=cost&model=four_factors&deviation=0.04")
    assert "poster's bound permits level 0. The certificate" in text(app)
    assert "permits level 2: 2 factor classes in place of 4" in text(app)
    assert "given R = true" in text(app)
    assert "Level 2on the slider" in text(run(app.button(key="go_certificate").click()))


def test_a_search_by_halving_says_so_and_can_be_made_exhaustive(monkeypatch):
    monkeypatch.setattr(tradeoff, "WORK", 0)
    app = follow("hacp?view=cost&model=employees&deviation=0.0001")
    assert "searched by halving" in text(app)
    assert "searched by halving" not in text(run(app.toggle(key="exhaustive").set_value(True)))


def test_without_a_clique_tree_the_certificate_says_that_it_is_looser():
    assert "the looser sum over factors" in text(follow("hacp?view=cost", grid(25)))


def test_the_downloaded_model_opens_with_the_same_classes():
    hierarchy = levels.hierarchy(sample("employees"))
    lifted, report = levels.lifted(hierarchy, 18), levels.meter(hierarchy)[0].report(18)
    opened = load_bytes(cost.model_file(lifted, report).encode(), "compressed.json")
    assert all(f.is_close(g) for f, g in zip(opened.factors, lifted.model.factors, strict=True))
    assert pgm.acp(opened).factor_classes == lifted.factor_classes


def test_the_table_of_levels_has_every_level_at_full_precision():
    hierarchy = levels.hierarchy(generated(recipe_of("employees-4-20-0")))
    report = levels.meter(hierarchy)[0].report(9)
    rows = list(csv.DictReader(io.StringIO(tradeoff.as_csv(hierarchy, [report]))))
    assert tuple(float(row["epsilon"]) for row in rows) == hierarchy.epsilons
    assert [row["certified"] for row in rows] == [""] * 9 + [repr(report.certified)]
