"""A graph as TikZ, with named nodes, so that its edges follow a node that is moved."""

import math
import re
from collections.abc import Iterator, Sequence

import numpy as np

from pgm_blocks import palette
from pgm_blocks.graph import Graph
from pgm_blocks.layout.geometry import FONT, MARGIN, box
from pgm_blocks.layout.miniatures import text_width
from pgm_core.factors.model import Point
from pgm_core.factors.scaled_arrays import Array
from pgm_ui.render.latex.glyphs import STAND_IN
from pgm_ui.render.latex.text import latex_text, shrunk
from pgm_ui.render.svg import key, shapes

POINTS_PER_PIXEL = 0.55
LONGEST_SIDE = 12_000  # in points: TeX cannot count much further
_INK = f"pgm{palette.INK[1:]}"
_ANCHORS = {"start": "mid west", "middle": "mid", "end": "mid east"}


def graph_tikz(graph: Graph) -> str:
    """A picture that shrinks to the width of the line."""
    drawn = shapes.Shapes(graph)
    pen = _Pen(drawn)
    body = [
        rf"\useasboundingbox (0,0) rectangle {pen.at(drawn.frame[2:])};",
        *map(pen.stem, drawn.stems),
        *map(pen.node, drawn.boxes),
        *map(pen.line, drawn.lines),
        *map(pen.tag, drawn.tags),
        *(line for placed in drawn.miniatures for line in pen.miniature(placed)),
        *map(pen.button, drawn.buttons),
        *(line for entry, at in drawn.key for line in pen.entry(entry, at)),
    ]
    colours = sorted({_INK[3:], *re.findall(r"=pgm([0-9a-fA-F]{6})\b", " ".join(pen.styles))})
    lines = [
        "%",
        *(rf"\definecolor{{pgm{c}}}{{HTML}}{{{c.upper()}}}%" for c in colours),
        rf"\begin{{tikzpicture}}[x=1pt, y=-1pt, text={_INK}, {pen.font(FONT)},",
        *(f"    {name}/.style={{{options}}}," for options, name in pen.styles.items()),
        "    every node/.style={align=center, inner sep=1pt}]",
        *(f"  {line}" for line in body),
        r"\end{tikzpicture}",
    ]
    return shrunk("\n".join(lines))


