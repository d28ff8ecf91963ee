"""The poster's two theorems. In both, m is the model's number of factors."""

import math
from numbers import Integral, Real

from pgm_core.errors import PgmError
from pgm_core.lifting.distance import check_epsilon


def max_deviation(epsilon: float, m: int) -> float:
    """The most that HACP at ε can change any probability, under any evidence.

    With d = m · ln[(1 + ε(m-1)/m)(1 + ε) / (1 + ε/m)], the poster's (√e^d - 1)/(√e^d + 1) is
    tanh(d/4), which cannot overflow.

    >>> import pgm_core as pgm
    >>> round(pgm.max_deviation(0.001, 100), 6)
    0.049435
    """
    check_epsilon(epsilon)
    _check_m(m)
    if m == 1:  # one factor has nothing to merge with
        return 0.0
    if epsilon == math.inf:
        return 1.0
    d = m * (math.log1p(epsilon * ((m - 1) / m)) + math.log1p(epsilon) - math.log1p(epsilon / m))
    return math.tanh(d / 4)


def max_epsilon(p: float, m: int) -> float:
    """The largest ε at which no probability changes by more than p: `max_deviation` inverted.

    The poster states it for p ≤ ½ and ε < 1; the same formula inverts the bound beyond that.

    >>> import pgm_core as pgm
    >>> round(pgm.max_epsilon(0.05, 10), 8)
    0.01118246
    """
    if not isinstance(p, Real) or not 0 <= p <= 1:
        raise PgmError(f"The allowed deviation is a probability, from 0 to 1, not {p!r}.")
    _check_m(m)
    if m == 1 or p == 1:
        return math.inf
    # With e^(d/m) = 1 + c, ε is the positive root of aε² + bε - c = 0.
    c = math.expm1(4 * math.atanh(p) / m)
    a = (m - 1) / m
    b = 1 + a - (1 + c) / m
    root = math.sqrt(b * b + 4 * a * c)
    return 2 * c / (b + root) if b > 0 else (root - b) / (2 * a)  # avoids a loss of digits


def _check_m(m: int) -> None:
    if not isinstance(m, Integral) or m < 1:
        raise PgmError(f"m is the number of factors: a whole number, 1 or more, not {m!r}.")
