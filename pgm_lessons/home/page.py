"""What PGM Lab is, and a path through the lessons."""

from collections.abc import Callable, Iterable
from functools import cache

from pgm_blocks.content import Block, Blocks, Panel, Row, Stack, Title, note
from pgm_blocks.controls import Link, Popover
from pgm_blocks.frames import View, still
from pgm_blocks.tables import Table
from pgm_blocks.text import bold, literal, span
from pgm_lessons.chapters.catalogue import chapters, chapters_of
from pgm_lessons.home import previews
from pgm_lessons.practice.progress import overview
from pgm_lessons.routes import LESSONS, TOPICS
from pgm_lessons.settings import Settings
from pgm_lessons.shared.samples import STEMS, sample

INTRODUCTION = (
    "How does a computer reason about many uncertain things at once, when the table of all their "
    "combinations is far too large to write down? See it one step and one number at a time. "
    "Basic probability is all that you need."
)
ABOUT = {
    "Inference": "Answer questions with many small tables in place of one large one.",
    "Lifting": "Treat alike what is alike. This topic can be taken on its own.",
}
CARDS: dict[str, tuple[Callable[[], Block], str]] = {
    "variable-elimination": (
        previews.variable_elimination,
        "Answer one question without ever making the large table.",
    ),
    "clique-tree": (
        previews.clique_tree,
        "Regroup a network with loops into a tree of small tables.",
    ),
    "message-passing": (
        previews.message_passing,
        "Get the probability of every variable in two passes over the tree.",
    ),
    "factor-division": (
        previews.factor_division,
        "Take a message back out, and send messages in any order.",
    ),
    "calibrated-tree": (
        previews.calibrated_tree,
        "See neighbours agree, and the tree hold the whole distribution.",
    ),
    "max-product": (
        previews.max_product,
        "Find the one most probable assignment, with max in place of sum.",
    ),
    "loopy": (
        previews.loopy,
        "Pass messages with no tree. It is quick, and sometimes wrong.",
    ),
    "hacp": (
        previews.hacp,
        "Hierarchical advanced colour passing: merge nearly equal tables, and bound the error.",
    ),
    "lifted-inference": (
        previews.lifted_inference,
        "Write one table for a million people, and answer exactly without listing them.",
    ),
}
TOOLS = [
    Link("**Practice**: endless exercises, checked at once", "practice"),
    Link("**Your model**: open a file, or type in a network", "your-model"),
    Link("**For lecturers**: set homework, and grade it", "course"),
]
SOURCES = (
    "The inference lessons follow the textbook by Koller and Friedman, @i{Probabilistic Graphical "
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
    return still(_body())


@cache
def _body() -> Blocks:
    infos = [sample(stem).info for stem in STEMS]
    samples = [[bold(info.title), literal(info.description)] for info in infos]
    tools = Popover("Open a tool", [Link(title, route) for route, title in LESSONS.items()])
    doors = Row([chapters()[0].link("Learn from the start"), tools], "doors")
    hero = Stack([Title("PGM Lab", 1), INTRODUCTION, doors, overview("in-brief")], "hero")
    more = [
        *(_topic(name, lessons) for name, lessons in TOPICS.items()),
        Title("On your own"),
        Row(TOOLS),
        Title("Things to try"),
        Row(THINGS),
        Title("The sample models"),
        Table(["Model", "What it shows"], samples),
        note(SOURCES),
    ]
    return [Stack([hero], "home view"), Stack(more, "home details")]


def _topic(name: str, lessons: Iterable[str]) -> Stack:
    title = Title(f"{name} {span('small', ABOUT[name])}")
    return Stack([title, Stack([*map(_card, lessons)], "cards")])


def _card(route: str) -> Panel:
    preview, summary = CARDS[route]
    reading = [c.link(f"Chapter {c.number}") for c in chapters_of(route).values()]
    links = Row([*reading, Link("Tool", route)])
    return Panel([Title(LESSONS[route], 3), Stack([preview()], "picture"), summary, links])
