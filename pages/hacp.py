"""HACP: a hierarchy of lifted models, what each level buys, and what it costs."""

import streamlit as st

from pgm_ui import blocks, live, navigation, picker, views
from pgm_ui.lessons.lifting import bands, colours, cost, gain, merging, nesting, overview
from pgm_ui.lessons.lifting.sections import SECTIONS, show_credit
from pgm_ui.samples import SYMMETRIES

navigation.enter()

with st.container(horizontal=True, vertical_alignment="center", key="sections"):
    view = views.switch({name: section.label for name, section in SECTIONS.items()}, "step")
    show_credit()
section = SECTIONS[view]

title, models, top_right = st.columns([4.4, 3.3, 4.7], vertical_alignment="bottom")
if view == "distance":
    subtitle = "Click a value and type to change it."
else:
    with models:
        choice = picker.pick(section.model, SYMMETRIES)
    subtitle = choice.description
with title:
    blocks.heading(section.title, subtitle)


def lesson() -> None:
    corner = top_right.container()
    if view == "distance":
        bands.show(models.container(), corner)
    elif view == "overview":
        overview.show(choice.model, corner)
    elif view == "colours":
        colours.show(choice.model, corner)
    elif view == "hierarchy":
        nesting.show(choice.model, corner)
    elif view == "merges":
        merging.show(choice.model)
    elif view == "gain":
        gain.show(choice.model, choice.name, corner)
    else:
        cost.show(choice.model, corner)


with views.stage(SECTIONS, view):
    live.show(lesson, "model", "view")

navigation.things_to_try("hacp", *section.things)
