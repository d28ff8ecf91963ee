"""Factor division, cell by cell."""

import streamlit as st

from pgm_core.explain.cell_division import divide_cells
from pgm_ui import blocks, live, navigation, notices, url
from pgm_ui.lessons.division import editors, operands, presets, views

navigation.enter()


def lesson() -> None:
    title, example, states, reset = st.columns([3.6, 2.7, 5.4, 1.1], vertical_alignment="bottom")
    with title:
        blocks.heading(
            "Divide factors", "Click a value and type to change it. Fractions such as 1/4 work too."
        )
    with example:
        name = url.select("Example", "preset", presets.TITLES, "slide26", resets=operands.EDITS)
    preset = presets.preset(name)
    factors = operands.read(preset)
    dividend, divisor = factors["dividend"], factors["divisor"]
    edited = any(url.get(edit) is not None for edit in operands.EDITS)
    with states:
        editors.edit_states(factors, preset)
    reset.button(
        "Reset", disabled=not edited, on_click=url.replace, kwargs={"preset": name}, width="stretch"
    )

    summary = st.container()
    first, second, result = st.columns([3, 2.6, 6], gap="medium")
    with first:
        editors.edit_factor(factors, preset, "dividend", "**Dividend φ₁**, over")
    with second:
        editors.edit_factor(factors, preset, "divisor", "**Divisor φ₂**, over")

    division = None
    with summary, notices.refusals():
        division = divide_cells(dividend, divisor)
        views.show_sentence(division, divisor)
    if division:
        with result:
            views.show_quotient(division, divisor)
        if preset.message and not edited:
            views.show_message(preset.message, division)


live.show(lesson)
views.show_rules()

navigation.things_to_try(
    "factor-division",
    (
        "See why it matters",
        "Divide δ(1→2) out of a belief of the Student network, and get δ(2→1).",
        {"preset": "slide28"},
    ),
    (
        "Divide by zero",
        "One entry has no quotient. Mend it in two ways: by changing φ₁, and by changing φ₂.",
        {"preset": "undefined"},
    ),
    (
        "Make a conditional table",
        "Divide φ₁(A, B) by its own sums over B. What do the two rows of one state of A add up to?",
        {"divisor_values": "0.7 0 0.75"},
    ),
)
