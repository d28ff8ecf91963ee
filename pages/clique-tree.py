"""From a network to a clique tree."""

import streamlit as st

from pgm_ui import blocks, navigation, notices, picker, url
from pgm_ui.lessons import trees
from pgm_ui.lessons.building import details, pictures, wording
from pgm_ui.lessons.building.story import METHODS, PHASES, story
from pgm_ui.stepper import stepper

navigation.enter()

title, *controls = st.columns([3.1, 3, 1.9, 2.2, 2.5], vertical_alignment="bottom")
with controls[0]:
    choice = picker.pick("student")
    model = choice.model
with title:
    blocks.heading("Build a clique tree", choice.description)
with controls[1]:
    method = url.select("Method", "method", METHODS, "triangulation", resets=["step"])
with controls[2]:
    default = trees.default_heuristic(model)
    heuristic = url.select("Elimination order", "heuristic", trees.heuristics(model), default)
with controls[3]:
    first = trees.order_in_url(model)
    st.multiselect(
        "But eliminate these first",
        list(model.variables),
        placeholder="Pick your own order",
        select_all=False,
        wrap=False,
        **url.bound("order", list(first), lambda names: url.put(order=names or None)),
    )

with notices.refusals():
    with st.spinner("Triangulating…", show_time=True):
        built = trees.construction(model, heuristic, first)
        told = story(built, method)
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
        room = pictures.show_cliques(told, step)
        st.latex(wording.formula(told, step))
        if step.phase == "tree":
            carried = {name: url.get_list(name) or [] for name in ("model", "order")}
            carried["heuristic"] = [heuristic]
            navigation.link("message-passing", "Next: pass messages on this tree", carried)
        details.show_step_table(told, step, room)

    tab, container = url.tabs({"orders": "Compare orders", "factors": "The model's tables"})
    with container:
        if tab == "orders":
            details.show_comparison(model, built)
        else:
            details.show_factor(model)

navigation.things_to_try(
    "clique-tree",
    (
        "Choose a bad order",
        "Eliminate G (Grade) first. How many fill edges follow, and how large do the tables get?",
        {"model": "student", "order": ["G", "I"], "step": "2"},
    ),
    (
        "Get the same tree another way",
        "Run variable elimination, and watch each τ become an edge.",
        {"model": "student", "method": "elimination", "step": "2"},
    ),
    (
        "Triangulate a grid",
        "Start with the centre, B2. Then remove it from the order: how much do the tables shrink?",
        {"model": "grid", "order": ["B2"], "step": "2"},
    ),
)
