"""Sum-product and belief update, side by side on one tree and one schedule."""

from pgm_blocks.frames import View
from pgm_lessons.message_passing import mistakes, results, savings, stepping
from pgm_lessons.message_passing.run import can_trace
from pgm_lessons.message_passing.sending import drive
from pgm_lessons.message_passing.settings import header
from pgm_lessons.settings import Settings
from pgm_lessons.shared.page import Thing, lesson_page, things_to_try
from pgm_lessons.shared.trees import tree_in_address

VIEWS = {
    "messages": "Messages",
    "cell": "One cell",
    "marginal": "One marginal",
    "break": "Break it",
    "why": "Why calibrate",
}
BAD_ORDER = ["2-1", "3-2", "5-3", "4-5", "5-4", "3-5", "2-3", "1-2"]
THINGS = [
    Thing(
        "Send the messages yourself",
        "Eight clicks can inform every clique. What happens if you start in the middle, or repeat?",
        {"model": "student", "schedule": "own"},
    ),
    Thing(
        "Meet 0/0",
        "The evidence put zeros into δ(3→5). On the way back σ/μ is not δ, yet the beliefs agree.",
        {"model": "student", "step": "5"},
    ),
    Thing(
        "Hear from everyone, and still be wrong",
        "Each edge has carried a message both ways, in a bad order. What does clique 1 make of D?",
        {"model": "student", "send": BAD_ORDER, "view": "marginal", "variable": "D"},
    ),
]
BELOW = [things_to_try("message-passing", THINGS)]


def view(s: Settings) -> View:
    top = header(s, "Pass messages")
    switch = s.views(VIEWS)

    def make() -> View:
        tree = tree_in_address(s, top.model)
        if switch.chosen == "why":
            return savings.view(s, tree)
        if switch.chosen == "break":
            return mistakes.view(s, tree, top.observations)
        if not can_trace(tree):
            return results.without_steps(s, tree, top.observations)
        return stepping.view(s, drive(s, tree, top.observations), switch.chosen)

    return lesson_page(top.heading, make, top.controls, switch, below=BELOW)
