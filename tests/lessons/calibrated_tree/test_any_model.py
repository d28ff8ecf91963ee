"""Every view on any model, and from any link."""

import pytest

import pgm_core as pgm
from pgm_blocks.controls import Handout
from pgm_ui.render.html import render
from tests.models import SAMPLES
from tests.odd_models import MARKUP, ODD_MODELS
from tests.reader import Reader, assert_works

# Each view, with words that it must show on any model.
VIEWS = {
    "view=sepsets": "✓ Equal to μ|a single clique",
    "view=beliefs&step=last": "✓ All",
    "view=assignment": "✓ The clique tree invariant holds",
    "view=invariant&schedule=random&step=3": "The invariant holds",
    "view=invariant&step=last": "Calibrated",
    "view=theorem": "Q ∝ P̃",
    "view=theorem&step=3": "Calibrated",
}


def assert_every_view_works(upload=None, **params):
    for query, wanted in VIEWS.items():
        page = Reader(f"calibrated-tree?{query}", upload, **params)
        if "random" in query and upload is ODD_MODELS["long chain"]:
            assert "messages; the limit is 5,000" in page.errors[0]
            continue
        assert_works(page, wanted)
        assert len(page.blocks(Handout)) == 1


@pytest.mark.parametrize("stem", SAMPLES)
def test_samples(stem):
    assert_every_view_works(model=stem)


@pytest.mark.parametrize("name", ODD_MODELS)
def test_odd_models(name):
    assert_every_view_works(ODD_MODELS[name])


def test_alarm(networks):
    assert_every_view_works(pgm.load(networks / "bnlearn/alarm.bif"), evidence="BP:LOW")


@pytest.mark.parametrize("query", VIEWS)
def test_names_stay_text(query):
    shown = "".join(map(render, Reader(f"calibrated-tree?{query}", MARKUP).frame.body))
    assert "&lt;u" in shown
    assert "<u" not in shown


@pytest.mark.parametrize("value", ["1-1", "²-9:"])
@pytest.mark.parametrize(
    ("view", "name"),
    [
        (None, "view"),
        (None, "edge"),
        ("beliefs", "variable"),
        ("assignment", "at"),
        ("invariant", "undivided"),
        ("theorem", "clique"),
    ],
)
def test_a_damaged_parameter_is_left_out_with_a_notice(view, name, value):
    damaged = Reader("calibrated-tree", **{"view": view, name: value}).text
    assert damaged.startswith(f"The link's {name}=")
    assert damaged.endswith(Reader("calibrated-tree", view=view).text)


def test_a_setting_outlasts_a_visit_to_another_view():
    page = Reader("calibrated-tree?view=theorem").act("clique", "5")
    page.act("view", "invariant").act("root", "2").act("view", "theorem")
    assert page.control("clique").value == "5"
    assert page.text == Reader("calibrated-tree", **page.params).text
    assert page.act("view", "invariant").control("root").value == "2"
