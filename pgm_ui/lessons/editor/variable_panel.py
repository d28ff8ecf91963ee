"""One variable's name, states and edges."""

from collections.abc import Callable

import streamlit as st

from pgm_core import Model, Variable
from pgm_core.editing import structure, tables
from pgm_core.editing.names import join_names, split_states
from pgm_ui import url
from pgm_ui.lessons.editor import refusals, work
from pgm_ui.limits import LIMITS
from pgm_ui.text import bold, escape, series


def show(model: Model, x: str, directed: bool) -> None:
    variable, widths = model.variables[x], [2.2, 2, 3.6, 1.6]
    choose, name, states, remove = st.columns(widths, gap="xsmall", vertical_alignment="bottom")
    binding = url.bound("variable", x, lambda new: work.look_at(variable=new, factor=None))
    choose.selectbox("Variable", list(model.variables), **binding)
    with name:
        _field("Name", "name", x, lambda text: _rename(model, variable, text))
    with states:
        listed = join_names(variable.states)
        _field(
            "States: add, rename or remove",
            "states",
            listed,
            lambda text: _restate(model, variable, text),
        )
    remove.button(
        "Remove",
        key="remove",
        icon=":material/delete:",
        width="stretch",
        on_click=refusals.guarded("remove", lambda _: _remove(model, x)),
    )
    refusals.show("name", "states", "remove")

    if directed:
        table = structure.table_of(model, x)
        label, joined, join = "Parents", tables.parents(table) if table else [], _set_parent
    else:
        near = (y for f in model.factors if x in f.scope for y in f.scope if y != x)
        label, joined, join = "Neighbours", list(dict.fromkeys(near)), _set_neighbour

    def rejoin(chosen: object) -> None:
        assert isinstance(chosen, list)
        revised, said = model, []
        for y in [*(y for y in joined if y not in chosen), *(y for y in chosen if y not in joined)]:
            revised, sentence = join(revised, x, y, y in chosen)
            said.append(sentence)
        work.revise(revised, " ".join(said[:2]), variable=x, factor=None)

    st.multiselect(
        f"{label}: choose one to add an edge, or × to remove it",
        [y for y in model.variables if y != x],
        placeholder="None",
        select_all=False,
        wrap=False,
        **url.bound("edges", joined, refusals.guarded("edges", rejoin), x),
    )
    refusals.show("edges")


def _field(label: str, key: str, value: str, change: Callable[[str], None]) -> None:
    """Text that is refused stays in its box, to be mended."""
    write = refusals.guarded(key, lambda text: change(str(text)))
    st.text_input(label, **url.bound(key, refusals.typed_in(key, value), write))


def _rename(model: Model, old: Variable, text: str) -> None:
    new = Variable(text.strip(), old.states)
    revised = structure.change_variable(model, old.name, new, LIMITS)
    said = f"Renamed {bold(old.name)} to {bold(new.name)}."
    work.revise(revised, said, renames=True, variable=new.name, factor=None)


def _restate(model: Model, old: Variable, text: str) -> None:
    new = Variable(old.name, split_states(text))
    pairs = list(zip(tables.origins(old.states, new.states), new.states, strict=True))
    kept = {k: state for k, state in pairs if k is not None}
    renamed = [f"{old.states[k]} to {state}" for k, state in kept.items() if old.states[k] != state]
    added = [state for k, state in pairs if k is None]
    removed = [state for k, state in enumerate(old.states) if k not in kept]
    conditional = structure.table_of(model, old.name) is not None
    said = [f"{bold(old.name)} keeps the numbers of the states that stay."]
    if renamed:
        said.append(f"Renamed {series(renamed)}.")
    if added:
        said.append(
            f"Added {series(added)}, with {'probability 0' if conditional else 'entries of 1'}."
        )
    if removed:
        said.append(
            f"Removed {series(removed)}{', and rescaled the rows to sum to 1' * conditional}."
        )
    revised = structure.change_variable(model, old.name, new, LIMITS)
    work.revise(
        revised,
        " ".join(said),
        renames=list(kept) == [*range(len(old.states))] and not added,
        variable=old.name,
    )


def _remove(model: Model, x: str) -> None:
    shared = [f for f in model.factors if x in f.scope and f.child != x and len(f.scope) > 1]
    rest = f" In {series(f.name for f in shared)}, the numbers for its first possible state stay."
    said = f"Removed {bold(x)}.{rest * bool(shared)}"
    work.revise(structure.remove_variable(model, x), said, variable=None, factor=None)


def _set_parent(model: Model, x: str, y: str, on: bool) -> tuple[Model, str]:
    arrow = bold(f"{y} → {x}")
    if on:
        said = f"Added {arrow}. Each state of {escape(y)} starts with the old rows."
        return structure.add_arrow(model, y, x, LIMITS), said
    first = escape(f"{y} = {model.variables[y].states[0]}")
    return structure.remove_arrow(model, y, x), f"Removed {arrow}. The rows for {first} stay."


def _set_neighbour(model: Model, x: str, y: str, on: bool) -> tuple[Model, str]:
    edge = bold(f"{x} – {y}")
    if on:
        return structure.add_factor(model, [x, y], LIMITS), f"Added {edge}, as a factor of ones."
    return structure.remove_edge(model, x, y), f"Removed {edge}, and its factor."
