"""Reading libDAI's factor graphs: sparse tables, in which the first variable changes fastest."""

import math
from typing import NamedTuple

import numpy as np

from pgm_core.errors import PgmError
from pgm_core.factors.factor import Factor
from pgm_core.factors.model import Model
from pgm_core.factors.scaled_arrays import Array
from pgm_core.formats.reading import (
    Progress,
    at,
    check_counts,
    check_tables,
    numbers,
    refuse_zero_tables,
)
from pgm_core.formats.words import Words, numbered_variable, whole_numbers
from pgm_core.limits import MAX_AXES, Limits, check_limit


class Sparse(NamedTuple):
    labels: list[int]
    shape: list[int]
    pairs: list[str]  # index, value, index, value, ...


def read(text: str, limits: Limits, progress: Progress) -> Model:
    words = Words(text)
    m = words.integer("the number of factors")
    check_counts(limits, factors=m)
    tables = [_sparse(words, k) for k in range(1, m + 1)]
    words.refuse_more()
    sizes = _sizes(tables)
    check_counts(limits, variables=len(sizes), states=sum(sizes.values()))
    check_tables((math.prod(table.shape) for table in tables), limits)
    variables = {x: numbered_variable(x, sizes[x]) for x in sorted(sizes)}
    factors = []
    for k, table in enumerate(tables, start=1):
        with at(f"Factor {k}"):
            factors.append(Factor([variables[x] for x in table.labels], _dense(table), f"f{k}"))
        progress(k / m)
    refuse_zero_tables(factors)
    return Model(factors, variables.values())


def _sparse(words: Words, k: int) -> Sparse:
    width = words.integer(f"the number of variables in factor {k}")
    check_limit(width, MAX_AXES, f"Factor {k} has", "variables")
    labels = words.integers(width, f"the variables of factor {k}")
    shape = words.integers(width, f"the numbers of states in factor {k}")
    listed = words.integer(f"the number of entries in factor {k}")
    return Sparse(labels, shape, words.take(2 * listed, f"the entries of factor {k}"))


def _sizes(tables: list[Sparse]) -> dict[int, int]:
    """Each variable's number of states, which every factor over it repeats."""
    sizes: dict[int, int] = {}
    for k, table in enumerate(tables, start=1):
        for x, n in zip(table.labels, table.shape, strict=True):
            if sizes.setdefault(x, n) != n:
                raise PgmError(
                    f"Factor {k} gives variable {x} {n:,} states, but it had {sizes[x]:,} before."
                )
    return sizes


def _dense(table: Sparse) -> Array:
    """Entries that are not listed are 0."""
    values = np.zeros(math.prod(table.shape))
    indices = whole_numbers(table.pairs[::2], "an entry's index")
    if (last := max(indices, default=0)) >= values.size:
        raise PgmError(f"It has the index {last}, but its entries are 0 to {values.size - 1}.")
    distinct, times = np.unique(indices, return_counts=True)
    if len(distinct) < len(indices):
        raise PgmError(f"It has the index {distinct[times.argmax()]} twice.")
    values[indices] = numbers(table.pairs[1::2], len(indices), "It")
    return values.reshape(table.shape, order="F")
