"""HACP: a hierarchy of lifted models, what each level buys, and what it costs."""

import streamlit as st

from pgm_ui import blocks, navigation, notices, picker, url, views
from pgm_ui.lessons.lifting import bands, colours, cost, gain, merging, nesting, overview
from pgm_ui.lessons.lifting.sections import SECTIONS, show_credit
from pgm_ui.samples import SYMMETRIES

navigation.enter()

with st.container(horizontal=True, vertical_alignment="center", key="sections"):
    view = views.switch({name: section.label for name, section in SECTIONS.items()}, "step")
    show_credit()
section = SECTIONS[view]

title, models, corner = st.columns([4.4, 3.3, 4.7], vertical_alignment="bottom")
body = views.stage(SECTIONS, view)
if view == "distance":
    with title:
        blocks.heading(section.title, "Click a value and type to change it.")
    with body:
        bands.show(models, corner)
else:
    with models:
        choice = picker.pick(section.model, SYMMETRIES)
    with title:
        blocks.heading(section.title, choice.description)
    with body, notices.refusals():
        if view == "overview":
            overview.show(choice.model, corner)
        elif view == "colours":
            colours.show(choice.model, corner)
        elif view == "hierarchy":
            nesting.show(choice.model, corner)
        elif view == "merges":
            merging.show(choice.model)
        elif view == "gain":
            gain.show(choice.model, url.get("model") or section.model, corner)
        else:
            cost.show(choice.model, corner)

navigation.things_to_try("hacp", *section.things)
