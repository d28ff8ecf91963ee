"""The hierarchy: Algorithm 1's ordered ε-vector, and the nested groups of factors."""

import heapq
import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from pgm_core.factors.model import Model
from pgm_core.factors.scaled_arrays import Array
from pgm_core.lifting.bounds import max_epsilon
from pgm_core.lifting.distance import check_epsilon, linkage_distance, within
from pgm_core.lifting.fast_linkage import Clusters, fast_complete_linkage
from pgm_core.lifting.linkage import Merge
from pgm_core.lifting.progress import Progress, part, parts, tracked, unheard
from pgm_core.lifting.symmetry import (
    Group,
    Member,
    aligned,
    by_shape,
    equal_groups,
    turned,
    turns,
)
from pgm_core.limits import DEFAULT_LIMITS, Limits, check_limit

_SETUP = 400  # comparisons, for each entry in each other order: as a table of indices it is costly


@dataclass(frozen=True, eq=False)
class Hierarchy:
    """Level 0 groups equal tables. Each later level adds the merges of one height.

    >>> import pgm_core as pgm
    >>> tables = {"A": [100, 200], "B": [110, 200], "C": [115, 200]}
    >>> model = pgm.Model([pgm.Factor([pgm.Variable(x, ["yes", "no"])], tables[x]) for x in "ABC"])
    >>> levels: pgm.Hierarchy = pgm.hierarchy(model)
    >>> [len(pgm.hacp(model, epsilon).factor_classes) for epsilon in levels.epsilons]
    [3, 2, 1]
    """

    model: Model
    epsilons: tuple[float, ...]  # strictly increasing from 0
    leaves: Sequence[Group] = field(repr=False)  # the groups of level 0
    merges: Sequence[Sequence[Merge]] = field(repr=False)  # per level, between indices of leaves

    @property
    def m(self) -> int:
        """The m of the poster's bounds: the model's number of factors."""
        return max(1, len(self.model.factors))

    def level(self, epsilon: float) -> int:
        """The last level at or below ε."""
        check_epsilon(epsilon)
        return bisect_left(self.epsilons, True, key=lambda e: not within(e, epsilon)) - 1

    def safe_level(self, deviation: float) -> int:
        """The last level at which the poster's bound allows no more than this deviation."""
        return self.level(max_epsilon(deviation, self.m))

    @cached_property
    def steps(self) -> list[Merge]:
        """Algorithm 1's merges, in order."""
        return [merge for merges in self.merges for merge in merges]

    def groups(self, level: int) -> list[Group]:
        """The groups of a level. Within one, the aligned tables are pairwise within its ε."""
        return list(self.clusters(len(self.leaves) - self.group_count(level)).values())

    def group_count(self, level: int) -> int:
        return len(self.leaves) - sum(map(len, self.merges[: level + 1]))

    def clusters(self, merges: int) -> dict[int, Group]:
        """The groups after this many merges, each by its first leaf."""
        groups = {k: list(leaf) for k, leaf in enumerate(self.leaves)}
        for merge in self.steps[:merges]:
            joining, is_turned = groups.pop(merge.right), list(merge.turn) != sorted(merge.turn)
            groups[merge.left] += [turned(m, merge.turn) for m in joining] if is_turned else joining
        return groups

    def nested_list(self, merges: int, names: Sequence[str]) -> dict[int, str]:
        """The groups as text, with a pair of brackets for each merge and for equal tables."""
        texts = {k: ", ".join(names[m.factor] for m in leaf) for k, leaf in enumerate(self.leaves)}
        texts |= {k: f"[{texts[k]}]" for k, leaf in enumerate(self.leaves) if len(leaf) > 1}
        for merge in self.steps[:merges]:
            texts[merge.left] = f"[{texts[merge.left]}, {texts.pop(merge.right)}]"
        return texts

    def leaf_order(self) -> list[Member]:
        """The factors in an order that keeps every group of every level together."""
        return [member for group in self.groups(len(self.epsilons) - 1) for member in group]


