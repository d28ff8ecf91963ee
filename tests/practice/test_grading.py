"""Answers as people type them."""

import random
from itertools import combinations, permutations

import pytest

from pgm_core import clique_tree
from pgm_core.explain.trace import trace
from pgm_core.inference.passing.schedule import random_schedule, two_passes
from pgm_practice import KINDS, grade, question
from pgm_practice.content import pairs_text
from pgm_practice.exercise import Question
from pgm_practice.numeric import Numbers
from pgm_practice.prediction import prediction
from pgm_practice.structures import Edges, Messages, Partition, Sets, family
from tests.models import loopy_model, sample
from tests.practice import by_hand

FACTORS = ["f1", "f2", "f3", "f4"]


def outcome(part, *texts):
    return grade(Question("", [], [part], "", []), [texts]).outcome


@pytest.mark.parametrize(
    ("key", "right", "wrong", "unreadable"),
    [
        (
            2 / 3,
            "2/3|4 / 6|0.67|,667|0,6667|.66|0.666|67%|66,7 %|6.7e-1",
            "0.68|0.670|0.65|3/4|1|0|0.5|67",
            "0.7|| |abc|2/0|-1|nan|inf|1e999|2/3/4",
        ),
        (4 / 3, "1,333|1.3|1,33|4/3", "1|1.4|1.34", "1 1/3"),
        (0.25, "0.25|0.2500|1/4|25%|0.5^2", "0.5^3|0.24|0.26|0.251", "0.3|0.2"),
        (0.625, "0.62|0.63", "0.64|0.61", "0.6"),
        (123, "123|123.0|246/2| 123 |１２３", "122|124|120|123.4", "12 3"),
        (1234, "1234", "1235", "1,234"),
        (0, "0|0.0|0/5|0e999", "1|0.001", "0/0"),
    ],
)
def test_numbers(key, right, wrong, unreadable):
    for expected, texts in {"right": right, "wrong": wrong, "unreadable": unreadable}.items():
        for text in texts.split("|"):
            assert outcome(Numbers("x", [key]), text) == expected, text


def test_a_table_may_be_normalised_only_where_the_question_allows_it():
    free, fixed = (Numbers("δ", [48, 2], {}, "ab", allowed) for allowed in (True, False))
    for texts in [("0.96", "0.04"), ("24/25", "1/25"), ("96%", "4%")]:
        assert (outcome(free, *texts), outcome(fixed, *texts)) == ("right", "wrong")
    assert outcome(free, "48", "0.04") == "wrong"
    assert outcome(Numbers("P", [0.9583, 0.0417], {}, "ab"), "0.96", "0.04") == "right"


def test_a_mistake_is_named_when_it_is_normalised_and_rounded_too():
    asked = question("message", 1, 1)
    assert grade(asked, [["0,39", "0,61"]]).mistake.name == "own-message"  # 64 and 100


def test_wrong_boxes_are_listed_unless_one_cannot_be_read():
    asked = question("update", 2, 1)
    answer = asked.answer()
    answer[2][3] = "13"
    assert [check.wrong for check in grade(asked, answer).checks] == [[], [], [3]]
    answer[0][1] = "3o"
    verdict = grade(asked, answer)
    assert verdict.outcome == "unreadable"
    assert not any(check.wrong for check in verdict.checks)
    assert "3o is not a number" in verdict.checks[0].remark


@pytest.mark.parametrize(
    ("part", "right", "wrong", "unreadable"),
    [
        (
            Edges("", family(["AB", "BC"]), {}, "ABCD"),
            ["A-B, B-C", "cb ba", "(B,C),(A,B)", "A–B and C — B.", "a-b-c", "{A,B};{B,C}"],
            ["A-B", "none", "A-B, B-C, C-D"],
            ["", "A-B, C", "A-Z", "A-A"],
        ),
        (
            Sets("", family(["ABC", "CD"]), {}, "ABCD"),
            ["ABC CD", "d c, c b a", "{A,B,C}, {C,D}", "A,B,C; C,D", "{{A,B,C},{C,D}}", "abc/cd"],
            ["ABCD", "ABC, CD, C"],
            ["A, B, C, C, D", "{A,B,C", "ABE"],
        ),
        (
            Partition("", family([["f1", "f3"], ["f2"], ["f4"]]), {}, FACTORS),
            ["{f1, f3}", "f3 f1, f2, f4", "13 2 4", "[F1,F3] f2 f4", "φ₁ φ₃ | φ₂ | φ₄", "f1f3"],
            ["{f1} {f2} {f3} {f4}", "f1 f3, f2 f4", "none"],
            ["f1, f3", "f1 f3, f3 f2", "{f1, f5}", "[[f1, f3], f2] f4"],
        ),
        (
            Messages("", frozenset([("1", "2"), ("3", "2")]), {}, "123"),
            ["1-2, 3-2", "3→2 1->2", "12 32", "δ1→2; δ3→2", "1 to 2 and 3 to 2", "1>2,3>2"],
            ["2-1, 2-3", "1-2"],
            ["2<-1, 2<-3", "1-4", "1-"],
        ),
    ],
)
def test_structures(part, right, wrong, unreadable):
    for expected, texts in {"right": right, "wrong": wrong, "unreadable": unreadable}.items():
        for text in texts:
            assert outcome(part, text) == expected, text


def test_exactly_the_clique_trees_are_accepted():
    accepted = 0
    for seed in range(8):
        asked = question("repair", 2, seed)
        cliques, _ = by_hand.clusters(asked)
        for edges in combinations(combinations(cliques, 2), len(cliques) - 1):
            right = grade(asked, [[pairs_text(edges)]]).outcome == "right"
            assert right == by_hand.is_clique_tree(cliques, edges)
            accepted += right
    assert accepted > 16


@pytest.mark.parametrize("level", [1, 2, 3])
def test_exactly_the_valid_schedules_are_accepted(level):
    accepted = 0
    for seed in range(6):
        asked = question("schedule", level, seed)
        key = asked.parts[0].key
        orders = [[*first, *key[4:]] for first in permutations(key[:4])]
        for order in [*orders, key[:-1], [key[0], *key], [*key, (1, 2), (1, 3), (2, 3)]]:
            right = grade(asked, [[pairs_text(order, "-")]]).outcome == "right"
            assert right == by_hand.is_schedule(asked, order)
            accepted += right
    assert accepted > 12


@pytest.mark.parametrize("kind", KINDS)
def test_any_text_gets_a_verdict(kind):
    rng, asked = random.Random(0), question(kind, 3, 0)
    for _ in range(200):
        text = "".join(rng.choices("012349ABCef-→,./%{}()[] ;²İ٣_", k=rng.randint(0, 7)))
        verdict = grade(asked, [[text] * len(part.fields) for part in asked.parts])
        assert verdict.outcome != "unreadable" or any(check.remark for check in verdict.checks)


@pytest.mark.parametrize("seed", range(12))
def test_a_prediction_can_be_worked_from_the_tables_that_it_shows(seed):
    model = sample("student") if seed < 2 else loopy_model(seed)
    tree = clique_tree(model)
    schedule = random_schedule(tree, seed) if seed % 2 else two_passes(tree)
    run = trace(tree, model.info.evidence, schedule)
    for step, (i, j) in enumerate(schedule, start=1):
        if asked := prediction(run, step):
            used = [t for name, t in by_hand.tables(asked).items() if f"{{{j}→" not in name]
            rows = by_hand.rows_of(run.bu[step].mu(i, j))
            typed = [str(sum(by_hand.agreeing(by_hand.times(*used), at))) for at, _ in rows]
            assert grade(asked, [typed]).outcome == "right"
