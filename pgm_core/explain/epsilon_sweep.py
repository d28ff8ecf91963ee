"""ε-ACP's groups beside HACP's over a range of ε, for the factors of one shape."""

import random
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pgm_core.factors.model import Model
from pgm_core.lifting.distance import linkage_distance, within
from pgm_core.lifting.greedy_grouping import greedy_groups, leavers, partition
from pgm_core.lifting.levels import check_comparisons, comparisons, distance_matrix, hierarchy
from pgm_core.lifting.progress import Progress, parts, unheard
from pgm_core.lifting.symmetry import Group, Member, aligned
from pgm_core.limits import Limits

EVERY_DISTANCE = 8  # for up to this many factors, every distance between two is tried as ε
SAMPLED = 12  # values of ε for more factors


@dataclass(frozen=True)
class Grouping:
    groups: Sequence[Group]
    left: set[int]  # the factors that left their group since the previous ε
    depends_on_order: bool  # whether the factors' own order gives other groups


def affordable(shape: tuple[int, ...], work: int, limits: Limits) -> int:
    """How many tables of this shape can be grouped in so many comparisons, but at least two."""
    check_comparisons(comparisons(2, shape), limits)
    counts = range(3, limits.factors_per_shape + 1)
    return 2 + bisect_right(counts, work, key=lambda n: comparisons(n, shape))


def epsilons_to_try(
    model: Model, factors: Sequence[int], progress: Progress = unheard
) -> list[float]:
    """The distances between these factors' tables, or a well-spread sample if there are many."""
    some = factors[:: -(-len(factors) // 200)]
    distances = np.unique(distance_matrix(model, some, progress))
    distances = distances[np.isfinite(distances)]
    if len(factors) > EVERY_DISTANCE and len(distances) > SAMPLED:
        wanted = np.geomspace(distances[1], distances[-1], 4 * SAMPLED)
        nearest = np.unique(np.searchsorted(distances, wanted).clip(max=len(distances) - 1))
        distances = distances[
            [0, *nearest[np.linspace(0, len(nearest) - 1, SAMPLED - 1, dtype=int)]]
        ]
    epsilons = [0.0]
    for d in distances.tolist():
        if not within(d, epsilons[-1]):
            epsilons.append(d)
    return epsilons


def telling_row(model: Model, members: Sequence[Member]) -> tuple[int, list[float]]:
    """The row in which these tables differ most, and their entries there."""
    rows = np.array([aligned(model.factors, member).ravel() for member in members]).T
    low, high = rows.min(axis=1)[None], rows.max(axis=1)[None]
    row = int(linkage_distance(low, high, low, high).argmax())
    return row, rows[row].tolist()


def shuffled(factors: Sequence[int], seed: int) -> list[int]:
    draw = random.Random(seed).random  # unlike shuffle(), the same in every version of Python
    return sorted(factors, key=lambda _: draw())


def greedy_sweep(
    model: Model, order: Sequence[int], epsilons: Sequence[float], progress: Progress = unheard
) -> list[list[Group]]:
    return [greedy_groups(model.factors, e, order, tell) for e, tell in parts(epsilons, progress)]


def nested_sweep(
    model: Model, order: Sequence[int], epsilons: Sequence[float], progress: Progress = unheard
) -> list[list[Group]]:
    """HACP's groups, when it is given the factors in this order."""
    levels = hierarchy(Model([model.factors[k] for k in order], model.variables), progress=progress)
    return [
        [[Member(order[k], axes) for k, axes in group] for group in levels.groups(levels.level(e))]
        for e in epsilons
    ]


def eventful(*sweeps: Sequence[Grouping]) -> list[int]:
    """The first ε, and those at which any of these sweeps has other groups than before."""
    states = [
        [(partition(g.groups), g.depends_on_order) for g in at] for at in zip(*sweeps, strict=True)
    ]
    return [k for k, state in enumerate(states) if not k or state != states[k - 1]]


def judged(sweep: Sequence[Sequence[Group]], usual: Sequence[Sequence[Group]]) -> list[Grouping]:
    """Each ε's groups against the previous ε's, and against those from the usual order."""
    return [
        Grouping(groups, leavers(before, groups), partition(groups) != partition(other))
        for before, groups, other in zip([[], *sweep], sweep, usual, strict=False)
    ]
