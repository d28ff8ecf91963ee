"""A bound for one particular compression, which is far tighter than one for all models.

With r(x) = Σ ln(φ*(x) / φ(x)), the Chan–Darwiche distance of the two models is
D = max r - min r, over the assignments of positive probability. No probability changes by more
than tanh(D/4), under any evidence. The poster's theorem is this with the worst D that ε allows.
"""

import math
from collections.abc import Sequence
from functools import reduce

import numpy as np

from pgm_core.factors.model import Model
from pgm_core.factors.scaled_arrays import Array
from pgm_core.inference.passing.calibration import check_possible
from pgm_core.inference.passing.schedule import default_root, upward_pass
from pgm_core.inference.structure.tree import CliqueTree
from pgm_core.lifting.progress import Progress, part, tracked, unheard


def certified_deviation(
    original: Model, averaged: Model, tree: CliqueTree | None, progress: Progress = unheard
) -> float:
    """tanh(D/4). With no clique tree, D is replaced by a looser figure that needs none."""
    return math.tanh(chan_darwiche(original, averaged, tree, progress) / 4)


def chan_darwiche(
    original: Model, averaged: Model, tree: CliqueTree | None, progress: Progress = unheard
) -> float:
    """D by two max-sum passes over the tree; or with none, each factor's own range, added up."""
    ups, downs = _log_ratios(original, averaged)
    if tree is None:
        distance = sum(up.max() + down.max() for up, down in zip(ups, downs, strict=True))
    else:
        distance = max_sum(tree, ups, part(progress, 0, 0.5))
        distance += max_sum(tree, downs, part(progress, 0.5, 1))  # min r = -max(-r)
    check_possible(distance, None)
    return max(float(distance), 0.0)


def max_sum(tree: CliqueTree, terms: Sequence[Array], progress: Progress) -> float:
    """The largest sum of one term per factor: the upward pass, with + for · and max for Σ."""
    waiting: dict[int, list[tuple[Sequence[str], Array]]] = {i: [] for i in tree.cliques}
    for factor, term in zip(tree.model.factors, terms, strict=True):
        waiting[tree.assignment[str(factor.name)]].append((factor.scope, term))

    def belief(i: int) -> Array:
        clique = tree.cliques[i]
        inputs = [_along(clique, scope, term) for scope, term in waiting.pop(i)]
        return _total(inputs or [np.zeros([1] * len(clique))])

    root = default_root(tree)
    for i, j in tracked(upward_pass(tree, root), progress):
        gone = tuple(axis for axis, x in enumerate(tree.cliques[i]) if x not in tree.cliques[j])
        waiting[j].append((tree.shared(i, j), np.asarray(belief(i).max(gone))))
    return float(belief(root).max())


def _total(terms: Sequence[Array], axis: int = 0) -> Array:
    """Terms with the same axes are added up first, so that few sums are as large as the clique."""
    if len(terms) <= 4 or axis == terms[0].ndim:
        return reduce(np.add, terms)
    halves = [t for t in terms if t.shape[axis] == 1], [t for t in terms if t.shape[axis] > 1]
    return reduce(np.add, (_total(half, axis + 1) for half in halves if half))


def _log_ratios(original: Model, averaged: Model) -> tuple[list[Array], list[Array]]:
    """±ln(φ*/φ) for each factor, and -∞ at its zeros, which rules those assignments out."""
    ups, downs = [], []
    with np.errstate(invalid="ignore"):
        for f, g in zip(original.factors, averaged.factors, strict=True):
            old, new = f.log_values, g.log_values
            zero = old == -math.inf
            ups.append(np.where(zero, old, new - old))
            downs.append(np.where(zero, old, old - new))
    return ups, downs


def _along(clique: Sequence[str], scope: Sequence[str], term: Array) -> Array:
    """A term with its axes arranged to broadcast against the clique's."""
    arranged = term.transpose([scope.index(x) for x in clique if x in scope])
    return arranged[tuple(slice(None) if x in scope else None for x in clique)]
