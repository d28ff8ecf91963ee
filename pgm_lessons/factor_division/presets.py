"""The examples that the division lesson opens with."""

from dataclasses import dataclass
from functools import cache

import pgm_core as pgm
from pgm_core.explain.trace import Trace, trace
from pgm_core.inference.passing.schedule import two_passes
from pgm_core.inference.structure.tree import Link
from pgm_lessons.shared.samples import sample

TITLES = {
    "slide26": "Slide 26: the definition",
    "undefined": "When it fails: x / 0",
    "slide28": "Slide 28: why it matters",
    "zeros": "0 / 0 in a real message",
}
_MESSAGES = {"slide28": (2, 1), "zeros": (5, 3)}


@dataclass(frozen=True)
class Preset:
    dividend: pgm.Factor
    divisor: pgm.Factor
    message: Link | None = None  # the Student message that the quotient stands for


@cache
def student_run() -> Trace:
    model = sample("student")
    tree = pgm.clique_tree(model)
    return trace(tree, model.info.evidence, two_passes(tree))


@cache
def preset(name: str) -> Preset:
    if name in _MESSAGES:
        (i, j), end = _MESSAGES[name], student_run().sp[-1]
        return Preset(end.belief(i).marginal(end.tree.sepset(i, j)), end.deltas[j, i], (i, j))
    a, b = pgm.Variable("A", ("a0", "a1", "a2")), pgm.Variable("B", ("b0", "b1"))
    middle = [0, 0] if name == "slide26" else [0, 0.1]
    return Preset(
        pgm.Factor([a, b], [[0.5, 0.2], middle, [0.3, 0.45]]), pgm.Factor([a], [0.8, 0, 0.6])
    )
