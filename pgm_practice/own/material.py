"""The parts of a model that are small enough to work by hand."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TypeVar

import numpy as np

from pgm_core import CliqueTree, Factor, Model, PgmError, clique_tree
from pgm_core.errors import LimitError
from pgm_core.factors.model import Info, Point, StoredTree
from pgm_core.inference.passing.max_product import MaxProduct
from pgm_core.inference.passing.schedule import two_passes
from pgm_core.inference.passing.state import initial_potentials
from pgm_core.inference.passing.sum_product import SumProduct
from pgm_core.inference.structure.tree import link
from pgm_practice.draw import Draw
from pgm_practice.tree_tools import DESCRIPTION, TITLE

T = TypeVar("T")

MOST_ENTRIES = 24  # of a table that is shown or asked for
SMALLEST, LARGEST = 1e-9, 1e9  # of an entry other than 0
MOST_IN_A_CLIQUE = 6  # variables, in a picture
MOST_VARIABLES, MOST_TREE_ENTRIES = 500, 200_000  # of a model whose tree is used


class Material:
    def __init__(self, model: Model) -> None:
        self.model = model

    @cached_property
    def factors(self) -> list[Factor]:
        """Those that can be shown."""
        return [f for f in self.model.factors if f.scope and is_handy(f)]

    @cached_property
    def holders(self) -> dict[str, list[Factor]]:
        """For each variable, every factor that holds it."""
        found: dict[str, list[Factor]] = {x: [] for x in self.model.variables}
        for f in self.model.factors:
            for x in f.scope:
                found[x].append(f)
        return found

    @cached_property
    def tree(self) -> CliqueTree:
        """The one that the lessons show."""
        if len(self.model.variables) > MOST_VARIABLES:
            raise LimitError(f"It has more than {MOST_VARIABLES} variables.")
        return clique_tree(self.model)

    @cached_property
    def potentials(self) -> Mapping[int, Factor]:
        if self.tree.total_size > MOST_TREE_ENTRIES:
            raise LimitError(f"Its clique tree has more than {MOST_TREE_ENTRIES:,} entries.")
        return initial_potentials(self.model, self.tree, None)

    @cached_property
    def calibrated(self) -> SumProduct:
        return SumProduct.begin(self.tree, self.potentials).after(two_passes(self.tree))

    @cached_property
    def max_calibrated(self) -> MaxProduct:
        return MaxProduct.begin(self.tree, self.potentials).after(two_passes(self.tree))

    def positions(self, names: Iterable[str]) -> dict[str, Point]:
        """The model's own, if these are all of its variables."""
        is_whole = set(names) == self.model.variables.keys()
        return dict(self.model.info.positions) if is_whole else {}

    def subtree(self, draw: Draw, most: int) -> CliqueTree | None:
        """Three or more connected cliques, with their factors. A part is numbered anew."""
        tree = self.tree
        narrow = {i for i, names in tree.cliques.items() if len(names) <= MOST_IN_A_CLIQUE}
        ids = connected(draw, sorted(narrow), lambda i: narrow & {*tree.neighbours[i]}, most)
        if len(ids) < 3:
            return None
        if len(ids) == len(tree.cliques):
            edges = sorted(link(*edge) for edge in tree.edges)
            return CliqueTree(self.model, tree.cliques, edges, tree.assignment)
        new = {i: k for k, i in enumerate(sorted(ids), start=1)}
        cliques = {k: tree.cliques[i] for i, k in new.items()}
        edges = sorted(link(new[i], new[j]) for i, j in tree.edges if i in new and j in new)
        homes = {name: new[i] for name, i in tree.assignment.items() if i in new}
        factors = [as_table(f, str(f.name)) for f in self.model.factors if f.name in homes]
        variables = tree.variables(dict.fromkeys(x for names in cliques.values() for x in names))
        info = Info(TITLE, DESCRIPTION, tree=StoredTree(cliques, edges, homes))
        return clique_tree(Model(factors, variables, info=info))


def is_handy(*factors: Factor) -> bool:
    """Whether each is short, is not all zeros, and has entries that a calculator shows."""

    def fits(f: Factor) -> bool:
        logs = f.log_values[np.isfinite(f.log_values)]
        return logs.size > 0 and np.log(SMALLEST) <= logs.min() and logs.max() <= np.log(LARGEST)

    return all(f.size <= MOST_ENTRIES and fits(f) for f in factors)


def as_table(factor: Factor, name: str) -> Factor:
    """Apart from its network, a conditional table is a factor like any other."""
    return Factor(factor.variables, factor.values, name)


def by_size(draw: Draw, level: int, items: Sequence[T], size: Callable[[T], int]) -> T:
    """Of three that are drawn, the smallest at level 1 and the largest at level 3."""
    return sorted((draw.one_of(items) for _ in range(3)), key=size)[level - 1]


N = TypeVar("N", int, str)


def connected(
    draw: Draw, nodes: Sequence[N], around: Callable[[N], Iterable[N]], most: int
) -> list[N]:
    """Grown from a random node. One that has more neighbours inside is more likely to join."""
    found = [draw.one_of(nodes)] if nodes else []
    while len(found) < most:
        if not (border := sorted(y for x in found for y in around(x) if y not in found)):
            break
        found.append(draw.one_of(border))
    return found


def require(condition: object, reason: str) -> None:
    """For what no other draw would change."""
    if not condition:
        raise PgmError(reason)
