"""Every kind at every level, over many seeds."""

import json
import os
import subprocess
import sys

import pytest

from pgm_core import PgmError
from pgm_practice import KINDS, LEVELS, grade, question, worksheet
from pgm_practice.numeric import Numbers
from tests.models import ROOT
from tests.practice import by_hand, by_hand_lifted, by_hand_queries
from tests.practice.pins import cached, digest

SEEDS = 200
# Links in homework name these questions. Never change a digest: add a kind or a level instead.
DIGESTS = {
    "multiply": "f8107a699f87",
    "marginalise": "3e742cc336b9",
    "divide": "f4fe23df4b83",
    "fill": "d190e4343d31",
    "judge": "acc933f8165f",
    "repair": "1bbb3015c1f8",
    "ready": "6f832b840f1e",
    "schedule": "8e0647b1a284",
    "message": "649f73ee15be",
    "update": "c21a54c9618a",
    "marginal": "88777d2ed5e2",
    "deed": "c503901f6be5",
    "groups": "972ad6e6f756",
    "colours": "17b9e3e9078f",
    "bound": "61119de86d6b",
    "exponent": "6defbd78ec72",
    "counting": "287fa89b469a",
    "eliminate": "23a03587068f",
    "stale": "cb82413a2300",
    "loopy": "ce96b164a6ab",
    "chordal": "63cb4e1696e4",
    "max": "f2fdcd01a261",
}
SOLVERS = vars(by_hand) | vars(by_hand_lifted) | vars(by_hand_queries)
SOLVERS["max"] = by_hand_queries.max_product
ALWAYS_RECOGNISED = {
    "eliminate": {"summed-first"},
    "stale": {"towards", "first-step"},
    "max": {"summed", "own-best"},
    "loopy": {"own-message", "no-incoming"},
    "exponent": {"no-exponent", "power-first"},
    "counting": {"weighted"},
    "message": {"own-message", "wrong-variable"},
    "update": {"own-message", "wrong-variable"},
    "marginalise": {"wrong-variable"},
    "fill": {"skipped-moralising"},
    "divide": {"zero-over-zero"},
    "deed": {"larger-entry"},
    "groups": {"single-linkage"},
}


def assert_same(asked, mistake, expected):
    for part, value in zip(asked.parts, expected, strict=True):
        close = pytest.approx(list(map(float, value))) if isinstance(part, Numbers) else value
        assert part.value(mistake) == close


def rounded(asked, answer):
    """To two significant digits, with decimal commas."""
    return [
        [f"{float(t):#.2g}".replace(".", ",") if float(t) < 10 else t for t in texts]
        if isinstance(part, Numbers)
        else texts
        for part, texts in zip(asked.parts, answer, strict=True)
    ]


@pytest.mark.parametrize("kind", KINDS)
def test_200_seeds_at_each_level(kind):
    for level in LEVELS:
        for seed in range(SEEDS):
            asked = cached(kind, level, seed)
            solved = SOLVERS[kind](asked)
            assert_same(asked, None, solved[None])
            assert grade(asked, asked.answer()).outcome == "right"
            assert grade(asked, rounded(asked, asked.answer())).outcome == "right"
            assert ALWAYS_RECOGNISED.get(kind, set()) <= {m.name for m in asked.mistakes}
            assert asked.mistakes or asked.answer()[0] == ["It is a clique tree"]
            for mistake in asked.mistakes:
                verdict = grade(asked, asked.answer(mistake))
                assert (verdict.outcome, verdict.mistake) == ("wrong", mistake), (level, seed)
                if mistake.name in solved:
                    assert_same(asked, mistake, solved[mistake.name])
    assert digest(kind, SEEDS) == DIGESTS[kind]
    cached.cache_clear()


def test_another_process_with_another_hash_order_draws_the_same():
    printed = subprocess.check_output(
        [sys.executable, "-m", "tests.practice.pins"],
        cwd=ROOT,
        env=os.environ | {"PYTHONHASHSEED": "12345"},
    )
    assert json.loads(printed) == {kind: digest(kind, 4) for kind in KINDS}


def test_the_question_that_the_page_opens_on():
    asked = question("message", 1, 1)
    given = by_hand.factors(asked)
    assert {name: f.values.ravel().tolist() for name, f in given.items()} == {
        "ψ_{2}": [6, 2, 4, 5],
        "δ_{1→2}": [2, 4],
        "δ_{3→2}": [5, 1],
    }
    assert asked.answer() == [["32", "25"]]


@pytest.mark.parametrize(
    ("item", "answer"),
    [
        (("fill", 2, 1), [["B–F, E–F"], ["{A, B, D} {B, C, E, F}"]]),
        (
            ("update", 2, 1),
            [["28", "30", "0"], ["4", "6", "0"], ["16", "12", "0", "12", "18", "0"]],
        ),
        (("repair", 3, 1), [["1–2, 2–3, 2–5, 2–6, 4–6"]]),
        (("bound", 2, 1), [["0.0792"], ["0.4792"]]),
    ],
)
def test_pinned_answers(item, answer):
    assert question(*item).answer() == answer


def test_a_worksheet_takes_the_kinds_in_turn_and_rises():
    assert worksheet(["deed", "fill"], 3, seed=7) == [
        ("deed", 1, 719726),
        ("fill", 2, 890720),
        ("deed", 3, 125298),
    ]
    assert {item.level for item in worksheet(list(KINDS), 20, seed=7, level=2)} == {2}


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: question("sums"), "no exercise 'sums'"),
        (lambda: question("deed", 4), "1, 2 or 3"),
        (lambda: question("deed", 1, -1), "A seed"),
        (lambda: question("deed", 1, 1.0), "A seed"),
        (lambda: worksheet([], 3, 1), "at least one kind"),
        (lambda: worksheet(["deed"], 61, 1), "1 to 60"),
        (lambda: grade(question("deed"), []), "a list of texts"),
    ],
)
def test_refusals_name_the_cause(call, cause):
    with pytest.raises(PgmError, match=cause):
        call()
