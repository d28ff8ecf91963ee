"""A part of an answer: what is asked, what is right, and what typical mistakes would give."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from pgm_blocks.text import Rich

V = TypeVar("V")


class Mistake(NamedTuple):
    name: str
    title: str
    explanation: Rich


class Check(NamedTuple):
    """What became of one part. Its fields are counted from 0."""

    wrong: Sequence[int] = ()
    unreadable: Sequence[int] = ()
    remark: str = ""
    fits: Sequence[Mistake] = ()  # the mistakes that would give this answer


@dataclass(frozen=True, eq=False)
class Part(ABC, Generic[V]):
    label: Rich
    key: V
    mistakes: Mapping[Mistake, V] = field(default_factory=dict)

    @property
    def fields(self) -> Sequence[str]:
        """The name of each box to fill in. A part with one box needs none."""
        return [""]

    @property
    def example(self) -> str:
        """How to write an answer."""
        return ""

    def value(self, mistake: Mistake | None) -> V:
        """What a student gets who makes this mistake, or none."""
        return self.mistakes.get(mistake, self.key) if mistake else self.key

    @abstractmethod
    def written(self, value: V) -> list[str]:
        """A value as it could be typed, box by box."""

    @abstractmethod
    def check(self, texts: Sequence[str]) -> Check:
        """Read what was typed, and compare it with the key and with the mistakes."""

    def differ(self, a: V, b: V) -> bool:
        """Whether two answers can be told apart. Changing this changes what a seed draws."""
        return a != b
