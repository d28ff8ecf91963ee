"""The kinds of exercise, and the question that a kind, a level and a seed stand for."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pgm_core import Model, PgmError
from pgm_core.errors import listed
from pgm_practice.draw import Draw
from pgm_practice.exercise import Question
from pgm_practice.kinds import (
    bound,
    chordal,
    colours,
    counting,
    distance,
    elimination,
    exponent,
    factors,
    fill,
    groups,
    loopy,
    marginal,
    max_product,
    messages,
    scheduling,
    stale,
    trees,
)
from pgm_practice.own.drawing import on_model


class Kind(NamedTuple):
    topic: str
    title: str
    draw: Callable[[Draw, int], Question | None]


class Item(NamedTuple):
    """The name of a question."""

    kind: str
    level: int
    seed: int


KINDS = {  # in the order of study
    "multiply": Kind("Elimination", "Multiply factors", factors.multiply),
    "marginalise": Kind("Elimination", "Marginalise a factor", factors.marginalise),
    "eliminate": Kind("Elimination", "Eliminate a variable", elimination.eliminate),
    "fill": Kind("Clique trees", "Find fill edges and cliques", fill.triangulate),
    "chordal": Kind("Clique trees", "Test for chordality", chordal.chordal),
    "judge": Kind("Clique trees", "Judge a clique tree", trees.judge),
    "repair": Kind("Clique trees", "Repair a clique tree", trees.repair),
    "message": Kind("Message passing", "Compute a sum-product message", messages.sum_product),
    "ready": Kind("Message passing", "Find the ready messages", scheduling.ready),
    "schedule": Kind("Message passing", "Schedule the messages", scheduling.schedule),
    "marginal": Kind("Message passing", "Read a marginal", marginal.read),
    "divide": Kind("Belief update", "Divide factors", factors.divide),
    "update": Kind("Belief update", "Do a belief update", messages.belief_update),
    "stale": Kind("Going further", "Find the stale messages", stale.stale),
    "max": Kind("Going further", "Maximise and trace back", max_product.most_probable),
    "loopy": Kind("Going further", "Do a loopy update", loopy.update),
    "colours": Kind("Lifting", "Pass colours", colours.classes),
    "deed": Kind("Lifting", "Compute 1DEED", distance.measure),
    "groups": Kind("Lifting", "Find the groups at an ε", groups.cluster),
    "bound": Kind("Lifting", "Apply the bound", bound.apply),
    "exponent": Kind("Lifting", "Sum out with an exponent", exponent.exponent),
    "counting": Kind("Lifting", "Make a counting table", counting.counting),
}
# What a worksheet has if its link lists no kinds. Such links are in homework: never change this.
STANDARD_KINDS = (
    *("multiply", "marginalise", "divide", "fill", "judge", "repair", "ready", "schedule"),
    *("message", "update", "marginal", "deed", "groups", "colours", "bound"),
)
LEVELS = {1: "Easy", 2: "Medium", 3: "Hard"}
SEEDS = 10**9
MOST_QUESTIONS = 60  # on a worksheet


def question(kind: str, level: int = 1, seed: int = 1, model: Model | None = None) -> Question:
    """The one that a link names."""
    _check(kind, level, seed)
    return drawn(kind, level, Draw(f"{kind} {level} {seed}"), model)


def drawn(kind: str, level: int, draw: Draw, model: Model | None = None) -> Question:
    """The next one on which the kind's typical mistakes give other answers than the key.

    A model may offer no such question. If it offers none at all, a PgmError says why.
    """
    if model:
        try:
            return on_model(kind, level, draw, model)
        except PgmError as error:
            task = f"“{KINDS[kind].title}” ({LEVELS[level].lower()})"
            raise PgmError(f"{task} cannot be set on this model. {error}") from error
    while True:
        asked = KINDS[kind].draw(draw, level)
        if asked and asked.is_telling:
            return asked


def worksheet(kinds: Sequence[str], count: int, seed: int, level: int | None = None) -> list[Item]:
    """The kinds take turns. With no level, the sheet rises from the easiest to the hardest."""
    if not kinds:
        raise PgmError("Choose at least one kind of exercise.")
    if not isinstance(count, int) or not 1 <= count <= MOST_QUESTIONS:
        raise PgmError(f"A worksheet has 1 to {MOST_QUESTIONS} questions, not {count!r}.")
    for kind in kinds:
        _check(kind, 1 if level is None else level, seed)
    draw = Draw(f"worksheet {seed}")
    return [
        Item(kinds[k % len(kinds)], level or 1 + len(LEVELS) * k // count, draw.between(1, 999_999))
        for k in range(count)
    ]


def _check(kind: str, level: int, seed: int) -> None:
    if kind not in KINDS:
        raise PgmError(f"There is no exercise {kind!r}. Choose from {listed(KINDS, len(KINDS))}.")
    if type(level) is not int or level not in LEVELS:
        raise PgmError(f"The level is 1, 2 or 3, not {level!r}.")
    if type(seed) is not int or not 0 <= seed < SEEDS:
        raise PgmError(f"A seed is a whole number from 0 to {SEEDS - 1:,}, not {seed!r}.")
