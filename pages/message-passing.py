"""Sum-product and belief update, side by side on one tree and one schedule."""

from functools import partial

import streamlit as st

from pgm_ui import blocks, live, navigation, picks, url, views
from pgm_ui.lessons import trees
from pgm_ui.lessons.passing import (
    cell,
    details,
    listings,
    marginal,
    mistakes,
    panels,
    picture,
    predicting,
    results,
    savings,
    sending,
    settings,
)
from pgm_ui.lessons.passing.run import can_trace

VIEWS = {
    "messages": "Messages",
    "cell": "One cell",
    "marginal": "One marginal",
    "break": "Break it",
    "why": "Why calibrate",
}
TABS = {
    "arithmetic": "This step in full",
    "beliefs": "Every clique's belief",
    "tree": "The whole tree",
    "code": "Pseudocode and source",
}

navigation.enter()

view = views.current(VIEWS)
choice, observations, top_right = settings.header("Pass messages")


def lesson() -> None:
    room, corner = views.toolbar(VIEWS), top_right.container()
    tree = trees.tree_in_url(choice.model)
    if view == "why":
        savings.show(tree, room, corner)
    elif view == "break":
        mistakes.show(tree, observations, room, corner)
    elif not can_trace(tree):
        results.show_without_steps(tree, observations)
    else:
        run, step = sending.drive(tree, observations, room, corner)
        with room:
            hidden = predicting.switch(run, step)
        picks.listen(partial(cell.pick, run, step))
        picture.show_strip(run, step)
        with st.container():
            if hidden:
                predicting.show(run, step)
            elif view == "cell":
                cell.show(run, step)
            elif view == "marginal":
                marginal.show(run, step)
            elif run.stage(step) == "end":
                results.show_end(run)
                onward = url.carried(*settings.PARAMETERS)
                navigation.link("calibrated-tree", "Next: what a calibrated tree holds", onward)
            else:
                panels.show(run, step)

        tab, container = url.tabs(TABS)
        with container:
            if tab == "tree":
                picture.show_whole(run, step)
            elif tab == "code":
                listings.show_both(run.stage(step))
            elif hidden:
                blocks.note("These tables hold the message. They appear once you have tried it.")
            elif tab == "arithmetic":
                details.show_arithmetic(run, step)
            else:
                details.show_beliefs(run.result, run, step)


live.show(lesson, "model", "view", "evidence")

navigation.things_to_try(
    "message-passing",
    (
        "Send the messages yourself",
        "Eight clicks can inform every clique. What happens if you start in the middle, or repeat?",
        {"model": "student", "schedule": "own"},
    ),
    (
        "Meet 0/0",
        "The evidence put zeros into δ(3→5). On the way back σ/μ is not δ, yet the beliefs agree.",
        {"model": "student", "step": "5"},
    ),
    (
        "Hear from everyone, and still be wrong",
        "Each edge has carried a message both ways, in a bad order. What does clique 1 make of D?",
        {
            "model": "student",
            "send": ["2-1", "3-2", "5-3", "4-5", "5-4", "3-5", "2-3", "1-2"],
            "view": "marginal",
            "variable": "D",
        },
    ),
)
