"""The tree's bars and cards, and the choice of algorithm."""

import itertools
import re

import numpy as np
import pytest

import pgm_core as pgm
from pgm_blocks import palette
from pgm_blocks.content import walk
from pgm_blocks.controls import Field, Handout, Link
from pgm_blocks.layout.arranging import READABLE
from pgm_blocks.layout.geometry import box
from pgm_blocks.layout.miniatures import card_size
from pgm_blocks.text import number
from pgm_lessons.graphs.tree_layout import STRIP_WIDTH
from pgm_lessons.message_passing.stepping import TABS
from tests.lessons.message_passing.reading import factors, lesson, posterior
from tests.models import SAMPLES, sample, var
from tests.reader import assert_works, words

ALGORITHMS = ["sum-product", "belief-update", "both"]
DIVISION = re.compile(r"[σμ]|sigma|\\mu|[Dd]ivi[ds]|0/0|[Bb]elief update")


def bars(page, clique):
    return {h.name: h for h in page.graphs[-1].nodes[str(clique)].bars}


def card(page):
    [found] = page.graphs[-1].cards.values()
    return found.values


def assert_readable(graph):
    """Large enough, and with no node, card or edge's label on another."""
    layout = graph.layout
    assert layout.scale((STRIP_WIDTH, graph.height)) >= READABLE
    areas = [(layout.at[x], layout.sizes[x]) for x in graph.nodes]
    areas += [(at, card_size(values)) for values, at in graph.cards.values()]
    carded = [set(ends) for ends in graph.cards]
    labelled = [e for e in graph.edges if carded and e.label and {e.a, e.b} not in carded]
    areas += [(graph.middle(e.a, e.b), np.subtract(box(e.label), 14)) for e in labelled]
    for (a, size_a), (b, size_b) in itertools.combinations(areas, 2):
        assert (np.abs(np.subtract(a, b)) >= np.add(size_a, size_b) / 2 - 0.1).any()


@pytest.mark.parametrize("stem", ["student", "asia", "hmm"])
@pytest.mark.parametrize("algorithm", ALGORITHMS[:2])
def test_the_bars_end_on_the_posteriors_with_the_priors_as_ticks(stem, algorithm):
    model = sample(stem)
    after, before = posterior(model, model.info.evidence), posterior(model, {})
    [graph] = lesson(model=stem, algorithm=algorithm, step="last").graphs
    shown = [h for node in graph.nodes.values() for h in node.bars]
    assert {h.name for h in shown} == set(model.variables)
    for h in shown:
        assert [*h.shares, *h.ticks] == pytest.approx([*after(h.name), *before(h.name)])


def test_a_message_changes_only_its_receiver_whose_ticks_keep_the_old_bars():
    before, after = lesson("step=2"), lesson("step=3")
    assert all(bars(before, i) == bars(after, i) for i in (1, 2, 4))
    for x, h in bars(after, 5).items():
        assert h.ticks == bars(before, 5)[x].shares != h.shares and h.colour == palette.NOW
    assert "S: s0 0, s1 1" in after.graphs[0].nodes["5"].tip
    assert "It sends σ / μ to 5: g1 s0 0; g1 s1 0.1846" in after.graphs[0].nodes["3"].tip


def test_the_upward_message_is_the_joint_of_what_lies_behind_it(student):
    values = card(lesson("step=2&algorithm=sum-product"))
    assert values.names == ["G", "I"] and values.rows[1] == ["g1", "i1"]
    given_i = posterior(student, {})("G", "I") / posterior(student, {})("I")
    assert values.columns[0].texts == [number(x) for x in given_i.flat]


@pytest.mark.parametrize(
    ("algorithm", "columns"),
    [
        ("sum-product", {"δ": ["0.14", "0.0825"]}),
        (
            "belief-update",
            {"σ": ["0", "0.01523"], "μ": ["0", "0.1846"], "σ / μ": ["0/0 = 0", "0.0825"]},
        ),
        ("both", {"δ": ["0.14", "0.0825"], "σ / μ": ["0/0 = 0", "0.0825"]}),
    ],
)
def test_the_card_has_what_the_algorithm_sends(algorithm, columns):
    values = card(lesson("step=5").act("algorithm", algorithm))
    assert {column.symbol: column.texts[:2] for column in values.columns} == columns


