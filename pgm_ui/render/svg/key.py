"""The key of a saved graph or chart. On a screen, the style sheet draws the same looks."""

from collections.abc import Iterable, Sequence

from htpy import Element

from pgm_blocks import palette
from pgm_blocks.charts import Dots, Lines, Mark
from pgm_blocks.content import Legend
from pgm_ui.render.svg.elements import element, length, numbers, text

SIZE, LINE, SAMPLE, GAP = 14, 22, 30, 16  # in pixels

Entry = tuple[Element | None, str]  # a sample, centred on the origin, and its meaning

_COLOURS = {  # of a line or a border, and of a node's inside
    "now": (palette.NOW, palette.NOW_FILL),
    "done": (palette.DONE, "none"),
    "good": (palette.GOOD, palette.GOOD_FILL),
    "bad": (palette.BAD, palette.BAD_FILL),
    "added": (palette.ADDED, "none"),
    "chosen": (palette.DONE, palette.DONE_FILL),
    "full": (palette.GOOD, palette.GOOD),
    "lacking": (palette.BAD, "none"),
    "outlined": (palette.NOW, "none"),
}
_DASHES = {"dashed": (5, 3), "dotted": (2, 3)}


class Key:
    """Entries side by side, in as many lines as this width asks for."""

    def __init__(self, entries: Iterable[Entry], room: float) -> None:
        self.drawn: list[Element] = []
        self.width = self.height = x = 0.0
        for sample, meaning in entries:
            indent = 0 if sample is None else SAMPLE
            width = indent + length(meaning, SIZE)
            if not self.drawn or x + width > room:
                x, self.height = 0, self.height + LINE
            place = f"translate({numbers(x + SAMPLE / 2 - 3, self.height - LINE / 2)})"
            words = text(meaning, indent - SAMPLE / 2 + 3, 0, SIZE, "start")
            self.drawn.append(element("g", sample, words, transform=place))
            self.width, x = max(self.width, x + width), x + width + GAP

    def at(self, left: float, top: float) -> Element:
        return element("g", self.drawn, transform=f"translate({numbers(left, top)})")


def legend_entries(legend: Legend) -> list[Entry]:
    return [(_sample(look.split()), meaning) for look, meaning in legend]


def mark_entries(marks: Iterable[Mark]) -> list[Entry]:
    """Of those that have a name."""
    entries: list[Entry] = []
    for mark in marks:
        if isinstance(mark, Lines) and mark.name:
            entries.append((_line(mark.colour, mark.width, mark.dashes), mark.name))
        elif isinstance(mark, Dots) and mark.name:
            fill = "none" if mark.hollow else mark.colour
            entries.append((_node(mark.colour, fill, 9, not mark.square), mark.name))
    return entries


def _sample(looks: Sequence[str]) -> Element | None:
    if "none" in looks:
        return None
    colour, fill = next((_COLOURS[k] for k in looks if k in _COLOURS), (palette.QUIET, "none"))
    dashes = next((_DASHES[k] for k in looks if k in _DASHES), ())
    if "node" in looks:
        node = _node(colour, fill, 13, "round" in looks)
        return element("g", node, stroke_dasharray=numbers(*dashes))
    return _line(colour, 5 if "thick" in looks else 3, dashes)


def _line(colour: str, width: float, dashes: Sequence[int]) -> Element:
    pattern = numbers(*dashes)
    return element(
        "line", x1=-12, x2=12, stroke=colour, stroke_width=width, stroke_dasharray=pattern
    )


def _node(colour: str, fill: str, size: float, is_round: bool) -> Element:
    shape = {"x": -size / 2, "y": -size / 2, "width": size, "height": size}
    return element(
        "rect", **shape, rx=size / 2 if is_round else 2, fill=fill, stroke=colour, stroke_width=2
    )
