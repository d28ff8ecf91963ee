"""The widgets that change the two factors."""

from functools import partial

import streamlit as st

from pgm_ui import table_import, url
from pgm_ui.factor_editor import edit_entries
from pgm_ui.lessons.division import operands as state
from pgm_ui.lessons.division.operands import MOST_STATES, MOST_VARIABLES, Operands
from pgm_ui.lessons.division.presets import Preset
from pgm_ui.text import code


def edit_factor(operands: Operands, preset: Preset, role: str, label: str) -> None:
    factor = operands[role]

    def rescope(names: list[str]) -> None:
        state.restructure(operands, preset, {role: names}, {})

    st.multiselect(
        label,
        list(dict.fromkeys([*"ABCD", *preset.dividend.scope, *state.counts(operands)])),
        max_selections=MOST_VARIABLES,
        accept_new_options=True,
        select_all=False,
        placeholder="No variable",
        **url.bound(f"{role}_scope", list(factor.scope), rescope),
    )
    edit_entries(factor, role, lambda new: state.write({**operands, role: new}, preset))
    hint = "A header such as A, B, value, and then a row per assignment"
    table_import.popover(factor, role, partial(state.take, operands, preset, role), hint)


def edit_states(operands: Operands, preset: Preset) -> None:
    def resize(name: str, n: int) -> None:
        state.restructure(operands, preset, {}, {name: n})

    with st.container(horizontal=True, gap="xsmall"):
        for k, (name, n) in enumerate(state.counts(operands).items()):
            binding = url.bound(f"states_{k}", n, partial(resize, name))
            st.number_input(f"States of {code(name)}", 1, MOST_STATES, width=124, **binding)
