"""Sums of products written out, and the slips that any of them invites."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations

from pgm_blocks.tables import Table
from pgm_blocks.text import literal
from pgm_core import Factor
from pgm_core.explain.derivation import derive
from pgm_core.factors.factor import product
from pgm_core.factors.variable import assignments
from pgm_practice.content import commas, figure, joined, states_text
from pgm_practice.part import Mistake

NORMALISED = Mistake(
    "normalised",
    "Normalised the table",
    "The proportions are right, but a factor need not sum to 1. Give the entries as they come out.",
)
ZERO_OVER_ZERO = Mistake(
    "zero-over-zero",
    "Took 0/0 for 1",
    "In a factor quotient 0/0 = 0: an assignment that was impossible stays impossible.",
)


def sums(name: str, inputs: Sequence[Factor], result: Factor) -> Table:
    """Each entry of Σ Π inputs, term by term."""
    return _term_by_term(name, inputs, result, " + ".join)


def maxima(name: str, inputs: Sequence[Factor], result: Factor) -> Table:
    """Each entry of max Π inputs, term by term."""
    return _term_by_term(name, inputs, result, lambda terms: f"max({', '.join(terms)})")


def _term_by_term(
    name: str, inputs: Sequence[Factor], result: Factor, join: Callable[[Iterable[str]], str]
) -> Table:
    clique, rows = product(inputs[0], inputs[1:]).variables, []
    for row, states in enumerate(assignments(result.variables)):
        found = derive(clique, inputs, result.variables, row)
        terms = zip(*(entries.values.flat for entries in found.entries), strict=True)
        written = join(" · ".join(map(figure, term)) for term in terms)
        rows.append(_row(states, written, result.values.flat[row]))
    return Table([commas(result.scope), name], rows)


def cellwise(name: str, left: Factor, sign: str, right: Factor, result: Factor) -> Table:
    """Each entry of a product or a quotient."""
    rows = []
    for row, states in enumerate(assignments(result.variables)):
        operands = derive(result.variables, [left, right], result.variables, row).entries
        a, b = (figure(entries.values.item()) for entries in operands)
        rows.append(_row(states, f"{a} {sign} {b}", result.values.flat[row]))
    return Table([commas(result.scope), name], rows)


def _row(states: Sequence[str], working: str, result: float) -> list[str]:
    return [literal(states_text(states)), f"{working} = **{figure(result)}**"]


def wrong_sums(table: Factor, kept: Sequence[str]) -> dict[Mistake, Factor]:
    """The other marginals of a table that would fill the same boxes."""
    gone, size = [x for x in table.scope if x not in kept], table.marginal(kept).size
    found = {}
    for other in combinations(table.scope, len(kept)):
        if set(other) != set(kept) and table.marginal(other).size == size:
            summed = joined(x for x in table.scope if x not in other)
            text = (
                f"This is the sum over {summed}. The result is a table over {joined(kept)}, so "
                f"keep that fixed and add up over {joined(gone)}."
            )
            mistake = Mistake("wrong-variable", "Summed out the wrong variable", text)
            found[mistake] = table.marginal(other)
    return found


def with_ones_for_zero_over_zero(quotient: Factor, divisor: Factor) -> Factor:
    is_zero = (Factor(quotient.variables, [1] * quotient.size) * divisor).values == 0
    return Factor(quotient.variables, quotient.values + is_zero)
