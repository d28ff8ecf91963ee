"""Counting: a table over histograms, and the weights with which it is summed out."""

import math
from collections.abc import Callable, Sequence
from itertools import product

from pgm_blocks.content import Item
from pgm_blocks.tables import Table
from pgm_core import Factor
from pgm_core.factors.variable import assignments
from pgm_core.parfactors.operations.count import count
from pgm_core.parfactors.operations.count_pair import count_pair
from pgm_core.parfactors.operations.sum_out import sum_out
from pgm_practice.content import figure, over, whole_tables
from pgm_practice.draw import Draw
from pgm_practice.exercise import Question
from pgm_practice.numeric import Numbers
from pgm_practice.parfactor_tools import after_doing, as_factor, model_with
from pgm_practice.part import Mistake

Exponents = Callable[[int, int], Sequence[int]]  # from a histogram, one for each entry

ATOMS = {1: ["Hot(W)"], 2: ["Series", "Hot(W)"], 3: ["Smokes(X)", "Smokes(Y)"]}
LARGEST = {1: (6, 6), 2: (4, 4, 4, 4), 3: (3, 5, 5, 3)}  # of each entry

ADDED = Mistake(
    "added",
    "Added the factors",
    "The ground factors are multiplied. An entry that n of them take comes to the power n.",
)
WEIGHTED = Mistake(
    "weighted",
    "Weighted the rows too early",
    "A row holds the weight of one assignment with that histogram. Their number comes in only "
    "when the count is summed out.",
)
BACKWARD = Mistake(
    "backward", "Read the histograms backwards", "A histogram's first number counts the true ones."
)
UNWEIGHTED = Mistake(
    "unweighted",
    "Summed each histogram once",
    "A histogram stands for several assignments. Weight it by their number, n choose k.",
)
SELF_PAIRS = Mistake(
    "self-pairs",
    "Paired people with themselves",
    "Because X ≠ Y, k people in the same state make k(k − 1) pairs, and not k · k.",
)
UNORDERED = Mistake(
    "unordered",
    "Halved the pairs in the same state",
    "X and Y can swap, and each order has a factor. So k people make k(k − 1) pairs, not half.",
)


def counting(draw: Draw, level: int) -> Question | None:
    atoms, n = ATOMS[level], draw.between(3, 4) if level == 1 else 3
    entries = [draw.between(1, most) for most in LARGEST[level]]
    if entries.count(1) > 1 or entries[0] == entries[1]:
        return None
    model = model_with(atoms, entries, {"X": n, "Y": n} if level == 3 else {"W": n})
    (g,) = model.parfactors
    step = count_pair(g, *g.logvars) if level == 3 else count(g, *g.logvars)
    (counted,) = step.outputs
    (summed,) = sum_out([counted], counted.arguments[-1].group).outputs
    given, table, total = map(as_factor, (g, counted, summed))

    groups = [entries[:2], entries[2:]] if level == 2 else [entries]
    histograms, ways = [(n - k, k) for k in range(n + 1)], [math.comb(n, k) for k in range(n + 1)]
    right: Exponents = _pairs(lambda k: k * (k - 1)) if level == 3 else lambda t, f: (t, f)

    def terms(exponents: Exponents) -> list[list[tuple[int, int]]]:
        """For each row of the table, the entries with their exponents."""
        return [list(zip(e, exponents(*h), strict=True)) for e, h in product(groups, histograms)]

    def powers(exponents: Exponents) -> Factor:
        return Factor(table.variables, [math.prod(a**k for a, k in r) for r in terms(exponents)])

    def sums(rows: Factor) -> Factor:
        return Factor(total.variables, rows.values @ ways)

    added = Factor(table.variables, [sum(a * k for a, k in row) for row in terms(right)])
    slips = {ADDED: added, WEIGHTED: Factor(table.variables, table.values * ways)}
    if level == 3:
        slips[SELF_PAIRS] = powers(_pairs(lambda k: k * k))
        slips[UNORDERED] = powers(_pairs(lambda k: math.comb(k, 2)))
    else:
        slips[BACKWARD] = powers(lambda t, f: (f, t))
    parts = [Numbers.of("g′", table, slips)]
    cells = [
        " · ".join(f"{a}^{{{k}}}" for a, k in row) + f" = **{figure(entry)}**"
        for row, entry in zip(terms(right), table.values.flat, strict=True)
    ]
    rule = "Raise each entry to the number of ground factors that take it, and multiply."
    pairs = " With t true and f false, the pairs number t(t − 1), t · f, f · t and f(f − 1)."
    solution: list[Item] = [rule + (pairs if level == 3 else ""), _listed(table, "g′", cells)]
    each = f"each of {n} topics W"
    task = f"**Count** W: give the table over the histograms [true, false] of {atoms[-1]}."
    if level == 3:
        each = f"each ordered pair X ≠ Y of {n} people"
        task = "**Count the pair**: give the table over the histograms [true, false] of Smokes."
    hint = f"Take any one assignment with that histogram. {rule}"
    if level > 1:
        name = "g′′" if total.scope else "Z"
        ends = {m: sums(rows) for m, rows in slips.items() if m != WEIGHTED}
        part = Numbers.of(name, total, ends | {UNWEIGHTED: table.marginal(total.scope)})
        parts.append(part if total.scope else Numbers(name, part.key, part.mistakes))
        task += f" Then sum the count out, to get {name}."
        weighted = [
            " + ".join(f"{w} · {figure(x)}" for w, x in zip(ways, row, strict=True))
            + f" = **{figure(entry)}**"
            for row, entry in zip(table.values.reshape(-1, n + 1), total.values.flat, strict=True)
        ]
        weigh = "In the sum, each histogram counts as often as there are assignments that have it."
        hint += f" {weigh}"
        worked = _listed(total, name, weighted) if total.scope else f"Z = {weighted[0]}."
        solution += [weigh, worked]
    return Question(
        f"The parfactor {over('g', given)} stands for one factor for {each}. {task}",
        whole_tables({"g": given}),
        parts,
        hint,
        solution,
        after_doing(model, [step]),
        traps=[mistake.name for part in parts for mistake in part.mistakes],
    )


def _pairs(alike: Callable[[int], int]) -> Exponents:
    """From the number of pairs among people in the same state."""
    return lambda t, f: (alike(t), t * f, f * t, alike(f))


def _listed(table: Factor, name: str, cells: Sequence[str]) -> Table:
    rows = [[" ".join(row), x] for row, x in zip(assignments(table.variables), cells, strict=True)]
    return Table([", ".join(table.scope), name], rows)
