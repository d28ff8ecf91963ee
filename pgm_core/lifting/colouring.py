"""Colour passing: split classes of variables and factors until no class splits any more."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence

Argument = tuple[int, int]  # (position label, variable); commutative arguments share a label
Signature = tuple[tuple[int, int], ...]  # what a node hears: (position label, colour)


class Colouring:
    """The colours of the variables, or of the factors, which are numbered from 0."""

    def __init__(self, first_colours: Iterable[Hashable]) -> None:
        numbers: dict[Hashable, int] = {}
        self.colour = [numbers.setdefault(c, len(numbers)) for c in first_colours]
        self.size = Counter(self.colour)
        self.parent: dict[int, int] = {}  # the colour that a later one was split from

    def split(self, nodes: Iterable[int], signature: Callable[[int], Hashable]) -> list[int]:
        """Half a round: split the nodes of a colour by signature. Returns those recoloured.

        Only nodes with a recoloured neighbour need looking at. The rest of their class keeps its
        colour; if there is no rest, the largest part does.
        """
        parts: dict[int, dict[Hashable, list[int]]] = defaultdict(lambda: defaultdict(list))
        for node in sorted(set(nodes)):
            if self.size[self.colour[node]] > 1:
                parts[self.colour[node]][signature(node)].append(node)
        recoloured = []
        for old, by_signature in parts.items():
            moving = sorted(by_signature.values(), key=len)
            if sum(map(len, moving)) == self.size[old]:
                moving.pop()
            for part in moving:
                new = len(self.size)
                self.size[new], self.size[old] = len(part), self.size[old] - len(part)
                self.parent[new] = old
                for node in part:
                    self.colour[node] = new
                recoloured += part
        return recoloured

    def classes(self) -> list[list[int]]:
        """The nodes of each colour, in order of first appearance."""
        members = defaultdict(list)
        for node, colour in enumerate(self.colour):
            members[colour].append(node)
        return list(members.values())


class ColourPassing:
    """A factor graph whose nodes hear their neighbours' colours, and split by what they hear."""

    def __init__(
        self,
        variable_colours: Sequence[Hashable],
        factor_colours: Sequence[Hashable],
        arguments: Sequence[Sequence[Argument]],
    ) -> None:
        self.variables, self.factors = Colouring(variable_colours), Colouring(factor_colours)
        self.arguments = arguments
        self.uses: list[list[tuple[int, int]]] = [[] for _ in variable_colours]
        for f, args in enumerate(arguments):
            for position, x in args:
                self.uses[x].append((position, f))

    def factor_signature(self, f: int) -> Signature:
        """Its arguments' colours in order, sorted within a commutative block."""
        return tuple(sorted([(p, self.variables.colour[x]) for p, x in self.arguments[f]]))

    def variable_signature(self, x: int) -> Signature:
        """The multiset of its factors' colours, each with its position there."""
        return tuple(sorted([(p, self.factors.colour[f]) for p, f in self.uses[x]]))

    def half_rounds(self) -> Iterator[list[int]]:
        """Recolour factors and variables in turn, until nothing splits. Yields who changed."""
        yield self.factors.split(range(len(self.arguments)), self.factor_signature)
        yield (changed := self.variables.split(range(len(self.uses)), self.variable_signature))
        if changed:
            yield from self.spread(self._tell_factors(changed))

    def spread(self, changed: list[int]) -> Iterator[list[int]]:
        """These factors have just been recoloured. Yields them, and the half-rounds that follow."""
        yield changed
        while changed:
            yield (changed := self._tell_variables(changed))
            if changed:
                yield (changed := self._tell_factors(changed))

    def _tell_factors(self, variables: list[int]) -> list[int]:
        hearers = (f for x in variables for _, f in self.uses[x])
        return self.factors.split(hearers, self.factor_signature)

    def _tell_variables(self, factors: list[int]) -> list[int]:
        hearers = (x for f in factors for _, x in self.arguments[f])
        return self.variables.split(hearers, self.variable_signature)

    def finish(self) -> tuple[list[list[int]], list[list[int]]]:
        """The final classes of variables and of factors."""
        for _ in self.half_rounds():
            pass
        return self.variables.classes(), self.factors.classes()
