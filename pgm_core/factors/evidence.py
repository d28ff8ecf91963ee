"""Evidence: for each variable either its state, or a likelihood with a weight for each state."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pgm_core.errors import PgmError, listed
from pgm_core.factors.factor import Factor, indicator
from pgm_core.factors.variable import Variable, is_whole

Weights = tuple[float, ...]
Finding = str | Weights  # what is known of one variable, once it has been checked
Given = str | int | Sequence[float] | NDArray[np.number]  # the same, as a caller may write it
Evidence = Mapping[str, Given]


def checked_finding(variable: Variable, given: Given) -> Finding:
    """A state's name or a tuple of weights. An integer stands for the state of that name.

    >>> die = Variable("Die", ["1", "2", "3"])
    >>> checked_finding(die, 3), checked_finding(die, [1, 1, 2])
    ('3', (1.0, 1.0, 2.0))
    """
    if isinstance(given, str) or is_whole(given):
        return variable.states[variable.index(given)]
    if not _is_row(given):
        raise PgmError(
            f"{variable.name} has no state {given!r}. Give one of "
            f"{listed(map(repr, variable.states))}, or a list with a weight for each of them."
        )
    return checked_weights(variable, given)


def checked_weights(variable: Variable, given: ArrayLike) -> Weights:
    """One for each state: finite, not negative and not all zero."""
    weights = Factor([variable], given, f"the likelihood of {variable.name}").values
    if not weights.any():
        raise PgmError(f"The likelihood of {variable.name} needs at least one weight above 0.")
    return tuple(weights.tolist())


def finding_factor(variable: Variable, finding: Finding) -> Factor:
    """The factor that a finding multiplies into the model: 1[X = x], or the weights λ(X)."""
    if isinstance(finding, str):
        return indicator(variable, finding)
    return Factor([variable], finding, f"λ({variable.name})")


def equations(evidence: Evidence) -> list[str]:
    """Each finding as text.

    >>> equations({"S": "s1", "G": [0.1, 0.2, 0.7]})
    ['S = s1', 'λ(G) = 0.1 : 0.2 : 0.7']
    """
    return [
        f"λ({x}) = {' : '.join(f'{float(w):g}' for w in np.ravel(given))}"
        if _is_row(given)
        else f"{x} = {given}"
        for x, given in evidence.items()
    ]


def _is_row(given: object) -> bool:
    if isinstance(given, np.ndarray):
        return given.ndim == 1
    return isinstance(given, Sequence) and not isinstance(given, str | bytes)
