"""A chart's marks, in the area between its axes."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from htpy import Element

from pgm_blocks import palette
from pgm_blocks.charts import Area, Axis, Dots, Label, Lines, Mark
from pgm_blocks.text import number
from pgm_core.factors.model import Point
from pgm_ui.render.svg.elements import element, numbers

FAR = 20  # in lengths of an axis: a line to infinity ends there, long after it is cut off
BLEED = 0.012  # of an axis: so that a line along the border keeps its full width


class Plot(NamedTuple):
    """Without a size in pixels, it stretches with its column, though its text and dots do not."""

    x: Axis
    y: Axis
    size: Point | None = None

    def shares(self, point: Point) -> Point:
        """From the left and from the top, between 0 and 1 if it is inside."""
        return self.x.share(float(point[0])), 1 - self.y.share(float(point[1]))

    def place(self, across: float, down: float) -> tuple[str, str]:
        if self.size:
            return f"{across * self.size[0]:.1f}", f"{down * self.size[1]:.1f}"
        return f"{100 * across:.4g}%", f"{100 * down:.4g}%"

    def text(
        self, words: str, at: Point, shift: Point, upright: bool = False, **style: str
    ) -> Element:
        """Its middle line runs through the place with these shares, moved by some pixels."""
        x, y = self.place(*at)
        moved = f"translate({numbers(*shift)})"
        if not upright:
            return element("text", words, x=x, y=y, dy=".34em", transform=moved, **style)
        turned = element("text", words, dy=".34em", transform=f"{moved} rotate(-90)", **style)
        if self.size:
            return element("g", turned, transform=f"translate({x} {y})")
        return element("svg", turned, x=x, y=y, overflow="visible")  # no transform takes per cent

    def draw(self, mark: Mark) -> Element | None:
        match mark:
            case Lines():
                return self._lines(mark)
            case Dots():
                return self._dots(mark)
            case Label():
                return self._label(mark)
            case Area():
                return self._area(mark)

    def _lines(self, lines: Lines) -> Element:
        width, height = self.size or (1000, 1000)
        path = element(
            "path",
            d="".join(
                step
                for stroke in lines.strokes
                for step in self._steps(stroke, lines.stepped, width, height)
            ),
            fill="none",
            stroke=lines.colour,
            stroke_width=lines.width,
            stroke_dasharray=numbers(*lines.dashes),
            stroke_linejoin="round",
            opacity=None if lines.opacity == 1 else lines.opacity,
            vector_effect=None if self.size else "non-scaling-stroke",
        )
        start, extent = -BLEED, 1 + 2 * BLEED
        (x, y), (wide, high) = self.place(start, start), self.place(extent, extent)
        view = numbers(start * width, start * height, extent * width, extent * height)
        return element(
            "svg", path, x=x, y=y, width=wide, height=high, viewBox=view, preserveAspectRatio="none"
        )

    def _steps(
        self, stroke: Sequence[Point], stepped: bool, width: float, height: float
    ) -> Iterator[str]:
        """Of a path. What is not a number leaves a gap."""
        drawing = False
        for across, down in map(self.shares, stroke):
            if math.isnan(across) or math.isnan(down):
                drawing = False
                continue
            x, y = width * _within(across, -FAR, FAR), height * _within(down, -FAR, FAR)
            if not drawing:
                yield f"M{x:.1f} {y:.1f}"
            else:
                yield f"H{x:.1f}V{y:.1f}" if stepped else f"L{x:.1f} {y:.1f}"
            drawing = True

    def _dots(self, dots: Dots) -> Element:
        drawn, r = [], dots.radius
        for k, point in enumerate(dots.points):
            shares = self.shares(point)
            if not all(-BLEED <= share <= 1 + BLEED for share in shares):
                continue
            tip = element("title", dots.tips[k] if dots.tips else ", ".join(map(number, point)))
            x, y = self.place(*shares)
            if dots.square:
                drawn.append(element("rect", tip, x=x, y=y, width=2 * r, height=2 * r))
            else:
                drawn.append(element("circle", tip, cx=x, cy=y, r=r))
        rim = palette.INK if dots.colour == palette.NOW else None
        return element(
            "g",
            drawn,
            fill="none" if dots.hollow else dots.colour,
            stroke=dots.colour if dots.hollow else rim,
            stroke_width=2 if dots.hollow else None,
            transform=f"translate({numbers(-r, -r)})" if dots.square else None,
        )

    def _label(self, label: Label) -> Element | None:
        across, down = self.shares(label.at)
        if math.isnan(across) or math.isnan(down):
            return None
        style = {"text_anchor": label.anchor, "font_size": str(label.size), "fill": label.colour}
        at = _within(across, -BLEED, 1 + BLEED), _within(down, -BLEED, 1 + BLEED)
        return self.text(label.text, at, label.shift, label.upright, **style)

    def _area(self, area: Area) -> Element | None:
        shares = [*self.shares(area.corner), *self.shares(area.opposite)]
        if any(map(math.isnan, shares)):
            return None
        left, right = sorted(_within(share, 0, 1) for share in shares[::2])
        top, bottom = sorted(_within(share, 0, 1) for share in shares[1::2])
        (x, y), (width, height) = self.place(left, top), self.place(right - left, bottom - top)
        return element(
            "rect", x=x, y=y, width=width, height=height, fill=area.colour, opacity=area.opacity
        )


def _within(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value
