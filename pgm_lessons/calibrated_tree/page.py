"""What a calibrated tree holds: marginals that agree, and the whole distribution."""

from pgm_blocks.frames import View
from pgm_lessons.calibrated_tree import agreement, assignment, beliefs, invariant, theorem
from pgm_lessons.message_passing.run import Plan, check_traceable, compute
from pgm_lessons.message_passing.settings import header
from pgm_lessons.settings import Settings
from pgm_lessons.shared.page import Thing, lesson_page, things_to_try
from pgm_lessons.shared.trees import tree_in_address

VIEWS = {
    "sepsets": ("Sepsets", agreement.view),
    "beliefs": ("Beliefs", beliefs.view),
    "assignment": ("One assignment", assignment.view),
    "invariant": ("Invariant", invariant.view),
    "theorem": ("Theorem 10.4", theorem.view),
}
THINGS = [
    Thing(
        "Check the textbook's numbers",
        "On the Misconception network, get a row of μ(B, D) from each belief by one addition.",
        {"model": "misconception"},
    ),
    Thing(
        "Tell invariant from calibrated",
        "Play a random schedule. Which of the two lines moves? Then skip the division.",
        {"model": "student", "view": "invariant", "schedule": "random", "seed": "1"},
    ),
    Thing(
        "Be calibrated by luck",
        "With no evidence, the tree is calibrated before its last message. Which had no news?",
        {"model": "student", "view": "invariant", "evidence": "", "step": "7"},
    ),
]
BELOW = [things_to_try("calibrated-tree", THINGS)]


def view(s: Settings) -> View:
    top = header(s, "The calibrated tree")
    switch = s.views({name: title for name, (title, _) in VIEWS.items()}, resets=["step"])

    def make() -> View:
        tree = tree_in_address(s, top.model)
        check_traceable(tree)
        _, chosen = VIEWS[switch.chosen]
        return chosen(s, compute(tree, top.observations, Plan()))

    return lesson_page(top.heading, make, top.controls, switch, below=BELOW)
