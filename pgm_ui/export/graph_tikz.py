"""A graph as TikZ, with named nodes, so that its edges follow a node that is moved."""

import math
import re

from pgm_core.factors.scaled_arrays import Array
from pgm_ui import palette
from pgm_ui.export.documents import latex_text, shrunk
from pgm_ui.export.glyphs import STAND_IN
from pgm_ui.export.shapes import BADGE_FONT, BUTTON_RADIUS, Box, Button, Line, shapes
from pgm_ui.graph.drawing import Drawing
from pgm_ui.graph.geometry import FONT, MARGIN, box

POINTS_PER_PIXEL = 0.55
LONGEST_SIDE = 12_000  # in points: TeX cannot count much further
_INK = f"pgm{palette.INK[1:]}"


def graph_tikz(drawing: Drawing) -> str:
    """A picture that shrinks to the width of the line. `documents.latex_figure` makes it a file."""
    drawn = shapes(drawing)
    left, top, right, bottom = drawn.frame
    pen = _Pen(min(POINTS_PER_PIXEL, LONGEST_SIDE / max(right - left, bottom - top)), left, top)
    names = {name: f"n{k}" for k, name in enumerate(drawn.boxes, start=1)}
    body = [
        rf"\useasboundingbox (0,0) rectangle {pen.at((right, bottom))};",
        *(pen.node(names[name], node) for name, node in drawn.boxes.items()),
        *(pen.line(line, names, drawn.boxes) for line in drawn.lines),
        *(pen.label(line.label, line.middle, FONT - 1) for line in drawn.lines if line.label),
        *(pen.label(text, at, BADGE_FONT) for at, text in drawn.badges),
        *map(pen.button, drawn.buttons),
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

    def __init__(self, scale: float, left: float, top: float) -> None:
        self.scale, self.left, self.top = scale, left, top
        self.styles: dict[str, str] = {}

    def style(self, kind: str, *options: str) -> str:
        """The name of a style, which is defined once."""
        return self.styles.setdefault(", ".join(options), f"{kind}{len(self.styles) + 1}")

    def pt(self, pixels: float) -> str:
        return f"{round(pixels * self.scale, 2):g}pt"

    def at(self, point: Array | tuple[float, float]) -> str:
        x, y = (point[0] - self.left) * self.scale, (point[1] - self.top) * self.scale
        return f"({x:.1f},{y:.1f})"

    def font(self, size: float) -> str:
        return rf"font=\sffamily\fontsize{{{self.pt(size)}}}{{{self.pt(size)}}}\selectfont"

    def stroke(self, colour: str, width: float, dashes: tuple[int, ...] = ()) -> str:
        pattern = ", dash pattern=on {} off {}".format(*map(self.pt, dashes)) if dashes else ""
        return f"draw=pgm{colour[1:]}, line width={self.pt(width)}{pattern}"

    def text(self, label: str) -> str:
        """Stand-ins are wider than their characters, so a line with any is squeezed."""
        room = self.pt(box(label)[0] - MARGIN)
        lines = map(latex_text, label.split("\n"))
        return r"\\".join(shrunk(line, room) if STAND_IN in line else line for line in lines)

    def node(self, name: str, node: Box) -> str:
        options = [
            self.stroke(node.border, node.width, node.dashes),
            f"fill=pgm{node.fill[1:]}",
            *[f"text=pgm{node.ink[1:]}"] * (node.ink != palette.INK),
            f"rounded corners={self.pt(node.radius)}",
            f"minimum height={self.pt(node.size[1])}",
        ]
        look = f"{self.style('node', *options)}, minimum width={self.pt(node.size[0])}"
        place = f"({name}) at {self.at(node.centre)}"
        return rf"\node[{look}] {place} {{{self.text(node.label)}}};"

    def line(self, line: Line, names: dict[str, str], boxes: dict[str, Box]) -> str:
        options = [self.stroke(line.colour, line.width, line.dashes), "line cap=round"]
        if any(line.heads):
            size = f"length={self.pt(line.head_length)}, width={self.pt(0.6 * line.head_length)}"
            tip = f"{{Stealth[{size}, inset={self.pt(0.1 * line.head_length)}]}}"
            options.append("-".join(tip * has_head for has_head in line.heads))
        (a, b), look = line.ends, self.style("edge", *options)
        for side, end, points in (("<", a, line.points), (">", b, line.points[::-1])):
            # TikZ ends a line at a node's square corner, even if that is drawn round.
            inside = int(boxes[end]._replace(radius=0).covers(points).argmin())
            if (gap := math.dist(points[0], points[inside])) > 1.5:
                look += f", shorten {side}=-{self.pt(gap)}"
        way = "--"
        if line.via is not None:  # the cubic through the same ends and middle as the bare part
            first, middle, last = line.points[[0, len(line.points) // 2, -1]]
            via = 2 * middle - (first + last) / 2
            way = ".. controls {} and {} ..".format(
                *(self.at((end + 2 * via) / 3) for end in (first, last))
            )
        return rf"\path[{look}] ({names[a]}) {way} ({names[b]});"

    def label(self, text: str, at: Array, size: float) -> str:
        look = self.style("label", "fill=white", self.font(size))
        return rf"\node[{look}] at {self.at(at)} {{{self.text(text)}}};"

    def button(self, button: Button) -> str:
        options = [
            f"circle, {self.stroke(button.border, 1.5)}, fill=pgm{button.fill[1:]}",
            f"text=pgm{button.ink[1:]}, inner sep=0, minimum size={self.pt(2 * BUTTON_RADIUS)}",
            self.font(BADGE_FONT),
        ]
        look = f"{self.style('button', *options)}, rotate={-button.degrees:.0f}"
        return rf"\node[{look}] at {self.at(button.centre)} {{\mbox{{\boldmath$\to$}}}};"
