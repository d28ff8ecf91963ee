"""Worksheets and their answer keys, as documents."""

from collections.abc import Sequence
from typing import Any

from pgm_blocks.content import Blanks, Blocks, Document, Stack, Title
from pgm_blocks.tables import Table
from pgm_lessons.practice.placing import placed
from pgm_lessons.practice.questions import answer_text, cached_question
from pgm_practice import KINDS, LEVELS
from pgm_practice.catalogue import Item
from pgm_practice.exercise import Question
from pgm_practice.numeric import Numbers
from pgm_practice.part import Part
from pgm_practice.structures import Choice


def sheet(items: Sequence[Item], seed: int) -> Document:
    sections = []
    for n, item in enumerate(items, start=1):
        asked = cached_question(*item)
        sections.append(_section(n, item, [asked.prompt, *asked.given, *map(_blanks, asked.parts)]))
    return Document(f"Worksheet {seed}", [Blanks("Name"), *sections])


def key(items: Sequence[Item], seed: int) -> Document:
    sections = []
    for n, item in enumerate(items, start=1):
        asked = cached_question(*item)
        link = f"In PGM Lab: /practice?kind={item.kind}&level={item.level}&seed={item.seed}"
        worked = [answer_text(asked), *asked.solution, link, _typical_mistakes(asked)]
        sections.append(_section(n, item, worked))
    return Document(f"Answer key to worksheet {seed}", sections)


def _section(n: int, item: Item, blocks: Blocks) -> Stack:
    title = Title(f"{n}. {KINDS[item.kind].title} ({LEVELS[item.level].lower()})")
    return Stack([title, *placed(blocks, f"question{n}_graph")], "together")


def _blanks(part: Part[Any]) -> Blanks:
    if isinstance(part, Choice):
        return Blanks(part.label, part.names, "choice")
    if isinstance(part, Numbers):
        return Blanks(part.label, part.fields, "boxes")
    return Blanks(part.label)


def _typical_mistakes(asked: Question) -> Table | None:
    """The first part that each of them gets wrong, for whoever marks the sheets."""
    rows = []
    for mistake in asked.mistakes:
        part = next(part for part in asked.parts if part.differ(part.value(mistake), part.key))
        gives = ", ".join(part.written(part.value(mistake)))
        rows.append([mistake.title, f"{part.label}: {gives}" if len(asked.parts) > 1 else gives])
    return Table(["Typical mistake", "What it gives"], rows) if rows else None
