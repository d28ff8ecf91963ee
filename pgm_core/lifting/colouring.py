"""Colour passing: split classes of variables and factors until no class splits any more."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

Argument = tuple[int, int]  # (position label, variable); commutative arguments share a label


class Colouring:
    """The colours of the variables, or of the factors, which are numbered from 0."""

    def __init__(self, first_colours: Iterable[Hashable]) -> None:
        numbers: dict[Hashable, int] = {}
        self.colour = [numbers.setdefault(c, len(numbers)) for c in first_colours]
        self.size = Counter(self.colour)

    def split(self, nodes: Iterable[int], signature: Callable[[int], Hashable]) -> list[int]:
        """Half a round: part the nodes of a colour by signature. Returns those recoloured.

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


def pass_colours(
    variable_colours: Sequence[Hashable],
    factor_colours: Sequence[Hashable],
    arguments: Sequence[Sequence[Argument]],
) -> tuple[list[list[int]], list[list[int]]]:
    """The final classes of variables and of factors, from their first colours."""
    variables, factors = Colouring(variable_colours), Colouring(factor_colours)
    uses: list[list[tuple[int, int]]] = [[] for _ in variable_colours]
    for f, args in enumerate(arguments):
        for position, x in args:
            uses[x].append((position, f))

    def factor_signature(f: int) -> Hashable:
        """Its arguments' colours in order, sorted within a commutative block."""
        return tuple(sorted((position, variables.colour[x]) for position, x in arguments[f]))

    def variable_signature(x: int) -> Hashable:
        """The multiset of (factor colour, position)."""
        return tuple(sorted((factors.colour[f], position) for position, f in uses[x]))

    factors.split(range(len(arguments)), factor_signature)
    changed = variables.split(range(len(uses)), variable_signature)
    while changed:
        changed = factors.split((f for x in changed for _, f in uses[x]), factor_signature)
        changed = variables.split((x for f in changed for _, x in arguments[f]), variable_signature)
    return variables.classes(), factors.classes()
