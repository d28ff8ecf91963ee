"""Sum-product and belief update, side by side on one tree and one schedule."""

import streamlit as st

from pgm_ui import blocks, navigation, notices, picker, url
from pgm_ui.lessons import trees
from pgm_ui.lessons.passing import listings, panels, picture, results
from pgm_ui.lessons.passing.run import compute, select_evidence, select_root
from pgm_ui.stepper import stepper

navigation.enter()

title, *controls = st.columns([3.6, 3, 2.1, 4], vertical_alignment="bottom")
with controls[0]:
    choice = picker.pick("student")
with title:
    blocks.heading("Pass messages", choice.description)
with controls[2]:
    observations = select_evidence(choice.model)

with notices.refusals():
    with st.spinner("Calibrating…", show_time=True):
        tree = trees.tree_in_url(choice.model)
        with controls[1]:
            root = select_root(tree)
        run = compute(tree, observations, root)

    step = end = len(run.schedule) + 1
    if run.trace:
        step = stepper(end)
    else:
        notices.show(
            f"This tree has {tree.total_size:,} table entries, too many to keep every step. "
            "Here is the result of belief update."
        )
    picture.show_strip(run, step)
    stage = "end" if step == end else "message" if step else "start"
    with st.container():
        if run.trace is None or step == end:
            results.show_end(run)
        elif step:
            panels.show_message(run, run.trace, step)
        else:
            panels.show_start(run, run.trace)

    tab, container = url.tabs(
        {
            "arithmetic": "This step in full",
            "beliefs": "Every clique's belief",
            "tree": "The whole tree",
            "code": "Both algorithms",
        }
    )
    with container:
        if tab == "arithmetic" and run.trace and stage == "message":
            panels.show_arithmetic(run, run.trace, step)
        elif tab == "tree":
            picture.show_whole(run, step)
        elif tab == "code":
            listings.show_both(stage)
        elif tab == "beliefs":
            results.show_beliefs(run, step)
        else:
            blocks.note("No message is sent at this step. The next tab has every clique's table.")

navigation.things_to_try(
    "message-passing",
    (
        "Meet 0/0",
        "The evidence put zeros into δ(3→5). On the way back σ/μ is not δ, yet the beliefs agree.",
        {"model": "student", "step": "5"},
    ),
    (
        "Take the evidence away",
        "Why is the message from clique 4 all ones? Look at what its only factor sums to.",
        {"model": "student", "evidence": "", "step": "4"},
    ),
    (
        "Choose another root",
        "The messages come in a different order. Does any δ change? Any σ? Any posterior?",
        {"model": "student", "root": "2", "step": "1"},
    ),
)
