"""A graph as SVG."""

from collections.abc import Iterator

import numpy as np
from htpy import Element
from markupsafe import Markup

from pgm_blocks.graph import Graph
from pgm_blocks.layout.geometry import FONT, MARGIN, box
from pgm_core.factors.scaled_arrays import Array
from pgm_ui.render.svg import shapes
from pgm_ui.render.svg.elements import PAPER, element, numbers, picture, text
from pgm_ui.render.svg.key import key_svg


def graph_svg(graph: Graph) -> Markup:
    drawn = shapes.Shapes(graph)
    return picture(
        graph.title,
        drawn.frame,
        map(_stem, drawn.stems),
        map(_line, drawn.lines),
        map(_node, drawn.boxes.values()),
        map(_tag, drawn.tags),
        map(_miniature, drawn.miniatures),
        map(_button, drawn.buttons),
        key_svg(drawn.key),
    )


def _node(node: shapes.Box) -> Element:
    (x, y), (left, top), (width, height) = node.label_centre, node.centre - node.size / 2, node.size
    outline = element(
        "rect",
        x=left,
        y=top,
        width=width,
        height=height,
        rx=node.radius,
        fill=node.look.fill,
        stroke=node.look.border,
        stroke_width=node.look.width,
        stroke_dasharray=numbers(*shapes.NODE_DASHES) if node.look.dashed else None,
    )
    return element("g", outline, text(node.label, x, y, FONT, fill=node.look.ink))


def _line(line: shapes.Line) -> Iterator[Element]:
    points, look = line.points, line.edge.look
    for has_head in (line.edge.back, line.edge.to):
        points = points[::-1]
        if has_head:
            yield _head(points, line.head_length, look.colour)
            points = points[: max(shapes.back_from_end(points, 0.8 * line.head_length) + 1, 2)]
    way = f"Q{numbers(*shapes.control_point(points))} " if line.bends else "L"
    yield element(
        "path",
        d=f"M{numbers(*points[0])} {way}{numbers(*points[-1])}",
        fill="none",
        stroke=look.colour,
        stroke_width=look.width,
        stroke_dasharray=numbers(*look.dashes or ()),
        stroke_linecap="round",
    )


def _head(points: Array, length: float, colour: str) -> Element:
    tip = points[-1]
    back = points[shapes.back_from_end(points, length)] - tip
    back *= length / (np.hypot(*back) or 1)
    side = 0.3 * np.array([-back[1], back[0]])
    corners = np.concatenate([tip, tip + back + side, tip + 0.9 * back, tip + back - side])
    return element("polygon", points=numbers(*corners), fill=colour)


def _tag(tag: shapes.Tag) -> Element:
    """On a patch of paper, so that no line runs through it."""
    (x, y), (width, height) = tag.centre, (np.array(box(tag.text)) - 2 * MARGIN) * tag.size / FONT
    left, top = x - width / 2, y - height / 2
    patch = element("rect", x=left, y=top, width=width, height=height, fill=PAPER)
    return element("g", patch, text(tag.text, x, y, tag.size))


def _stem(stem: shapes.Stem) -> Element:
    way = f"M{numbers(*stem.start)} L{numbers(*stem.end)}"
    return element("path", d=way, stroke=stem.colour, stroke_width=shapes.STEM_WIDTH)


def _miniature(placed: shapes.Placed) -> Element:
    patches = [
        element("rect", x=left, y=top, width=width, height=height, fill=fill, rx=radius or None)
        for left, top, width, height, fill, radius in placed.miniature.patches
    ]
    words = [
        text(said, x, y, size, anchor, fill=colour, font_weight="600" if bold else "")
        for said, x, y, size, anchor, colour, bold in placed.miniature.words
    ]
    return element("g", patches, words, transform=f"translate({numbers(*placed.centre)})")


def _button(button: shapes.Button) -> Element:
    look = button.look
    return element(
        "g",
        element("circle", r=shapes.BUTTON_RADIUS, fill=look.fill, stroke=look.border),
        element("path", d="M-5 0H5M1 -4L5 0L1 4", fill="none", stroke=look.ink, stroke_width=2),
        stroke_width=look.width,
        transform=f"translate({numbers(*button.centre)}) rotate({button.degrees:.0f})",
    )
