"""One run from the top must give what compressing each level on its own gives."""

from itertools import pairwise

import pytest

import pgm_core as pgm
from pgm_core.explain.class_history import class_history
from pgm_core.explain.compression_accuracy import at_level
from pgm_core.lifting.generated_models import Recipe
from tests.core.lifting.models import liftable, star

MODELS = [*map(liftable, range(60)), Recipe().model(), Recipe("epidemic", 8).model()]


def numbered_classes(levels, numbers, level):
    model, lifted = levels.model, at_level(levels, level)
    of = dict(zip([*model.variables, *model.factor_names], numbers[0] + numbers[1], strict=True))
    return [(min(map(of.get, c)), set(c)) for c in lifted.variable_classes + lifted.factor_classes]


@pytest.mark.parametrize("model", MODELS)
def test_counts_and_numbers_at_every_level(model):
    levels = pgm.hierarchy(model)
    history, every = class_history(levels), range(len(levels.epsilons))
    assert history.counts == [len(at_level(levels, k).factor_classes) for k in every]
    found = [dict(numbered_classes(levels, history.numbers, k)) for k in every]
    assert history.changes == [k for k in every if k == 0 or found[k] != found[k - 1]]
    for classes in found:
        assert sorted(classes) == list(range(1, len(classes) + 1))
    for below, above in pairwise(found):
        for number, members in above.items():
            parts = [part for part in below.values() if part <= members]
            assert below[number] in parts
            assert len(parts) > 2 or len(below[number]) == max(map(len, parts))


def test_a_class_keeps_its_number_when_a_single_factor_joins():
    levels = pgm.hierarchy(star(100, 108, 112, 130))
    numbers = class_history(levels).numbers
    sizes = [len(dict(numbered_classes(levels, numbers, k))[1]) for k in range(4)]
    assert sizes == [1, 2, 3, 4]
