"""The most probable assignment: on the tree, against shortcuts, and on a chain."""

from dataclasses import replace

from pgm_blocks.content import Heading
from pgm_blocks.frames import View
from pgm_core.inference.passing.schedule import default_root
from pgm_lessons.max_product import comparing, stepping, viterbi
from pgm_lessons.routes import WORK
from pgm_lessons.settings import Settings, changed
from pgm_lessons.shared.evidence import select_evidence
from pgm_lessons.shared.page import Thing, lesson_page, things_to_try
from pgm_lessons.shared.picker import pick_model
from pgm_lessons.shared.trees import clique_options, tree_in_address

VIEWS = {"messages": "Messages", "compare": "Why trace back", "viterbi": "Viterbi"}
UMBRELLAS = ["U1:no", "U2:no", "U3:yes", "U4:no"]
THINGS = [
    Thing(
        "Trust the marginals, and be wrong",
        "With nothing observed, take each variable's likeliest state. How good is that student?",
        {"model": "student", "evidence": [], "view": "compare"},
    ),
    Thing(
        "Break a tie badly",
        "Every stripe may be black in a best assignment. So why not paint them all black?",
        {"model": "stripes", "view": "compare"},
    ),
    Thing(
        "Explain one umbrella",
        "Rain is the likeliest weather for day 3. Does the best path go through it?",
        {"model": "hmm", "evidence": UMBRELLAS, "view": "viterbi"},
    ),
]
BELOW = [things_to_try("max-product", THINGS)]


def view(s: Settings) -> View:
    switch = s.views(VIEWS, resets=["step"])
    if switch.chosen == "viterbi" and not s.carried("model", *WORK["max-product"]):
        s.query = changed(s.query, {"model": "hmm"})  # Student is no chain
    choice, picker = pick_model(s, "student")
    model = choice.model
    # Student's own evidence would hide the point: with it, the marginals happen to find the best.
    default = {} if choice.name == "student" else model.info.evidence
    observations, evidence = select_evidence(s, model, default)

    def make() -> View:
        if switch.chosen == "viterbi":
            return viterbi.view(s, model, observations)
        tree = tree_in_address(s, model)
        root = s.select("Root", "root", clique_options(tree), str(default_root(tree)))
        shown = comparing.view if switch.chosen == "compare" else stepping.view
        inner = shown(s, tree, observations, int(root.chosen))
        return View(lambda step: replace(inner.frame(step), settings=[root]), inner.steps)

    heading = Heading("Most probable assignment", choice.description)
    return lesson_page(heading, make, [picker, evidence], switch, below=BELOW)
