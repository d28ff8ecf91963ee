"""The classes at all levels, from one run of colour passing: their count, and their numbers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from pgm_core.explain.colour_rounds import FACTORS, VARIABLES, Numbers
from pgm_core.factors.scaled_arrays import Index
from pgm_core.lifting.colouring import ColourPassing
from pgm_core.lifting.compression import first_colours
from pgm_core.lifting.levels import Hierarchy
from pgm_core.lifting.progress import Progress, tracked, unheard

Colour = tuple[int, int]  # its side, and its index there


@dataclass(frozen=True)
class ClassHistory:
    """Every node has a number of its own, and a class goes by the lowest among its members.

    A level with k classes then has the numbers 1 to k, and when classes merge, the larger keeps
    its number.
    """

    counts: list[int]  # of factor classes, at each level
    numbers: Numbers
    variable_counts: list[int]
    colours: list[int]  # of the factors at level 0. A level with k classes has those below k
    parents: dict[int, int]  # the colour that a later one was split from

    def factor_colours(self, level: int) -> Index:
        """Factors have one colour if they are in one class at this level."""
        merged = list(range(self.counts[0]))
        for colour in range(self.counts[level], self.counts[0]):
            merged[colour] = merged[self.parents[colour]]
        return np.array(merged)[self.colours]

    @property
    def changes(self) -> list[int]:
        """Level 0, and each level whose classes are not those of the level below."""
        return [k for k, n in enumerate(self.counts) if k == 0 or n != self.counts[k - 1]]

    def telling_level(self, highest: int) -> int:
        """One worth showing first: the last but one that merges classes, or the only one."""
        changes = [level for level in self.changes if level <= highest]
        return changes[-2] if len(changes) > 2 else changes[-1]


def class_history(levels: Hierarchy, progress: Progress = unheard) -> ClassHistory:
    """Start at the top and undo the merges. The classes are nested, so they only ever split."""
    last = len(levels.epsilons) - 1
    passing = first_colours(levels.model, levels.groups(last))
    arisen: dict[Colour, None] = {}

    def watch(half_rounds: Iterable[list[int]]) -> None:
        """Note the new colours. The factors have the first half-round."""
        for k, changed in enumerate(half_rounds, start=FACTORS):
            colouring = (passing.variables, passing.factors)[k % 2]
            arisen.update(dict.fromkeys((k % 2, colouring.colour[node]) for node in changed))

    watch([list(range(len(passing.arguments))), list(range(len(passing.uses)))])
    watch(passing.half_rounds())
    counts, parts = [len(passing.factors.size)], list(_smaller_parts(levels))
    variable_counts = [len(passing.variables.size)]
    for merges in tracked(levels.merges[:0:-1], progress):
        for _ in merges:
            watch(passing.spread(passing.factors.split(parts.pop(), lambda _: "parted")))
        counts.append(len(passing.factors.size))
        variable_counts.append(len(passing.variables.size))
    numbers, factors = _numbers(passing, list(arisen)), passing.factors
    return ClassHistory(
        counts[::-1], numbers, variable_counts[::-1], factors.colour, factors.parent
    )


def _smaller_parts(levels: Hierarchy) -> Iterator[list[int]]:
    """For each merge, the factors of the smaller of its two groups."""
    groups = [[member.factor for member in leaf] for leaf in levels.leaves]
    for merge in levels.steps:
        smaller, larger = sorted((groups[merge.left], groups[merge.right]), key=len)
        yield smaller
        larger += smaller
        groups[merge.left] = larger


def _numbers(passing: ColourPassing, arisen: list[Colour]) -> Numbers:
    """Take the splits back, newest first. Of two parts, the larger one's first node leads both."""
    sides = passing.variables, passing.factors
    members = {
        (s, sides[s].colour[c[0]]): c for s in (VARIABLES, FACTORS) for c in sides[s].classes()
    }
    leaders = []
    for side, colour in reversed(arisen):
        part = members.pop((side, colour))
        if (parent := sides[side].parent.get(colour)) is not None:
            kept, part = sorted((part, members[side, parent]), key=lambda c: (-len(c), c[0]))
            members[side, parent] = kept + part
        leaders.append((side, part[0]))
    everyone = [(s, node) for s in (FACTORS, VARIABLES) for node in range(len(sides[s].colour))]
    number = {node: k for k, node in enumerate(dict.fromkeys([*leaders[::-1], *everyone]), start=1)}
    variables, factors = (
        [number[s, node] for node in range(len(sides[s].colour))] for s in (VARIABLES, FACTORS)
    )
    return variables, factors
