"""A grid in which factors' entries are typed or pasted."""

from collections.abc import Callable, Mapping, Sequence

import pandas as pd
import streamlit as st

from pgm_core import Factor, PgmError
from pgm_core.editing import parse_entry
from pgm_core.variable import assignments, cell_at, describe
from pgm_ui import notices
from pgm_ui.export import offers
from pgm_ui.text import escape, number

ROW_HEIGHT, MOST_ROWS = 35, 12


def grid_height(rows: int) -> int:
    return ROW_HEIGHT * (rows + 1) + 3


def edit_entries(factor: Factor, name: str, write: Callable[[Factor], None]) -> None:
    """Pass every valid edit to `write`. An invalid cell is explained, and keeps its last value."""
    edit_columns({"value": factor}, name, lambda factors: write(factors[0]))


def edit_columns(
    factors: Mapping[str, Factor], name: str, write: Callable[[Sequence[Factor]], None]
) -> None:
    """The same for several factors over one scope, each under its heading."""
    # The grid lays its edits over any new data under the same key. So the key changes whenever
    # the factors are not those that this grid wrote or showed last.
    known, generation = st.session_state.get(f"{name}_grid", (None, 0))
    generation += known != _identity(list(factors.values()))
    st.session_state[f"{name}_grid"] = _identity(list(factors.values())), generation
    key, first = f"{name}_entries_{generation}", next(iter(factors.values()))

    def changed() -> None:
        new, _ = _edited(factors, key)
        st.session_state[f"{name}_grid"] = _identity(new), generation
        write(new)

    # The variables' columns go by position, so that no name can clash with a heading.
    heads = {str(k): x for k, x in enumerate(first.scope)}
    cells = dict(
        zip(heads, map(list, zip(*assignments(first.variables), strict=True)), strict=True)
    )
    columns = {k: st.column_config.TextColumn(x, disabled=True) for k, x in heads.items()}
    for head, factor in factors.items():
        cells[head] = [number(v, digits=8) for v in factor.values.flat]
        columns[head] = st.column_config.TextColumn(head, alignment="right")
    st.data_editor(
        pd.DataFrame(cells),
        key=key,
        on_change=changed,
        hide_index=True,
        height=grid_height(min(first.size, MOST_ROWS)),
        column_config=columns,
    )
    offers.factors(first.variables, [(escape(head), f) for head, f in factors.items()])
    for problem in _edited(factors, key)[1][:3]:
        notices.show(problem, "error")


def _edited(factors: Mapping[str, Factor], key: str) -> tuple[list[Factor], list[str]]:
    values, problems = {head: factor.values.flatten() for head, factor in factors.items()}, []
    variables = next(iter(factors.values())).variables
    for row, cells in st.session_state[key]["edited_rows"].items():
        for head, text in cells.items():
            try:
                values[head][int(row)] = parse_entry(text or "")
            except PgmError as error:
                place = describe(variables, cell_at(variables, int(row)))
                place += f" in {head}" * (len(factors) > 1)
                problems.append(
                    f"At {place}: {error} Still using {number(values[head][int(row)])}."
                )
    return [Factor(variables, entries) for entries in values.values()], problems


def _identity(factors: Sequence[Factor]) -> object:
    return [(factor.variables, factor.values.tobytes()) for factor in factors]
