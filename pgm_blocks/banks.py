"""A question bank for a learning platform, before it is written in that platform's format."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pgm_blocks.content import Blocks
from pgm_blocks.text import Rich


class Near(NamedTuple):
    """The numbers within a tolerance of a value."""

    value: float
    tolerance: float = 0
    feedback: Rich = ""


class Box(NamedTuple):
    """For one number."""

    name: str
    right: Sequence[Near]  # the key, and then its roundings
    wrong: Sequence[Near]  # what typical mistakes give, unless it is right
    spellings: Sequence[str]  # of right answers, for a platform that compares text


class Boxes(NamedTuple):
    label: Rich
    boxes: Sequence[Box]


class Option(NamedTuple):
    text: str
    is_right: bool
    feedback: Rich = ""


class Options(NamedTuple):
    """One of them is right."""

    label: Rich
    options: Sequence[Option]


class Variant(NamedTuple):
    name: str
    given: Blocks
    parts: Sequence[Boxes | Options]
    solution: Blocks

    @property
    def only_box(self) -> Box | None:
        """If one number is all that is asked for."""
        match self.parts:
            case [Boxes(boxes=[box])]:
                return box
        return None


class Category(NamedTuple):
    """A student gets one of its variants."""

    title: str
    variants: Sequence[Variant]


@dataclass(frozen=True)
class Bank:
    title: str
    categories: Sequence[Category]
