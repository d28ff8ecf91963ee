"""A question, with everything that it takes to show it, grade it and explain it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from pgm_blocks.content import Blocks
from pgm_blocks.text import Rich
from pgm_core import Model
from pgm_practice.part import Mistake, Part

Answer = Sequence[Sequence[str]]  # for each part, the text in each of its boxes


class Lesson(NamedTuple):
    """Where to see the same problem worked step by step."""

    route: str
    parameters: Mapping[str, str | Sequence[str]]
    model: Model | None = None


@dataclass(frozen=True, eq=False)
class Question:
    prompt: Rich
    given: Blocks  # its graphs have no layout yet
    parts: Sequence[Part[Any]]
    hint: Rich
    solution: Blocks
    lesson: Lesson | None = None
    traps: Sequence[str] = ()  # the mistakes that must show: if one does not, draw again

    @cached_property
    def mistakes(self) -> list[Mistake]:
        """Those that give an answer of their own, unlike the key and unlike each other."""
        possible = dict.fromkeys(mistake for part in self.parts for mistake in part.mistakes)
        found: list[Mistake] = []
        for new in sorted(possible, key=lambda mistake: mistake.name not in self.traps):
            if all(self._differ(new, old) for old in [None, *found]):
                found.append(new)
        return found

    @property
    def is_telling(self) -> bool:
        return set(self.traps) <= {mistake.name for mistake in self.mistakes}

    def answer(self, mistake: Mistake | None = None) -> list[list[str]]:
        """The key as it could be typed, or what a student who makes this mistake would type."""
        return [part.written(part.value(mistake)) for part in self.parts]

    def _differ(self, a: Mistake, b: Mistake | None) -> bool:
        return any(part.differ(part.value(a), part.value(b)) for part in self.parts)
