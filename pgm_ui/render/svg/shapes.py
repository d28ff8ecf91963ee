"""A graph as the browser lays it out in the light theme, with its key, for SVG and TikZ.

Lengths are in pixels, and y grows downward.
"""

import re
from typing import NamedTuple

import numpy as np

from pgm_blocks.graph import CORNERS, ButtonLook, Edge, Graph, NodeLook
from pgm_blocks.layout import miniatures
from pgm_blocks.layout.geometry import FONT, MARGIN, Curve, box
from pgm_core.factors.scaled_arrays import Array
from pgm_ui.render.svg.elements import PAPER
from pgm_ui.render.svg.key import Key, legend_entries

BUTTON_RADIUS, BADGE_FONT, BADGE_DROP, NARROWEST_KEY = 10, 15, 12, 420
NODE_DASHES = (4, 4)
STEM_WIDTH = 2.5
_ALONG = np.linspace(0, 1, 401)[:, None]


class Box(NamedTuple):
    centre: Array
    size: Array
    radius: float
    label: str
    look: NodeLook

    @property
    def label_centre(self) -> Array:
        """At the top, if there are bars below it."""
        return np.asarray(self.centre - [0, (self.size[1] - box(self.label)[1]) / 2])

    def covers(self, points: Array) -> Array:
        beyond = np.maximum(np.abs(points - self.centre) - self.size / 2 + self.radius, 0)
        return np.asarray(np.hypot(*beyond.T) <= self.radius + self.look.width / 2)


class Line(NamedTuple):
    edge: Edge
    points: Array  # along the part that neither end covers
    middle: Array
    bends: bool

    @property
    def head_length(self) -> float:
        return 11.25 + 3 * self.edge.look.width


class Tag(NamedTuple):
    """An edge's label or a node's badge."""

    centre: Array
    text: str
    size: float


class Button(NamedTuple):
    centre: Array
    degrees: float  # where it points, clockwise from the right
    look: NodeLook


class Placed(NamedTuple):
    centre: Array
    miniature: miniatures.Miniature


class Stem(NamedTuple):
    """From a card to the middle of its edge, beneath everything else."""

    start: Array
    end: Array
    colour: str


class Shapes:
    def __init__(self, graph: Graph) -> None:
        self.boxes = {name: _box(graph, name) for name in graph.nodes}
        self.lines = [self._line(edge, graph.curve(edge)) for edge in graph.edges]
        self.tags = [Tag(k.middle, k.edge.label, FONT - 1) for k in self.lines if k.edge.label]
        for name, text in (graph.badges or {}).items():
            drop = np.array([0, self.boxes[name].size[1] / 2 + BADGE_DROP])
            self.tags.append(Tag(self.boxes[name].centre + drop, text, BADGE_FONT))
        self.miniatures = [
            Placed(
                self.boxes[x].centre, miniatures.node_bars(graph.placed.sizes[x], n.bars, n.foot)
            )
            for x, n in graph.nodes.items()
            if n.bars
        ]
        self.stems = []
        for ends, (values, at) in graph.cards.items():
            self.miniatures.append(Placed(np.array(at), miniatures.card(values)))
            self.stems.append(Stem(np.array(at), np.array(graph.middle(*ends)), values.colour))
        paths = {(line.edge.a, line.edge.b): line.points for line in self.lines}
        paths |= {(b, a): points[::-1] for (a, b), points in paths.items()}
        self.buttons = [
            _button(paths[ends], look, graph.inset)
            for ends, look in graph.buttons.items()
            if ends in paths
        ]
        left, top, right, bottom = self._frame(graph)
        key = Key(legend_entries(graph.legend), max(right - left, NARROWEST_KEY) - 2 * MARGIN)
        spare = max(0, key.width + 2 * MARGIN - (right - left)) / 2
        self.key = key.at((left + right - key.width) / 2, bottom)
        self.frame = [left - spare, top, right + spare, bottom + key.height]

    def _line(self, edge: Edge, curve: Curve) -> Line:
        a, b, t = self.boxes[edge.a], self.boxes[edge.b], _ALONG
        via = (curve if curve.roundness else Curve()).control_point(a.centre, b.centre)
        path = (1 - t) ** 2 * a.centre + 2 * t * (1 - t) * via + t**2 * b.centre
        bare = path[~np.logical_or(a.covers(path), b.covers(path))]
        edge = edge._replace(look=edge.look._replace(colour=_opaque(edge.look.colour)))
        return Line(edge, bare if len(bare) > 1 else path, path[len(t) // 2], curve.roundness > 0)

    def _frame(self, graph: Graph) -> list[float]:
        """Left, top, right and bottom. A label or a bend may reach past the graph's own frame."""
        reaches = [(b.centre, b.size / 2 + b.look.width) for b in self.boxes.values()]
        reaches += [(tag.centre, np.array(box(tag.text)) / 2) for tag in self.tags]
        reaches += [(line.middle, np.full(2, line.head_length)) for line in self.lines]
        reaches += [(centre, np.divide(drawn.size, 2)) for centre, drawn in self.miniatures]
        corners = [at + side * reach for at, reach in reaches for side in (-1, 1)]
        points = np.vstack([np.reshape(graph.frame, (2, 2)), *corners])
        return [*points.min(axis=0), *points.max(axis=0)]


def back_from_end(points: Array, distance: float) -> int:
    """The index of the last point that is further than this from the end, or else 0."""
    return int(np.flatnonzero(np.hypot(*(points - points[-1]).T) > distance).max(initial=0))


def control_point(points: Array) -> Array:
    """Any stretch of a quadratic curve is one too, and its ends and its middle determine it."""
    middle = (points[len(points) // 2] + points[(len(points) - 1) // 2]) / 2
    return np.asarray(2 * middle - (points[0] + points[-1]) / 2)


def _box(graph: Graph, name: str) -> Box:
    node, at = graph.nodes[name], graph.placed.at[name]
    size = np.array(graph.placed.sizes[name] if node.bars else box(node.label))
    look = node.look._replace(fill=_opaque(node.look.fill), border=_opaque(node.look.border))
    return Box(np.array(at), size, min(CORNERS[node.kind], *size / 2), node.label, look)


def _button(points: Array, look: ButtonLook, inset: float) -> Button:
    room = max(BUTTON_RADIUS, inset * float(np.hypot(*(points[-1] - points[0]))))
    at = points[back_from_end(points, room)]
    degrees = float(np.degrees(np.arctan2(*(points[-1] - at)[::-1])))
    fill, ink = (look.colour, PAPER) if look.filled else (PAPER, look.colour)
    return Button(at, degrees, NodeLook(fill, look.colour, ink=ink))


def _opaque(colour: str) -> str:
    """As #rrggbb, on white paper."""
    if not colour.startswith("rgba"):
        return PAPER if colour == "paper" else colour
    *parts, alpha = map(float, re.findall(r"[\d.]+", colour))
    return "#" + "".join(f"{round(alpha * part + (1 - alpha) * 255):02x}" for part in parts)
