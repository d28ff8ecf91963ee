"""What a UAI file that says BAYES holds: not always conditional tables in the format's order."""

from collections.abc import Sequence

import numpy as np

from pgm_core.errors import PgmError, listed, refuse_repeats
from pgm_core.factors.entry_checks import ROW_TOLERANCE
from pgm_core.factors.factor import Factor
from pgm_core.factors.model import Model, conditional_name
from pgm_core.factors.scaled_arrays import Array
from pgm_core.factors.variable import Variable
from pgm_core.formats.reading import at

_EXACT = 1e-9
_REORDERED = (
    "The rows sum to 1 only in the order that pgmpy writes, with the child slowest, and not in "
    "the UAI format's. The tables were read in pgmpy's order."
)
_PLAIN = (
    "The file says BAYES, but not all its tables are conditional. They were opened as plain "
    "factors, whose product is the model. {}"
)


def network(factors: Sequence[Factor], variables: Sequence[Variable]) -> Model:
    """Each table is that of its last variable, given the others."""
    as_listed = [f.values for f in factors]
    # pgmpy has the scope's first variable fastest.
    as_pgmpy = [values.ravel().reshape(values.shape, order="F") for values in as_listed]
    if _fit(as_pgmpy) > _fit(as_listed):
        with at("Read in the order that pgmpy writes, which fits better than the UAI format's"):
            _check_children(factors, variables)
            return Model(_conditionals(factors, as_pgmpy), variables, notices=[_REORDERED])
    try:
        _check_children(factors, variables)
    except PgmError as error:
        raise PgmError(
            f"{error} If the tables are meant as plain factors, change BAYES to MARKOV."
        ) from None
    try:
        tables = _conditionals(factors, as_listed)
    except PgmError as error:
        first = str(error).removesuffix("; it must sum to 1.")
        return Model(factors, variables, notices=[_PLAIN.format(f"{first}.")])
    return Model(tables, variables)


def _fit(tables: Sequence[Array]) -> tuple[int, bool]:
    """In how many tables the rows sum to about 1, and whether they do so exactly in all."""
    with np.errstate(over="ignore"):
        errors = np.array([np.abs(np.atleast_1d(t).sum(axis=-1) - 1).max() for t in tables])
    return int(np.sum(errors <= ROW_TOLERANCE + _EXACT)), bool(np.all(errors <= _EXACT))


def _check_children(factors: Sequence[Factor], variables: Sequence[Variable]) -> None:
    for k, f in enumerate(factors, start=1):
        if not f.scope:
            raise PgmError(f"Factor {k} has no variable.")
    children = [f.scope[-1] for f in factors]
    refuse_repeats(children, "A table for variable")
    if missing := {v.name for v in variables} - set(children):
        raise PgmError(f"The file has no table for variable {listed(sorted(missing, key=int))}.")


def _conditionals(factors: Sequence[Factor], tables: Sequence[Array]) -> list[Factor]:
    found = []
    for k, (f, values) in enumerate(zip(factors, tables, strict=True), start=1):
        *parents, child = f.scope
        with at(f"Factor {k}"):
            found.append(Factor(f.variables, values, conditional_name(child, parents), child))
    return found
