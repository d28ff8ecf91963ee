"""Variable elimination: the page, and the settings that its views share."""

from functools import partial

from pgm_blocks.content import Heading
from pgm_blocks.controls import Popover
from pgm_blocks.frames import View
from pgm_lessons.settings import Settings
from pgm_lessons.shared.page import Thing, lesson_page, things_to_try
from pgm_lessons.shared.picker import pick_model
from pgm_lessons.variable_elimination import (
    distributing,
    operations,
    orders,
    question,
    reading,
    story,
)

TITLE = "Variable elimination"
VIEWS = {
    "eliminate": "Eliminate",
    "orders": "Orders",
    "model": "Model",
    "factors": "Factors",
    "distribute": "Sums",
}
EXAMPLES = {  # these are the same whichever model is chosen
    "factors": (operations.view, "Four operations on factors, with tables of the Student network."),
    "distribute": (distributing.view, "The distributive law, on a part of the Student network."),
}
THINGS = [
    Thing(
        "Choose a bad order",
        "Eliminate G (Grade) first. How many variables does the first product hold? Then click "
        "another variable in the graph to take it next.",
        {"model": "student", "evidence": [], "order": "G", "step": 1},
    ),
    Thing(
        "Find work that is wasted",
        "Ask for the grade, with no evidence. Why are some τ all ones, and which variables could "
        "have been left out?",
        {"model": "student", "query": "G", "evidence": [], "order": ["H", "J", "L"], "step": 1},
    ),
    Thing(
        "Ask a Markov network",
        "Its factors are not probabilities. Why does P(e) take a second run?",
        {"model": "misconception", "query": "A", "evidence": "C:c1", "step": 4},
    ),
]
BELOW = [things_to_try("variable-elimination", THINGS)]


def view(s: Settings) -> View:
    switch = s.views(VIEWS, resets=["step"])
    if switch.chosen in EXAMPLES:
        example, subtitle = EXAMPLES[switch.chosen]
        return lesson_page(Heading(TITLE, subtitle), lambda: example(s), (), switch, below=BELOW)

    choice, picker = pick_model(s, "student")
    if switch.chosen == "model":
        heading = Heading(TITLE, "A model is a graph and a few small tables, its factors.")
        tour = partial(reading.view, s, choice.model)
        return lesson_page(heading, tour, [picker], switch, below=BELOW)

    q, menus = question.in_address(s, choice.model)
    heading = Heading(TITLE, "Answer a query by summing out one variable at a time.")
    settings = [picker, menus.query, menus.evidence]
    order = Popover("Order", [menus.order, menus.heuristic])
    if switch.chosen == "orders":
        return lesson_page(heading, lambda: orders.view(q, menus), settings, switch, below=BELOW)
    return lesson_page(heading, lambda: story.view(s, q), [*settings, order], switch, below=BELOW)
