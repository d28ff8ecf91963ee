"""Domains of objects, and cells within them. A million people are a size and a naming rule."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from pgm_core.errors import PgmError, listed
from pgm_core.limits import check_limit

MAX_OBJECTS = 10**9  # a rounding error in a table is raised to this power

Span = tuple[int, int]  # the objects from one index up to, but not including, another


class Run(NamedTuple):
    """Numbered objects: Run("p", 3) is p1, p2 and p3."""

    prefix: str
    size: int


class Domain:
    """A type and its objects, which are known by their index.

    >>> people = Domain("Person", ["ann", Run("p", 10**6)])
    >>> people.size, people.index("p7"), people.object(0)
    (1000001, 7, 'ann')
    """

    def __init__(self, name: str, parts: Iterable[str | Run]) -> None:
        self.name = name
        self.parts = tuple(part for part in parts if isinstance(part, str) or part.size)
        sizes = (1 if isinstance(part, str) else part.size for part in self.parts)
        *self._starts, self.size = accumulate(sizes, initial=0)
        check_limit(self.size, MAX_OBJECTS, f"The type {name} has", "objects")
        self._names: dict[str, list[int]] = defaultdict(list)
        self._runs: dict[str, list[Span]] = defaultdict(list)
        for part, start in zip(self.parts, self._starts, strict=True):
            if isinstance(part, str):
                self._names[part].append(start)
            else:
                self._runs[part.prefix].append((start, start + part.size))
        for first in map(self.object, self._starts):
            if len(self._indices(first)) > 1:
                raise PgmError(f"The type {name} has the object {first} twice.")

    def object(self, index: int) -> str:
        k = bisect_right(self._starts, index) - 1
        part = self.parts[k]
        return part if isinstance(part, str) else f"{part.prefix}{index - self._starts[k] + 1}"

    def index(self, name: str) -> int:
        if not (found := self._indices(name)):
            raise PgmError(f"The type {self.name} has no object {name}. It has {self.everyone}.")
        return found[0]

    def lists(self, names: Sequence[str]) -> bool:
        """Whether these are its objects."""
        return self.size == len(names) and list(map(self.object, self.everyone)) == list(names)

    @property
    def everyone(self) -> "Cell":
        return cell_of(self, [(0, self.size)])

    def resized(self, size: int) -> "Domain":
        """Objects leave from the end, and new ones continue the last run."""
        parts = [part for part, at in zip(self.parts, self._starts, strict=True) if at < size]
        if parts and isinstance(last := parts[-1], Run):
            parts[-1] = Run(last.prefix, size - self._starts[len(parts) - 1])
        elif size > self.size:
            prefix = self.name.lower()
            while any(name.startswith(prefix) for name in [*self._names, *self._runs]):
                prefix += "_"
            parts.append(Run(prefix, size - self.size))
        return Domain(self.name, parts)

    def _indices(self, name: str) -> list[int]:
        found = list(self._names.get(name, ()))
        for k in range(max(len(name.rstrip("0123456789")), len(name) - 10), len(name)):
            for start, stop in self._runs.get(name[:k], ()) if name[k] != "0" else ():
                if int(name[k:]) <= stop - start:
                    found.append(start + int(name[k:]) - 1)
        return found

    def __repr__(self) -> str:
        return f"<Domain {self.name} of {self.size:,}>"


@dataclass(frozen=True)
class Cell:
    """Some of a domain's objects."""

    domain: Domain
    spans: tuple[Span, ...]  # in order, and none touches the next

    @cached_property
    def size(self) -> int:
        return sum(stop - start for start, stop in self.spans)

    def __iter__(self) -> Iterator[int]:
        return (index for span in self.spans for index in range(*span))

    def __contains__(self, index: int) -> bool:
        k = bisect_right(self.spans, (index, MAX_OBJECTS))
        return k > 0 and index < self.spans[k - 1][1]

    def __hash__(self) -> int:
        return hash(self.spans[:2])  # scattered evidence makes long lists

    @property
    def others(self) -> "Cell":
        """The rest of the domain."""
        ends = [0, *(end for span in self.spans for end in span), self.domain.size]
        return cell_of(self.domain, zip(ends[::2], ends[1::2], strict=True))

    def __str__(self) -> str:
        name, words = self.domain.object, list[str]()
        for start, stop in self.spans:
            long = stop - start > 3
            words += (
                [f"{name(start)}, …, {name(stop - 1)}"] if long else map(name, range(start, stop))
            )
        return "{" + listed(words, most=6) + "}"


def cell_of(domain: Domain, spans: Iterable[Span]) -> Cell:
    """The objects that are in any of these spans."""
    joined: list[Span] = []
    for start, stop in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(stop, joined[-1][1])
        elif start < stop:
            joined.append((start, stop))
    return Cell(domain, tuple(joined))


def cut(domain: Domain, marked: Sequence[Cell]) -> list[Cell]:
    """The fewest cells whose members none of the marked sets tells apart.

    >>> people = Domain("Person", [Run("p", 100)])
    >>> print(*cut(people, [cell_of(people, [(0, 1)]), cell_of(people, [(1, 2), (4, 5)])]))
    {p1} {p2, p5} {p3, p4, p6, …, p100}
    """
    ends = sorted({0, domain.size, *(end for c in marked for span in c.spans for end in span)})
    marks: list[list[int]] = [[] for _ in ends[1:]]  # for each stretch between two ends
    for number, cell in enumerate(marked):
        smaller = min(cell, cell.others, key=lambda c: c.size)  # both tell the same objects apart
        for start, stop in smaller.spans:
            for k in range(bisect_left(ends, start), bisect_left(ends, stop)):
                marks[k].append(number)
    alike = defaultdict(list)
    for span, numbers in zip(pairwise(ends), marks, strict=True):
        alike[tuple(numbers)].append(span)
    return [cell_of(domain, spans) for spans in alike.values()]
