"""Complete linkage on 1DEED, turning a whole cluster when that brings it nearer.

SciPy's linkage takes one distance per pair. Giving it each pair's best permutation would be wrong:
three tables can be pairwise near, each pair turned its own way, with no way to turn all three.
"""

from typing import NamedTuple

from pgm_core.lifting.symmetry import Axes


class Merge(NamedTuple):
    """Cluster `right` is turned and joins cluster `left`. A cluster goes by its lowest index."""

    height: float
    left: int
    right: int
    turn: Axes
