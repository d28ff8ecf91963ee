"""A grid in which a factor's entries are typed or pasted."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from pgm_core import Factor, PgmError
from pgm_core.editing import parse_entry
from pgm_core.variable import assignments, cell_at, describe
from pgm_ui import notices
from pgm_ui.text import number

ROW_HEIGHT, MOST_ROWS = 35, 12


def edit_entries(factor: Factor, name: str, write: Callable[[Factor], None]) -> None:
    """Pass every valid edit to `write`. An invalid cell is explained, and keeps its last value."""
    # The grid lays its edits over any new data under the same key. So the key changes whenever
    # the factor is not the one that this grid wrote or showed last.
    known, generation = st.session_state.get(f"{name}_grid", (None, 0))
    generation += known != _identity(factor)
    st.session_state[f"{name}_grid"] = _identity(factor), generation
    key = f"{name}_entries_{generation}"

    def changed() -> None:
        new, _ = _edited(factor, key)
        st.session_state[f"{name}_grid"] = _identity(new), generation
        write(new)

    # Columns go by position, so that no variable's name can clash with "value".
    heads = {str(k): x for k, x in enumerate(factor.scope)}
    frame = pd.DataFrame(list(assignments(factor.variables)), columns=list(heads))
    frame["value"] = [number(v, digits=8) for v in factor.values.flat]
    columns = {k: st.column_config.TextColumn(x, disabled=True) for k, x in heads.items()}
    st.data_editor(
        frame,
        key=key,
        on_change=changed,
        hide_index=True,
        height=ROW_HEIGHT * (min(factor.size, MOST_ROWS) + 1) + 3,
        column_config=columns | {"value": st.column_config.TextColumn("value", alignment="right")},
    )
    for problem in _edited(factor, key)[1][:3]:
        notices.show(problem, "error")


def _edited(factor: Factor, key: str) -> tuple[Factor, list[str]]:
    values, problems = factor.values.flatten(), []
    for row, cells in st.session_state[key]["edited_rows"].items():
        try:
            values[int(row)] = parse_entry(cells.get("value") or "")
        except PgmError as error:
            cell = cell_at(factor.variables, int(row))
            kept = number(values[int(row)])
            problems.append(f"At {describe(factor.variables, cell)}: {error} Still using {kept}.")
    return Factor(factor.variables, values), problems


def _identity(factor: Factor) -> object:
    return factor.variables, factor.values.tobytes()
