"""From a network to a clique tree: the page, and the settings that its views share."""

from dataclasses import replace
from functools import partial

from pgm_blocks.content import Heading, Notice
from pgm_blocks.controls import Change, MultiSelect, Select, put
from pgm_blocks.frames import Frame, View, still
from pgm_core import PgmError
from pgm_lessons.clique_tree import chordal, details, eliminating, joining_view, judging, watching
from pgm_lessons.clique_tree.joining import with_other_cliques
from pgm_lessons.clique_tree.story import METHODS
from pgm_lessons.settings import Settings
from pgm_lessons.shared import trees
from pgm_lessons.shared.moves import Moves
from pgm_lessons.shared.page import Thing, lesson_page, things_to_try
from pgm_lessons.shared.picker import pick_model

VIEWS = {
    "watch": "Watch",
    "eliminate": "Eliminate yourself",
    "join": "Join yourself",
    "chordal": "Chordal?",
    "judge": "Judge a tree",
}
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
FROM_A_SHEET = [
    Thing(
        "Look past the triangles",
        "Every edge of this wheel is in a triangle. Is it chordal? Decide before you search.",
        {"model": "graph.A-B-C-D-A,A-E-C,B-E-D", "view": "chordal"},
    ),
    Thing(
        "Find a perfect order",
        "One chord mends a square. Start the search elsewhere: does the answer change?",
        {"model": "graph.A-B-C-D-A,A-C", "view": "chordal"},
    ),
    Thing(
        "Use a square's edges as cliques",
        "Why can no tree on these four cliques work? Mend it by adding A to two of them.",
        {
            "model": "graph.A-B-C-D-A",
            "view": "judge",
            "cliques": "AB,BC,CD,DA",
            "edges": "1-2,2-3,3-4",
        },
    ),
]
SHEET = [things_to_try("clique-tree", FROM_A_SHEET)]


def _switch(s: Settings) -> Select:
    """Two views have steps, and a step of one means nothing in the other."""
    switch = s.views(VIEWS)

    def choose(new: str) -> Change:
        return put(view=new, step=None) if "chordal" in (new, switch.chosen) else put(view=new)

    return replace(switch, on_change=choose)


def view(s: Settings) -> View:
    choice, picker = pick_model(s, "student", structural=True)
    model, switch = choice.model, _switch(s)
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

    heading = Heading("Build a clique tree", f"{choice.title} has {choice.sizes}.")
    build = partial(trees.construction, model, heuristic, first)
    if switch.chosen == "judge":
        return lesson_page(
            heading, lambda: judging.view(s, model, build), [picker], switch, below=SHEET
        )
    if switch.chosen == "chordal":
        filled = s.toggle("Add an elimination's fill", "filled")
        return lesson_page(
            heading,
            lambda: chordal.view(s, model, build() if filled.value else None),
            [picker, filled],
            switch,
            below=SHEET,
        )

    def make() -> View:
        try:
            built = build()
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
        name = "Yours, finished for you" if unfinished else "The tree above"
        tabs = details.tabs(s, built, name, choice.is_typed)

        def frame(step: int) -> Frame:
            above = inner.frame(step)
            return replace(above, details=[*above.details, *tabs])

        return View(frame, inner.steps)

    return lesson_page(
        heading, make, [picker, method, heuristic_menu, order_menu], switch, below=BELOW
    )
