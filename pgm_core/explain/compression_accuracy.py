"""Compression against accuracy: what each level saves, and what it costs by exact inference."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from pgm_core.explain.class_history import ClassHistory, class_history
from pgm_core.explain.many_levels import ManyLevels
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

SMALL_CLIQUE, BATCH_ENTRIES = 64, 400_000  # on average; and in one tree for each level
AHEAD = 32  # levels that are certified together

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
        history: ClassHistory | None = None,
    ) -> None:
        self.hierarchy, self.tree, self.evidences = hierarchy, tree, evidences
        self._progress = progress
        self._history = history or class_history(hierarchy, progress)
        self._many, self._exact = None, None
        if tree and hierarchy.model.factors and _has_small_tables(tree):
            self._many = ManyLevels(hierarchy, self._history, tree)
            self._exact = self._many.marginals([0], evidences)[:, 0]
        elif tree:
            self._exact = marginals(hierarchy.model, tree, evidences, progress)
        self._lifted = lru_cache(maxsize=2)(partial(at_level, hierarchy))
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
        return self._history.counts[level], self._history.variable_counts[level]

    def prepare(self, levels: Iterable[int], measured: bool = True) -> None:
        """Do these levels together, if that is quicker than one by one."""
        if not (self._many and self.tree) or self._exact is None:
            return
        by_size = {self.sizes(level)[0]: level for level in levels}
        together = BATCH_ENTRIES // self.tree.total_size

        def batches(known: dict[int, float]) -> Iterator[dict[int, int]]:
            new = [pair for pair in by_size.items() if pair[0] not in known]
            for k in range(0, len(new), together):
                self._progress(k / len(new))
                yield dict(new[k : k + together])

        for batch in batches(self._certified):
            self._certified |= zip(batch, self._many.certified([*batch.values()]), strict=True)
        for batch in batches(self._errors) if measured else ():
            moved = self._many.marginals([*batch.values()], self.evidences).T
            self._errors |= zip(batch, abs(moved - self._exact).max(axis=1).tolist(), strict=True)

    def certified(self, level: int) -> float:
        self.prepare([level], measured=False)
        if (n := self.sizes(level)[0]) not in self._certified:
            models = self.hierarchy.model, self._lifted(level).model
            self._certified[n] = certified_deviation(*models, self.tree, self._progress)
        return self._certified[n]

    def error(self, level: int) -> float | None:
        if self.tree is None or self._exact is None:
            return None
        if (n := self.sizes(level)[0]) == self.sizes(0)[0]:
            return 0.0  # only equal tables are averaged
        self.prepare([level])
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
        tried = downward[:tries]
        for k, level in enumerate(watch(tried)):
            if k % AHEAD == 1:  # the top level often does
                self.prepare(tried[k : k + AHEAD], measured=False)
            if not is_refused(level):
                return level, True
        rest = downward[len(tried) :][::-1]
        return safe + bisect_left(rest, True, key=is_refused), not rest


def _has_small_tables(tree: CliqueTree) -> bool:
    return tree.total_size <= min(SMALL_CLIQUE * len(tree.cliques), BATCH_ENTRIES)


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
