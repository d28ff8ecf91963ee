"""What all writers share."""

import re
from collections.abc import Collection, Iterable

import numpy as np

from pgm_core.errors import PgmError, joined, listed
from pgm_core.factors.factor import Factor
from pgm_core.factors.model import Model, Point, conditional_name
from pgm_core.factors.scaled_arrays import Array
from pgm_core.formats.reading import refuse_zero_tables

Adapted = tuple[Model, list[str]]  # a model made fit for a file, with notices of what changed

NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")  # what XML cannot hold

_EXTRAS = {
    "title": "the title",
    "description": "the description",
    "credit": "the credit",
    "labels": "the variables' labels",
    "positions": "the variables' positions",
    "factor_positions": "the factors' positions",
    "evidence": "the evidence",
    "order": "the elimination order",
    "tree": "the stored clique tree",
}


def check_writable(model: Model) -> None:
    """Refuse a model that no file could give back."""
    for f in model.factors:
        if not np.array_equal(np.isfinite(f.log_values), np.isfinite(f.values) & (f.values > 0)):
            raise PgmError(f"{f.name} has entries too small or too large for a file. Rescale it.")
    refuse_zero_tables(model.factors)


def check_bayesian(model: Model, name: str) -> None:
    """Refuse a model that a format for Bayesian networks could not give back."""
    check_writable(model)
    if model.is_bayesian:
        return
    plain = [f.name for f in model.factors if not f.child]
    children = {f.child for f in model.factors}
    fault = (
        f"this model has plain factors ({listed(plain, most=3)})"
        if plain
        else f"there is none for {listed(x for x in model.variables if x not in children)}"
    )
    raise PgmError(
        f"{name} holds only Bayesian networks, with one conditional table per variable, but "
        f"{fault}. PGM Lab JSON and UAI can hold it."
    )


def child_last(factor: Factor) -> Factor:
    """The same table, with a row for each assignment of the parents."""
    return factor.marginal(sorted(factor.scope, key=lambda x: x == factor.child))


def rows_of(values: Array, separator: str) -> list[str]:
    """Each row over the last variable, with every digit."""
    rows = values.reshape(-1, values.shape[-1] if values.ndim else 1).tolist()
    return [separator.join(map(repr, row)) for row in rows]


def position_property(position: Point) -> str:
    """As BIF and XMLBIF have it."""
    x, y = (str(float(c)).removesuffix(".0") for c in position)
    return f"position = ({x}, {y})"


def has_own_name(factor: Factor, number: int) -> bool:
    """Whether a reader would not give the factor in this place the same name."""
    parents = [x for x in factor.scope if x != factor.child]
    return factor.name != (
        conditional_name(factor.child, parents) if factor.child else f"f{number}"
    )


def left_out(model: Model, name: str, kept: Collection[str], more: Iterable[str] = ()) -> list[str]:
    """A notice of what a format drops, given the fields of `Info` that it keeps."""
    lost = [
        *more,
        *(w for key, w in _EXTRAS.items() if key not in kept and getattr(model.info, key)),
    ]
    if any(has_own_name(f, k) for k, f in enumerate(model.factors, start=1)):
        lost.append("the factors' names")
    return [f"{name} leaves out {joined(lost)}."] if lost else []
