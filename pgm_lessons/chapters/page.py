"""A lesson at `view=read`."""

from functools import cache

from pgm_blocks.content import Row, Stack, Text
from pgm_blocks.frames import View, still
from pgm_blocks.text import literal
from pgm_lessons.chapters.catalogue import FIRST, Chapter, chapters, chapters_of
from pgm_lessons.chapters.source import read_blocks
from pgm_lessons.practice.progress import end_of
from pgm_lessons.settings import Settings


def is_chapter(route: str, s: Settings) -> bool:
    return s.get("view") == "read" and bool(chapters_of(route))


def view(route: str, s: Settings) -> View:
    own = chapters_of(route)
    return still([_article(own[s.one_of("chapter", list(own), FIRST)])])


@cache
def _article(chapter: Chapter) -> Stack:
    place = f"Chapter {chapter.number} of {len(chapters())} · about {chapter.minutes} minutes"
    neighbours = [
        other.link(f"@small{{{word}}} {literal(other.title)}")
        for word, by in (("Next chapter", 1), ("Previous chapter", -1))
        for other in chapters()
        if other.number == chapter.number + by
    ]
    body = [Text(place, "note"), *read_blocks(chapter.source), end_of(chapter)]
    return Stack([*body, Row(neighbours, "onward")], "chapter")
