"""Charts: marks between two axes, and distributions as bars."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pgm_blocks import palette
from pgm_blocks.content import Block, Legend
from pgm_blocks.text import number
from pgm_core import Factor
from pgm_core.factors.model import Point


class Axis(NamedTuple):
    title: str
    low: float
    high: float
    ticks: Mapping[float, str]  # each gets a grid line and its label
    linear_below: float | None = None  # if given, the axis is logarithmic above about this value

    def share(self, value: float) -> float:
        """How far along the axis a value lies, from 0 to 1."""
        low, high, at = map(self._stretched, (self.low, self.high, value))
        return (at - low) / (high - low or 1)

    def _stretched(self, value: float) -> float:
        if self.linear_below is None:
            return value
        return math.log(max(value + self.linear_below, 1e-320))


def linear(title: str, low: float, high: float, ticks: int = 5, whole: bool = False) -> Axis:
    """With ticks at round numbers, which can be kept to whole ones.

    >>> list(linear("", 0, 1).ticks.values())
    ['0', '0.2', '0.4', '0.6', '0.8', '1']
    """
    rough = (high - low or 1) / ticks
    unit = 10.0 ** math.floor(math.log10(rough))
    step = next(unit * k for k in (1, 2, 5, 10) if unit * k >= rough * 0.999)
    step = max(step, 1) if whole else step
    multiples = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return Axis(title, low, high, {k * step: number(k * step) for k in multiples})


def powers(title: str, values: Iterable[float], zero: bool = True, ticks: int = 5) -> Axis:
    """A logarithmic axis over whole powers of ten that covers the values, and 0 if asked."""
    logs = [math.log10(v) for v in values if 0 < v < math.inf] or [0.0]
    high = min(math.ceil(max(logs)), 308)
    low = max(min(math.floor(min(logs)), high - 1), high - 40, -300)
    exponents = range(high, low - 1, -math.ceil((high - low + 1) / ticks))[::-1]
    marks = {10.0**k: f"{10.0**k:g}" if -3 <= k <= 4 else f"1e{k}" for k in exponents}
    if zero:
        return Axis(title, 0, 10.0**high, {0: "0", **marks}, 10.0**low / 4)
    return Axis(title, 10.0**low, 10.0**high, marks, 0)


class Lines(NamedTuple):
    """Each stroke joins its points. What leaves the axes is cut off."""

    strokes: Sequence[Sequence[Point]]
    colour: str = palette.DONE
    width: float = 2.5
    dashes: Sequence[int] = ()
    opacity: float = 1
    stepped: bool = False  # a value holds until the next point
    name: str = ""  # if given, the legend lists it


class Dots(NamedTuple):
    """Pointing at one shows its tip, or else its coordinates."""

    points: Sequence[Point]
    colour: str = palette.DONE
    radius: float = 4.5
    tips: Sequence[str] = ()
    square: bool = False
    hollow: bool = False
    name: str = ""


class Label(NamedTuple):
    at: Point
    text: str
    anchor: str = "start"  # or middle, or end
    shift: Point = (0, 0)  # in pixels, rightward and downward
    colour: str = palette.QUIET
    upright: bool = False  # reads from the bottom up
    size: int = 12


class Area(NamedTuple):
    corner: Point
    opposite: Point
    colour: str = palette.DONE
    opacity: float = 0.35


Mark = Lines | Dots | Label | Area


def marker(x: float, y: float) -> Dots:
    """The current point."""
    return Dots([(x, y)], palette.NOW, 7)


@dataclass(frozen=True)
class Chart(Block):
    title: str
    x: Axis
    y: Axis
    marks: Sequence[Mark]  # later ones are drawn on top
    height: int = 240  # in pixels; the width is that of its column
    legend: Legend = ()
    description: str = ""  # for a screen reader, if the title does not say enough


class Card(NamedTuple):
    """A bar for each state of one variable, with a tick where another distribution has it."""

    title: str
    shown: Factor
    tick: Factor | None = None
    remarks: Sequence[str] = ()
    look: str = ""  # observed, unsure or wrong

    def drawn(self, most: int = 24) -> tuple[list[int], str]:
        """The states that get a bar, and all the remarks in one line."""
        values, remarks = self.shown.values, [*filter(None, self.remarks)]
        if values.size > most:
            remarks.append(f"the {most} likeliest of {values.size:,} states")
        return sorted((-values).argsort(kind="stable")[:most].tolist()), " · ".join(remarks)


@dataclass(frozen=True)
class Bars(Block):
    title: str
    cards: Sequence[Card]
    legend: Legend = ()
    ticks: str = "Reference"  # what the ticks mark, for a download
    every: Callable[[], Sequence[Card]] | None = None  # if these cards are one page of more
