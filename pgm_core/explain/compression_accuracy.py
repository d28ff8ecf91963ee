"""Compression against accuracy: what each level saves, and what it costs by exact inference."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from pgm_core.factors.factor import Factor
from pgm_core.factors.model import Evidence, Model
from pgm_core.factors.scaled_arrays import Array
from pgm_core.inference.passing.calibration import conclude, start
from pgm_core.inference.passing.schedule import two_passes
from pgm_core.inference.structure.tree import CliqueTree
from pgm_core.lifting.bounds import max_deviation
from pgm_core.lifting.certificate import certified_deviation
from pgm_core.lifting.compression import Lifted, compress
from pgm_core.lifting.distance import within
from pgm_core.lifting.levels import Hierarchy
from pgm_core.lifting.progress import Progress, part, parts, tracked, unheard

Watch = Callable[[Sequence[int]], Iterable[int]]  # yields the levels, and may show progress


@dataclass(frozen=True)
class LevelReport:
    level: int
    epsilon: float
    groups: int  # of tables, before colour passing
    factor_classes: int
    variable_classes: int
    bound: float  # the poster's bound on the deviation
    certified: float
    error: float | None  # the largest change in any measured probability; None if not measured


class Meter:
    """Measures every variable's marginal under each evidence; with no tree, it only bounds.

    The model is compressed without evidence and conditioned afterwards, so that all queries are
    put to the same compressed model. `progress` hears of each piece of work, from 0 again.
    """

    def __init__(
        self,
        hierarchy: Hierarchy,
        tree: CliqueTree | None,
        evidences: Sequence[Evidence] = ({},),
        progress: Progress = unheard,
    ) -> None:
        self.hierarchy, self.tree, self.evidences = hierarchy, tree, evidences
        self._progress = progress
        self._exact = marginals(hierarchy.model, tree, evidences, progress) if tree else None
        self._lifted = lru_cache(maxsize=2)(partial(at_level, hierarchy))
        self._sizes: dict[int, tuple[int, int]] = {}
        # The classes are nested, so levels with equally many classes give the same model.
        self._certified: dict[int, float] = {}
        self._errors: dict[int, float] = {}

    def report(self, level: int, measured: bool = True) -> LevelReport:
        levels, epsilon = self.hierarchy, self.hierarchy.epsilons[level]
        return LevelReport(
            level,
            epsilon,
            levels.group_count(level),
            *self.sizes(level),
            bound=max_deviation(epsilon, levels.m),
            certified=self.certified(level),
            error=self.error(level) if measured else None,
        )

    def sizes(self, level: int) -> tuple[int, int]:
        """How many classes of factors, and of variables."""
        if level not in self._sizes:
            self._progress(0)
            lifted = self._lifted(level)
            self._sizes[level] = len(lifted.factor_classes), len(lifted.variable_classes)
        return self._sizes[level]

    def certified(self, level: int) -> float:
        if (n := self.sizes(level)[0]) not in self._certified:
            models = self.hierarchy.model, self._lifted(level).model
            self._certified[n] = certified_deviation(*models, self.tree, self._progress)
        return self._certified[n]

    def error(self, level: int) -> float | None:
        if self.tree is None or self._exact is None:
            return None
        if (n := self.sizes(level)[0]) == self.sizes(0)[0]:
            return 0.0  # only equal tables are averaged
        if n not in self._errors:
            moved = marginals(self._lifted(level).model, self.tree, self.evidences, self._progress)
            self._errors[n] = float(np.abs(moved - self._exact).max())
        return self._errors[n]

    def certified_level(
        self, deviation: float, tries: int | None = None, watch: Watch = iter
    ) -> tuple[int, bool]:
        """A level that the certificate permits, and whether it is sure to be the last such.

        The certificate need not grow with ε, so the levels above the poster's are tried one by one
        from the top. Once the tries are used up, the rest is searched by halving.
        """

        def is_refused(level: int) -> bool:
            return not within(self.certified(level), deviation)

        safe = self.hierarchy.safe_level(deviation)
        downward = range(len(self.hierarchy.epsilons) - 1, safe, -1)
        for level in watch(tried := downward[:tries]):
            if not is_refused(level):
                return level, True
        rest = downward[len(tried) :][::-1]
        return safe + bisect_left(rest, True, key=is_refused), not rest


def at_level(hierarchy: Hierarchy, level: int, evidence: Evidence | None = None) -> Lifted:
    return compress(hierarchy.model, hierarchy.groups(level), evidence)


def marginals(
    model: Model, tree: CliqueTree, evidences: Sequence[Evidence], progress: Progress
) -> Array:
    """P(X = x | e) for every evidence, variable and state, in one row."""
    found: list[Array] = []
    for evidence, tell in parts(evidences, progress):
        found += (f.values for f in posteriors(model, tree, evidence, tell).values())
    return np.concatenate(found)


def posteriors(
    model: Model, tree: CliqueTree, evidence: Evidence, progress: Progress
) -> dict[str, Factor]:
    """Of each variable."""
    progress(0)
    state = start(model, evidence, "bu", tree)
    for i, j in tracked(two_passes(tree), part(progress, 0, 0.5)):
        state = state.send(i, j)
    result = conclude(state, evidence)
    return {x: result.marginal(x) for x in tracked(model.variables, part(progress, 0.5, 1))}
