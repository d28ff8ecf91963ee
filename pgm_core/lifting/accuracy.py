"""Compression against accuracy: what each level saves, and what it costs by exact inference."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pgm_core.cliquetree.calibration import calibrate
from pgm_core.cliquetree.tree import CliqueTree
from pgm_core.lifting.bounds import max_deviation
from pgm_core.lifting.compression import Lifted, compress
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


class Meter:
    """Measures every variable's marginal under each evidence; with no tree, it only counts.

    The model is compressed without evidence and conditioned afterwards, so that all queries are
    put to the same compressed model.
    """

    def __init__(
        self, hierarchy: Hierarchy, tree: CliqueTree | None, evidences: Sequence[Evidence] = ({},)
    ) -> None:
        self.hierarchy, self.tree, self.evidences = hierarchy, tree, evidences
        self._exact = None if tree is None else marginals(hierarchy.model, tree, evidences)
        self._reports: dict[int, LevelReport] = {}
        self._errors: dict[int, float] = {}

    def report(self, level: int) -> LevelReport:
        if level not in self._reports:
            model, epsilon = self.hierarchy.model, self.hierarchy.epsilons[level]
            groups = self.hierarchy.groups(level)
            lifted = compress(model, groups)
            self._reports[level] = LevelReport(
                level,
                epsilon,
                groups=len(groups),
                factor_classes=len(lifted.factor_classes),
                variable_classes=len(lifted.variable_classes),
                bound=max_deviation(epsilon, self.hierarchy.m),
                error=self._error(lifted),
            )
        return self._reports[level]

    def _error(self, lifted: Lifted) -> float | None:
        if self.tree is None or self._exact is None:
            return None
        n = len(lifted.factor_classes)  # classes are nested, so their number identifies them
        if n not in self._errors:
            moved = marginals(lifted.model, self.tree, self.evidences)
            self._errors[n] = float(np.abs(moved - self._exact).max())
        return self._errors[n]


def marginals(model: Model, tree: CliqueTree, evidences: Sequence[Evidence]) -> Array:
    """P(X = x | e) for every evidence, variable and state, in one row."""
    results = (calibrate(model, evidence, "bu", tree) for evidence in evidences)
    return np.concatenate([r.marginal(x).values for r in results for x in model.variables])


def telling_level(hierarchy: Hierarchy) -> int:
    """A level worth showing first: the last gain but one, or the only gain, in factor classes."""
    levels = range(hierarchy.level(1) + 1)  # the poster considers ε up to 1

    def classes(level: int) -> int:
        return len(compress(hierarchy.model, hierarchy.groups(level)).factor_classes)

    def first_like(level: int) -> int:
        n = classes(level)
        return bisect_left(levels, True, key=lambda other: classes(other) <= n)

    last = first_like(levels[-1])
    return (last and first_like(last - 1)) or last
