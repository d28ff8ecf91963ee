"""What all writers share."""

from collections.abc import Collection, Iterable

import numpy as np

from pgm_core.errors import PgmError
from pgm_core.factors.factor import Factor
from pgm_core.factors.model import Model, conditional_name
from pgm_core.factors.scaled_arrays import Array
from pgm_core.formats.reading import refuse_zero_tables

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


def child_last(factor: Factor) -> Factor:
    """The same table, with a row for each assignment of the parents."""
    return factor.marginal(sorted(factor.scope, key=lambda x: x == factor.child))


def rows_of(values: Array, separator: str) -> list[str]:
    """Each row over the last variable, with every digit."""
    rows = values.reshape(-1, values.shape[-1] if values.ndim else 1).tolist()
    return [separator.join(map(repr, row)) for row in rows]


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
    if not lost:
        return []
    listing = " and ".join(filter(None, [", ".join(lost[:-1]), lost[-1]]))
    return [f"{name} leaves out {listing}. PGM Lab JSON keeps everything."]
