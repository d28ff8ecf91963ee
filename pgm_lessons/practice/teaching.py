"""The chapter that teaches each kind of exercise."""

from pgm_blocks.controls import Link
from pgm_blocks.text import literal
from pgm_lessons.chapters.catalogue import FIRST, chapters

TAUGHT = {  # a chapter's route and name -> its kinds
    ("variable-elimination", FIRST): ["multiply", "marginalise", "eliminate"],
    ("clique-tree", FIRST): ["fill", "chordal", "judge", "repair"],
    ("message-passing", FIRST): ["message", "ready", "schedule", "marginal"],
    ("factor-division", FIRST): ["divide", "update"],
    ("calibrated-tree", "using"): ["stale"],
    ("max-product", FIRST): ["max"],
    ("loopy", FIRST): ["loopy"],
    ("hacp", FIRST): ["colours", "deed", "groups", "bound"],
    ("lifted-inference", FIRST): ["exponent", "counting"],
}


def chapter_link(kind: str) -> Link | None:
    for chapter in chapters():
        if kind in TAUGHT.get((chapter.route, chapter.name), ()):
            return chapter.link(f"Learn this in chapter {chapter.number}: {literal(chapter.title)}")
    return None
