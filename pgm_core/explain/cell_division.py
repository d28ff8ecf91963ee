"""Factor division cell by cell, for showing it even where some cells are undefined."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pgm_core.factors.factor import Factor, ones
from pgm_core.factors.variable import Variable, assignments


@dataclass(frozen=True)
class Division:
    """Every table has the dividend's axes."""

    dividend: Factor
    divisor: Factor  # repeated along the variables that it lacks
    quotient: Factor  # 0 where undefined
    product: Factor  # quotient · divisor: the dividend again, except where undefined
    zero_over_zero: NDArray[np.bool_]
    undefined: NDArray[np.bool_]  # x/0 with x > 0


def divide_cells(dividend: Factor, divisor: Factor) -> Division:
    """Divide wherever that is defined, and mark the cells where the divisor is 0."""
    undefined = dividend.undefined_over(divisor)
    spread = ones(dividend.variables) * divisor
    quotient = dividend * Factor(dividend.variables, ~undefined) / divisor
    zero_over_zero = np.asarray(np.isneginf(spread.log_values) & ~undefined)
    return Division(dividend, spread, quotient, quotient * divisor, zero_over_zero, undefined)


def by_state_names(factor: Factor, variables: Sequence[Variable]) -> Factor:
    """The factor with other states for its variables. Entries follow the names, or start at 1.

    >>> rain = Factor([Variable("Rain", ["yes", "no"])], [0.2, 0.8])
    >>> by_state_names(rain, [Variable("Rain", ["no", "yes", "maybe"])]).values.tolist()
    [0.8, 0.2, 1.0]
    """
    entries = dict(zip(assignments(factor.variables), factor.values.flat, strict=True))
    return Factor(variables, [entries.get(states, 1.0) for states in assignments(variables)])
