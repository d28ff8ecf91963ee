"""Every view on any model, and from any link."""

import pytest

import pgm_core as pgm
from pgm_ui.render.html import render
from tests.models import SAMPLES
from tests.odd_models import MARKUP, ODD_MODELS
from tests.reader import Reader, assert_works


def assert_every_view_works(upload=None, **params):
    for method, tab in [("triangulation", "orders"), ("elimination", "factors")]:
        page = Reader("clique-tree", upload, method=method, tab=tab, **params)
        for phase in page.control("phase").options:
            assert_works(page.act("phase", phase))
            assert page.graphs[0].nodes
    assert_works(page.act("view", "eliminate"), "Click a variable")
    assert_works(page.act("finish_for_me"), "All eliminated")
    assert_works(page.follow("join your cliques"), "Where the factors are")
    assert_works(page.act("show_a_solution"), "✓ A valid clique tree")


@pytest.mark.parametrize("stem", SAMPLES)
def test_samples(stem):
    assert_every_view_works(model=stem)


@pytest.mark.parametrize("name", ODD_MODELS)
def test_odd_models(name):
    assert_every_view_works(ODD_MODELS[name])


def test_alarm(networks):
    assert_every_view_works(pgm.load(networks / "bnlearn/alarm.bif"))


def test_names_stay_text():
    names = list(MARKUP.variables)
    for params in [
        {"tab": "factors"},
        {"method": "elimination"},
        {"view": "eliminate", "order": names[0]},
        {"view": "eliminate", "order": names},
        {"view": "join", "variable": names[1]},
        {"view": "join", "factor": f"<u{names[1]}"},
        {"view": "join", "edge": ["1-2", "1-3"]},
        {"view": "join", "edge": ["1-3", "2-3"]},
    ]:
        for page in Reader("clique-tree", MARKUP, **params).walk():
            shown = "".join(map(render, page.frame.body))
            assert "&lt;u" in shown
            assert "<u" not in shown


@pytest.mark.parametrize(
    ("view", "name", "value"),
    [
        (None, "model", "../secret"),
        (None, "step", "-1"),
        (None, "step", "9" * 5000),
        (None, "order", "Z"),
        *((None, name, "magic") for name in ("method", "heuristic", "tab", "view")),
        *(
            ("join", name, value)
            for name in ("edge", "assign", "clique", "variable", "factor")
            for value in ("1-1", "²-9:")
        ),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_damaged_parameter_is_left_out_with_a_notice(view, name, value):
    damaged = Reader("clique-tree", **{"view": view, name: value}).text
    assert damaged.startswith("The link")
    assert damaged.endswith(Reader("clique-tree", view=view).text)
