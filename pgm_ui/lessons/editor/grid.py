"""A draft in a grid, as on a homework sheet: a row per case, and a column per state."""

from collections.abc import Callable

import streamlit as st

from pgm_core import PgmError
from pgm_core.editing.drafts import Draft
from pgm_ui import notices
from pgm_ui.grids import Grid
from pgm_ui.lessons.editor import refusals, work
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
    showing, cases = (draft.factor.name, rows), [states_at(given, row) for row in rows]
    grid = Grid("draft", (work.current(), showing))

    def changed(_: object) -> None:
        texts = {}
        grid.holds(None)  # a refused edit leaves the grid
        for k, column, text in grid.edits:
            if column.isdecimal():
                texts[rows[k], int(column)] = text
            elif text.strip() != cases[k][int(column.removeprefix("given "))]:
                raise PgmError(LABELS)
        write(draft.typed(texts))
        grid.holds((work.current(), showing))

    # Columns go by position, so that no name can clash with another. The labels take edits only
    # so that a paste over them is noticed.
    look = st.column_config.TextColumn
    columns = {f"given {k}": (look(v.name), [c[k] for c in cases]) for k, v in enumerate(given)}
    for k, head in enumerate(heads):
        columns[str(k)] = look(head, alignment="right"), [_text(draft, row, k) for row in rows]
    if draft.factor.child:
        columns["sum"] = look("Sum", disabled=True, alignment="right", width=90), _sums(draft, rows)
    with place:
        grid.show(columns, VISIBLE_ROWS, refusals.guarded("grid", changed))
    refusals.show("grid")


def _text(draft: Draft, row: int, column: int) -> str:
    fault = draft.unreadable.get((row, column))
    return fault[0] if fault else number(draft.values[row, column], digits=8)


def _sums(draft: Draft, rows: range) -> list[str]:
    sums, unread = draft.sums, {row for row, _ in draft.unreadable}
    signs = dict.fromkeys(draft.rows_near.tolist(), "≈") | dict.fromkeys(
        draft.rows_off.tolist(), "✗"
    )
    return ["? ✗" if k in unread else f"{number(sums[k])} {signs.get(k, '✓')}" for k in rows]
