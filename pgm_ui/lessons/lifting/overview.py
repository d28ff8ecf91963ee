"""The first view: one ε drives the graphs, the dendrogram and the bounds."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import pgm_core as pgm
from pgm_ui import blocks, moving, url
from pgm_ui.lessons.lifting import (
    bound_plots,
    dendrogram,
    details,
    findings,
    levels,
    pictures,
    summary,
    tradeoff,
)
from pgm_ui.lessons.lifting.sections import OURS

TABS = {
    "levels": "Compression against accuracy",
    "distances": "Distance matrix",
    "tables": "Averaged tables",
    "method": "How it works",
}


def show(model: pgm.Model, corner: DeltaGenerator) -> None:
    with corner:
        allowed = levels.enter_deviation()
    hierarchy = levels.hierarchy(model)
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
    with moving.together():
        with plots[0]:
            dendrogram.show(hierarchy, level)
        with plots[1]:
            bound_plots.show_against_epsilon(hierarchy, level)
        with plots[2]:
            bound_plots.show_against_m(hierarchy, level)
        with plots[3]:
            bound_plots.show_safe_epsilon(hierarchy, level, allowed)
    findings.show(hierarchy)

    tab, container = url.tabs(TABS)
    with container:
        if tab == "levels":
            tradeoff.show_all_levels(hierarchy, level)
        elif tab == "distances":
            details.show_distances(hierarchy, level)
        elif tab == "tables":
            details.show_means(lifted)
        else:
            _show_method()


def _show_method() -> None:
    st.markdown(
        "1. **Measure** how far apart every two tables are: 1DEED is the largest "
        "relative gap between their entries. ε is the most allowed within a group.\n"
        "2. **Cluster** them by complete linkage. Each height at which groups merge is a "
        "level, and a higher level only ever joins the groups of a lower one.\n"
        "3. **Pass colours**, starting from the level's groups: nodes keep a shared colour "
        "only while their neighbours' colours match too. Level 0, with equal tables "
        "only, is plain advanced colour passing (ACP).\n"
        "4. **Average** the tables of each final class. Of all tables, their mean has the least "
        "squared difference from them.\n\n"
        "With m factors, no probability moves by more than this, whatever the evidence:"
    )
    st.latex(
        r"|p - p'| \le \frac{\sqrt{e^d} - 1}{\sqrt{e^d} + 1}, \qquad d = m \ln "
        r"\frac{(1 + \frac{m-1}{m}\varepsilon)(1 + \varepsilon)}{1 + \varepsilon / m}"
    )
    blocks.note(
        "1DEED, HACP and the bounds: Speller, Luttermann, Gehrke and Braun, <i>Compression versus "
        "Accuracy: A Hierarchy of Lifted Models</i>. ε-ACP: Luttermann, Speller, Gehrke, Braun, "
        "Möller and Hartwig (2025). ACP: Luttermann, Braun, Möller and Gehrke (2024). "
        f"{OURS} The lifted queries, the certified bound, and the handling of zeros, ties and "
        "permuted arguments in the hierarchy are PGM Lab's."
    )
