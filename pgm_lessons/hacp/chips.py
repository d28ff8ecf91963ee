"""A class's colour, as a node's fill and as a chip in a text. It always comes with its number."""

from pgm_blocks.palette import CLASSES
from pgm_blocks.text import Rich, span


def fill(number: int) -> str:
    return CLASSES[(number - 1) % len(CLASSES)]


def fill_look(number: int) -> str:
    """The same colour as the background of a span or a cell. See hacp.css."""
    return f"fill{(number - 1) % len(CLASSES) + 1}"


def chip(number: int, is_variable: bool) -> Rich:
    """Round or square, like the node."""
    shape = "colour round" if is_variable else "colour"
    return span(f"{shape} {fill_look(number)}", f"#{number}")
