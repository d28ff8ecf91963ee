"""From a network to a clique tree: the page, and the settings that its views share."""

from dataclasses import replace

from pgm_blocks.content import Heading, Notice
from pgm_blocks.controls import MultiSelect, Select
from pgm_blocks.frames import Frame, View, still
from pgm_core import PgmError
from pgm_lessons.clique_tree import details, eliminating, joining_view, watching
from pgm_lessons.clique_tree.joining import with_other_cliques
from pgm_lessons.clique_tree.story import METHODS
from pgm_lessons.settings import Settings
from pgm_lessons.shared import trees
from pgm_lessons.shared.moves import Moves
from pgm_lessons.shared.page import Thing, lesson_page, things_to_try
from pgm_lessons.shared.picker import pick_model

VIEWS = {"watch": "Watch", "eliminate": "Eliminate yourself", "join": "Join yourself"}
THINGS = [
    Thing(
        "Choose a bad order",
        "Eliminate G (Grade) first. How many fill edges follow, and how large do the tables get?",
        {"model": "student", "order": ["G", "I"], "step": "2"},
    ),
    Thing(
        "Get the same tree another way",
        "Run variable elimination, and watch each τ become an edge.",
        {"model": "student", "method": "elimination", "step": "2"},
    ),
    Thing(
        "Mend a broken tree",
        "These edges form a tree, yet not a clique tree. Which variable is cut off? Move one edge.",
        {"model": "student", "view": "join", "edge": ["1-2", "2-3", "3-4", "3-5"]},
    ),
]
BELOW = [things_to_try("clique-tree", THINGS)]


def view(s: Settings) -> View:
    choice, picker = pick_model(s, "student")
    model, switch = choice.model, s.views(VIEWS)
    choosing = switch.chosen == "eliminate"
    moves = Moves(s, "order" if choosing else "edge", also=trees.PARAMETERS)
    method = None
    if switch.chosen == "watch":
        method = s.select("Method", "method", METHODS, resets=["step"])

    heuristics, first = trees.heuristics(model), trees.order_in_address(s, model)
    heuristic = s.one_of("heuristic", heuristics, trees.default_heuristic(model))
    heuristic_menu = Select(
        "heuristic",
        "Finish for me by" if choosing else "Elimination order",
        heuristics,
        heuristic,
        lambda new: with_other_cliques(moves, heuristic=new),
    )
    order_menu = MultiSelect(
        "order",
        "Your order" if choosing else "But eliminate these first",
        {x: x for x in model.variables},
        first,
        lambda new: with_other_cliques(moves, order=new or None),
        "Pick your own order",
    )

    def make() -> View:
        try:
            built = trees.construction(model, heuristic, first)
        except PgmError as error:
            way_back = eliminating.way_back(moves, first) if choosing else []
            return still([Notice(str(error), "error")], tools=way_back)
        if method:
            inner = watching.view(s, built, method.chosen, heuristic)
        elif choosing:
            inner = eliminating.view(s, moves, built, first)
        else:
            inner = joining_view.view(s, moves, built.tree, heuristic)
        unfinished = choosing and len(first) < len(model.variables)
        tabs = details.tabs(s, built, "Yours, finished for you" if unfinished else "The tree above")

        def frame(step: int) -> Frame:
            above = inner.frame(step)
            return replace(above, details=[*above.details, *tabs])

        return View(frame, inner.steps)

    heading = Heading("Build a clique tree", f"Regroup {choice.sizes} into a tree.")
    settings = [picker, method, heuristic_menu, order_menu]
    return lesson_page(heading, make, settings, switch, below=BELOW)