class _Pen:
    """Writes pixels as points, from the top left corner."""

    def __init__(self, drawn: shapes.Shapes) -> None:
        self.left, self.top, right, bottom = drawn.frame
        self.scale = min(POINTS_PER_PIXEL, LONGEST_SIDE / max(right - self.left, bottom - self.top))
        self.boxes = drawn.boxes
        self.names = {name: f"n{k}" for k, name in enumerate(drawn.boxes, start=1)}
        self.styles: dict[str, str] = {}

    def style(self, kind: str, *options: str) -> str:
        """The name of a style, which is defined once."""
        return self.styles.setdefault(", ".join(options), f"{kind}{len(self.styles) + 1}")

    def pt(self, pixels: float) -> str:
        return f"{round(pixels * self.scale, 2):g}pt"

    def at(self, point: Array | Sequence[float]) -> str:
        x, y = (point[0] - self.left) * self.scale, (point[1] - self.top) * self.scale
        return f"({x:.1f},{y:.1f})"

    def font(self, size: float) -> str:
        return rf"font=\sffamily\fontsize{{{self.pt(size)}}}{{{self.pt(size)}}}\selectfont"

    def stroke(self, colour: str, width: float, dashes: Sequence[int] | None = None) -> str:
        pattern = ", dash pattern=on {} off {}".format(*map(self.pt, dashes)) if dashes else ""
        return f"draw=pgm{colour[1:]}, line width={self.pt(width)}{pattern}"

    def text(self, label: str) -> str:
        """Stand-ins are wider than their characters, so a line with any is squeezed."""
        room = self.pt(box(label)[0] - MARGIN)
        lines = map(latex_text, label.split("\n"))
        return r"\\".join(shrunk(line, room) if STAND_IN in line else line for line in lines)

    def node(self, name: str) -> str:
        centre, (width, height), radius, label, look = self.boxes[name]
        style = self.style(
            "node",
            self.stroke(look.border, look.width, shapes.NODE_DASHES if look.dashed else None),
            f"fill=pgm{look.fill[1:]}, text=pgm{look.ink[1:]}",
            f"rounded corners={self.pt(radius)}, minimum height={self.pt(height)}",
        )
        place = f"({self.names[name]}) at {self.at(centre)}"
        outline = rf"\node[{style}, minimum width={self.pt(width)}] {place}"
        if (top := self.boxes[name].label_centre)[1] < centre[1]:
            return rf"{outline} {{}}; \node at {self.at(top)} {{{self.text(label)}}};"
        return f"{outline} {{{self.text(label)}}};"

    def line(self, line: shapes.Line) -> str:
        edge, points, head = line.edge, line.points, line.head_length
        options = [self.stroke(*edge.look), "line cap=round"]
        if edge.to or edge.back:
            size = f"length={self.pt(head)}, width={self.pt(0.6 * head)}"
            tip = f"{{Stealth[{size}, inset={self.pt(0.1 * head)}]}}"
            options.append(f"{tip if edge.back else ''}-{tip if edge.to else ''}")
        style = self.style("edge", *options)
        for side, end, outward in (("<", edge.a, points), (">", edge.b, points[::-1])):
            # TikZ ends a line at a node's square corner, even if that is drawn round.
            inside = int(self.boxes[end]._replace(radius=0).covers(outward).argmin())
            if (gap := math.dist(outward[0], outward[inside])) > 1.5:
                style += f", shorten {side}=-{self.pt(gap)}"
        way = "--"
        if line.bends:  # TikZ draws cubic curves, which have two control points
            first, last = (points[[0, -1]] + 2 * shapes.control_point(points)) / 3
            way = f".. controls {self.at(first)} and {self.at(last)} .."
        return rf"\path[{style}] ({self.names[edge.a]}) {way} ({self.names[edge.b]});"

    def tag(self, tag: shapes.Tag) -> str:
        style = self.style("label", "fill=white", self.font(tag.size))
        return rf"\node[{style}] at {self.at(tag.centre)} {{{self.text(tag.text)}}};"

    def stem(self, stem: shapes.Stem) -> str:
        style = self.style("stem", self.stroke(stem.colour, shapes.STEM_WIDTH))
        return rf"\path[{style}] {self.at(stem.start)} -- {self.at(stem.end)};"

    def miniature(self, placed: shapes.Placed) -> Iterator[str]:
        for left, top, width, height, fill, radius in placed.miniature.patches:
            style = self.style("patch", f"fill=pgm{fill[1:]}, rounded corners={self.pt(radius)}")
            corner = np.add(placed.centre, (left, top))
            opposite = np.add(corner, (width, height))
            yield rf"\path[{style}] {self.at(corner)} rectangle {self.at(opposite)};"
        for said, x, y, size, anchor, colour, bold in placed.miniature.words:
            font = self.font(size) + (r"\bfseries" if bold else "")
            style = self.style("words", f"anchor={_ANCHORS[anchor]}, text=pgm{colour[1:]}", font)
            at, words = self.at(np.add(placed.centre, (x, y))), latex_text(said)
            if STAND_IN in words:
                words = shrunk(words, self.pt(text_width(said, size) + 3))
            yield rf"\node[{style}, inner sep=0] at {at} {{{words}}};"

    def button(self, button: shapes.Button) -> str:
        centre, degrees, look = button
        style = self.style(
            "button",
            f"circle, inner sep=0, minimum size={self.pt(2 * shapes.BUTTON_RADIUS)}",
            self.stroke(look.border, look.width),
            f"fill=pgm{look.fill[1:]}, text=pgm{look.ink[1:]}",
            self.font(shapes.BADGE_FONT),
        )
        arrow = r"\mbox{\boldmath$\to$}"
        return rf"\node[{style}, rotate={-degrees:.0f}] at {self.at(centre)} {{{arrow}}};"

    def entry(self, entry: key.Entry, at: Point) -> Iterator[str]:
        (x, y), sample = at, entry.sample
        if sample and sample.fill:
            shape = f"minimum size={self.pt(sample.side)}, rounded corners={self.pt(sample.radius)}"
            style = self.style("key", self.stroke(*sample[:3]), f"fill=pgm{sample.fill[1:]}", shape)
            yield rf"\node[{style}] at {self.at((x + key.SAMPLE / 2, y))} {{}};"
        elif sample:
            style = self.style("key", self.stroke(*sample[:3]))
            yield rf"\path[{style}] {self.at(at)} -- {self.at((x + key.SAMPLE, y))};"
        style = self.style("key", "anchor=mid west", self.font(key.SIZE))
        words = latex_text(entry.meaning)
        yield rf"\node[{style}] at {self.at((x + entry.indent, y))} {{{words}}};"
