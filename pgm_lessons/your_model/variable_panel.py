"""One variable's name, label, states and edges."""

from dataclasses import replace
from functools import partial

from pgm_blocks.content import Blocks, Row
from pgm_blocks.controls import Button, Change, Field, MultiSelect, Select
from pgm_blocks.text import Rich, bold, literal, series
from pgm_core import Model, Variable
from pgm_core.editing import structure, tables
from pgm_lessons.limits import LIMITS
from pgm_lessons.your_model.states import states_field, states_question
from pgm_lessons.your_model.work import Work, place


def variable_panel(work: Work, model: Model, x: str) -> Blocks:
    variable, names = model.variables[x], {y: y for y in model.variables}
    label = Field("label", "Label", model.info.labels.get(x, ""), partial(_label, work, model, x))
    row = [
        Select("variable", "Variable", names, x, lambda y: Change(place(variable=y))),
        Field("name", "Name", x, partial(_rename, work, model, variable)),
        states_field(work, model, variable),
        Button("remove", "Remove", partial(_remove, work, model, x), "remove"),
    ]
    return [Row(row), states_question(work, model, variable), Row([_edges(work, model, x), label])]


def _rename(work: Work, model: Model, old: Variable, text: str) -> Change:
    if (new := Variable(text.strip(), old.states)) == old:
        return Change()
    revised = structure.change_variable(model, old.name, new, LIMITS)
    said = f"Renamed {bold(old.name)} to {bold(new.name)}."
    if label := model.info.labels.get(old.name):
        said += f" Its label is still {literal(label)}."
    return work.rename(revised, said, new.name)


def _label(work: Work, model: Model, x: str, text: str) -> Change:
    labels = {y: label for y, label in {**model.info.labels, x: text.strip()}.items() if label}
    if labels == model.info.labels:
        return Change()
    revised = structure.with_info(model, replace(model.info, labels=labels))
    return work.rename(revised, f"Changed the label of {bold(x)}.", x)


def _remove(work: Work, model: Model, x: str) -> Change:
    said = f"Removed {bold(x)}."
    shared = [f.name for f in model.factors if x in f.scope and f.child != x and len(f.scope) > 1]
    if shared:
        said += f" In {series(shared)}, the numbers for its first possible state stay."
    return work.revise(structure.remove_variable(model, x), said, place())


def _edges(work: Work, model: Model, x: str) -> MultiSelect:
    if work.version.directed:
        table = structure.table_of(model, x)
        label, joined, join = "Parents", tables.parents(table) if table else [], _set_parent
    else:
        near = (y for f in model.factors if x in f.scope for y in f.scope if y != x)
        label, joined, join = "Neighbours", list(dict.fromkeys(near)), _set_neighbour

    def rejoin(chosen: list[str]) -> Change:
        revised, said = model, []
        for y in [*(y for y in joined if y not in chosen), *(y for y in chosen if y not in joined)]:
            revised, sentence = join(revised, x, y, y in chosen)
            said.append(sentence)
        return work.revise(revised, " ".join(said[:2]), place(variable=x)) if said else Change()

    label += ": choose one to add an edge, or × to remove it"
    others = {y: y for y in model.variables if y != x}
    return MultiSelect("edges", label, others, joined, rejoin, "None")


def _set_parent(model: Model, x: str, y: str, on: bool) -> tuple[Model, Rich]:
    arrow = bold(f"{y} → {x}")
    if on:
        said = f"Added {arrow}. Each state of {literal(y)} starts with the old rows."
        return structure.add_arrow(model, y, x, LIMITS), said
    first = literal(f"{y} = {model.variables[y].states[0]}")
    return structure.remove_arrow(model, y, x), f"Removed {arrow}. The rows for {first} stay."


def _set_neighbour(model: Model, x: str, y: str, on: bool) -> tuple[Model, Rich]:
    edge = bold(f"{x} – {y}")
    if on:
        return structure.add_factor(model, [x, y], LIMITS), f"Added {edge}, as a factor of ones."
    return structure.remove_edge(model, x, y), f"Removed {edge}, and its factor."
