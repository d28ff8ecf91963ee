"""Questions on a model that somebody brings."""

import hashlib
import json
import re
from functools import cache

import numpy as np
import pytest

import pgm_core as pgm
from pgm_lessons.shared.samples import sample
from pgm_practice import LEVELS, grade, question
from pgm_practice.numeric import Numbers
from pgm_practice.own.drawing import OWN_KINDS
from pgm_practice.reading import read_names, read_pairs, read_sets
from tests.models import joint
from tests.odd_models import MARKUP, ODD_MODELS
from tests.practice import by_hand
from tests.practice.pins import facts
from tests.practice.test_kinds import SOLVERS

SEEDS = range(6)
NAMES = ["wet grass", "rain, heavy", "rain", "12", "**x_{1}", "a-b", "<u>", "None"]
_VARIABLES = [pgm.Variable(x, ["<u> **", "no, _{never}"]) for x in NAMES]
_EDGES = [(0, 1), (1, 2), (2, 3), (3, 0), (3, 4), (3, 5), (4, 5), (5, 6), (3, 7)]
AWKWARD = pgm.Model(
    pgm.Factor([_VARIABLES[a], _VARIABLES[b]], [a + 2, 1, 3, b + 4]) for a, b in _EDGES
)
PINNED = [
    *("multiply", "marginalise", "eliminate", "fill", "chordal", "judge", "repair"),
    *("message", "ready", "schedule", "marginal", "update", "stale", "max"),
]
joint_of = cache(joint)


def own_marginal(q):
    evidence = dict(re.findall(r"(\w+) = (\w+)", q.prompt))
    rows = [at | evidence for at in by_hand.boxes(q.parts[0])]
    belief = next(t for t in by_hand.tables(q).values() if rows[0].keys() <= t[0][0].keys())
    mass = [sum(by_hand.agreeing(belief, at)) for at in rows]
    return {None: [[x / sum(mass) for x in mass]]}


def chosen(q):
    """The assignment that a question on max-product ends with."""
    found = {}
    psi = reversed(by_hand.factors(q).values())
    for f, part in zip(psi, [x for x in q.parts if not isinstance(x, Numbers)], strict=True):
        found |= zip([x for x in f.scope if x not in found], re.split(",? ", part.key), strict=True)
    return found


def own_max(q):
    psi = list(by_hand.tables(q).values())
    whole = by_hand.times(*psi)
    assert by_hand.agreeing(whole, chosen(q)) == [max(weight for _, weight in whole)]
    sent = [
        [max(by_hand.agreeing(by_hand.times(*psi[: k + 1]), at)) for at in by_hand.boxes(part)]
        for k, part in enumerate(q.parts[: len(psi) - 1])
    ]
    return {None: sent + [part.key for part in q.parts[len(sent) :]]}


def assert_graded(asked):
    assert grade(asked, asked.answer()).outcome == "right"
    for mistake in asked.mistakes:
        verdict = grade(asked, asked.answer(mistake))
        assert (verdict.outcome, verdict.mistake) == ("wrong", mistake)


def assert_solved(kind, model):
    """From the rounded tables on the page, as a student would."""
    solver = {"marginal": own_marginal, "max": own_max}.get(kind) or SOLVERS[kind]
    for level in LEVELS:
        for seed in SEEDS:
            asked = question(kind, level, seed, model)
            assert_graded(asked)
            for part, value in zip(asked.parts, solver(asked)[None], strict=True):
                if isinstance(part, Numbers):
                    assert not part.check([str(float(x)) for x in value]).wrong
                    value = pytest.approx(list(map(float, value)), rel=0.003)
                assert part.key == value, (level, seed)


@pytest.mark.parametrize("name", ["student", "asia", "misconception"])
@pytest.mark.parametrize("kind", OWN_KINDS)
def test_the_samples(kind, name):
    if name == "misconception" and kind in ("judge", "repair", "ready", "schedule", "stale"):
        with pytest.raises(pgm.PgmError, match=r"cannot be set on this model.*fewer than three"):
            question(kind, 1, 1, sample(name))
    else:
        assert_solved(kind, sample(name))


@pytest.mark.parametrize("kind", OWN_KINDS)
def test_alarm(kind, networks):
    assert_solved(kind, pgm.load(networks / "bnlearn/alarm.bif"))


@pytest.mark.parametrize("name", ["student", "asia", "misconception"])
def test_marginals_and_best_assignments_are_those_of_the_whole_model(name):
    model = sample(name)

    def at(assignment):
        places = (
            v.states.index(assignment[x]) if x in assignment else slice(None)
            for x, v in model.variables.items()
        )
        return joint_of(model)[tuple(places)]

    for level in LEVELS:
        for seed in SEEDS:
            asked = question("marginal", level, seed, model)
            evidence = dict(re.findall(r"(\w+) = (\w+)", asked.prompt))
            mass = np.array([at(row | evidence).sum() for row in by_hand.boxes(asked.parts[0])])
            assert asked.parts[0].key == pytest.approx(mass / mass.sum())
            best = at(chosen(question("max", level, seed, model))).max()
            assert best == pytest.approx(joint_of(model).max())


@pytest.mark.parametrize("kind", OWN_KINDS)
def test_awkward_names_can_be_answered(kind):
    for level in LEVELS:
        for seed in SEEDS:
            assert_graded(question(kind, level, seed, AWKWARD))


@pytest.mark.parametrize("model", [MARKUP, *ODD_MODELS.values()], ids=["markup", *ODD_MODELS])
def test_an_odd_model_gets_a_question_or_a_reason(model):
    for kind in OWN_KINDS:
        for level in LEVELS:
            try:
                asked = question(kind, level, 1, model)
            except pgm.PgmError as error:
                assert re.search(r"on this model\. (No|It)\w* ", str(error))
            else:
                assert_graded(asked)


def test_a_kind_that_takes_no_model_says_so():
    with pytest.raises(pgm.PgmError, match="only set on made-up tables"):
        question("bound", 1, 1, sample("student"))


def test_long_names_as_people_type_them():
    assert read_names("RAIN, heavy and 12; rain", NAMES) == ["rain, heavy", "12", "rain"]
    assert read_pairs("a-b-rain-12, <u> to wet grass", NAMES) == [
        ("a-b", "rain"),
        ("rain", "12"),
        ("<u>", "wet grass"),
    ]
    assert read_sets("{rain, 12} {a-b}", NAMES) == [{"rain", "12"}, {"a-b"}]
    assert read_pairs("δ12→1, 1->2", ["1", "2", "12"]) == [("12", "1"), ("1", "2")]
    assert read_names("a A", ["a", "A"]) == ["a", "A"]
    assert read_names("none", ["rain"]) == []
    with pytest.raises(pgm.PgmError, match="There is no rainy here"):
        read_names("rainy", NAMES)


def test_links_with_a_model_keep_their_questions():
    """Never change this digest."""
    everything = [
        facts(question(kind, level, seed, sample(name)))
        for name in ("student", "asia")
        for kind in PINNED
        for level in LEVELS
        for seed in range(3)
    ]
    assert hashlib.sha256(json.dumps(everything).encode()).hexdigest()[:12] == "42aefbff6285"
