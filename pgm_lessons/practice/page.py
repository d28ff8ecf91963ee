"""Seeded exercises that are checked at once, and worksheets made of them."""

from pgm_blocks.content import Heading
from pgm_blocks.frames import View
from pgm_lessons.practice import printing, solving
from pgm_lessons.practice.models import pick_model
from pgm_lessons.settings import Settings
from pgm_lessons.shared.page import Thing, lesson_page, things_to_try

VIEWS = {"solve": "Solve", "worksheet": "Worksheet"}
THINGS = [
    Thing(
        "Make a mistake on purpose",
        "Triangulate this network without moralising it. Does the grader see what you did?",
        {"kind": "fill", "level": "1", "seed": "1"},
    ),
    Thing(
        "Find more than one right answer",
        "Many orders calibrate this tree. Give one that works toward clique 1, then clique 2.",
        {"kind": "schedule", "level": "2", "seed": "1"},
    ),
    Thing(
        "Print a quiz on lifting",
        "Eight questions, from easy to hard, with a key that lists the typical wrong answers.",
        {"view": "worksheet", "kinds": ["deed", "groups", "colours", "bound"], "count": "8"},
    ),
]


def view(s: Settings) -> View:
    """The switch stands in the top row, which leaves the screen to the largest questions."""
    choice, picker = pick_model(s)
    switch = s.views(VIEWS, resets=["help"])
    chosen = solving if switch.chosen == "solve" else printing
    return lesson_page(
        Heading("Practice", chosen.SUBTITLE),
        lambda: chosen.view(s, switch, choice, picker),
        below=[things_to_try("practice", THINGS)],
    )