def test_the_start_says_which_clique_takes_the_evidence():
    page = lesson()
    assert "S = s1 into clique 3 and H = h0 into clique 4" in page.sentence
    feet = {i: node.foot for i, node in page.graphs[0].nodes.items() if node.foot}
    assert feet == {"3": "takes S = s1", "4": "takes H = h0"}
    assert "goes into cliques 1, 3, 5 and 7" in lesson(model="hmm").sentence
    assert "evidence" not in lesson("evidence=").sentence
    assert "λ weighs each state of G" in lesson("evidence=G:1:2:7").text


@pytest.mark.parametrize("stem", SAMPLES)
def test_nothing_overlaps_at_any_step(stem):
    for page in lesson(model=stem, algorithm="belief-update").walk():
        assert bool(page.graphs[-1].cards) == (0 < page.page.step < page.last)
        for graph in page.graphs:
            assert_readable(graph)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_alarm_has_a_still_map_and_a_close_up_that_points_the_same_way(networks, algorithm):
    page = lesson("step=1", pgm.load(networks / "bnlearn/alarm.bif"), algorithm=algorithm)
    places = page.graphs[0].layout.at
    for step in range(1, 27):
        whole, close_up = page.go(step).graphs
        assert whole.layout.at == places and len(whole.nodes) == 27
        left, right = sorted(close_up.nodes, key=close_up.layout.at.get)
        assert places[left] <= places[right]
        assert_readable(close_up)
        assert [card.at for card in close_up.cards.values()] == [(0, 0)]  # on the edge


def test_many_states_share_bars_and_a_long_message_shows_its_largest_rows():
    a, b, c = var("A", 3), var("B", 100), var("C")
    model = pgm.Model([pgm.Factor([a, b], range(1, 301)), pgm.Factor([b, c], [1, 2] * 100)])
    page = lesson("step=2", model)
    for graph in page.graphs:
        assert_readable(graph)
    shares = bars(page, 1)["B"].shares
    assert len(shares) == 34 and shares[0] == pytest.approx(posterior(model, {})("B")[:3].sum())
    sender = next(i for i in "12" if "A" in bars(page, i))
    values = card(lesson(upload=model, send=f"{sender}-{3 - int(sender)}"))
    assert values.foot == "the 6 largest of 100 rows"
    assert values.rows == [[state] for state in b.states[-6:]]


@pytest.mark.parametrize(
    "query",
    [
        *(f"tab={tab}&source=1" for tab in TABS),
        "schedule=random",
        "send=3-5&send=1-2&send=1-2&step=0",
        "send=3-5&send=1-2&step=0&predict=1",
        "view=cell",
        "view=cell&table=3",
        "view=marginal",
        "view=why",
        *(f"view=break&mistake={kind}" for kind in ("division", "twice", "intersection")),
    ],
)
def test_sum_product_alone_needs_no_division(query):
    page = lesson(query, algorithm="sum-product")
    for _ in itertools.islice(page.walk(), 12) if page.last else [page]:
        assert_works(page)
        tips = [node.tip for graph in page.graphs for node in graph.nodes.values()]
        assert not DIVISION.findall(" ".join([page.text, *tips]))
    for offer in page.blocks(Handout):
        assert not DIVISION.findall(" ".join(map(words, walk(offer.make().blocks))))


def test_an_early_message_moves_only_belief_update():
    start, page = lesson(), lesson("send=3-5&algorithm=sum-product&predict=1")
    assert "Nothing is sent" in page.sentence and not page.blocks(Field)
    assert not page.graphs[0].cards and bars(page, 5) == bars(start, 5)
    assert bars(lesson("send=3-5&algorithm=belief-update"), 5)["S"].shares == [0, 1]


def test_leaving_no_message_out_sends_the_product_of_both():
    shown = factors(lesson("view=break&algorithm=sum-product").frame.body)
    assert shown["sent"].is_close(shown["3's own δ_3→5"] * shown["should be: δ_5→3"])


@pytest.mark.parametrize("algorithm", ALGORITHMS[:2])
def test_the_things_to_try_keep_the_algorithm(algorithm):
    for link in lesson(algorithm=algorithm).blocks(Link):
        page = lesson(**link.params)
        assert_works(page)
        assert page.control("algorithm").value == algorithm and not page.notices
