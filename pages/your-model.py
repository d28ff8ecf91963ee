"""A model of the visitor's own: opened or typed in, edited, saved, and carried into the lessons."""

import streamlit as st

from pgm_ui import blocks, choices, navigation, notices, url
from pgm_ui.lessons.editor import (
    answers,
    opening,
    picture,
    saving,
    table_panel,
    variable_panel,
    work,
)

FIRST_STEPS = """
1. **Add each variable** with its states.
2. Click a variable, and **choose its {edges}**. That draws the edges.
3. **Type its table** into the grid, or paste it from a spreadsheet.
4. Look at the **posteriors**, or carry the model into a lesson.

Undo takes back any change, even starting afresh.
"""

navigation.enter()

version = work.resume("student")
title, tools = st.columns([4.6, 8], vertical_alignment="bottom")
with title:
    blocks.heading("Your model", "Open a file, change a sample, or type in a network from a sheet.")
with tools:
    opening.show()

summary = st.container()
left, right = st.columns([5.4, 7.2], gap="medium")
with left:
    picture.show_adding(version)

if (choice := version.choice) is None:
    with summary:
        blocks.sentence(version.said)
    edges = "parents" if version.directed else "neighbours"
    blocks.panel(right, "first_steps", "From a sheet to a model").markdown(
        FIRST_STEPS.format(edges=edges)
    )
else:
    model, variable = choice.model, picture.chosen_variable(choice.model)
    for notice in model.notices:
        notices.announce(notice)
    with summary:
        blocks.sentence(version.said, answers.tree_size(model))
    with left:
        picture.show_graph(version, model, variable)
        saving.show_advice(version, choice)
    with right:
        saving.show_lessons(choice)
        tab, container = url.tabs({"edit": "Edit", "posteriors": "Posteriors", "save": "Save"})
        with container:
            if tab != "edit" and (warning := choices.warning(choice)):
                notices.show(warning)
            if tab == "edit":
                variable_panel.show(model, variable, version.directed)
                table_panel.show(version, model, variable)
            elif tab == "posteriors":
                answers.show(model)
            else:
                saving.show(model)

navigation.things_to_try(
    "your-model",
    (
        "Type in your homework",
        "Three variables take a minute. Then let the messages check your answer.",
        {"model": "new"},
    ),
    (
        "Make inference harder",
        "Give H (Happy) the parent C. One arrow: what does it do to the largest table?",
        {"model": "student", "variable": "H"},
    ),
    (
        "Explain a symptom away",
        "Observe XRay = yes, and then Tub = yes as well. What happens to Lung?",
        {"model": "asia", "tab": "posteriors"},
    ),
)