def hierarchy(
    model: Model, *, limits: Limits = DEFAULT_LIMITS, progress: Progress = unheard
) -> Hierarchy:
    """Cluster the factors by complete linkage on 1DEED. Each shape has its own tree.

    >>> import pgm_core as pgm
    >>> tables = {"A": [100, 200], "B": [110, 200], "C": [115, 200]}
    >>> model = pgm.Model([pgm.Factor([pgm.Variable(x, ["yes", "no"])], tables[x]) for x in "ABC"])
    >>> [round(epsilon, 3) for epsilon in pgm.hierarchy(model).epsilons]
    [0.0, 0.045, 0.15]
    """
    leaves = equal_groups(model.factors, part(progress, 0, 0.05))
    check_comparable(model, leaves, limits)
    tables = [aligned(model.factors, leaf[0]) for leaf in leaves]
    epsilons: list[float] = [0.0]
    levels: list[list[Merge]] = [[]]
    families = parts([f for f in by_shape(tables) if len(f) > 1], part(progress, 0.05, 1))
    for merge in heapq.merge(*(_merges(tables, family, tell) for family, tell in families)):
        if not within(merge.height, epsilons[-1]):
            epsilons.append(merge.height)
            levels.append([])
        levels[-1].append(merge)
    return Hierarchy(model, tuple(epsilons), leaves, levels)


def check_comparable(model: Model, leaves: Sequence[Group], limits: Limits) -> None:
    """Refuse tables that take too long to group: the work grows with their number squared."""
    shapes = Counter(aligned(model.factors, leaf[0]).shape for leaf in leaves)
    most = max(shapes.values(), default=0)
    check_limit(most, limits.factors_per_shape, "The model has", "different factors of one shape")
    check_comparisons(sum(comparisons(n, shape) for shape, n in shapes.items()), limits)


def check_comparisons(figure: int, limits: Limits) -> None:
    subject = "Comparing every two tables, in every order of their arguments, takes"
    check_limit(figure, limits.comparisons, subject, "steps")


def comparisons(n: int, shape: tuple[int, ...]) -> int:
    """The work of grouping n tables: each entry of each pair, in each order of the arguments.

    >>> comparisons(3, (2, 5)), comparisons(1, (9, 9, 9))
    (30, 0)
    """
    pairs, orders = math.comb(n, 2), len(turns(shape))
    return math.prod(shape) * (pairs * orders + _SETUP * (orders - 1)) if pairs else 0


def distance_matrix(model: Model, factors: Sequence[int], progress: Progress = unheard) -> Array:
    """The 1DEED between these factors, each pair under its best permutation of arguments."""
    equal = equal_groups([model.factors[k] for k in factors])
    alone = [[Member(factors[k], axes)] for (k, axes), *_ in equal]
    place = {member.factor: g for g, group in enumerate(equal) for member in group}
    rows = [place[k] for k in range(len(factors))]
    return group_distances(model, alone, progress)[np.ix_(rows, rows)]


def group_distances(model: Model, groups: Sequence[Group], progress: Progress = unheard) -> Array:
    """Complete linkage: the largest 1DEED between two groups' tables, one group turned to fit."""
    stacks = [np.array([aligned(model.factors, member) for member in group]) for group in groups]
    lows, highs = [s.min(axis=0) for s in stacks], [s.max(axis=0) for s in stacks]
    matrix = np.full((len(groups), len(groups)), math.inf)
    for family, tell in parts(by_shape(lows), progress):
        if len(family) == 1:
            bounds = lows[family[0]].ravel(), highs[family[0]].ravel()
            matrix[family, family] = linkage_distance(*bounds, *bounds)
            continue
        clusters = Clusters([lows[k] for k in family], [highs[k] for k in family])
        for i, k in enumerate(tracked(family, tell)):
            matrix[k, family] = clusters.distances(i, range(len(family))).min(axis=0)
    return matrix


def _merges(tables: Sequence[Array], family: list[int], progress: Progress) -> list[Merge]:
    merges = fast_complete_linkage([tables[k] for k in family], progress)
    return [m._replace(left=family[m.left], right=family[m.right]) for m in merges]
