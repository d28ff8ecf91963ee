"""One table of the chosen variable: choosing, adding, renaming, removing and filling it."""

import streamlit as st

from pgm_core import Factor, Model
from pgm_core.editing import structure
from pgm_core.editing.drafts import Draft, draft_of
from pgm_core.formats.factor_csv import read_factor
from pgm_ui import blocks, notices, table_import, url
from pgm_ui.export import offers
from pgm_ui.lessons.editor import grid, refusals, work
from pgm_ui.lessons.editor.work import Version
from pgm_ui.limits import LIMITS
from pgm_ui.text import bold, escape

HINT = (
    "Cells from a spreadsheet: laid out like the grid, or a row per assignment with its value last"
)


def show(version: Version, model: Model, x: str) -> None:
    near = [f for f in reversed(model.factors) if x in f.scope and f.child in (x, None)]
    near += [f for f in model.factors if not f.scope]  # constants belong to no variable
    tables = {str(f.name): f for f in sorted(near, key=lambda f: f.child != x)}
    factor = tables.get(url.get("factor") or "") or next(iter(tables.values()), None)
    row = st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall")
    if factor is None:
        with row:
            _show_factors(model, x, None)
        blocks.note(f"{bold(x)} is in no factor yet, so all its states are equally likely.")
        return

    draft, name = version.drafts.get(factor) or draft_of(factor), str(factor.name)

    def write(new: Draft, verb: str = "Changed") -> None:
        said = f"{verb} {bold(name)}. The model has the new numbers."
        work.revise_table(new, lambda table: structure.replace_factor(model, factor, table), said)

    def take(source: bytes | str) -> None:
        write(draft.filled(read_factor(source, draft.variables, limits=LIMITS)), "Filled")

    with row:
        binding = url.bound("factor", name, lambda new: work.look_at(factor=new), _wording(factor))
        st.selectbox("Table", list(tables), format_func=lambda n: _wording(tables[n]), **binding)
        st.button(
            "Normalise rows" if factor.child else "Normalise",
            key="normalise",
            on_click=lambda: write(draft.normalised(), "Normalised"),
        )
        table_import.popover(factor, "table", take, HINT)
        _show_factors(model, x, factor)
    grid.show(draft, write)
    offers.factors(draft.variables, [(escape(name), factor)])
    if factor in version.drafts:
        notices.show(f"Not in the model yet. {draft.problem()}", "error")
    elif draft.rows_near.size:
        notices.show(
            "A row marked ≈ misses 1 a little, and is used as it is. Normalise rows mends it."
        )
    else:
        blocks.note("Click a cell and type, or paste a block of numbers. 1/3 and 25% work too.")


def _wording(factor: Factor) -> str:
    scope, name = ", ".join(factor.scope) or "no variable", str(factor.name)
    return name if factor.child or name.endswith(f"({scope})") else f"{name} over {scope}"


def _show_factors(model: Model, x: str, factor: Factor | None) -> None:
    frame = st.popover("Factors", key="factors_open", on_change="rerun")
    if not frame.open:
        return

    def done(revised: Model, said: str, renames: bool = False, **place: str | None) -> None:
        work.revise(revised, said, renames, **{"variable": x} | place)
        st.session_state["factors_open"] = False

    def add(_: object) -> None:
        scope = st.session_state[f"new_scope_{x}"]
        revised = structure.add_factor(model, scope, LIMITS)
        name = revised.factor_names[-1]
        done(revised, f"Added {bold(name)}, a factor of ones.", variable=scope[0], factor=name)

    def rename(text: object) -> None:
        assert factor
        new = Factor(factor.variables, factor.values, str(text).strip(), factor.child)
        said = f"Renamed {bold(factor.name)} to {bold(new.name)}."
        done(structure.replace_factor(model, factor, new), said, True, factor=new.name)

    def remove(_: object) -> None:
        assert factor
        done(
            structure.replace_factor(model, factor, None),
            f"Removed {bold(factor.name)}.",
            factor=None,
        )

    with frame:
        if factor:
            with st.container(
                horizontal=True, vertical_alignment="bottom", gap="xsmall", width=460
            ):
                shown = refusals.typed_in("factor_name", str(factor.name))
                binding = url.bound("factor_name", shown, refusals.guarded("factor_name", rename))
                st.text_input("This table's name", **binding)
                removing = refusals.guarded("factors", remove)
                if not factor.child:  # a conditional table goes with its variable
                    st.button(
                        "Remove", "remove_factor", icon=":material/delete:", on_click=removing
                    )
        with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", width=460):
            names = list(model.variables)
            st.multiselect("A new factor over", names, [x], key=f"new_scope_{x}", select_all=False)
            st.button(
                "Add",
                "add_factor",
                icon=":material/add:",
                on_click=refusals.guarded("factors", add),
            )
        refusals.show("factor_name", "factors")
