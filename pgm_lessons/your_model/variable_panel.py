"""One variable's name, states and edges."""

from functools import partial

from pgm_blocks.content import Blocks, Row
from pgm_blocks.controls import Button, Change, Field, MultiSelect, Select
from pgm_blocks.text import Rich, bold, literal, series
from pgm_core import Model, PgmError, Variable
from pgm_core.editing import structure, tables
from pgm_core.editing.drafts import draft_of
from pgm_core.editing.names import join_names, split_states
from pgm_lessons.limits import LIMITS
from pgm_lessons.your_model.work import Work, place


def variable_panel(work: Work, model: Model, x: str) -> Blocks:
    variable, names = model.variables[x], {y: y for y in model.variables}
    states, restate = join_names(variable.states), partial(_restate, work, model, variable)
    row = [
        Select("variable", "Variable", names, x, lambda y: Change(place(variable=y))),
        Field("name", "Name", x, partial(_rename, work, model, variable)),
        Field("states", "States: add, rename or remove", states, restate, look="wide"),
        Button("remove", "Remove", partial(_remove, work, model, x), "remove"),
    ]
    return [Row(row), _edges(work, model, x)]


def _rename(work: Work, model: Model, old: Variable, text: str) -> Change:
    if (new := Variable(text.strip(), old.states)) == old:
        return Change()
    revised = structure.change_variable(model, old.name, new, LIMITS)
    return work.rename(revised, f"Renamed {bold(old.name)} to {bold(new.name)}.", new.name)


def _restate(work: Work, model: Model, old: Variable, text: str) -> Change:
    if (new := Variable(x := old.name, split_states(text))) == old:
        return Change()
    pairs = list(zip(tables.origins(old.states, new.states), new.states, strict=True))
    kept = {k: state for k, state in pairs if k is not None}
    renamed = [f"{old.states[k]} to {state}" for k, state in kept.items() if old.states[k] != state]
    added = [state for k, state in pairs if k is None]
    removed = [state for k, state in enumerate(old.states) if k not in kept]
    if added and len(added) == len(removed):
        raise PgmError(
            "That could rename the states, or remove some and add others. To show where the "
            "numbers go, change one state at a time."
        )
    revised = structure.change_variable(model, x, new, LIMITS)
    table = structure.table_of(model, x)
    said = f"{bold(x)} keeps the numbers of the states that stay."
    if renamed:
        said += f" Renamed {series(renamed)}."
    if added:
        said += f" Added {series(added)}, with {'probability 0' if table else 'entries of 1'}."
    if removed:
        said += f" Removed {series(removed)}"
        said += ", and rescaled the rows to sum to 1." if table else "."
    if table and not draft_of(table).values[:, list(kept)].any(axis=1).all():
        said += " Rows left with only zeros are now uniform."
    if x in model.info.evidence and x not in revised.info.evidence:
        said += f" {literal(x)} is no longer observed."
    if list(kept) == list(range(len(old.states))) and not added:
        return work.rename(revised, said, x)
    return work.revise(revised, said, work.here | {"variable": x})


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
