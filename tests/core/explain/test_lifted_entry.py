import math

import pytest

from pgm_core.explain.lifted_entry import working
from pgm_core.formats import parfactors_from
from pgm_lessons.lifted_inference.sources import SAMPLES, sample

THREE_STATES = """
type P; type Level; guaranteed P p[3]; guaranteed Level low, mid, high; random Level C(P);
parfactor P X, P Y. MultiArrayPotential[[2, 1, 3, 1, 2, 0, 4, 1, 2]] (C(X), C(Y)); query C(p1);
"""


@pytest.mark.parametrize("name", [*SAMPLES, THREE_STATES])
def test_the_arithmetic_that_is_shown_gives_the_entry(name):
    model = sample(name).model if name in SAMPLES else parfactors_from(name)
    workings = [w for step in model.trace(model.queries[0]).steps if (w := working(step))]
    assert workings
    for result, terms, left_out, power in workings:
        total = sum((t.weight or 1) * math.prod(e.value**k for e, k in t.powers) for t in terms)
        assert left_out or total**power == pytest.approx(result.value)
