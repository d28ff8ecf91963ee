"""The construction told step by step."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pgm_core.inference.structure.construction import Construction
from pgm_ui import blocks, navigation, url
from pgm_ui.lessons.building import details, pictures, wording
from pgm_ui.lessons.building.story import PHASES, story
from pgm_ui.stepper import stepper


def show(built: Construction, method: str, heuristic: str, room: DeltaGenerator) -> None:
    told = story(built, method)
    with room:
        step = told.steps[stepper(len(told.steps) - 1)]

    phases = [s.phase for s in told.steps]
    with st.container(
        horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"
    ):
        st.segmented_control(
            "Phase",
            list(dict.fromkeys(phases)),
            format_func=PHASES.__getitem__,
            required=True,
            label_visibility="collapsed",
            **url.bound("phase", step.phase, lambda phase: url.put(step=phases.index(phase))),
        )
        st.html(details.costs(built), width="content")
    blocks.sentence(wording.sentence(told, step))

    left, right = st.columns([3, 4])
    with left:
        pictures.show_network(told, step)
    with right:
        rows = pictures.show_cliques(told, step)
        st.latex(wording.formula(told, step))
        if step.phase == "tree":
            carried = url.carried("model", "order") | {"heuristic": [heuristic]}
            navigation.link("message-passing", "Next: pass messages on this tree", carried)
        details.show_step_table(told, step, rows)
