"""ε-ACP's grouping, which visits the factors in order, and how its groups change with ε."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from pgm_core.factors.factor import Factor
from pgm_core.factors.scaled_arrays import Array
from pgm_core.lifting.distance import SLACK, check_epsilon, reach
from pgm_core.lifting.fast_linkage import Clusters
from pgm_core.lifting.progress import Progress, parts, tracked, unheard
from pgm_core.lifting.symmetry import Group, Member, aligned, by_shape, standard_axes, turned


def greedy_groups(
    factors: Sequence[Factor], epsilon: float, order: Iterable[int], progress: Progress = unheard
) -> list[Group]:
    """Visit these factors. Each joins a group that it is within ε of, or else opens a new one."""
    check_epsilon(epsilon)
    members = [Member(k, standard_axes(factors[k].values.shape)) for k in order]
    return [
        group
        for family, tell in parts(by_shape([aligned(factors, m) for m in members]), progress)
        for group in _visit(factors, [members[k] for k in family], epsilon, tell)
    ]


def _visit(
    factors: Sequence[Factor], members: Sequence[Member], epsilon: float, progress: Progress
) -> list[Group]:
    clusters = Clusters([aligned(factors, member) for member in members])
    rows = clusters.low.copy()  # a column per table, turned as in its group
    groups: dict[int, list[int]] = {}  # each group's tables, under the index of its first
    placed, is_first = list(members), np.zeros(len(members), dtype=bool)
    # Tables within ε have their largest entries within ε too, which rules out most groups at once.
    with np.errstate(divide="ignore"):
        peaks, widest = np.log(rows.max(axis=0)), np.log1p(reach(epsilon)) + 1e-9
    for k in tracked(range(len(members)), progress):
        with np.errstate(invalid="ignore"):
            oldest = np.flatnonzero(is_first & ~(abs(peaks - peaks[k]) > widest)).tolist()
        if not oldest:
            groups[k], is_first[k] = [k], True
            continue
        # near[g, t]: whether table k, under turn t, is within ε of every member of group g
        near = reach(epsilon) >= clusters.distances_to(k, oldest).T
        candidates = [(oldest[g], t) for g, t in np.argwhere(near).tolist()]
        if not candidates:
            groups[k], is_first[k] = [k], True
            continue
        if len(candidates) > 1:
            costs = [_squares(rows[clusters.rows[t], k], rows[:, groups[g]]) for g, t in candidates]
            least = min(costs) * SLACK
            candidates = [c for c, cost in zip(candidates, costs, strict=True) if cost <= least]
        g, t = candidates[0]
        clusters.merge(g, k, t)
        groups[g].append(k)
        rows[:, k], placed[k] = rows[clusters.rows[t], k], turned(members[k], clusters.turns[t])
    return [[placed[k] for k in group] for group in groups.values()]


def _squares(table: Array, members: Array) -> float:
    """The squared difference, summed over all members. A common scale keeps it in range."""
    with np.errstate(over="ignore"):
        return float((((members - table[:, None]) / (table.max() or 1)) ** 2).sum())


def leavers(before: Sequence[Group], after: Sequence[Group]) -> set[int]:
    """The factors that left their group. There are none if the groups are nested.

    When a group splits, its largest part counts as staying; in a tie, the one that gained least.
    """
    home = {member.factor: g for g, group in enumerate(after) for member in group}
    left: set[int] = set()
    for group in before:
        parts = defaultdict(list)
        for member in group:
            parts[home[member.factor]].append(member.factor)
        ranked = sorted(parts.items(), key=lambda part: (-len(part[1]), len(after[part[0]])))
        left.update(k for _, part in ranked[1:] for k in part)
    return left


def partition(groups: Iterable[Group]) -> frozenset[frozenset[int]]:
    """Which factors share a group, regardless of their order and alignment."""
    return frozenset(frozenset(member.factor for member in group) for group in groups)
