"""Compression against accuracy: what each level saves, and what it costs by exact inference."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from pgm_core.cliquetree.calibration import calibrate
from pgm_core.cliquetree.tree import CliqueTree
from pgm_core.lifting.bounds import max_deviation
from pgm_core.lifting.compression import compress
from pgm_core.lifting.levels import Hierarchy
from pgm_core.model import Evidence, Model
from pgm_core.table import Array


@dataclass(frozen=True)
class LevelReport:
    level: int
    epsilon: float
    groups: int  # of tables, before colour passing
    factor_classes: int
    variable_classes: int
    bound: float  # the poster's
    error: float | None  # the largest change in any measured probability; None if not measured


def reports(
    hierarchy: Hierarchy,
    levels: Iterable[int],
    tree: CliqueTree | None,
    evidences: Sequence[Evidence] = ({},),
) -> Iterator[LevelReport]:
    """Measure every variable's marginal under each evidence; with no tree, only count.

    The model is compressed without evidence and conditioned afterwards, so that all queries are
    put to the same compressed model.
    """
    model = hierarchy.model
    exact = np.empty(0) if tree is None else marginals(model, tree, evidences)
    errors = {len(model.factors): 0.0}  # classes are nested, so their number identifies them
    for level in levels:
        groups = hierarchy.groups(level)
        lifted, epsilon = compress(model, groups), hierarchy.epsilons[level]
        n = len(lifted.factor_classes)
        if tree is not None and n not in errors:
            errors[n] = float(np.abs(marginals(lifted.model, tree, evidences) - exact).max())
        bound = max_deviation(epsilon, max(1, len(model.factors)))
        error = None if tree is None else errors[n]
        yield LevelReport(
            level, epsilon, len(groups), n, len(lifted.variable_classes), bound, error
        )


def marginals(model: Model, tree: CliqueTree, evidences: Sequence[Evidence]) -> Array:
    """P(X = x | e) for every evidence, variable and state, in one row."""
    results = (calibrate(model, evidence, "bu", tree) for evidence in evidences)
    return np.concatenate([r.marginal(x).values for r in results for x in model.variables])


def halfway_level(hierarchy: Hierarchy) -> int:
    """The first level that achieves half of all the compression that the hierarchy offers."""

    def classes(level: int) -> int:
        return len(compress(hierarchy.model, hierarchy.groups(level)).factor_classes)

    levels = range(len(hierarchy.epsilons))
    target = (classes(levels[0]) + classes(levels[-1])) / 2
    return bisect_left(levels, True, key=lambda level: classes(level) <= target)
