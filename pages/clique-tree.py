"""From a network to a clique tree."""

import streamlit as st

from pgm_ui import blocks, live, navigation, picker, url, views
from pgm_ui.lessons import trees
from pgm_ui.lessons.building import details, eliminating, joining_view, orders, watching
from pgm_ui.lessons.building.story import METHODS

VIEWS = {"watch": "Watch", "eliminate": "Eliminate yourself", "join": "Join yourself"}

navigation.enter()

view = views.current(VIEWS)
title, *controls = st.columns([3.1, 3, 1.9, 2.2, 2.5], vertical_alignment="bottom")
with controls[0]:
    choice = picker.pick("student")
    model = choice.model
with title:
    blocks.heading("Build a clique tree", choice.description)
if view == "watch":
    with controls[1]:
        method = url.select("Method", "method", METHODS, "triangulation", resets=["step"])
with controls[2]:
    heuristic = url.select(
        "Finish for me by" if view == "eliminate" else "Elimination order",
        "heuristic",
        trees.heuristics(model),
        trees.default_heuristic(model),
        resets=trees.OF_THE_CLIQUES,
    )
with controls[3]:
    first = trees.order_in_url(model)
    st.multiselect(
        "Your order" if view == "eliminate" else "But eliminate these first",
        list(model.variables),
        placeholder="Pick your own order",
        select_all=False,
        wrap=False,
        **url.bound("order", list(first), eliminating.reorder),
    )


def lesson() -> None:
    room = views.toolbar(VIEWS)
    if view == "eliminate":
        eliminating.show_buttons(first, room)  # first, so that a refused order can be undone
    built = trees.construction(model, heuristic, first)
    if view == "watch":
        watching.show(built, method, heuristic, room)
    elif view == "eliminate":
        eliminating.show(built, len(first), room)
    else:
        joining_view.show(built.tree, heuristic, room)

    tab, container = url.tabs({"orders": "Compare orders", "factors": "The model's tables"})
    with container:
        if tab == "orders":
            unfinished = view == "eliminate" and len(first) < len(model.variables)
            orders.show_comparison(
                built, "Yours, finished for you" if unfinished else "The tree above"
            )
        else:
            details.show_factor(model)


live.show(lesson, "model", "view", "method", "heuristic", "order")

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
        "Mend a broken tree",
        "These edges form a tree, yet not a clique tree. Which variable is cut off? Move one edge.",
        {"model": "student", "view": "join", "edge": ["1-2", "2-3", "3-4", "3-5"]},
    ),
)
