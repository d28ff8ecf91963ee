"""HACP's Algorithm 1: complete linkage on 1DEED, for tables of one shape.

A cluster may be turned to fit another, which permutes the axes of all its tables alike. SciPy's
linkage takes one distance per pair, and giving it each pair's best permutation would be wrong:
three tables can be pairwise near, each pair turned its own way, with no way to turn all three.

This is the plain form. `fast_linkage.py` makes the same merges from far fewer distances.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from pgm_core.factors.scaled_arrays import Array
from pgm_core.lifting.distance import SLACK, row_gaps
from pgm_core.lifting.symmetry import Axes, turns

Cluster = list[Array]


def complete_linkage(tables: Sequence[Array]) -> Iterator[Merge]:
    """Merge the two nearest clusters, until all that remain are infinitely far apart.

    The heights of the merges are the ordered ε-vector. Ties go to the lowest indices.
    """
    clusters = {k: [table] for k, table in enumerate(tables)}
    pairs = {(i, j): best_merge(clusters, i, j) for i, j in combinations(clusters, 2)}
    while any(merge.height < math.inf for merge in pairs.values()):
        merge = lowest(pairs.values())
        clusters[merge.left] += turned_cluster(clusters.pop(merge.right), merge.turn)
        yield merge
        pairs = {  # only the distances to the merged cluster change
            (i, j): best_merge(clusters, i, j) if merge.left in (i, j) else pairs[i, j]
            for i, j in combinations(clusters, 2)
        }


def best_merge(clusters: Mapping[int, Cluster], i: int, j: int) -> Merge:
    """The merge of two clusters, with j turned so as to come nearest to i."""
    a, b = clusters[i], clusters[j]
    return lowest(
        [Merge(cluster_distance(a, turned_cluster(b, t)), i, j, t) for t in turns(b[0].shape)]
    )


def cluster_distance(a: Cluster, b: Cluster) -> float:
    """The largest 1DEED between a table of one cluster and a table of the other."""
    return max(float(row_gaps(phi, psi).max()) for phi in a for psi in b)


def lowest(merges: Collection[Merge]) -> Merge:
    """The first merge of the least height, up to rounding."""
    least = min(merge.height for merge in merges)
    return next(merge for merge in merges if merge.height <= least * SLACK)


def turned_cluster(cluster: Cluster, turn: Axes) -> Cluster:
    return [table.transpose(turn) for table in cluster]


class Merge(NamedTuple):
    """Cluster `right` is turned and joins cluster `left`. A cluster goes by its lowest index."""

    height: float
    left: int
    right: int
    turn: Axes
