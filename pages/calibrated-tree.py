"""What a calibrated tree holds: marginals that agree, and the whole distribution."""

from pgm_ui import live, navigation, views
from pgm_ui.lessons import trees
from pgm_ui.lessons.calibrated import agreement, assignment, beliefs, invariant, theorem
from pgm_ui.lessons.passing import sending, settings
from pgm_ui.lessons.passing.run import Plan, check_traceable, compute

VIEWS = {
    "sepsets": "Sepsets",
    "beliefs": "Beliefs",
    "assignment": "One assignment",
    "invariant": "Invariant",
    "theorem": "Theorem 10.4",
}

navigation.enter()

view = views.current(VIEWS)
choice, observations, top_right = settings.header("The calibrated tree")


def lesson() -> None:
    room, corner = views.toolbar(VIEWS, "step"), top_right.container()
    tree = trees.tree_in_url(choice.model)
    check_traceable(tree)
    calibrated = compute(tree, observations, Plan())
    if view == "sepsets":
        agreement.show(calibrated, room)
    elif view == "beliefs":
        beliefs.show(calibrated, room, corner)
    elif view == "assignment":
        assignment.show(calibrated, room)
    elif view == "invariant":
        run, step = sending.drive(tree, observations, room, corner, with_posteriors=False)
        invariant.show(run, step, calibrated)
    else:
        theorem.show(calibrated, room, corner)


live.show(lesson, "model", "view", "evidence")

navigation.things_to_try(
    "calibrated-tree",
    (
        "Check the textbook's numbers",
        "On the Misconception network, get a row of μ(B, D) from each belief by one addition.",
        {"model": "misconception"},
    ),
    (
        "Tell invariant from calibrated",
        "Play a random schedule. Which of the two lines moves? Then skip the division.",
        {"model": "student", "view": "invariant", "schedule": "random", "seed": "1"},
    ),
    (
        "Be calibrated by luck",
        "With no evidence, the tree is calibrated before its last message. Which had no news?",
        {"model": "student", "view": "invariant", "evidence": "", "step": "7"},
    ),
)
