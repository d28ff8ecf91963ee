"""A graph as SVG."""

from collections.abc import Iterator

import numpy as np

from pgm_core.factors.scaled_arrays import Array
from pgm_ui.export import svg
from pgm_ui.export.shapes import (
    BADGE_FONT,
    BUTTON_RADIUS,
    PAPER,
    Box,
    Button,
    Line,
    back_from_end,
    shapes,
)
from pgm_ui.graph.drawing import Drawing
from pgm_ui.graph.geometry import FONT, MARGIN, box


def graph_svg(drawing: Drawing, title: str) -> str:
    """A whole file, which can also stand inside an HTML page. The title is plain text."""
    drawn = shapes(drawing)
    elements = [part for line in drawn.lines for part in _line(line)]
    elements += [_label(line.label, line.middle, FONT - 1) for line in drawn.lines if line.label]
    elements += map(_node, drawn.boxes.values())
    elements += [_label(text, at, BADGE_FONT, font_weight=600) for at, text in drawn.badges]
    elements += map(_button, drawn.buttons)
    return svg.document(title, drawn.frame, elements)


def _node(node: Box) -> str:
    outline = _rectangle(
        node.centre,
        node.size,
        rx=node.radius,
        fill=node.fill,
        stroke=node.border,
        stroke_width=node.width,
        stroke_dasharray=svg.numbers(*node.dashes),
    )
    x, y = node.centre
    return svg.element("g", outline + svg.text(node.label, x, y, FONT, fill=node.ink))


def _line(line: Line) -> Iterator[str]:
    points = line.points
    for has_head in line.heads:
        points = points[::-1]
        if has_head:
            yield _head(points, line.head_length, line.colour)
            points = points[: max(back_from_end(points, 0.8 * line.head_length) + 1, 2)]
    # Any stretch of a quadratic curve is one too, and its ends and its middle determine it.
    middle = (points[len(points) // 2] + points[(len(points) - 1) // 2]) / 2
    via = 2 * middle - (points[0] + points[-1]) / 2
    bend = "L" if line.via is None else f"Q{svg.numbers(*via)} "
    yield svg.element(
        "path",
        d=f"M{svg.numbers(*points[0])} {bend}{svg.numbers(*points[-1])}",
        fill="none",
        stroke=line.colour,
        stroke_width=line.width,
        stroke_dasharray=svg.numbers(*line.dashes),
        stroke_linecap="round",
    )


def _head(points: Array, length: float, colour: str) -> str:
    tip = points[-1]
    back = points[back_from_end(points, length)] - tip
    back *= length / (np.hypot(*back) or 1)
    side = 0.3 * np.array([-back[1], back[0]])
    corners = np.concatenate([tip, tip + back + side, tip + 0.9 * back, tip + back - side])
    return svg.element("polygon", points=svg.numbers(*corners), fill=colour)


def _label(text: str, at: Array, size: float, **style: str | int) -> str:
    """On a patch of paper, so that no line runs through it."""
    patch = _rectangle(at, (np.array(box(text)) - 2 * MARGIN) * size / FONT, fill=PAPER)
    return svg.element("g", patch + svg.text(text, at[0], at[1], size, "middle", **style))


def _button(button: Button) -> str:
    disc = svg.element(
        "circle", r=BUTTON_RADIUS, fill=button.fill, stroke=button.border, stroke_width=1.5
    )
    arrow = svg.element(
        "path", d="M-5 0H5M1 -4L5 0L1 4", fill="none", stroke=button.ink, stroke_width=2
    )
    place = f"translate({svg.numbers(*button.centre)}) rotate({svg.numbers(button.degrees)})"
    return svg.element("g", disc + arrow, transform=place)


def _rectangle(centre: Array, size: Array, **style: object) -> str:
    x, y = centre - size / 2
    return svg.element("rect", "", x=x, y=y, width=size[0], height=size[1], **style)
