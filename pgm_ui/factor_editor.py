"""A grid in which factors' entries are typed or pasted."""

from collections.abc import Callable, Mapping, Sequence

import streamlit as st

from pgm_core import Factor, PgmError
from pgm_core.editing.entries import parse_entry
from pgm_core.factors.variable import assignments, cell_at, describe
from pgm_ui import notices
from pgm_ui.export import offers
from pgm_ui.grids import Grid
from pgm_ui.text import escape, number

MOST_ROWS = 12


def edit_entries(factor: Factor, name: str, write: Callable[[Factor], None]) -> None:
    """Pass every valid edit to `write`. An invalid cell is explained, and keeps its last value."""
    edit_columns({"value": factor}, name, lambda factors: write(factors[0]))


def edit_columns(
    factors: Mapping[str, Factor], name: str, write: Callable[[Sequence[Factor]], None]
) -> None:
    """The same for several factors over one scope, each under its heading."""
    grid, first = Grid(name, _identity(list(factors.values()))), next(iter(factors.values()))

    def changed() -> None:
        new, _ = _edited(factors, grid)
        grid.holds(_identity(new))
        write(new)

    # The variables' columns go by position, so that no name can clash with a heading.
    text, states = st.column_config.TextColumn, zip(*assignments(first.variables), strict=True)
    labels = enumerate(zip(first.scope, states, strict=True))
    columns = {str(k): (text(x, disabled=True), list(cells)) for k, (x, cells) in labels}
    for head, factor in factors.items():
        entries = [number(v, digits=8) for v in factor.values.flat]
        columns[head] = text(head, alignment="right"), entries
    grid.show(columns, MOST_ROWS, changed)
    offers.factors(first.variables, [(escape(head), f) for head, f in factors.items()])
    for problem in _edited(factors, grid)[1][:3]:
        notices.show(problem, "error")


def _edited(factors: Mapping[str, Factor], grid: Grid) -> tuple[list[Factor], list[str]]:
    values, problems = {head: factor.values.flatten() for head, factor in factors.items()}, []
    variables = next(iter(factors.values())).variables
    for row, head, text in grid.edits:
        try:
            values[head][row] = parse_entry(text)
        except PgmError as error:
            place = describe(variables, cell_at(variables, row))
            place += f" in {head}" * (len(factors) > 1)
            problems.append(f"At {place}: {error} Still using {number(values[head][row])}.")
    return [Factor(variables, entries) for entries in values.values()], problems


def _identity(factors: Sequence[Factor]) -> object:
    return [(factor.variables, factor.values.tobytes()) for factor in factors]
