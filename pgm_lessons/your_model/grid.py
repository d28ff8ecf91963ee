"""A draft in a grid, as on a homework sheet: a row per case, and a column per state."""

from collections.abc import Mapping

from pgm_blocks.content import Blocks, Notice
from pgm_blocks.controls import Change, Grid
from pgm_blocks.tables import states_at
from pgm_blocks.text import number
from pgm_core import Model
from pgm_core.editing.drafts import Cell, Draft
from pgm_lessons.your_model.work import Work

PAGE, MOST_COLUMNS = 200, 200
ROOM = 44  # characters, for the headings of the states


def draft_grid(work: Work, model: Model, draft: Draft) -> Blocks:
    given, across = draft.variables[:-1], draft.variables[-1:]
    heads = [f"{v.name} = {state}" for v in across for state in v.states] or ["value"]
    if across and sum(map(len, heads)) > ROOM:
        heads = list(across[0].states)
    if len(heads) > MOST_COLUMNS:
        text = f"The grid takes up to {MOST_COLUMNS} columns. Fill this table from a CSV file."
        return [Notice(text)]
    rows, pager = work.s.paged(len(draft.values), PAGE, "grid")
    columns, editable = range(len(heads)), range(len(given), len(given) + len(heads))
    cells = [[*states_at(given, row), *(_text(draft, (row, k)) for k in columns)] for row in rows]
    if draft.factor.child:
        heads.append("Sum")
        cells = [[*row, total] for row, total in zip(cells, _sums(draft, rows), strict=True)]
    faulty = [*draft.unreadable, *((row, k) for row in draft.rows_off.tolist() for k in columns)]
    wrong = [(row - rows.start, k) for row, k in faulty if row in rows]

    def edit(typed: Mapping[Cell, str]) -> Change:
        texts = {(rows[row], k): text for (row, k), text in typed.items()}
        return work.revise_table(model, draft.typed(texts), "Changed")

    key = f"grid-{work.outline}-{model.factors.index(draft.factor)}-{rows.start}"
    return [Grid(key, [*(v.name for v in given), *heads], cells, editable, edit, wrong), pager]


def _text(draft: Draft, cell: Cell) -> str:
    fault = draft.unreadable.get(cell)
    return fault[0] if fault else number(draft.values[cell], digits=8)


def _sums(draft: Draft, rows: range) -> list[str]:
    sums, unread = draft.sums, {row for row, _ in draft.unreadable}
    signs = dict.fromkeys(draft.rows_near.tolist(), "≈")
    signs |= dict.fromkeys(draft.rows_off.tolist(), "✗")
    return ["? ✗" if k in unread else f"{number(sums[k])} {signs.get(k, '✓')}" for k in rows]
