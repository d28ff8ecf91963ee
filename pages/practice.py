"""Seeded exercises that are checked at once, and worksheets made of them."""

import streamlit as st

from pgm_ui import blocks, navigation, views
from pgm_ui.lessons.practice import printing, solving

VIEWS = {"solve": "Solve", "worksheet": "Worksheet"}

navigation.enter()

view = views.current(VIEWS)
title, *controls, corner = st.columns([3.2, 4.2, 1.5, 1.8, 2.1], vertical_alignment="bottom")
with title:
    blocks.heading(
        "Practice",
        "Work it by hand, and have it checked. Each seed is another question."
        if view == "solve"
        else "Questions to print and hand out, with worked answers to mark them by.",
    )
with corner.container(horizontal=True, horizontal_alignment="right"):
    views.switch(VIEWS, "help")

with views.stage(VIEWS, view):
    if view == "solve":
        solving.show(solving.choose(*controls))
    else:
        printing.show(*controls)

navigation.things_to_try(
    "practice",
    (
        "Make a mistake on purpose",
        "Triangulate this network without moralising it. Does the grader see what you did?",
        {"kind": "fill", "level": "1", "seed": "1"},
    ),
    (
        "Find more than one right answer",
        "Many orders calibrate this tree. Give one that works toward clique 1, then clique 2.",
        {"kind": "schedule", "level": "2", "seed": "1"},
    ),
    (
        "Print a quiz on lifting",
        "Eight questions, from easy to hard, with a key that lists the typical wrong answers.",
        {"view": "worksheet", "kinds": ["deed", "groups", "colours", "bound"], "count": "8"},
    ),
)
