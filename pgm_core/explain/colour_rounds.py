"""Colour passing, watched half-round by half-round."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pgm_core.lifting.colouring import Colouring, ColourPassing, Signature

VARIABLES, FACTORS = 0, 1
Numbers = tuple[list[int], list[int]]  # one for each variable, and for each factor


class Part(NamedTuple):
    """The nodes of one colour that received the same signature."""

    members: list[int]
    before: int
    signature: Signature
    after: int


@dataclass(frozen=True)
class HalfRound:
    """A colour goes by the lowest number among its nodes, so one part of a split keeps it."""

    side: int  # whether the variables or the factors were recoloured
    colours: Numbers  # each side's colours after this half-round
    parts: Sequence[Part]

    @property
    def splits(self) -> dict[int, list[Part]]:
        """The colours that were split in this half-round."""
        parts = defaultdict(list)
        for part in self.parts:
            parts[part.before].append(part)
        return {colour: found for colour, found in parts.items() if len(found) > 1}


def half_round(passing: ColourPassing, n: int, numbers: Numbers) -> HalfRound:
    """Run a new colour passing up to its n-th half-round. The 0th gives the first colours."""
    sides, side, rounds = (passing.variables, passing.factors), n % 2, passing.half_rounds()
    for _ in range(n - 1):
        next(rounds, None)
    before = _numbered(sides[side], numbers[side])
    if n:
        next(rounds, None)
    now = _numbered(sides[0], numbers[0]), _numbered(sides[1], numbers[1])

    heard = dict(zip(sides[1 - side].colour, now[1 - side], strict=True))
    signature = passing.factor_signature if side == FACTORS else passing.variable_signature
    parts = [
        Part(
            members,
            before[members[0]],
            tuple(sorted((p, heard[colour]) for p, colour in signature(members[0]))),
            now[side][members[0]],
        )
        for members in sides[side].classes()
    ]
    return HalfRound(side, now, parts if n else [])


def _numbered(colouring: Colouring, numbers: Sequence[int]) -> list[int]:
    lowest = {colouring.colour[c[0]]: min(numbers[k] for k in c) for c in colouring.classes()}
    return [lowest[colour] for colour in colouring.colour]
