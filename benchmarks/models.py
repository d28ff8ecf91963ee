"""Seeded models of any size. No two tables are equal, and their products leave a float's range."""

from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise, product

import numpy as np

import pgm_core as pgm


def binary(n: int, prefix: str = "X") -> list[pgm.Variable]:
    return [pgm.Variable(f"{prefix}{k}", ("0", "1")) for k in range(n)]


def over(scopes: Iterable[Sequence[pgm.Variable]], lean: float = 1) -> pgm.Model:
    """A random table for each scope, which favours the first variable's first state by `lean`."""
    rng = np.random.default_rng(0)
    factors = []
    for scope in scopes:
        values = rng.uniform(0.5, 2, [len(v.states) for v in scope])
        values[0] *= lean
        factors.append(pgm.Factor(scope, values))
    return pgm.Model(factors)


def chain(n: int) -> pgm.Model:
    return over(pairwise(binary(n)))


def star(n: int, lean: float = 1) -> pgm.Model:
    hub, *leaves = binary(n)
    return over(([hub, leaf] for leaf in leaves), lean)


def lopsided_star(n: int) -> pgm.Model:
    """With 5,000 leaves, but not with 500, the hub's entries get further apart than any floats."""
    return star(n, lean=1.5)


def hub(width: int, leaves: int) -> pgm.Model:
    """One clique of `width` variables, and small neighbours that take turns among them."""
    centre = binary(width, "H")
    return over([centre, *([centre[k % width], x] for k, x in enumerate(binary(leaves)))])


def grid(n: int) -> pgm.Model:
    at = dict(zip(product(range(n), repeat=2), binary(n * n), strict=True))
    return over([at[r, c], at[o]] for r, c in at for o in ((r + 1, c), (r, c + 1)) if o in at)


def band(n: int, width: int) -> pgm.Model:
    """A long strip of a grid: every clique is within the limit, but not their sum."""
    xs = binary(n)
    return over([xs[k - step], xs[k]] for k in range(n) for step in (1, width) if k >= step)


def tangle(n: int, m: int, arity: int) -> pgm.Model:
    """m factors over variables drawn at random."""
    xs, rng = binary(n), np.random.default_rng(0)
    return over([xs[k] for k in sorted(set(row))] for row in rng.integers(n, size=(m, arity)))


def unrelated(m: int, shape: Sequence[int]) -> pgm.Model:
    """m tables of one shape, each over variables of its own."""
    return over(
        [pgm.Variable(f"X{k}.{axis}", map(str, range(n))) for axis, n in enumerate(shape)]
        for k in range(m)
    )


def many_tables(m: int = 3_000) -> pgm.Model:
    """Tables over five variables, which a hierarchy compares in all 120 orders of the arguments."""
    return unrelated(m, [2] * 5)


def big_clique(n: int = 24) -> pgm.Model:
    """A table for every two variables, so that the tree is one clique of 2ⁿ entries."""
    return over(combinations(binary(n), 2))
