"""A clique tree as a distribution: the invariant, and the induced measure (slides 17 to 22)."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from pgm_core.explain.joint import can_enumerate
from pgm_core.explain.selection import Selection, every_assignment
from pgm_core.factors.factor import Factor
from pgm_core.factors.model import Model
from pgm_core.factors.scaled_arrays import Index
from pgm_core.inference.passing.belief_update import BeliefUpdate
from pgm_core.inference.passing.calibration import Calibration
from pgm_core.inference.passing.schedule import default_root, upward_pass
from pgm_core.inference.passing.state import agree
from pgm_core.inference.structure.tree import Link, link

SAMPLES = 1000  # assignments that stand in for a joint table too large to list


@dataclass(frozen=True)
class Checkup:
    """Two separate questions about a moment of belief update."""

    invariant: bool  # whether Πβ / Πμ = P̃ at every assignment tried
    invariant_gap: float  # how far apart the two are
    disagreements: dict[Link, float]  # for the edges whose two cliques do not agree yet

    @property
    def calibrated(self) -> bool:
        return not self.disagreements

    @property
    def disagreement(self) -> float:
        return sum(self.disagreements.values())


def induced_measure(betas: Iterable[Factor], mus: Iterable[Factor], at: Selection) -> Factor:
    """Q_T = Π β_i / Π μ_ij, with 0/0 = 0."""
    return at.product(betas) / at.product(mus)


def sepset_beliefs(result: Calibration) -> dict[Link, Factor]:
    """μ_ij = Σ_{C_i - S_ij} β_i. At calibration either end of the edge gives the same."""
    tree = result.tree
    return {link(i, j): result.beliefs[i].marginal(tree.sepset(i, j)) for i, j in tree.edges}


def checkup(state: BeliefUpdate, at: Selection, p_tilde: Factor) -> Checkup:
    """`p_tilde` is the product of the original factors at the selected assignments."""
    tree, beta = state.tree, state.belief
    q = induced_measure(map(beta, tree.cliques), (state.mus[link(*e)] for e in tree.edges), at)
    sepsets = {link(i, j): tree.sepset(i, j) for i, j in tree.edges}
    disagreements = {
        (i, j): gap(beta(i).marginal(sepset), beta(j).marginal(sepset))
        for (i, j), sepset in sepsets.items()
        if not agree(beta(i), beta(j), sepset)
    }
    return Checkup(q.is_close(p_tilde), gap(q, p_tilde), disagreements)


def gap(f: Factor, g: Factor) -> float:
    """Σ|f - g| / Σ(f + g): 0 for equal tables, 1 for tables that do not overlap at all."""
    if f.is_close(g):
        return 0.0
    logs = np.array([f.log_values, g.marginal(f.scope).log_values])
    a, b = np.exp(logs - logs.max())
    return float(np.abs(a - b).sum() / (a + b).sum())


def largest_ratio(f: Factor, g: Factor) -> float:
    """By what factor two tables with the same axes and the same zeros differ at most."""
    differing = ~f.matches(g)
    with np.errstate(over="ignore"):
        return float(
            np.exp(np.abs(f.log_values[differing] - g.log_values[differing]).max(initial=0))
        )


def probes(result: Calibration) -> Selection:
    """Where two measures are compared: everywhere, or at likely and at arbitrary assignments."""
    model = result.tree.model
    if can_enumerate(model):
        return every_assignment(list(model.variables.values()))
    rng, half = np.random.default_rng(0), SAMPLES // 2
    likely = sample(result, half).cells
    arbitrary = {x: rng.integers(len(v.states), size=half) for x, v in model.variables.items()}
    return Selection({x: np.concatenate([likely[x], arbitrary[x]]) for x in likely}, SAMPLES)


def sample(result: Calibration, n: int, seed: int | None = 0) -> Selection:
    """Draws from the posterior: the root's variables, then each clique's given its sepset."""
    tree, rng, root = result.tree, np.random.default_rng(seed), default_root(result.tree)
    cells: dict[str, Index] = {}
    for i in [root, *(i for i, _ in reversed(upward_pass(tree, root)))]:
        known = [x for x in tree.cliques[i] if x in cells]
        new = [x for x in tree.cliques[i] if x not in cells]
        logs = result.beliefs[i].marginal(known + new).log_values
        given = np.array([cells[x] for x in known], dtype=np.intp).reshape(len(known), n).T
        drawn = np.zeros(n, dtype=np.intp)
        for row in np.unique(given, axis=0) if known else [()]:
            weights = np.exp(logs[tuple(row)] - logs[tuple(row)].max()).ravel()
            these = (given == row).all(axis=1)
            drawn[these] = rng.choice(weights.size, these.sum(), p=weights / weights.sum())
        if new:
            cells |= zip(new, np.unravel_index(drawn, logs.shape[len(known) :]), strict=True)
    return Selection(cells, n)


def tilted(model: Model, strength: float, seed: int = 0) -> Model:
    """Another distribution with the same structure: each entry times e^(strength · noise)."""
    rng = np.random.default_rng(seed)

    def tilt(f: Factor) -> Factor:
        noise = rng.uniform(-1, 1, f.values.shape)
        return (f * Factor(f.variables, np.exp(strength * noise))).named(str(f.name))

    return Model(map(tilt, model.factors), model.variables)
