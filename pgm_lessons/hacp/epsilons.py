"""How a level's ε is printed, and which level a printed ε names."""

import math
from collections.abc import Sequence

from pgm_blocks.text import number
from pgm_core.lifting.levels import Hierarchy

DIGITS = range(3, 13)  # two levels differ by the tenth digit


def digits(epsilons: Sequence[float], level: int, least: int = 3) -> int:
    """As many as tell this level from its neighbours.

    >>> [digits([0, 0.09106, 0.09112, 1 / 3], level) for level in range(4)]
    [3, 4, 4, 3]
    """
    around = epsilons[max(0, level - 1) : level + 2]

    def is_clear(n: int) -> bool:
        return [_rounded(e, n) for e in around].count(_rounded(epsilons[level], n)) == 1

    return next(filter(is_clear, range(least, DIGITS.stop)), DIGITS[-1])


def label(levels: Hierarchy, level: int, times: int = 1, least: int = 3) -> str:
    """The ε, or with 100 its percentage."""
    n = digits(levels.epsilons, level, least)
    return number(times * _rounded(levels.epsilons[level], n), digits=n)


def level_named(levels: Hierarchy, epsilon: float) -> int:
    """The level that this is a rounding of, or else the last one below it."""
    below = levels.level(epsilon)
    for n in reversed(DIGITS):
        for level, exact in enumerate(levels.epsilons[below : below + 2], start=below):
            if math.isclose(_rounded(exact, n), epsilon, rel_tol=1e-14):
                return level
    return below


def _rounded(epsilon: float, n: int) -> float:
    return float(number(epsilon, digits=n))
