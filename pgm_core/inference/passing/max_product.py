"""Max-product: sum-product with max for sum, then a traceback to one best assignment."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from pgm_core.factors.factor import Factor, product
from pgm_core.factors.variable import cell_at
from pgm_core.inference.passing.schedule import default_root, two_passes
from pgm_core.inference.passing.shared_products import FastSumProduct
from pgm_core.inference.passing.sum_product import SumProduct

ROUNDING = 1e-13  # entries that differ by less than this, relatively, are tied


class MaxProduct(FastSumProduct):
    """δ_{i→j} = max_{C_i - S_ij} ψ_i · Π_{k ≠ j} δ_{k→i}. Its beliefs are max-marginals."""

    marginalise = staticmethod(Factor.max_marginal)


class Choice(NamedTuple):
    """One step of the traceback."""

    clique: int
    parent: int | None  # its neighbour towards the root
    given: Mapping[str, str]  # the states of their sepset, which are chosen already
    table: Factor  # ψ times the messages from its other neighbours, at those states
    chosen: Mapping[str, str]  # the states of its other variables, at the first of the best rows


def traceback(state: SumProduct, root: int | None = None) -> Iterator[Choice]:
    """From the root outwards, each clique takes the best entry that agrees with its parent.

    It needs only the messages towards the root.
    """
    tree = state.tree
    root = default_root(tree) if root is None else root
    assignment: dict[str, str] = {}
    for parent, i in [(None, root), *two_passes(tree, root)[len(tree.edges) :]]:
        given = {} if parent is None else {x: assignment[x] for x in tree.sepset(i, parent)}
        deltas = [state.deltas[k, i] for k in tree.neighbours[i] if k != parent]
        table = product(state.potentials[i].reduce(given), [d.reduce(given) for d in deltas])
        cell = cell_at(table.variables, best_rows(table)[0])
        chosen = {v.name: v.states[k] for v, k in zip(table.variables, cell, strict=True)}
        assignment |= chosen
        yield Choice(i, parent, given, table, chosen)


def best_rows(table: Factor) -> list[int]:
    """The rows that hold the largest entry. There are several if it is tied."""
    shares = table.normalized().values.ravel()  # the entries themselves may be too small for floats
    rows: list[int] = np.flatnonzero(shares >= shares.max() * (1 - ROUNDING)).tolist()
    return rows
