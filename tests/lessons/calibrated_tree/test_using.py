"""Joint queries, new evidence, likelihoods and P(e), against the enumerated joint."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import pgm_core as pgm
from pgm_blocks import graph as looks
from pgm_blocks.charts import Bars
from pgm_blocks.tables import Factors
from pgm_blocks.text import number, plain
from pgm_lessons.calibrated_tree.page import THINGS_TO_ASK, USES
from pgm_ui.render.downloads import file_bytes, offers
from pgm_ui.render.html import render
from tests.models import SAMPLES, binary_model, chain, joint, loopy_model, sample, summed
from tests.odd_models import MARKUP, ODD_MODELS
from tests.reader import Reader, assert_works, cell_text

# Each view, with words that its last step must show on any model.
ENDINGS = {
    "joint": "✓ Variable elimination agrees",
    "update": "Calibrated again|single clique|every message is reused",
    "likelihood": "Multiply, then normalise",
    "probability": "P(e) = Z(e) / Z",
}


def opened(view, upload=None, **params):
    return Reader("calibrated-tree", upload, view=view, **params)


def some_steps(page):
    steps = sorted({min(step, page.last) for step in (1, 2, 3, page.last - 1, page.last)} - {-1, 0})
    yield page
    yield from map(page.go, steps)


def assert_every_view_works(upload=None, **params):
    for view, ending in ENDINGS.items():
        for page in some_steps(opened(view, upload, **params)):
            assert_works(page)
        assert_works(page, ending)


def statuses(page):
    (table,) = page.tables
    return {plain(line.cells[0])[2:]: line.cells[1] for line in table.in_full().lines()}


def having(page, status):
    return {message for message, found in statuses(page).items() if found == status}


@pytest.mark.parametrize("stem", SAMPLES)
def test_samples(stem):
    assert_every_view_works(model=stem)


@pytest.mark.parametrize("name", ODD_MODELS)
def test_odd_models(name):
    assert_every_view_works(ODD_MODELS[name])


@pytest.mark.parametrize(("name", "evidence"), [("alarm", "BP:LOW"), ("water", [])])
def test_large_networks(networks, name, evidence):
    assert_every_view_works(pgm.load(networks / f"bnlearn/{name}.bif"), evidence=evidence)


@pytest.mark.parametrize("view", USES)
def test_names_stay_text(view):
    for page in some_steps(opened(view, MARKUP, evidence=["<u0>:<u>", "<u2>:1:2"])):
        assert_works(page)
        shown = "".join(map(render, page.frame.body))
        assert "&lt;u" in shown and "<u" not in shown


@pytest.mark.parametrize("view", USES)
def test_every_download_can_be_made(view):
    for page in some_steps(opened(view, evidence=["S:s1", "G:1:2:3"])):
        files = [form.make() for offer in offers(page.frame.body) for form in offer.files]
        assert files and all(map(file_bytes, files))


@pytest.mark.parametrize(
    ("view", "name"),
    [("joint", "query"), ("update", "new"), ("update", "ask"), ("likelihood", "report")],
)
@pytest.mark.parametrize("value", ["²-9:", "G:1:1"])
def test_a_damaged_parameter_is_left_out_with_a_notice(view, name, value):
    damaged = opened(view, **{name: value}).text
    assert damaged.startswith(f"The link's {name}=")
    assert damaged.endswith(opened(view).text)


def test_the_switch_leads_from_one_half_to_the_other():
    page = Reader("calibrated-tree").act("view", "joint")
    assert list(page.control("view").options) == ["sepsets", *USES]
    assert "theorem" in page.act("view", "sepsets").control("view").options


@pytest.mark.parametrize("thing", THINGS_TO_ASK, ids=lambda thing: thing.label)
def test_things_to_try(thing):
    page = opened("joint").follow(thing.label)
    assert_works(page)
    assert not page.notices


@pytest.mark.parametrize("seed", range(8))
def test_a_joint_query_ends_at_the_enumerated_posterior(seed):
    model, query = loopy_model(seed, 7, 0.3), ["V5", "V0", "V3"]
    for page in opened("joint", model, query=query, evidence="V1:s0").walk():
        assert_works(page)
    table, (shown,) = joint(model, {"V1": "s0"}), page.blocks(Factors)
    assert_allclose(shown.columns[0].factor.values, summed(model, table, query) / table.sum())


def test_a_joint_query_shows_its_subtree_and_the_sum_behind_an_entry():
    assert opened("joint").control("query").values == ("C", "J")
    page = opened("joint", evidence=[], query=["C", "J"], step=1)
    assert [x for x, node in page.graphs[0].nodes.items() if node.look == looks.FADED] == ["4"]
    assert page.act("tree", ["1"]).params["step"] == "5"
    assert "= 0.2754" in page.text
    assert "= 0.255" in page.act("pick", "3 3").text
    assert "not the product" in page.go(6).sentence
    assert "are independent" in opened("joint", evidence=[], query=["C", "S"], step="last").sentence


def test_a_query_that_is_empty_or_too_large_keeps_its_menu():
    assert "Choose the variables" in opened("joint", query=[]).text
    page = opened("joint", chain(60, [1, 2, 3, 4]), query=[f"X{k}" for k in range(0, 60, 2)])
    assert "the limit is 30,000,000. Ask for fewer variables." in page.errors[0]
    assert "Choose the variables" in page.act("query", ["clear"]).text


@pytest.mark.parametrize(
    ("new", "news", "stale"),
    [
        (["S:s1", "H:h0", "C:c0"], "add C = c0", "1→2 2→3 3→5 5→4"),
        (["S:s0", "H:h0"], "change to S = s0", "3→2 2→1 3→5 5→4"),
        (["S:s1"], "retract H = h0", "4→5 5→3 3→2 2→1"),
        ([], "retract S = s1 and H = h0", "4→5 5→3 3→2 2→1 3→5 5→4"),
        (["H:h0", "S:s1"], "is the same", ""),
    ],
)
def test_the_stale_messages_are_sent_again_and_the_bars_end_right(student, new, news, stale):
    page = opened("update", new=new)
    assert news in page.sentence
    assert having(page.go(1), "stale") == set(stale.split())
    assert having(page.go(page.last), "sent again") == set(stale.split())
    assert len(having(page, "reused")) == 8 - len(stale.split())
    table = joint(student, dict(text.split(":") for text in new))
    histograms = [bars for node in page.graphs[0].nodes.values() for bars in node.bars]
    assert len(histograms) == 15
    for bars in histograms:
        assert_allclose(bars.shares, summed(student, table, [bars.name]) / table.sum())


def test_one_clique_needs_only_the_stale_messages_on_its_way():
    page = opened("update").act("tree", ["4"])
    assert "needs only the 2 stale ones" in page.sentence
    assert having(page.go(page.last), "stale") == {"3→2", "2→1"}
    assert "Clique 4 has its answer, with 2 of 8 messages" in page.sentence
    assert "where nothing changed" in page.act("tree", ["2", "3"]).sentence
    assert "where clique 3 changed" in page.act("tree", ["2", "1"]).sentence


def test_a_stale_message_may_come_out_as_it_was():
    page = opened("update", evidence=[], new="S:s1", ask=1, step="last")
    assert "Its proportions are the old ones" in page.sentence
    assert "proportions" not in page.go(2).sentence


def test_impossible_news_keeps_the_control_that_mends_it():
    model = binary_model(("AB", [0, 1, 1, 0]), ("BC", [1, 2, 3, 4]))
    page = opened("update", model, evidence="A:s0", new=["A:s0", "B:s0"])
    assert "probability zero" in page.errors[0]
    assert_works(page.act("new", ["remove", "B:s0"]))
    page = opened("likelihood", model, evidence="A:s0", report="B:1:0")
    assert "probability zero" in page.errors[0]
    assert_works(page.act("weights", "1 1"), "nothing changes")


def test_a_likelihood_multiplies_and_only_its_ratios_matter():
    page = opened("likelihood", evidence=[]).act("report", "G")
    for weights in ["0.1 0.2 0.7", "1:2:7"]:
        (bars,) = page.act("weights", weights).blocks(Bars)
        found = {card.title: card.shown.values for card in bars.every()}
        assert_allclose(found["G"], [0.106911, 0.170348, 0.722741], atol=1e-6)
        assert_allclose(found["I"], [0.847608, 0.152392], atol=1e-6)
    assert page.params["report"] == "G:1:2:7"
    assert "λ is not the new marginal" in page.sentence
    assert "the exception" in page.act("weights", "0 1 0").sentence
    assert opened("likelihood", evidence="L:1:3").control("weights").value == "1 3"


@pytest.mark.parametrize(("stem", "n"), [("student", 2), ("student", 7), ("misconception", 2)])
def test_the_probability_of_the_evidence_is_the_product_of_the_shares(stem, n):
    model = sample(stem)
    evidence = {x: v.states[-1] for x, v in list(model.variables.items())[:n]}
    texts = [f"{x}:{state}" for x, state in evidence.items()]
    page = opened("probability", model=stem, evidence=texts, step="last")
    expected = joint(model, evidence).sum() / joint(model).sum()
    assert page.sentence.endswith(f"= {number(expected)}.")
    _, *lines = page.tables[-1].lines()
    assert np.prod([line.cells[1].value for line in lines]) == pytest.approx(expected)
    assert cell_text(lines[-1].cells[-1]) == number(expected)


def test_weights_above_one_give_no_probability():
    assert "relative figure" in opened("probability", evidence="G:1:2:3", step=1).sentence
    assert "relative figure" not in opened("probability", evidence="G:1:0:1", step=1).sentence


def test_impossible_evidence_has_probability_zero():
    model = binary_model(("AB", [0, 1, 1, 0]), ("BC", [1, 2, 3, 4]))
    page = opened("probability", model, evidence=["A:s0", "B:s0", "C:s0"], step="last")
    assert_works(page, "= 0 / 10 = 0. The evidence is impossible")
