"""Three ways to name a best assignment, of which only the traceback is always right."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pgm_core.factors.factor import Factor, ones, product
from pgm_core.factors.model import Evidence
from pgm_core.inference.passing.calibration import calibrate, start
from pgm_core.inference.passing.max_product import ROUNDING, MaxProduct, best_rows, traceback
from pgm_core.inference.passing.schedule import two_passes
from pgm_core.inference.structure.tree import CliqueTree
from pgm_core.limits import Limits


class Guess(NamedTuple):
    assignment: Mapping[str, str]
    weight: Factor  # P̃(x, e), as a factor over no variable
    probability: Factor  # P(x | e), likewise


@dataclass(frozen=True, eq=False)
class Guesses:
    marginals: Mapping[str, Factor]  # P(X | e)
    max_marginals: Mapping[str, Factor]  # max of P(x | e) over the other variables
    by_marginals: Guess  # each variable's likeliest state; of tied ones, the first
    by_max_marginals: Guess
    traced: Guess

    @property
    def tied(self) -> list[str]:
        """The variables that differ between most probable assignments."""
        return [x for x, table in self.max_marginals.items() if len(best_rows(table)) > 1]

    def differences(self, guess: Guess) -> list[str]:
        return [x for x, state in self.traced.assignment.items() if guess.assignment[x] != state]

    def is_best(self, guess: Guess) -> bool:
        return guess.weight.is_close(self.traced.weight)


def guesses(tree: CliqueTree, evidence: Evidence, root: int, limits: Limits) -> Guesses:
    model = tree.model
    marginals, mass = _summed(tree, evidence, limits)
    state = start(model, evidence, "max", tree, limits=limits).after(two_passes(tree, root))
    assert isinstance(state, MaxProduct)
    found: dict[str, Factor] = {}
    for i in sorted(tree.cliques, key=tree.sizes.__getitem__):
        if new := [x for x in tree.cliques[i] if x not in found]:
            belief = state.belief(i)
            found |= {x: belief.max_marginal([x]) / mass for x in new}
    maxima = {x: found[x] for x in model.variables}
    factors = [*model.factors, *model.indicators(evidence)]

    def rated(chosen: Mapping[str, str]) -> Guess:
        weight = product(ones([]), [f.reduce(chosen) for f in factors])
        return Guess({x: chosen[x] for x in model.variables}, weight, weight / mass)

    def each_alone(tables: Mapping[str, Factor]) -> Guess:
        return rated({x: f.variables[0].states[best_rows(f)[0]] for x, f in tables.items()})

    traced = {x: s for choice in traceback(state, root) for x, s in choice.chosen.items()}
    return Guesses(marginals, maxima, each_alone(marginals), each_alone(maxima), rated(traced))


def winners(table: Factor, maxima: Factor) -> NDArray[np.bool_]:
    """The cells of a table that give its max-marginal. Zeros win nothing."""
    return np.asarray((table / maxima).values >= 1 - ROUNDING)


def _summed(
    tree: CliqueTree, evidence: Evidence, limits: Limits
) -> tuple[dict[str, Factor], Factor]:
    """The marginals and Z(e). The beliefs are freed on return."""
    result = calibrate(tree.model, evidence, "bu", tree, limits=limits)
    return {x: result.marginal(x) for x in tree.model.variables}, result.mass
