"""Worksheets and their answer keys, as documents."""

from collections.abc import Sequence
from typing import Any

from pgm_blocks.content import Blanks, Blocks, Document, Stack, Title
from pgm_blocks.tables import Table
from pgm_blocks.text import literal
from pgm_lessons.practice.placing import placed
from pgm_lessons.practice.questions import answer_text, cached_question, on_model
from pgm_lessons.shared.choices import Choice as ModelChoice
from pgm_practice import KINDS, LEVELS
from pgm_practice.catalogue import Item
from pgm_practice.exercise import Question
from pgm_practice.numeric import Numbers
from pgm_practice.part import Part
from pgm_practice.structures import Choice


def sheet(items: Sequence[Item], seed: int, choice: ModelChoice | None = None) -> Document:
    sections = []
    for n, item in enumerate(items, start=1):
        asked = _on_model(item, choice) or cached_question(*item)
        sections.append(_section(n, item, [asked.prompt, *asked.given, *map(_blanks, asked.parts)]))
    return Document(f"Worksheet {seed}", [Blanks("Name"), *sections])


def key(items: Sequence[Item], seed: int, choice: ModelChoice | None = None) -> Document:
    sections = []
    for n, item in enumerate(items, start=1):
        own = _on_model(item, choice)
        asked = own or cached_question(*item)
        link = f"In PGM Lab: /practice?kind={item.kind}&level={item.level}&seed={item.seed}"
        if own and choice:  # a link that carries a model is too long to print
            link += ", then upload the model" if choice.is_own else f"&model={literal(choice.name)}"
        worked = [answer_text(asked), *asked.solution, link, _typical_mistakes(asked)]
        sections.append(_section(n, item, worked))
    return Document(f"Answer key to worksheet {seed}", sections)


def _on_model(item: Item, choice: ModelChoice | None) -> Question | None:
    found = on_model(item, choice.model) if choice else None
    return found if isinstance(found, Question) else None


def _section(n: int, item: Item, blocks: Blocks) -> Stack:
    title = Title(f"{n}. {KINDS[item.kind].title} ({LEVELS[item.level].lower()})")
    return Stack([title, *placed(blocks, f"question{n}_graph")], "together")


def _blanks(part: Part[Any]) -> Blanks:
    if isinstance(part, Choice):
        return Blanks(part.label, [*map(literal, part.names)], "choice")
    if isinstance(part, Numbers):
        return Blanks(part.label, [*map(literal, part.fields)], "boxes")
    return Blanks(part.label)


def _typical_mistakes(asked: Question) -> Table | None:
    """The first part that each of them gets wrong, for whoever marks the sheets."""
    rows = []
    for mistake in asked.mistakes:
        part = next(part for part in asked.parts if part.differ(part.value(mistake), part.key))
        gives = literal(", ".join(part.written(part.value(mistake))))
        rows.append([mistake.title, f"{part.label}: {gives}" if len(asked.parts) > 1 else gives])
    return Table(["Typical mistake", "What it gives"], rows) if rows else None
