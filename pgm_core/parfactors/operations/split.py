"""Split: one parfactor for each choice of cells, so that atoms are the same or do not overlap.

Afterwards every logical variable ranges over one cell, and two of the same cell in one atom
always differ. The other operations rely on that.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product

import numpy as np

from pgm_core.factors.scaled_arrays import Index
from pgm_core.limits import check_limit
from pgm_core.parfactors.atoms import Argument, LogVar, Substitution, Term, logvars_in, term_for
from pgm_core.parfactors.domains import Cell, Domain
from pgm_core.parfactors.histograms import histograms, row_of
from pgm_core.parfactors.operations.step import Step, series
from pgm_core.parfactors.parfactor import (
    Distinct,
    Parfactor,
    along,
    derived,
    groundings,
    looked_up,
    once_each,
    open_pair,
    rows_of,
)
from pgm_core.parfactors.tables import Table

MAX_NEW_PARFACTORS = 2_000

Cells = Mapping[Domain, Sequence[Cell]]
Parts = Mapping[Cell, Sequence[Cell]]  # what each logical variable's range is cut into


def split(parfactors: Sequence[Parfactor], cells: Cells) -> Step:
    parts = {
        whole: [cell for cell in cells[whole.domain] if cell.spans[0][0] in whole]
        for whole in ranges(parfactors)
    }
    inputs, outputs = in_pieces(parfactors, parts, "Splitting")
    cuts = [f"{d.name} is cut into {series(cells[d])}." for d in cells if len(cells[d]) > 1]
    why = (
        "The query, the evidence or a constant tells some objects apart from the rest. "
        f"{' '.join(cuts)} Each parfactor gets a copy for each choice of cells."
        if cuts
        else "Logical variables that may stand for the same object, or for only one, are "
        "settled: each case gets its own copy of the parfactor."
    )
    return Step("split", "Split", why, inputs, outputs)


def ranges(parfactors: Sequence[Parfactor]) -> list[Cell]:
    """What the logical variables range over, the counted ones too."""
    counted = [a.counted for g in parfactors for a in g.arguments if a.counted]
    free = [x for g in parfactors for x in g.logvars]
    return list(dict.fromkeys(x.cell for x in free + counted))


def in_pieces(
    parfactors: Sequence[Parfactor], parts: Parts, doing: str
) -> tuple[tuple[Parfactor, ...], tuple[Parfactor, ...]]:
    """The parfactors that change, and their pieces."""

    def check(new: int) -> None:
        check_limit(new, MAX_NEW_PARFACTORS, f"{doing} would add about", "parfactors")

    check(sum(max(math.prod(len(parts[x.cell]) for x in g.logvars) - 1, 0) for g in parfactors))
    inputs, outputs = list[Parfactor](), list[Parfactor]()
    for g in parfactors:
        cases = []
        for case in _cases(g, parts):
            cases.append(case)
            check(len(outputs) - len(inputs) + len(cases) - 1)
        names = [f"{g.name}.{k + 1}" if len(cases) > 1 else g.name for k in range(len(cases))]
        pieces = [_piece(g, name, *case, parts) for name, case in zip(names, cases, strict=True)]
        if [_form(piece) for piece in pieces] != [_form(g)]:
            inputs.append(g)
            outputs += pieces
    return tuple(inputs), tuple(outputs)


def _form(g: Parfactor) -> object:
    return g.arguments, g.logvars, g.distinct


def _cases(g: Parfactor, parts: Parts) -> Iterator[tuple[Substitution, Distinct]]:
    """A cell for each logical variable, and then X = Y or X ≠ Y wherever that matters."""
    for chosen in product(*(parts[x.cell] for x in g.logvars)):
        theta = {x: term_for(x.name, cell) for x, cell in zip(g.logvars, chosen, strict=True)}
        pairs = [frozenset(map(theta.__getitem__, pair)) for pair in g.distinct]
        if all(len(pair) == 2 for pair in pairs):  # p1 ≠ p1 never holds
            both = [(x, y) for x, y in filter(_two, map(logvars_in, pairs)) if x.cell == y.cell]
            yield from _settled(g, theta, frozenset(map(frozenset, both)))


def _two(logvars: Sequence[LogVar]) -> bool:
    return len(logvars) == 2


def _settled(
    g: Parfactor, theta: Substitution, distinct: Distinct
) -> Iterator[tuple[Substitution, Distinct]]:
    logvars = logvars_in(theta.values())
    in_one_atom = (
        (x, y)
        for a in g.arguments
        for x, y in combinations(logvars_in(theta[z] for z in a.logvars), 2)
        if x.cell == y.cell and frozenset((x, y)) not in distinct
    )
    if pair := next(in_one_atom, None) or open_pair(logvars, distinct):
        x, y = pair
        equal: dict[LogVar, Term] = {z: x if term == y else term for z, term in theta.items()}
        renamed = frozenset(frozenset(x if z == y else z for z in p) for p in distinct)
        yield from _settled(g, equal, renamed)
        yield from _settled(g, theta, distinct | {frozenset(pair)})
    elif groundings(logvars, distinct):
        yield theta, distinct


def _piece(
    g: Parfactor, name: str, theta: Substitution, distinct: Distinct, parts: Parts
) -> Parfactor:
    shares = [_shares(a.substituted(theta), parts) for a in g.arguments]
    axes = once_each(share for own in shares for share in own)

    def compute() -> Table:
        rows = [
            _row_of_sum(own, a.states, axes) if a.counted else rows_of(own[0], axes)
            for a, own in zip(g.arguments, shares, strict=True)
        ]
        return looked_up(g, rows, axes)

    return derived(name, axes, logvars_in(theta.values()), distinct, compute, g)


def _shares(argument: Argument, parts: Parts) -> list[Argument]:
    """A count falls into a count for each cell, and an atom for each object that stands alone."""
    if not argument.counted:
        return [argument]
    shares = []
    for cell in parts[argument.counted.cell]:
        named = [x for x in argument.logvars if x.cell == cell]
        alone: Sequence[Term] = named if cell.size > 1 else [term_for("", cell)]
        shares += [argument.instance(term) for term in alone if term not in argument.apart]
        if cell.size > len(alone):
            x = LogVar(argument.written_variable().name, cell)
            shares.append(argument.instance(x).counting(x, named))
    return shares


def _row_of_sum(shares: Sequence[Argument], states: int, axes: Sequence[Argument]) -> Index:
    """The histograms of the shares add up to that of the whole."""
    total = [np.zeros((), np.intp)] * states
    for share in shares:
        counts = histograms(share.population, states)
        total = [sofar + along(n, share, axes) for sofar, n in zip(total, counts, strict=True)]
    return row_of(total, sum(share.population for share in shares))
