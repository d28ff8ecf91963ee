"""Algorithm 1, made fast for thousands of tables. It makes the merges of `linkage.py`.

A cluster is kept as its lowest and highest entry in each row, which is all that its distances
depend on. Each cluster remembers its nearest later cluster, and looks again only when it must.
"""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from pgm_core.factors.scaled_arrays import Array, Index
from pgm_core.lifting.distance import SLACK, linkage_distance
from pgm_core.lifting.linkage import Merge
from pgm_core.lifting.progress import Progress, unheard
from pgm_core.lifting.shortlist import Shortlist
from pgm_core.lifting.symmetry import turns

AT_ONCE = 10_000  # entries; below this, one call for all turns is quicker than one for each


class Clusters:
    """Tables of one shape. A cluster is known by its lowest and highest entry in each row."""

    def __init__(self, tables: Sequence[Array], highs: Sequence[Array] = ()) -> None:
        """A cluster for each table; or with `highs`, for each pair of lowest and highest."""
        self.turns = turns(tables[0].shape)
        rows = np.arange(tables[0].size).reshape(tables[0].shape)
        self.rows = [rows.transpose(turn).ravel() for turn in self.turns]  # where turns put rows
        self._back = [np.argsort(order) for order in self.rows]
        self.low = np.stack([table.ravel() for table in tables], axis=1)
        self.high = np.stack([table.ravel() for table in highs or tables], axis=1)

    def distances(self, i: int, others: Sequence[int] | np.ndarray) -> Array:
        """d[t, k]: from cluster i to the k-th of the others, when that one takes turn t."""
        # Turning i back gives the same distance as turning the others, and moves fewer numbers.
        return self._distances(i, self._back, others)

    def distances_to(self, i: int, others: Sequence[int]) -> Array:
        """The same when it is cluster i that takes turn t."""
        return self._distances(i, self.rows, others)

    def _distances(self, i: int, orders: list[Index], others: Sequence[int] | np.ndarray) -> Array:
        low, high = self.low.take(others, axis=1), self.high.take(others, axis=1)
        my_low, my_high = self.low[:, i : i + 1], self.high[:, i : i + 1]
        if low.size * len(orders) <= AT_ONCE:
            turned = np.transpose(orders)  # a column for each turn
            return linkage_distance(my_low[turned], my_high[turned], low[:, None], high[:, None])
        mine = ((my_low.take(order, 0), my_high.take(order, 0)) for order in orders)
        return np.array([linkage_distance(*bounds, low, high) for bounds in mine])

    def nearest(self, i: int, near: Index) -> tuple[float, int, int]:
        """The distance, index and turn of the nearest of these; ties to the lowest index."""
        if not near.size:
            return math.inf, i, 0
        d = self.distances(i, near)
        k = _first_lowest(d.min(axis=0)) if near.size > 1 else 0
        t = _first_lowest(d[:, k]) if len(d) > 1 else 0
        return d.item(t, k), near.item(k), t

    def merge(self, i: int, j: int, t: int) -> None:
        self.low[:, i] = np.minimum(self.low[:, i], self.low[:, j][self.rows[t]])
        self.high[:, i] = np.maximum(self.high[:, i], self.high[:, j][self.rows[t]])


def fast_complete_linkage(tables: Sequence[Array], progress: Progress = unheard) -> Iterator[Merge]:
    """Merge the two nearest clusters, until all that remain are infinitely far apart.

    Merging never brings clusters nearer, so an outdated distance is still a lower bound, and
    needs recomputing only when it is the lowest. So does the shortlist's rough one.
    """
    clusters, n = Clusters(tables), len(tables)
    shortlist = Shortlist(clusters.low, clusters.rows)
    # For each cluster: the nearest later one, the turn that it takes, and how far away it is.
    height, partner, turn = np.zeros(n), np.zeros(n, dtype=int), np.zeros(n, dtype=int)
    # A height is only a lower bound if the partner has merged since, or if it is the shortlist's.
    outdated, rough = np.ones(n, dtype=bool), np.zeros(n, dtype=bool)
    looked = merged = 0
    while math.isfinite(height[i := _first_lowest(height)]):
        looked = max(looked, i)
        progress((looked + merged) / (2 * n))
        if outdated[i]:
            near, bound = shortlist.near(i)
            outdated[i], rough[i] = False, near.size == 1
            found = (bound, near.item(), 0) if rough[i] else clusters.nearest(i, near)
            height[i], partner[i], turn[i] = found
        elif rough[i]:
            height[i], _, turn[i] = clusters.nearest(i, partner[i : i + 1])
            rough[i] = False
        else:
            j, t = int(partner[i]), int(turn[i])
            yield Merge(float(height[i]), i, j, clusters.turns[t])
            clusters.merge(i, j, t)
            shortlist.merge(i, j, t)
            height[j], merged = math.inf, merged + 1
            outdated |= (partner == i) | (partner == j)


def _first_lowest(distances: Array) -> int:
    """The index of the first distance that equals the lowest, up to rounding."""
    return int((distances <= distances.item(distances.argmin()) * SLACK).argmax())
