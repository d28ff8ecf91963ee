"""Factor division, cell by cell."""

from dataclasses import replace

from pgm_blocks.content import Blocks, Columns, Heading, Notice, Panel, Sentence
from pgm_blocks.controls import Button, Change
from pgm_blocks.frames import View, still
from pgm_core import PgmError
from pgm_core.explain.cell_division import divide_cells
from pgm_lessons.factor_division.editors import WAY_BACK, factor_editor, state_counts
from pgm_lessons.factor_division.message import as_message
from pgm_lessons.factor_division.operands import EDITS, Operands, read
from pgm_lessons.factor_division.presets import TITLES, preset
from pgm_lessons.factor_division.quotient import quotient, sentence
from pgm_lessons.settings import Settings
from pgm_lessons.shared.page import Thing, lesson_page, things_to_try

HEADING = Heading(
    "Divide factors", "Click a value and type to change it. Fractions such as 1/4 work too."
)
IN_A_MESSAGE = Heading(HEADING.title, "Division takes a message back out of a belief.")
VIEWS = {"message": "In a message", "cells": "Cell by cell"}  # of an example that is a message
WIDTHS = [3, 2.6, 6]  # of the dividend, the divisor and the quotient
RULES = [
    "**Why divide?** A clique's belief includes the message that a neighbour sent it. "
    "Dividing takes that message out again, so the neighbour does not count it twice.",
    "**Why 0/0 = 0?** Any number times 0 gives the 0 back, so any value would do. "
    "With 0, what was impossible stays impossible.",
    "**Why not x/0?** No number times 0 gives x. Belief update never meets it: "
    "where a message was 0, the belief that it went into is 0 too.",
]
THINGS = [
    Thing(
        "See why it matters",
        "Divide δ(1→2) out of a belief of the Student network, and get δ(2→1).",
        {"preset": "slide28"},
    ),
    Thing(
        "Divide by zero",
        "One entry has no quotient. Mend it in two ways: by changing φ₁, and by changing φ₂.",
        {"preset": "undefined"},
    ),
    Thing(
        "Make a conditional table",
        "Divide φ₁(A, B) by its own sums over B. What do the two rows of one state of A add up to?",
        {"divisor_values": "0.7 0 0.75"},
    ),
]
BELOW = [Columns([Panel([rule]) for rule in RULES]), things_to_try("factor-division", THINGS)]


def view(s: Settings) -> View:
    example = s.select("Example", "preset", TITLES, resets=[*EDITS, "quotient_page", "view"])
    operands, edited = read(s, preset(example.chosen)), bool(s.carried(*EDITS))

    def load(name: str) -> Change:
        said = Sentence(f"The example has replaced your tables. {WAY_BACK}") if edited else None
        return replace(example.on_change(name), say=said)

    def reset() -> Change:
        change = load(example.chosen)
        return replace(change, params={**change.params, "view": s.get("view")})

    menu, switch = replace(example, on_change=load), None
    if message := operands.preset.message:
        switch = s.select("View", "view", VIEWS, "cells" if edited else "message", look="switch")
        if switch.chosen == "message":
            shown = still(as_message(operands.preset, *message))
            return lesson_page(IN_A_MESSAGE, lambda: shown, [menu], switch, below=BELOW)
    settings = [menu, *state_counts(operands), Button("reset", "Reset", reset)]
    return lesson_page(HEADING, lambda: still(_body(s, operands)), settings, switch, below=BELOW)


def _body(s: Settings, operands: Operands) -> Blocks:
    editors = [factor_editor(operands, "dividend", "φ₁"), factor_editor(operands, "divisor", "φ₂")]
    dividend, divisor = operands.factors.values()
    try:
        division = divide_cells(dividend, divisor)
    except PgmError as error:
        refusal = Notice(str(error), "error")
        return [Sentence("There is no quotient yet."), Columns([*editors, refusal], widths=WIDTHS)]
    return [
        sentence(division, divisor),
        Columns([*editors, quotient(s, division, divisor)], widths=WIDTHS),
    ]
