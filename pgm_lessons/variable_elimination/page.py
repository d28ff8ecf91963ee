"""Variable elimination: the page, and the settings that its views share."""

from pgm_blocks.content import Heading
from pgm_blocks.controls import Popover
from pgm_blocks.frames import View
from pgm_lessons.settings import Settings
from pgm_lessons.shared.page import Thing, lesson_page, things_to_try
from pgm_lessons.shared.picker import pick_model
from pgm_lessons.variable_elimination import distributing, operations, orders, question, story

TITLE = "Variable elimination"
VIEWS = {
    "eliminate": "Eliminate",
    "orders": "Compare orders",
    "factors": "Factor operations",
    "distribute": "Distributive law",
}
EXAMPLES = {"factors": operations.view, "distribute": distributing.view}  # on Student alone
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
    if example := EXAMPLES.get(switch.chosen):
        heading = Heading(TITLE, "A small example, with tables of the Student network.")
        return lesson_page(heading, lambda: example(s), (), switch, below=BELOW)

    choice, picker = pick_model(s, "student")
    q, menus = question.in_address(s, choice.model)
    heading = Heading(TITLE, "Answer a query by summing out one variable at a time.")
    settings = [picker, menus.query, menus.evidence]
    order = Popover("Order", [menus.order, menus.heuristic])
    if switch.chosen == "orders":
        return lesson_page(heading, lambda: orders.view(q, menus), settings, switch, below=BELOW)
    return lesson_page(heading, lambda: story.view(s, q), [*settings, order], switch, below=BELOW)
