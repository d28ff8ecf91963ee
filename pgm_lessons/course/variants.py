"""Drawing the questions of a bank."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from pgm_blocks.banks import Bank, Category, Variant
from pgm_blocks.content import Item
from pgm_blocks.graph import Graph
from pgm_blocks.tables import Factors, Table
from pgm_blocks.text import bold
from pgm_core import Model, PgmError
from pgm_core.errors import listed
from pgm_lessons.practice.placing import placed
from pgm_lessons.practice.questions import answer_text
from pgm_lessons.progress import report
from pgm_practice import KINDS, LEVELS
from pgm_practice.catalogue import SEEDS, drawn
from pgm_practice.draw import Draw
from pgm_practice.exercise import Question
from pgm_practice.numeric import Numbers
from pgm_practice.options import options
from pgm_practice.tolerances import boxes, in_one_form

FORMATS = {"moodle": ".xml", "qti": ".zip"}
MOST_VARIANTS, MOST_QUESTIONS = 100, 2000
MOST_REPEATS = 100  # in a row, before a kind counts as having no more variants


def new_seed() -> int:
    """Whoever knows a bank's seed can make it again, with its solutions."""
    return secrets.randbelow(SEEDS)


def check_size(kinds: Sequence[str], levels: Sequence[int], variants: int) -> None:
    if not kinds or not levels:
        raise PgmError("Choose at least one kind of exercise and one level.")
    if unknown := [kind for kind in kinds if kind not in KINDS]:
        choices = listed(KINDS, len(KINDS))
        raise PgmError(f"There is no exercise {unknown[0]!r}. Choose from {choices}.")
    if not set(levels) <= set(LEVELS):
        raise PgmError("A level is 1, 2 or 3.")
    if not 1 <= variants <= MOST_VARIANTS:
        raise PgmError(f"A bank has 1 to {MOST_VARIANTS} variants of a question, not {variants:,}.")
    if (total := len(set(kinds)) * len(set(levels)) * variants) > MOST_QUESTIONS:
        raise PgmError(
            f"That is {total:,} questions, and the limit is {MOST_QUESTIONS:,}. "
            "Choose fewer kinds, levels or variants."
        )


def bank(
    kinds: Sequence[str],
    levels: Sequence[int],
    variants: int,
    seed: int,
    model: Model | None = None,
) -> Bank:
    """A category for each kind and level. One that runs out of different questions has fewer."""
    check_size(kinds, levels, variants)
    if not 0 <= seed < SEEDS:
        raise PgmError(f"A seed is a whole number from 0 to {SEEDS - 1:,}, not {seed}.")
    wanted = list(product(dict.fromkeys(kinds), sorted(set(levels))))
    categories = []
    for k, (kind, level) in enumerate(wanted):
        title, made = f"{KINDS[kind].title} ({LEVELS[level].lower()})", []
        for n, asked in zip(range(variants), questions(kind, level, seed, model), strict=False):
            report("Drawing the questions", (k + n / variants) / len(wanted))
            shuffle = Draw(f"options {seed} {kind} {level} {n}")
            made.append(_variant(f"{title} {n + 1:03}", asked, shuffle))
        categories.append(Category(title, made))
    return Bank("PGM Lab", categories)


def questions(kind: str, level: int, seed: int, model: Model | None = None) -> Iterator[Question]:
    """All different, each with one form of answer, and from a stream that no link draws from."""
    draw, seen, repeats = Draw(f"bank {seed} {kind} {level}"), set(), 0
    while repeats < MOST_REPEATS:
        asked = drawn(kind, level, draw, model)
        shown = repr([asked.prompt, *map(_content, asked.given)])
        repeats = repeats + 1 if shown in seen else 0
        if not repeats:
            seen.add(shown)
            yield _in_one_form(asked)


def _content(block: Item) -> object:
    match block:
        case Factors():
            return _content(block.table())
        case Table():
            return block.heads, list(block.in_full().lines())
        case Graph():
            return block.nodes, block.edges
    return block


def _in_one_form(asked: Question) -> Question:
    if not any(isinstance(part, Numbers) and part.may_normalise for part in asked.parts):
        return asked
    prompt = asked.prompt.replace(" You may normalise it.", "") + " Do not normalise."
    parts = [in_one_form(part) if isinstance(part, Numbers) else part for part in asked.parts]
    return replace(asked, prompt=prompt, parts=parts)


def _variant(name: str, asked: Question, draw: Draw) -> Variant:
    parts = [boxes(x) if isinstance(x, Numbers) else options(x, draw) for x in asked.parts]
    solution = placed([answer_text(asked), *asked.solution], "solution")
    given = placed([asked.prompt, *asked.given], "given")
    return Variant(name, given, parts, [*solution, *_typical_mistakes(asked)])


def _typical_mistakes(asked: Question) -> Iterator[Item]:
    """With the solution too, since Canvas has no feedback on a wrong number."""
    for mistake in asked.mistakes:
        part = next(part for part in asked.parts if part.differ(part.value(mistake), part.key))
        gives = bold(", ".join(part.written(part.value(mistake))))
        said = f"Typical mistake: {bold(mistake.title)}. {mistake.explanation}"
        yield f"{said} It gives {gives}" + (f" ({part.label})." if len(asked.parts) > 1 else ".")
