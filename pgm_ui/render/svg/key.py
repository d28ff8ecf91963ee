"""The key of a saved graph or chart. On a screen, the style sheet draws the same looks."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from htpy import Element

from pgm_blocks import palette
from pgm_blocks.charts import Dots, Lines, Mark
from pgm_blocks.content import Legend
from pgm_core.factors.model import Point
from pgm_ui.render.svg.elements import PAPER, element, length, numbers, text

SIZE, LINE, SAMPLE, INDENT, GAP = 14, 22, 22, 28, 16  # in pixels

_COLOURS = {  # of a line or a border, and of a node's inside; the first that applies
    "level": (palette.INK, PAPER),
    "full": (palette.GOOD, palette.GOOD),
    "now": (palette.NOW, palette.NOW_FILL),
    "done": (palette.DONE, PAPER),
    "good": (palette.GOOD, palette.GOOD_FILL),
    "bad": (palette.BAD, palette.BAD_FILL),
    "added": (palette.ADDED, PAPER),
    "chosen": (palette.DONE, palette.DONE_FILL),
    "lacking": (palette.BAD, PAPER),
    "outlined": (palette.NOW, PAPER),
}
_DASHES = {"dashed": (5, 3), "dotted": (2, 3)}


class Sample(NamedTuple):
    """A stretch of line, or with a fill a small node."""

    colour: str
    width: float = 2
    dashes: Sequence[int] = ()
    fill: str = ""
    side: float = 13
    is_round: bool = False

    @property
    def radius(self) -> float:
        return self.side / 2 if self.is_round else 2


class Entry(NamedTuple):
    sample: Sample | None
    meaning: str

    @property
    def indent(self) -> float:
        return INDENT if self.sample else 0


class Key:
    """Entries side by side, in as many lines as this width asks for."""

    def __init__(self, entries: Iterable[Entry], room: float) -> None:
        self._places: list[tuple[Entry, float, float]] = []
        self.width = self.height = x = 0.0
        for entry in entries:
            width = entry.indent + length(entry.meaning, SIZE)
            if not self._places or x + width > room:
                x, self.height = 0, self.height + LINE
            self._places.append((entry, x, self.height - LINE / 2))
            self.width, x = max(self.width, x + width), x + width + GAP

    def at(self, left: float, top: float) -> list[tuple[Entry, Point]]:
        """Each entry, with the middle of its left end."""
        return [(entry, (left + x, top + y)) for entry, x, y in self._places]


def legend_entries(legend: Legend) -> list[Entry]:
    """Without the advice on where to click."""
    return [
        Entry(_sample(k.split()), words) for k, words in legend if not words.startswith("click")
    ]


def mark_entries(marks: Iterable[Mark]) -> Iterator[Entry]:
    """Of those that have a name."""
    for mark in marks:
        if isinstance(mark, Lines) and mark.name:
            yield Entry(Sample(mark.colour, mark.width, mark.dashes), mark.name)
        elif isinstance(mark, Dots) and mark.name:
            fill = PAPER if mark.hollow else mark.colour
            yield Entry(Sample(mark.colour, fill=fill, side=9, is_round=not mark.square), mark.name)


def key_svg(placed: Iterable[tuple[Entry, Point]]) -> Iterator[Element]:
    for entry, (x, y) in placed:
        if entry.sample:
            yield _drawn(entry.sample, x, y)
        yield from text(entry.meaning, x + entry.indent, y, SIZE, "start")


def _sample(looks: Sequence[str]) -> Sample | None:
    if "none" in looks:
        return None
    colour, fill = next((_COLOURS[k] for k in _COLOURS if k in looks), (palette.QUIET, PAPER))
    dashes = next((_DASHES[k] for k in looks if k in _DASHES), ())
    if "histogram" in looks:
        return Sample(colour, fill=colour, side=10)
    if "node" in looks:
        return Sample(colour, 2, dashes, fill, is_round="round" in looks)
    return Sample(colour, 5 if "thick" in looks else 2 if "level" in looks else 3, dashes)


def _drawn(sample: Sample, x: float, y: float) -> Element:
    colour, width, dashes, fill, side, _ = sample
    pen = {"stroke": colour, "stroke_width": numbers(width), "stroke_dasharray": numbers(*dashes)}
    if not fill:
        return element("line", x1=x, y1=y, x2=x + SAMPLE, y2=y, **pen)
    x, y = x + (SAMPLE - side) / 2, y - side / 2
    return element("rect", x=x, y=y, width=side, height=side, rx=sample.radius, fill=fill, **pen)
