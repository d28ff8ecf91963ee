"""What a calibrated tree holds, which is the whole distribution, and how to put it to use."""

from pgm_blocks.frames import View
from pgm_lessons.calibrated_tree import (
    agreement,
    assignment,
    beliefs,
    invariant,
    joint_query,
    likelihood,
    new_evidence,
    probability,
    theorem,
)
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
USES = {
    "joint": ("Joint query", joint_query.view),
    "update": ("New evidence", new_evidence.view),
    "likelihood": ("Likelihood", likelihood.view),
    "probability": ("P(e)", probability.view),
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
THINGS_TO_ASK = [
    Thing(
        "Pay for one answer only",
        "Retract an observation, and ask one clique. Which stale messages can wait?",
        {"model": "asia", "view": "update", "new": "Dysp:yes", "ask": "6", "step": "1"},
    ),
    Thing(
        "Mistake a likelihood for a marginal",
        "A test says “tuberculosis”, and is right 9 times in 10. Guess the posterior, then look.",
        {"model": "asia", "view": "likelihood", "evidence": "", "report": "Tub:0.9:0.1"},
    ),
    Thing(
        "Find P(e) in a Markov network",
        "The beliefs of Misconception sum to millions. How does that give a probability?",
        {"model": "misconception", "view": "probability", "evidence": ["A:a1", "C:c0"]},
    ),
]


def view(s: Settings) -> View:
    top = header(s, "The calibrated tree")
    is_using = s.get("view") in USES
    switch = s.views(_titles(is_using), resets=["step"])

    def make() -> View:
        tree = tree_in_address(s, top.model)
        if is_using:
            _, use = USES[switch.chosen]
            return use(s, tree, top.observations)
        check_traceable(tree)
        _, chosen = VIEWS[switch.chosen]
        return chosen(s, compute(tree, top.observations, Plan()))

    things = things_to_try("calibrated-tree", THINGS_TO_ASK if is_using else THINGS)
    return lesson_page(top.heading, make, top.controls, switch, below=[things])


def _titles(is_using: bool) -> dict[str, str]:
    """The views of one half of the lesson, and the way to the other half."""
    if is_using:
        return {"sepsets": "‹ What it holds"} | {name: title for name, (title, _) in USES.items()}
    return {name: title for name, (title, _) in VIEWS.items()} | {"joint": "Using it ›"}
