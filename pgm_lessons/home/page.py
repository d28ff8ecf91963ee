"""What PGM Lab is, and a path through the lessons."""

from functools import cache

from pgm_blocks.content import Blocks, Columns, Panel, Row, Stack, Title, note
from pgm_blocks.controls import Link
from pgm_blocks.frames import View, still
from pgm_blocks.tables import Table
from pgm_blocks.text import bold, literal
from pgm_lessons.home import previews
from pgm_lessons.settings import Settings
from pgm_lessons.shared.samples import STEMS, sample

INTRODUCTION = (
    "See how exact inference in graphical models works, one step and one number at a time. "
    "Lessons 1 to 4 answer questions with a **clique tree**. Lesson 5 shrinks a model by "
    "**lifting**, and can be taken on its own."
)
LESSONS = [
    (
        Link("**1. Build a clique tree**", "clique-tree"),
        previews.clique_tree,
        "Turn a network with loops into a tree of clusters, and see what a bad order costs.",
    ),
    (
        Link("**2. Pass messages**", "message-passing"),
        previews.message_passing,
        "Get every posterior in two passes, by sum-product and by belief update.",
    ),
    (
        Link("**3. Read the result**", "calibrated-tree"),
        previews.calibrated_tree,
        "See neighbours agree, and the calibrated tree hold the whole distribution.",
    ),
    (
        Link("**4. Divide factors**", "factor-division"),
        previews.factor_division,
        "Take a message back out of a belief, and find out why 0/0 is 0 while x/0 is an error.",
    ),
    (
        Link("**5. Compress with HACP**", "hacp"),
        previews.hacp,
        "Merge nearly equal factors by colour passing, and bound the error.",
    ),
]
TOOLS = [
    Link("**Practice**: endless exercises, checked at once", "practice"),
    Link("**Your model**: open a file, or type in a network", "your-model"),
]
SOURCES = (
    "The clique-tree lessons follow chapter 10 of Koller and Friedman, @i{Probabilistic Graphical "
    "Models}. HACP is by Speller, Luttermann, Gehrke and Braun, @i{Compression versus Accuracy: "
    "A Hierarchy of Lifted Models}."
)
BAD_ORDER = {"model": "student", "order": "G", "step": "2"}
THINGS = [
    Link("Eliminate the wrong variable first", "clique-tree", BAD_ORDER),
    Link("Diagnose a patient", "message-passing", {"model": "asia", "step": "last"}),
    Link("Fold eight employees into one", "hacp", {"model": "employees", "level": "last"}),
]


def view(_: Settings) -> View:
    return still([Stack(_body(), "home")])


@cache
def _body() -> Blocks:
    infos = [sample(stem).info for stem in STEMS]
    samples = [[bold(info.title), literal(info.description)] for info in infos]
    return [
        Stack([Title("PGM Lab", 1), INTRODUCTION], "hero"),
        Columns([Panel([link, preview(), summary]) for link, preview, summary in LESSONS]),
        Row(TOOLS),
        Title("The sample models"),
        Table(["Model", "What it shows"], samples),
        note(SOURCES),
        Title("Things to try"),
        Row(THINGS),
    ]
