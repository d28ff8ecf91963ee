"""Every view on every kind of model, and from links that are damaged."""

import itertools
import json

import pytest

import pgm_core as pgm
from pgm_blocks.charts import Bars
from pgm_blocks.controls import Handout, Link
from pgm_lessons.message_passing.stepping import TABS
from pgm_ui.render.html import render
from tests.lessons.message_passing.reading import lesson, posterior
from tests.models import SAMPLES, grid, sample
from tests.odd_models import MARKUP, ODD_MODELS
from tests.reader import Reader, assert_works

# Each view, with words that it must show on any model.
VIEWS = {
    "schedule=own": "Belief update",
    "step=1&tab=beliefs": "calibrated β",
    "step=3&tab=arithmetic": "At the sender|No message is sent",
    "step=last&tab=tree": "Both algorithms give the same beliefs",
    "schedule=async&step=last&tab=code": "Both algorithms give the same beliefs",
    "schedule=random&step=last": "Marginals|Posteriors",
    "view=cell": "Click any cell",
    "view=cell&step=2": "Click any cell",
    "view=marginal&step=last": "✓ informed",
    "view=break&mistake=division": "✗ Wrong",
    "view=break&mistake=twice": "✗ Wrong",
    "view=break&mistake=intersection": "✗ Wrong",
    "view=why&run=last": "dynamic programming",
}


def assert_every_view_works(upload=None, **params):
    for query, words in VIEWS.items():
        page = lesson(query, upload, **params)
        if "random" in query and upload is ODD_MODELS["long chain"]:
            assert "messages; the limit is 5,000" in page.errors[0]
        else:
            assert_works(page, words)
            assert page.graphs[0].nodes


@pytest.mark.parametrize("stem", SAMPLES)
def test_every_view_on_every_sample(stem):
    assert_every_view_works(model=stem)


@pytest.mark.parametrize("name", ODD_MODELS)
def test_every_view_on_odd_models(name):
    assert_every_view_works(ODD_MODELS[name])


@pytest.mark.parametrize("stem", SAMPLES)
def test_at_every_step_the_algorithms_agree_and_the_nodes_stand_still(stem):
    places = {}
    for page in lesson(model=stem).walk():
        assert not page.errors and "✗" not in page.sentence
        for name, at in page.graphs[0].layout.at.items():
            assert places.setdefault(name, at) == at
    assert places


@pytest.mark.parametrize("stem", ["student", "asia", "misconception"])
@pytest.mark.parametrize("schedule", ["passes", "async", "random"])
def test_the_posteriors_are_those_of_the_enumerated_joint(stem, schedule):
    model = sample(stem)
    [bars] = lesson(model=stem, schedule=schedule, step="last").blocks(Bars)
    after, before = posterior(model, model.info.evidence), posterior(model, {})
    assert [card.title for card in bars.cards] == list(model.variables)
    for card in bars.cards:
        assert card.shown.values == pytest.approx(after(card.title))
        assert (card.tick or card.shown).values == pytest.approx(before(card.title))


def test_alarm_is_uploaded_and_stepped_to_its_posteriors(networks):
    file = networks / "bnlearn/alarm.bif"
    expected = json.loads((networks / "expected.json").read_text())["bnlearn/alarm.bif"]
    page, variables = lesson().upload({file.name: file.read_bytes()}), pgm.load(file).variables
    for x, k in expected["evidence"].items():
        page.act("evidence", ["add", f"{x}:{variables[x].states[k]}"])
    assert_every_view_works(**page.params)
    assert ["✓" in page.sentence for _ in page.walk()] == [False] + [True] * 53
    shown = {card.title: card.shown.values for card in page.blocks(Bars)[0].cards}
    for x, marginal in expected["marginals"].items():
        assert shown[x] == pytest.approx(marginal, rel=1e-5)


def test_names_stay_text():
    steps = [f"step={k}&tab={tab}" for k, tab in itertools.product([0, 1, 2, "last"], TABS)]
    for query in [*VIEWS, *steps, "predict=1&step=2"]:
        shown = "".join(map(render, lesson(query, MARKUP).frame.body))
        assert "&lt;u" in shown and "<u" not in shown.replace("<ul", ""), query


def test_a_large_tree_shows_posteriors_without_steps():
    page = lesson("", grid(14))
    assert_works(page, "too many to keep every step")
    [bars] = page.blocks(Bars)
    assert (bars.title, len(bars.cards), len(bars.every())) == ("Marginals", 40, 196)
    assert len(page.act("posteriors_page", "5").blocks(Bars)[0].cards) == 36
    assert "calibrated β_2" in page.act("clique", "2").text
    assert page.last == 0 and page.blocks(Handout)[0].make is None
    assert "the limit is 1,000,000" in page.act("view", "break").errors[0]


def test_a_tree_past_the_limit_is_refused():
    assert "the limit is 30,000,000" in lesson("", grid(22)).errors[0]


@pytest.mark.parametrize(
    "query",
    [
        "root=9",
        "evidence=G:g9",
        "heuristic=best",
        "tab=x",
        "view=x",
        "schedule=x",
        "edge=1-2",
        "assign=P(I):1",
        "predict=yes",
    ],
)
def test_a_damaged_link_opens_the_default_view_with_a_notice(query):
    damaged = lesson(query).text
    assert damaged.startswith("The link") and damaged.endswith(lesson().text)


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("schedule=own", "send"),
        ("schedule=random", "seed"),
        ("view=cell", "table cell"),
        ("view=marginal", "variable state"),
        ("view=break&mistake=twice", "factor variable"),
        ("view=why", "way run"),
        ("tab=code", "source"),
        ("tab=beliefs", "clique"),
    ],
)
def test_a_damaged_parameter_of_a_view_is_left_out(query, names):
    for name, value in itertools.product(names.split(), ["1-1", "²-9:"]):
        damaged = lesson(query, **{name: value}).text
        assert damaged.startswith(f"The link's {name}=") and damaged.endswith(lesson(query).text)


def test_every_link_on_the_page_opens():
    links = lesson("step=last&root=2&evidence=G:g1").blocks(Link)
    assert len(links) == 4 and links[0].params == {"evidence": ("G:g1",), "root": ("2",)}
    for link in links:
        page = lesson().open(link.route, **link.params)
        assert not page.errors and not page.notices


def test_another_model_keeps_the_algorithm():
    page = Reader("/message-passing?algorithm=sum-product&step=2").act("model", "asia")
    assert page.params == {"model": "asia", "algorithm": "sum-product"}
