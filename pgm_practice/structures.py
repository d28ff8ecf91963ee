"""Answers that are not numbers: a choice, edges, sets, a partition, a tree or a schedule."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from pgm_core import PgmError
from pgm_core.errors import refuse_repeats
from pgm_core.inference.structure.tree import Link
from pgm_practice.content import pairs_text, sets_text
from pgm_practice.part import Check, Part
from pgm_practice.reading import Pair, are_short, read_names, read_pairs, read_sets

V = TypeVar("V")
Family = frozenset[frozenset[str]]


def family(sets: Iterable[Iterable[object]]) -> Family:
    return frozenset(frozenset(map(str, members)) for members in sets)


def named_pairs(messages: Iterable[Link]) -> frozenset[Pair]:
    return frozenset((str(i), str(j)) for i, j in messages)


@dataclass(frozen=True, eq=False)
class OneBox(Part[V]):
    names: Sequence[str] = ()  # that an answer may use

    @abstractmethod
    def read(self, text: str) -> V:
        """Raises a PgmError that says how to write it."""

    @abstractmethod
    def fault(self, value: V) -> str | None:
        """None for a right answer. Otherwise a remark, which does not give the key away."""

    def check(self, texts: Sequence[str]) -> Check:
        if not texts[0].strip():
            return Check(unreadable=[0], remark="Answer every part.")
        try:
            value = self.read(texts[0])
        except PgmError as error:
            return Check(unreadable=[0], remark=str(error))
        fits = [mistake for mistake, gives in self.mistakes.items() if gives == value]
        fault = self.fault(value)
        return Check([] if fault is None else [0], (), fault or "", fits)


class Choice(OneBox[str]):
    """One of the names."""

    def read(self, text: str) -> str:
        if text not in self.names:
            raise PgmError("Choose one of the answers.")
        return text

    def written(self, value: str) -> list[str]:
        return [value]

    def fault(self, value: str) -> str | None:
        return None if value == self.key else ""


class Names(OneBox[frozenset[str]]):
    @property
    def example(self) -> str:
        return f"such as {', '.join(self.names[:2])}, or none"

    def check(self, texts: Sequence[str]) -> Check:
        return super().check([texts[0].strip() or "none"])

    def read(self, text: str) -> frozenset[str]:
        return frozenset(read_names(text, self.names))

    def written(self, value: frozenset[str]) -> list[str]:
        return [", ".join(sorted(value)) or "none"]

    def fault(self, value: frozenset[str]) -> str | None:
        return _tally(value, self.key, self.written(value))


class Messages(OneBox[frozenset[Pair]]):
    example = "such as 1-2, 4-3 for 1→2 and 4→3"

    def read(self, text: str) -> frozenset[Pair]:
        return frozenset(read_pairs(text, self.names))

    def written(self, value: frozenset[Pair]) -> list[str]:
        return [pairs_text(sorted(value), "→")]

    def fault(self, value: frozenset[Pair]) -> str | None:
        return _tally(value, self.key, self.written(value))


class Sets(OneBox[Family]):
    @property
    def example(self) -> str:
        if are_short(self.names):
            return "such as ABC, CD or {A, B, C} {C, D}"
        return f"such as {sets_text([self.names[:2], self.names[1:3]])}"

    def read(self, text: str) -> Family:
        return frozenset(read_sets(text, self.names))

    def written(self, value: Family) -> list[str]:
        return [sets_text(value)]

    def fault(self, value: Family) -> str | None:
        return _tally(value, self.key, self.written(value))


class Edges(Sets):
    @property
    def example(self) -> str:
        ends = "A-B, C-D" if are_short(self.names) else "-".join(self.names[:2])
        return f"such as {ends}, or none"

    def read(self, text: str) -> Family:
        return family(read_pairs(text, self.names))

    def written(self, value: Family) -> list[str]:
        return [pairs_text(sorted(map(sorted, value)))]


class Partition(Sets):
    """Whatever an answer leaves out stands alone."""

    @property
    def example(self) -> str:
        return f"such as {' '.join(self.names[:2])}, {' '.join(self.names[2:4])}"

    def read(self, text: str) -> Family:
        sets = read_sets(text, self.names)
        named = [x for members in sets for x in sorted(members)]
        refuse_repeats(named, "The name")
        return family([*sets, *([x] for x in self.names if x not in named)])

    def fault(self, value: Family) -> str | None:
        if value == self.key:
            return None
        right = len(value & self.key)
        return f"Read as {sets_text(value)}. Right so far: {right} of these {len(value)}."


@dataclass(frozen=True, eq=False, kw_only=True)
class Links(OneBox[Sequence[Link]]):
    """Any edges, or any sequence of messages, in which `judge` finds no fault."""

    judge: Callable[[Sequence[Link]], str | None]
    directed: bool

    @property
    def example(self) -> str:
        return "in order, such as 1-2, 2-3 for 1→2, 2→3" if self.directed else "such as 1-2, 2-3"

    def read(self, text: str) -> Sequence[Link]:
        links = [(int(i), int(j)) for i, j in read_pairs(text, self.names)]
        return links if self.directed else sorted({(min(e), max(e)) for e in links})

    def written(self, value: Sequence[Link]) -> list[str]:
        return [pairs_text(value, "→" if self.directed else "–")]

    def fault(self, value: Sequence[Link]) -> str | None:
        return self.judge(value)

    def differ(self, a: Sequence[Link], b: Sequence[Link]) -> bool:
        return a != b and bool(self.judge(a) or self.judge(b))


def _tally(value: Collection[object], key: Collection[object], read_as: list[str]) -> str | None:
    extra, missing = sum(x not in key for x in value), sum(x not in value for x in key)
    counts = [f"{n} {word}" for n, word in ((extra, "wrong"), (missing, "missing")) if n]
    return f"Read as {read_as[0]}: {' and '.join(counts)}." if counts else None
