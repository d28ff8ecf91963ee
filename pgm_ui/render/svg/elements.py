"""The elements of an SVG picture."""

from collections.abc import Sequence

from htpy import Element, Node
from markupsafe import Markup

from pgm_blocks import palette
from pgm_blocks.layout.geometry import FONT, MARGIN, box
from pgm_core.formats.writing import NOT_XML

PAPER = "#ffffff"
FACE = "'Source Sans 3', 'Source Sans Pro', Helvetica, Arial, sans-serif"


def element(tag: str, *children: Node, **attributes: str | float | None) -> Element:
    """An underscore in an attribute's name is a hyphen, and None or "" leaves it out."""
    written = {
        name.replace("_", "-"): value if isinstance(value, str) else numbers(value)
        for name, value in attributes.items()
        if value is not None and value != ""
    }
    return Element(tag)(written)[children]


def numbers(*values: float) -> str:
    return " ".join(f"{round(value, 2) + 0:g}" for value in values)


def text(
    words: str, x: float, y: float, size: float, anchor: str = "middle", **style: str | float
) -> list[Element]:
    """Its lines are centred on y."""
    lines = words.split("\n")
    first = y - size * (len(lines) - 1) / 2 + 0.34 * size
    return [
        element("text", line, x=x, y=first + k * size, font_size=size, text_anchor=anchor, **style)
        for k, line in enumerate(lines)
    ]


def length(words: str, size: float) -> float:
    """In pixels. A file may be shown in a face that is a quarter wider than the page's."""
    return 1.25 * (box(words)[0] - 2 * MARGIN) * size / FONT


def picture(title: str, frame: Sequence[float], *children: Node) -> Markup:
    """A file, on white, that can also stand in a page. The frame is left, top, right and bottom."""
    left, top, width, height = frame[0], frame[1], frame[2] - frame[0], frame[3] - frame[1]
    root = element(
        "svg",
        element("title", title),
        element("rect", x=left, y=top, width=width, height=height, fill=PAPER),
        *children,
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=numbers(left, top, width, height),
        font_family=FACE,
        color=palette.INK,
        fill=palette.INK,
        role="img",
    )
    return Markup(NOT_XML.sub("\ufffd", str(root)))
