"""The elements of an SVG file."""

import re
from collections.abc import Iterable, Sequence

from pgm_ui import palette
from pgm_ui.text import escape

FACE = "'Source Sans 3', 'Source Sans Pro', Helvetica, Arial, sans-serif"
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def document(title: str, frame: Sequence[float], elements: Iterable[str]) -> str:
    """On white. The frame is left, top, right and bottom."""
    left, top, width, height = frame[0], frame[1], frame[2] - frame[0], frame[3] - frame[1]
    paper = element("rect", x=left, y=top, width=width, height=height, fill="#ffffff")
    return element(
        "svg",
        "\n".join(["", element("title", _text(title)), paper, *elements, ""]),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=numbers(left, top, width, height),
        font_family=FACE,
        role="img",
    )


def element(tag: str, content: str = "", **attributes: object) -> str:
    """The content is markup. An underscore in a name is a hyphen, and "" omits an attribute."""
    written = "".join(
        f' {name.replace("_", "-")}="{numbers(value) if isinstance(value, float) else value}"'
        for name, value in attributes.items()
        if value != ""
    )
    return f"<{tag}{written}>{content}</{tag}>" if content else f"<{tag}{written}/>"


def text(
    words: str, x: float, y: float, size: float, anchor: str = "middle", **style: object
) -> str:
    """Plain text, whose lines are centred on y."""
    lines = words.split("\n")
    first = y - size * (len(lines) - 1) / 2 + 0.34 * size
    style = {"font_size": size, "text_anchor": anchor, "fill": palette.INK} | style
    return "".join(
        element("text", _text(line), x=x, y=first + k * size, **style)
        for k, line in enumerate(lines)
    )


def numbers(*values: float) -> str:
    return " ".join(f"{round(value, 1) + 0:g}" for value in values)


def _text(words: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", words))
