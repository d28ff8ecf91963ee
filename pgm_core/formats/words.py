"""The formats that are a list of numbers, with no names: UAI and libDAI."""

import re

from pgm_core.errors import PgmError
from pgm_core.factors.variable import Variable


class Words:
    """A file's words, taken in turn. Line breaks mean nothing, and # starts a comment."""

    def __init__(self, text: str) -> None:
        self._words = re.sub(r"#[^\n]*+", "", text).split()
        self._taken = 0

    @property
    def left(self) -> int:
        return len(self._words) - self._taken

    def take(self, n: int, what: str) -> list[str]:
        if n > self.left:
            raise PgmError(f"The file ends before the end of {what}. Was it cut short?")
        self._taken += n
        return self._words[self._taken - n : self._taken]

    def integers(self, n: int, what: str) -> list[int]:
        return whole_numbers(self.take(n, what), what)

    def integer(self, what: str) -> int:
        return self.integers(1, what)[0]

    def refuse_more(self) -> None:
        if self.left:
            raise PgmError(f"The file goes on after the last table, with {self.left:,} more words.")


def whole_numbers(words: list[str], what: str) -> list[int]:
    for word in words:
        if not word.isdecimal() or len(word) > 100:
            raise PgmError(f"Expected a whole number for {what}, but found {word[:20]!r}.")
    return list(map(int, words))


def numbered_variable(number: int, states: int) -> Variable:
    return Variable(str(number), map(str, range(states)))
