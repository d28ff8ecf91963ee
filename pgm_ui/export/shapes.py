"""A drawing as the browser lays it out in the light theme: boxes, lines, arrowheads and labels."""

import re
from typing import Any, NamedTuple

import numpy as np

from pgm_core.factors.scaled_arrays import Array
from pgm_ui.graph.drawing import Drawing
from pgm_ui.graph.geometry import Curve, box

PAPER = "#ffffff"
BUTTON_RADIUS, BADGE_FONT, BADGE_DROP = 10, 15, 12
_ALONG = np.linspace(0, 1, 401)


class Box(NamedTuple):
    centre: Array
    size: Array
    radius: float
    label: str
    fill: str
    border: str
    width: float
    ink: str
    dashes: tuple[int, ...]

    def covers(self, points: Array) -> Array:
        beyond = np.maximum(np.abs(points - self.centre) - self.size / 2 + self.radius, 0)
        return np.asarray(np.hypot(*beyond.T) <= self.radius + self.width / 2)


class Line(NamedTuple):
    ends: tuple[str, str]
    via: Array | None  # the control point of a quadratic curve
    points: Array  # along the part that neither end covers
    middle: Array
    label: str
    colour: str
    width: float
    dashes: tuple[int, ...]
    heads: tuple[bool, bool]  # at its start, and at its end

    @property
    def head_length(self) -> float:
        return 11.25 + 3 * self.width


class Button(NamedTuple):
    centre: Array
    degrees: float  # where it points, clockwise from the right
    fill: str
    border: str
    ink: str


class Shapes(NamedTuple):
    """Lengths are in pixels, and y grows downward."""

    frame: list[float]  # left, top, right, bottom
    boxes: dict[str, Box]
    lines: list[Line]
    badges: list[tuple[Array, str]]
    buttons: list[Button]


def shapes(drawing: Drawing) -> Shapes:
    boxes = {node["id"]: _box(node) for node in drawing.network.nodes}
    lines = [_line(edge, boxes) for edge in drawing.network.edges]
    under = [(boxes[badge["node"]], badge["text"]) for badge in drawing.badges]
    badges = [(b.centre + np.array([0, b.size[1] / 2 + BADGE_DROP]), text) for b, text in under]
    paths = {line.ends: line.points for line in lines}
    paths |= {(b, a): points[::-1] for (a, b), points in paths.items()}
    buttons = [
        _button(paths[ends], button, drawing.inset)
        for button in drawing.buttons
        if (ends := (str(button["from"]), str(button["to"]))) in paths
    ]
    # A label or a bend may reach past the frame, which on the page has room around it.
    texts = [(line.middle, line.label) for line in lines] + badges
    reaches = [(b.centre, b.size / 2 + b.width) for b in boxes.values()]
    reaches += [(at, np.array(box(text)) / 2) for at, text in texts]
    corners = np.array([*np.reshape(drawing.frame, (2, 2)), *(at + r for at, r in reaches)])
    corners = np.vstack([corners, *(at - r for at, r in reaches)])
    return Shapes([*corners.min(axis=0), *corners.max(axis=0)], boxes, lines, badges, buttons)


def _box(node: dict[str, Any]) -> Box:
    size, style = np.array(box(str(node["label"]))), node["shapeProperties"]
    return Box(
        np.array([node["x"], node["y"]]),
        size,
        min(style["borderRadius"], *size / 2),
        str(node["label"]),
        _opaque(node["color"]["background"]),
        _opaque(node["color"]["border"]),
        node["borderWidth"],
        node["font"]["color"],
        tuple(style["borderDashes"] or ()),
    )


def _line(edge: dict[str, Any], boxes: dict[str, Box]) -> Line:
    a, b, t = boxes[edge["from"]], boxes[edge["to"]], _ALONG[:, None]
    curve = Curve(edge["smooth"]["type"], edge["smooth"]["roundness"])
    via = (curve if curve.roundness else Curve()).control_point(a.centre, b.centre)
    path = (1 - t) ** 2 * a.centre + 2 * t * (1 - t) * via + t**2 * b.centre
    bare = path[~np.logical_or(a.covers(path), b.covers(path))]
    return Line(
        (edge["from"], edge["to"]),
        via if curve.roundness else None,
        bare if len(bare) > 1 else path,
        path[len(path) // 2],
        edge["label"],
        _opaque(edge["color"]),
        edge["width"],
        tuple(edge["dashes"] or ()),
        (edge["arrows"]["from"]["enabled"], edge["arrows"]["to"]["enabled"]),
    )


def back_from_end(points: Array, distance: float) -> int:
    """The index of the last point that is further than this from the end, or else 0."""
    return int(np.flatnonzero(np.hypot(*(points - points[-1]).T) > distance).max(initial=0))


def _button(points: Array, button: dict[str, Any], inset: float) -> Button:
    room = max(BUTTON_RADIUS, inset * float(np.hypot(*(points[-1] - points[0]))))
    at, colour = points[back_from_end(points, room)], button["colour"]
    degrees = float(np.degrees(np.arctan2(*(points[-1] - at)[::-1])))
    fill, ink = (colour, PAPER) if button["filled"] else (PAPER, colour)
    return Button(at, degrees, fill, colour, ink)


def _opaque(colour: str) -> str:
    """As #rrggbb, on white paper."""
    if not colour.startswith("rgba"):
        return PAPER if colour == "paper" else colour
    *parts, alpha = map(float, re.findall(r"[\d.]+", colour))
    return "#" + "".join(f"{round(alpha * part + (1 - alpha) * 255):02x}" for part in parts)
