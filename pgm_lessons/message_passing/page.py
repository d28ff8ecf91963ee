"""Sum-product and belief update, alone or side by side, on one tree and one schedule."""

from pgm_blocks.frames import View
from pgm_lessons.message_passing import mistakes, results, savings, stepping
from pgm_lessons.message_passing.algorithms import select_algorithm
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
YOURSELF = Thing(
    "Send the messages yourself",
    "Eight clicks can inform every clique. What happens if you start in the middle, or repeat?",
    {"model": "student", "schedule": "own"},
)
THINGS = [
    YOURSELF,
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
SUM_PRODUCT_THINGS = [
    YOURSELF,
    Thing(
        "Move the root",
        "With clique 2 as the root, the order changes. Does any message?",
        {"model": "student", "root": "2"},
    ),
    Thing(
        "Send back what you were told",
        "On the way down, each clique leaves one message out. What if it does not?",
        {"model": "student", "view": "break"},
    ),
]


def view(s: Settings) -> View:
    top = header(s, "Pass messages")
    switch, (methods, algorithm) = s.views(VIEWS), select_algorithm(s)

    def make() -> View:
        tree = tree_in_address(s, top.model)
        if switch.chosen == "why":
            return savings.view(s, tree)
        if switch.chosen == "break":
            return mistakes.view(s, tree, top.observations, methods)
        if not can_trace(tree):
            return results.without_steps(s, tree, top.observations)
        return stepping.view(s, drive(s, tree, top.observations, methods=methods), switch.chosen)

    things = THINGS if "bu" in methods else SUM_PRODUCT_THINGS
    kept = [thing._replace(params={**thing.params, **s.carried("algorithm")}) for thing in things]
    below = [things_to_try("message-passing", kept)]
    return lesson_page(top.heading, make, [*top.controls, algorithm], switch, below=below)
