"""HACP: a hierarchy of lifted models, and what each level costs."""

import streamlit as st

from pgm_ui import blocks, navigation, notices, picker, url
from pgm_ui.lessons.lifting import (
    bound_plots,
    dendrogram,
    details,
    levels,
    pictures,
    summary,
    tradeoff,
)

navigation.enter()

title, *controls = st.columns([6, 3.4, 3], vertical_alignment="bottom")
with controls[0]:
    choice = picker.pick("employees")
with title:
    blocks.heading("HACP: hierarchical advanced colour passing", choice.description)
with controls[1]:
    allowed = levels.enter_deviation()

with notices.refusals():
    with st.spinner("Comparing the factors…", show_time=True):
        hierarchy = levels.hierarchy(choice.model)
        level = levels.select_level(hierarchy, allowed)
        lifted = levels.lifted(hierarchy, level)
    with st.container():
        summary.show(hierarchy, level, allowed)

    left, right = st.columns(2)
    with left:
        pictures.show_ground(lifted)
    with right:
        pictures.show_compressed(lifted)

    plots = st.columns([1.25, 1, 1, 1])
    with plots[0]:
        dendrogram.show(hierarchy, level)
    with plots[1]:
        bound_plots.show_against_epsilon(hierarchy, level)
    with plots[2]:
        bound_plots.show_against_m(hierarchy, level)
    with plots[3]:
        bound_plots.show_safe_epsilon(hierarchy, level, allowed)

    tab, container = url.tabs(
        {
            "levels": "Compression against accuracy",
            "distances": "Distance matrix",
            "tables": "Averaged tables",
            "method": "How it works",
        }
    )
    with container:
        if tab == "levels":
            tradeoff.show_all_levels(hierarchy, level)
        elif tab == "distances":
            details.show_distances(hierarchy, level)
        elif tab == "tables":
            details.show_means(lifted)
        else:
            st.markdown(
                "1. **Measure** how far apart every two tables are: 1DEED is the largest "
                "relative gap between their entries. ε is the most allowed within a group.\n"
                "2. **Cluster** them by complete linkage. Each height at which groups merge is a "
                "level, and a higher level only ever joins the groups of a lower one.\n"
                "3. **Pass colours**, starting from the level's groups: nodes keep a shared colour "
                "only while their neighbours' colours match too. Level 0, with equal tables "
                "only, is plain advanced colour passing (ACP).\n"
                "4. **Average** the tables of each final class.\n\n"
                "With m factors, no probability moves by more than this, whatever the evidence:"
            )
            st.latex(
                r"|p - p'| \le \frac{\sqrt{e^d} - 1}{\sqrt{e^d} + 1}, \qquad d = m \ln "
                r"\frac{(1 + \frac{m-1}{m}\varepsilon)(1 + \varepsilon)}{1 + \varepsilon / m}"
            )
            blocks.note(
                "HACP and its bounds are by Speller, Luttermann, Gehrke and Braun. How zeros, ties "
                "and permuted arguments are handled is PGM Lab's choice."
            )
    for notice in lifted.notices:
        notices.show(notice)

navigation.things_to_try(
    "hacp",
    (
        "Check a hierarchy by hand",
        "Four tables differ in one entry: 100, 108, 112 and 130. Which two merge first, at what ε?",
        {"model": "four_factors", "level": "0", "tab": "distances"},
    ),
    (
        "Allow a 5% deviation",
        "See which level the bound permits, and how small the measured error really is.",
        {"model": "employees", "deviation": "0.05"},
    ),
    (
        "Try a model with no symmetry",
        "At a huge ε some Student tables do group, yet the graph never shrinks. Why not?",
        {"model": "student", "level": "last"},
    ),
)
