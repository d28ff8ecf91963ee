"""Belief propagation on the Bethe cluster graph, one message at a time.

That graph has a cluster for each factor φ and one for each variable X, and joins the two if φ
has X. Evidence on X is the potential of X's cluster. All messages are normalised.

This is the plain form. `fast_sweeps.py` computes all the messages of a sweep together.
"""

from collections.abc import Iterable, Mapping

from pgm_core.factors.factor import Factor, ones, product
from pgm_core.factors.model import Evidence, Model
from pgm_core.inference.passing.sum_product import sp_message

Edge = tuple[str, str]  # the names of a factor and of one of its variables
Messages = Mapping[Edge, Factor]  # δ_{φ→X}; those in the other direction follow from them


def to_factor(psi: Factor, incoming: Iterable[Factor]) -> Factor:
    """δ_{X→φ} ∝ ψ_X · Π_{φ' ≠ φ} δ_{φ'→X}. With no factor left out, it is the belief β_X."""
    return product(psi, incoming).normalized()


def to_variable(phi: Factor, incoming: Iterable[Factor], x: str) -> Factor:
    """δ_{φ→X} ∝ Σ_{Scope[φ] - X} φ · Π_{Y ≠ X} δ_{Y→φ}

    >>> import pgm_core as pgm
    >>> a, b = pgm.Variable("A", 2), pgm.Variable("B", 2)
    >>> phi, from_a = pgm.Factor([a, b], [1, 9, 9, 1]), pgm.Factor([a], [0.75, 0.25])
    >>> to_variable(phi, [from_a], "B").values.tolist()
    [0.3, 0.7]
    """
    return sp_message(phi, incoming, [x]).normalized()


def damped(new: Factor, old: Factor, damping: float) -> Factor:
    """δ ← (1 - d) · new + d · old. A state that the new message rules out goes to 0 at once."""
    mixed = (1 - damping) * new.values + damping * old.values
    return Factor(new.variables, mixed * (new.values > 0)).normalized()


def uniform_messages(model: Model) -> Messages:
    """Before the first sweep, no message prefers any state."""
    return {
        (str(f.name), v.name): ones([v]).normalized() for f in model.factors for v in f.variables
    }


def sweep(model: Model, evidence: Evidence | None, old: Messages, damping: float = 0) -> Messages:
    """Every message once, all of them computed from those of the sweep before."""
    new = {}
    for name, phi in zip(model.factor_names, model.factors, strict=True):
        heard = {y: belief(model, evidence, old, y, but=name) for y in phi.scope}
        for x in phi.scope:
            delta = to_variable(phi, [heard[y] for y in phi.scope if y != x], x)
            new[name, x] = damped(delta, old[name, x], damping)
    return new


def belief(
    model: Model, evidence: Evidence | None, messages: Messages, x: str, but: str | None = None
) -> Factor:
    """β_X. Without the message from the factor `but`, it is what X tells that factor."""
    psi = product(
        ones([model.variable(x)]), [f for f in model.indicators(evidence) if x in f.scope]
    )
    return to_factor(
        psi, [delta for (name, y), delta in messages.items() if y == x and name != but]
    )
