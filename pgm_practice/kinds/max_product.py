"""The upward pass of max-product along a chain, and the traceback."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from pgm_blocks.content import Item
from pgm_blocks.tables import Table
from pgm_blocks.text import literal
from pgm_core import Factor
from pgm_core.factors.variable import assignments
from pgm_core.inference.passing import max_product
from pgm_core.inference.passing.max_product import MaxProduct, best_rows, traceback
from pgm_core.inference.passing.state import initial_potentials
from pgm_core.inference.passing.sum_product import SumProduct
from pgm_practice import working
from pgm_practice.content import figure, states_text, symbol, whole_tables
from pgm_practice.draw import Draw, variable
from pgm_practice.exercise import Lesson, Question
from pgm_practice.numeric import Numbers
from pgm_practice.part import Mistake, Part
from pgm_practice.structures import Choice
from pgm_practice.tree_tools import picture, tree_of

TRIES = 20  # for each potential

SUMMED = Mistake(
    "summed",
    "Added, as sum-product does",
    "A max-product message keeps the largest entry for each state of the sepset.",
)
TOO_EARLY = Mistake(
    "no-incoming",
    "Took the maximum too early",
    "Multiply the incoming message into ψ first. It can change which entry is the largest.",
)
OWN_BEST = Mistake(
    "own-best",
    "Let a clique choose on its own",
    "That is the largest entry of its whole table. In the traceback, a clique must keep the state "
    "that is already chosen for its sepset.",
)


def most_probable(draw: Draw, level: int) -> Question | None:
    psi = dict(enumerate(_potentials(draw, level), start=1))
    return ask_most_probable(psi, may_tie=level == 3) if psi else None


def ask_most_probable(psi: Mapping[int, Factor], may_tie: bool) -> Question:
    """The cliques form a chain in this order, and the last is the root."""
    upward, (leaf, *_, root) = list(pairwise(psi)), psi
    is_long = len(upward) > 1
    tree = tree_of(psi, upward)
    potentials = initial_potentials(tree.model, tree, None)
    state = MaxProduct.begin(tree, potentials).after(upward)
    choices = list(traceback(state, root))

    summing = SumProduct.begin(tree, potentials).after(upward)
    parts: list[Part[Any]] = []
    solution: list[Item] = ["Multiply, and keep the largest entry for each state of the sepset."]
    for i, j in upward:
        name, delta = symbol("δ", i, j), state.deltas[i, j]
        wrong = {SUMMED: summing.deltas[i, j]}
        if i != leaf:
            wrong[TOO_EARLY] = psi[i].max_marginal(delta.scope)
        parts.append(Numbers.of(name, delta, wrong, may_normalise=True))
        solution.append(working.maxima(name, [psi[i], *state.incoming(i, but=[j]).values()], delta))
    for choice in choices:
        i, options = choice.clique, [*map(states_text, assignments(choice.table.variables))]
        slips = {}
        if choice.parent:
            own = state.summand(i, choice.parent).max_marginal(choice.table.scope)
            slips[OWN_BEST] = options[best_rows(own)[0]]
        label = f"{'Then clique' if choice.parent else 'The root, clique'} {i}"
        label += " takes" if choice.parent else ", takes"
        parts.append(Choice(label, _states(choice.chosen), slips, options))
    solution += [
        "Then each clique weighs the entries of its ψ by the message that it has received:",
        Table(["Clique", "Keeps", "Weights"], list(map(_row, choices))),
    ]
    tie = " In a tie, take the entry that is listed first." if may_tie else ""
    return Question(
        f"Send the max-product message{'s' if is_long else ''} up to the root, clique {root}. "
        f"Then trace back the **most probable assignment**.{tie}",
        [
            picture(tree.cliques, tree.edges, lit=root),
            *whole_tables({symbol("ψ", i): table for i, table in psi.items()}),
        ],
        parts,
        "A message is as in sum-product, with a maximum for the sum. The root takes the largest "
        "entry of ψ · δ. Each next clique takes its largest that agrees with the choices so far.",
        solution,
        Lesson("max-product", {"root": str(root), "step": "last"}, tree.model),
        traps=[SUMMED.name, OWN_BEST.name, *([TOO_EARLY.name] if is_long else [])],
    )


def _potentials(draw: Draw, level: int) -> list[Factor]:
    """A sender's best entry depends on its sepset. Level 3 has a tie in the root.

    Most tables are refused, so they are tried as plain numbers.
    """
    chain = [variable(x, 3 if (x, level) == ("B", 3) else 2) for x in "ABCD"]
    scopes, found, delta = list(pairwise(chain[: 3 if level == 1 else 4])), [], [1, 1]

    def suits(columns: list[list[int]], is_root: bool) -> bool:
        top = max(map(max, columns))
        if is_root:
            rows = sorted(k for column in columns for k, x in enumerate(column) if x == top)
            return rows == [0, 1] if level == 3 else len(rows) == 1
        rows = [column.index(max(column)) for column in columns]
        is_clear = all(column.count(max(column)) == 1 for column in columns)
        return is_clear and len(set(rows)) > 1 and min(map(max, columns)) < top

    for scope in scopes:
        for _ in range(TRIES):
            entries = [[draw.between(1, 6) for _ in scope[1].states] for _ in delta]
            products = [[x * d for x in row] for row, d in zip(entries, delta, strict=True)]
            columns = list(map(list, zip(*products, strict=True)))
            if suits(columns, scope == scopes[-1]):
                break
        else:
            return []  # after a lopsided message, there may be no such table
        found.append(Factor(scope, entries))
        delta = list(map(max, columns))
    return found


def _states(assignment: Mapping[str, str]) -> str:
    return states_text(assignment.values())


def _row(choice: max_product.Choice) -> list[str]:
    table = choice.table
    weights = [
        f"{literal(states_text(row))}: {figure(weight)}"
        for row, weight in zip(assignments(table.variables), table.values.flat, strict=True)
    ]
    best = best_rows(table)[0]
    weights[best] = f"**{weights[best]}**"
    return [str(choice.clique), literal(_states(choice.given)) or "–", "; ".join(weights)]
