"""A draft in a grid, as on a homework sheet: a row per case, and a column per state."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from pgm_core import PgmError
from pgm_core.revising.drafts import Draft
from pgm_ui import notices
from pgm_ui.factor_editor import grid_height
from pgm_ui.lessons.editor import work
from pgm_ui.tables import paged, states_at
from pgm_ui.text import number

PAGE, VISIBLE_ROWS, MOST_COLUMNS = 200, 6, 200
ROOM = 44  # characters, for the headings of the states
LABELS = (
    "That would overwrite the rows' labels. Start a block of numbers in the first column of "
    "numbers, or use Paste or CSV, which places labelled rows in any order."
)


def show(draft: Draft, write: Callable[[Draft], None]) -> None:
    given, across = draft.variables[:-1], draft.variables[-1:]
    heads = [f"{v.name} = {state}" for v in across for state in v.states] or ["value"]
    if across and sum(map(len, heads)) > ROOM:
        heads = list(across[0].states)
    if len(heads) > MOST_COLUMNS:
        notices.show(
            f"The grid takes up to {MOST_COLUMNS} columns. Fill this table from a CSV file."
        )
        return
    place = st.container()
    rows = paged(len(draft.values), PAGE, "grid_page")

    # The grid lays its edits over any new data under the same key. So the key changes unless the
    # work is as this grid left it, and then the cursor stays where it is.
    state, showing = st.session_state, (draft.factor.name, rows)
    left, generation = state.get("grid", (None, 0))
    generation += left != (work.current(), showing)
    state["grid"], key = ((work.current(), showing), generation), f"grid_{generation}"

    # Columns go by position, so that no name can clash with another.
    cases = [states_at(given, row) for row in rows]

    def changed(_: object) -> None:
        texts = {}
        state["grid"] = None, generation  # a refused edit leaves the grid
        for k, row in state[key]["edited_rows"].items():
            for column, text in row.items():
                if column.isdecimal():
                    texts[rows[int(k)], int(column)] = text or ""
                elif (text or "").strip() != cases[int(k)][int(column.removeprefix("given "))]:
                    raise PgmError(LABELS)
        write(draft.typed(texts))
        state["grid"] = (work.current(), showing), generation

    # The labels take edits only so that a paste over them is noticed.
    cells = {f"given {k}": [case[k] for case in cases] for k in range(len(given))}
    columns = {f"given {k}": st.column_config.TextColumn(v.name) for k, v in enumerate(given)}
    for k, head in enumerate(heads):
        cells[str(k)] = [_text(draft, row, k) for row in rows]
        columns[str(k)] = st.column_config.TextColumn(head, alignment="right")
    if draft.factor.child:
        cells["sum"] = _sums(draft, rows)
        columns["sum"] = st.column_config.TextColumn(
            "Sum", disabled=True, alignment="right", width=90
        )
    place.data_editor(
        pd.DataFrame(cells),
        key=key,
        on_change=work.guarded("grid", changed),
        hide_index=True,
        height=grid_height(min(len(rows), VISIBLE_ROWS)),
        column_config=columns,
    )
    work.refusal("grid")


def _text(draft: Draft, row: int, column: int) -> str:
    fault = draft.unreadable.get((row, column))
    return fault[0] if fault else number(draft.values[row, column], digits=8)


def _sums(draft: Draft, rows: range) -> list[str]:
    sums, unread = draft.sums, {row for row, _ in draft.unreadable}
    signs = dict.fromkeys(draft.rows_near.tolist(), "≈") | dict.fromkeys(
        draft.rows_off.tolist(), "✗"
    )
    return ["? ✗" if k in unread else f"{number(sums[k])} {signs.get(k, '✓')}" for k in rows]
