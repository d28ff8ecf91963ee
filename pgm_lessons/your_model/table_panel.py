"""One table of the chosen variable: choosing, adding, renaming, removing and filling it."""

from pgm_blocks.content import Blocks, Notice, Offstage, Row, Text, note
from pgm_blocks.controls import Button, Change, Field, MultiSelect, Popover, Select
from pgm_blocks.tables import Column, Factors
from pgm_blocks.text import bold, literal
from pgm_core import Factor, Model
from pgm_core.editing import structure
from pgm_core.editing.drafts import Draft
from pgm_core.formats.factor_csv import read_factor
from pgm_lessons.limits import LIMITS
from pgm_lessons.shared.table_import import table_import
from pgm_lessons.your_model.grid import draft_grid
from pgm_lessons.your_model.work import Work, place

HINT = (
    "Cells from a spreadsheet: laid out like the grid, or a row per assignment with its value last"
)


def table_panel(work: Work, model: Model, x: str) -> Blocks:
    near = [f for f in reversed(model.factors) if x in f.scope and f.child in (x, None)]
    near += [f for f in model.factors if not f.scope]  # constants belong to no variable
    tables = {str(f.name): f for f in sorted(near, key=lambda f: f.child != x)}
    if not tables:
        unused = note(f"{bold(x)} is in no factor yet, so all its states are equally likely.")
        return [Row([Popover("Factors", [_new_factor(work, model, x)])]), unused]
    factor = tables.get(work.s.get("factor") or "") or next(iter(tables.values()))
    draft, name = work.draft(factor), str(factor.name)

    def take(source: bytes | str) -> Change:
        filled = draft.filled(read_factor(source, draft.variables, limits=LIMITS))
        return work.revise_table(model, filled, "Filled")

    def normalise() -> Change:
        return work.revise_table(model, draft.normalised(), "Normalised")

    options = {key: _wording(f) for key, f in tables.items()}
    tools = [
        Select("factor", "Table", options, name, lambda f: Change(place(variable=x, factor=f))),
        Button("normalise", "Normalise rows" if factor.child else "Normalise", normalise),
        table_import(factor, "table", take, HINT),
        Popover("Factors", [_this_factor(work, model, x, factor), _new_factor(work, model, x)]),
    ]
    return [
        Row(tools),
        *draft_grid(work, model, draft),
        _advice(draft),
        Offstage([Factors(draft.variables, [Column(literal(name), factor)], title=literal(name))]),
    ]


def _wording(factor: Factor) -> str:
    scope, name = ", ".join(factor.scope) or "no variable", str(factor.name)
    return name if factor.child or name.endswith(f"({scope})") else f"{name} over {scope}"


def _advice(draft: Draft) -> Notice | Text:
    if problem := draft.problem():
        return Notice(f"Not in the model yet. {problem}", "error")
    if draft.rows_near.size:
        return Notice(
            "A row marked ≈ misses 1 a little, and is used as it is. Normalise rows mends it."
        )
    return note("Click a cell and type, or paste a block of numbers. 1/3 and 25% work too.")


def _this_factor(work: Work, model: Model, x: str, factor: Factor) -> Row:
    def rename(text: str) -> Change:
        if text.strip() == factor.name:
            return Change()
        new = Factor(factor.variables, factor.values, text.strip(), factor.child)
        said = f"Renamed {bold(factor.name)} to {bold(new.name)}."
        return work.rename(structure.replace_factor(model, factor, new), said, x)

    def remove() -> Change:
        revised = structure.replace_factor(model, factor, None)
        return work.revise(revised, f"Removed {bold(factor.name)}.", place(variable=x))

    name = Field("factor_name", "This table's name", str(factor.name), rename)
    # A conditional table goes only with its variable.
    removal = None if factor.child else Button("remove_factor", "Remove", remove, "remove")
    return Row([name, removal])


def _new_factor(work: Work, model: Model, x: str) -> Row:
    chosen = (work.s.recall("new_scope", dict) or {}).get(x, [x])
    scope, names = [y for y in chosen if y in model.variables], {y: y for y in model.variables}

    def choose(new: list[str]) -> Change:
        return Change(remember={"new_scope": {x: new}})

    def add() -> Change:
        revised = structure.add_factor(model, scope, LIMITS)
        name = revised.factor_names[-1]
        said = f"Added {bold(name)}, a factor of ones."
        return work.revise(revised, said, place(variable=scope[0], factor=name))

    menu = MultiSelect("new_scope", "A new factor over", names, scope, choose)
    return Row([menu, Button("add_factor", "Add", add, "add")])
