"""A class's colour, as a node's fill and as a chip in a text. It always comes with its number."""

from pgm_ui import palette


def fill(number: int) -> str:
    return palette.CLASSES[(number - 1) % len(palette.CLASSES)]


def chip(number: int, is_variable: bool) -> str:
    """HTML, round or square like the node."""
    look = "colour round" if is_variable else "colour"
    return f'<span class="{look}" style="background:{fill(number)}">#{number}</span>'
