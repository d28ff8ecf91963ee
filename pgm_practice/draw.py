"""Random choices that stay the same for a seed, in every process and every release."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

from pgm_core import Factor, Variable
from pgm_core.factors.factor import table_size

T = TypeVar("T")


class Draw:
    """Everything comes from `random()`, the one method that Python keeps the same for a seed."""

    def __init__(self, name: str) -> None:
        self._random = random.Random(int.from_bytes(name.encode())).random

    def between(self, low: int, high: int) -> int:
        """A whole number, with both ends included."""
        return low + int(self._random() * (high - low + 1))

    def one_of(self, items: Sequence[T]) -> T:
        return items[self.between(0, len(items) - 1)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random())

    def table(
        self, scope: Sequence[Variable], most: int, name: str | None = None, over: int = 1
    ) -> Factor:
        """Entries from 1 to `most`, each divided by `over`."""
        return Factor(scope, [self.between(1, most) / over for _ in range(table_size(scope))], name)


def variable(name: str, states: int = 2) -> Variable:
    """A variable with the lecture's names for its states: a0, a1 and so on."""
    return Variable(name, [f"{name.lower()}{k}" for k in range(states)])
