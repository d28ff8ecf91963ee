import numpy as np
import pytest

import pgm_core as pgm
from pgm_core.explain.class_history import class_history
from pgm_core.explain.compression_accuracy import at_level
from pgm_core.explain.many_levels import ManyLevels
from tests.models import joint, summed, var


def nearly_alike(seed):
    """Tables with noise and zeros, over arguments in any order."""
    rng = np.random.default_rng(seed)
    hub, people = var("H", 2), [var(f"P{k}", 2 + seed % 2) for k in range(4)]
    base = rng.integers(0 if seed % 3 else 1, 5, (len(people[0].states), 2)) + np.eye(
        2 + seed % 2, 2
    )
    factors = []
    for x in people:
        table = base * (1 + rng.choice([0, 0.1, 0.3]) * rng.random(base.shape))
        turned = rng.random() < 0.5
        factors.append(pgm.Factor([hub, x], table.T) if turned else pgm.Factor([x, hub], table))
    return pgm.Model([*factors, pgm.Factor([var("Apart", 2)], [1, 3])])


@pytest.mark.parametrize("seed", range(12))
def test_all_levels_at_once_agree_with_the_joint_of_each(seed):
    model, evidences = nearly_alike(seed), [{}, {"P1": "s0"}]
    levels = pgm.hierarchy(model)
    history, every = class_history(levels), range(len(levels.epsilons))
    many = ManyLevels(levels, history, pgm.clique_tree(model))
    found, certified = many.marginals(every, evidences), many.certified(every)
    for level in every:
        lifted = at_level(levels, level)
        joints = [joint(lifted.model, e) for e in evidences]
        wanted = [summed(lifted.model, p, [x]) / p.sum() for p in joints for x in model.variables]
        assert found[:, level] == pytest.approx(np.concatenate(wanted))
        assert certified[level] == pytest.approx(lifted.certified_deviation(), abs=1e-12)
        assert history.variable_counts[level] == len(lifted.variable_classes)
    assert certified[0] == 0
