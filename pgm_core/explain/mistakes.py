"""Three ways to get message passing wrong, each run with the real message functions."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from pgm_core.errors import LimitError
from pgm_core.factors.factor import TOLERANCE, Factor, ones
from pgm_core.factors.model import Evidence
from pgm_core.inference.passing.belief_update import BeliefUpdate
from pgm_core.inference.passing.calibration import Calibration
from pgm_core.inference.passing.schedule import two_passes
from pgm_core.inference.passing.shared_products import FastSumProduct
from pgm_core.inference.passing.state import State, initial_potentials
from pgm_core.inference.structure.spanning_tree import maximum_spanning_tree
from pgm_core.inference.structure.tree import CliqueTree, link
from pgm_core.inference.structure.tree_checks import find_fault

VISIBLE_ERROR = 0.03  # an error in a probability that is large enough to show
MOST_TRIES = 12


class Undivided(BeliefUpdate):
    """Belief update that forgets what has crossed an edge, and so never divides it out."""

    def mu(self, i: int, j: int) -> Factor:
        return ones(super().mu(i, j).variables)


class ClusterTree(CliqueTree):
    """A tree that is not checked for running intersection."""

    def _check(self) -> None:
        pass


@dataclass(frozen=True, eq=False)
class Mistake:
    """The beliefs after both passes of a run that was done wrong, and the right answers."""

    tree: CliqueTree
    beliefs: Mapping[int, Factor]
    right: Calibration
    doubled: tuple[str, int] | None = None  # a factor, and the clique that got its second copy

    def marginal(self, x: str, i: int) -> Factor:
        """What clique i takes to be the marginal of x."""
        return self.beliefs[i].marginal([x]).normalized()

    def errors(self, x: str) -> dict[int, float]:
        """For each clique that holds x, its largest error in a probability of x."""
        truth = self.right.marginal(x).values
        gaps = {i: np.abs(self.marginal(x, i).values - truth).max() for i in self.tree.holding(x)}
        return {i: float(gap) if gap > TOLERANCE else 0.0 for i, gap in gaps.items()}

    def is_wrong(self, i: int) -> bool:
        """Whether clique i's belief has the wrong proportions. For a tree of the right cliques."""
        return not self.beliefs[i].normalized().is_close(self.right.beliefs[i].normalized())

    @cached_property
    def worst(self) -> tuple[str, float]:
        """The variable whose marginal is furthest off, and by how much."""
        found = {x: round(max(self.errors(x).values()), 12) for x in self.tree.model.variables}
        return max(found.items(), key=lambda item: item[1])


def without_division(right: Calibration, evidence: Evidence) -> Mistake:
    """Send σ from β, and multiply it in whole: the receiver hears its own message again."""
    psi = initial_potentials(right.tree.model, right.tree, evidence)
    return Mistake(right.tree, _two_passes(Undivided.begin(right.tree, psi)), right)


def assigned_twice(right: Calibration, evidence: Evidence, name: str | None = None) -> Mistake:
    """Put a factor into two potentials, or twice into one. With no name, find one that shows."""
    tree, model = right.tree, right.tree.model
    psi = initial_potentials(model, tree, evidence)

    def second_home(f: Factor) -> int:
        first = tree.assignment[str(f.name)]
        return next((i for i in tree.homes(f.scope) if i != first), first)

    def mistake(f: Factor) -> Mistake:
        i = second_home(f)
        beliefs = _two_passes(FastSumProduct.begin(tree, psi | {i: psi[i] * f}))
        return Mistake(tree, beliefs, right, (str(f.name), i))

    factors = [f for f in model.factors if name in (None, f.name)]
    factors.sort(key=lambda f: second_home(f) == tree.assignment[str(f.name)])
    return _clearest(map(mistake, factors), right)


def without_running_intersection(right: Calibration, evidence: Evidence) -> Mistake:
    """Run sum-product on a tree in which the cliques that hold some variable are cut apart."""

    def mistake(tree: ClusterTree) -> Mistake:
        psi = initial_potentials(tree.model, tree, evidence)
        return Mistake(tree, _two_passes(FastSumProduct.begin(tree, psi)), right)

    return _clearest(map(mistake, _broken_trees(right.tree)), right)


def _broken_trees(tree: CliqueTree) -> Iterator[ClusterTree]:
    """The tree with one edge moved; then a tree of the factors' scopes, with no triangulation."""
    model = tree.model
    for i, j in tree.messages:
        for k in tree.neighbours[j]:
            if not set(tree.sepset(i, j)) <= set(tree.cliques[k]):
                edges = [edge for edge in tree.edges if link(*edge) != link(i, j)]
                yield ClusterTree(model, tree.cliques, [*edges, (i, k)], tree.assignment)
    scopes = list({frozenset(f.scope): f.scope for f in model.factors if len(f.scope) > 1}.values())
    covered = {x for scope in scopes for x in scope}
    clusters = dict(enumerate([*scopes, *((x,) for x in model.variables if x not in covered)], 1))
    with suppress(LimitError):
        edges = [choice.edge for choice in maximum_spanning_tree(clusters)]
        if find_fault(clusters, edges):
            yield ClusterTree(model, clusters, edges)


def _clearest(mistakes: Iterable[Mistake], right: Calibration) -> Mistake:
    """The first mistake with a visible error, or else the worst. With none, the correct run."""
    errors: dict[Mistake, float] = {}
    for mistake in islice(mistakes, MOST_TRIES):
        _, errors[mistake] = mistake.worst
        if errors[mistake] >= VISIBLE_ERROR:
            break
    return max(errors, key=errors.__getitem__, default=Mistake(right.tree, right.beliefs, right))


def _two_passes(state: State) -> dict[int, Factor]:
    return dict(state.after(two_passes(state.tree)).beliefs)
