"""Colour passing, watched half-round by half-round."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from pgm_core.lifting.colouring import ColourPassing, Signature

VARIABLES, FACTORS = 0, 1


class Part(NamedTuple):
    """The nodes of one colour that received the same signature."""

    members: list[int]
    before: int
    signature: Signature
    after: int


@dataclass(frozen=True)
class HalfRound:
    """Colours are numbered from 1 as they arise, in one series for both sides."""

    side: int  # whether the variables or the factors were recoloured
    colours: tuple[list[int], list[int]]  # each side's colours after this half-round
    parts: Sequence[Part]

    @property
    def splits(self) -> dict[int, list[Part]]:
        """The colours that were split in this half-round."""
        parts = defaultdict(list)
        for part in self.parts:
            parts[part.before].append(part)
        return {colour: found for colour, found in parts.items() if len(found) > 1}


def half_round(passing: ColourPassing, n: int) -> HalfRound:
    """Run a new colour passing up to its n-th half-round. The 0th gives the first colours."""
    sides, fresh = (passing.variables, passing.factors), count(1)
    numbers = [[0] * len(colouring.size) for colouring in sides]
    for side in (FACTORS, VARIABLES):  # factors first, so that evidence leaves their numbers alone
        for colour, _ in sides[side].size.most_common():
            numbers[side][colour] = next(fresh)
    side, before = n % 2, list(sides[n % 2].colour)  # the factors are recoloured first
    for k, _ in zip(range(1, n + 1), passing.half_rounds(), strict=False):
        numbers[k % 2] += [next(fresh) for _ in range(len(sides[k % 2].size) - len(numbers[k % 2]))]
        if k == n - 1:
            before = list(sides[side].colour)

    signature = passing.factor_signature if side == FACTORS else passing.variable_signature
    parts = [
        Part(
            members,
            numbers[side][before[members[0]]],
            tuple((p, numbers[1 - side][colour]) for p, colour in signature(members[0])),
            numbers[side][sides[side].colour[members[0]]],
        )
        for members in sides[side].classes()
    ]
    variables, factors = ([numbers[s][c] for c in sides[s].colour] for s in (VARIABLES, FACTORS))
    return HalfRound(side, (variables, factors), parts if n else [])
