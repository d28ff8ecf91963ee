"""A class's colour, as a node's fill and as a chip in a text. It always comes with its number."""

from collections.abc import Iterable

from pgm_blocks.palette import CLASSES
from pgm_blocks.text import Rich, span
from pgm_core import Model
from pgm_lessons.cache import cached
from pgm_lessons.hacp import levels as ladder


def class_number(model: Model, nodes: Iterable[str]) -> int:
    """The same in every view. A node is 'v' or 'f', and then its name."""
    return min(map(_numbers(model).__getitem__, nodes))


@cached
def _numbers(model: Model) -> dict[str, int]:
    variables, factors = ladder.history(ladder.hierarchy(model)).numbers
    nodes = [*(f"v{x}" for x in model.variables), *(f"f{name}" for name in model.factor_names)]
    return dict(zip(nodes, variables + factors, strict=True))


def fill(number: int) -> str:
    return CLASSES[(number - 1) % len(CLASSES)]


def fill_look(number: int) -> str:
    """The same colour as the background of a span or a cell. See hacp.css."""
    return f"fill{(number - 1) % len(CLASSES) + 1}"


def chip(number: int, is_variable: bool) -> Rich:
    """Round or square, like the node."""
    shape = "colour round" if is_variable else "colour"
    return span(f"{shape} {fill_look(number)}", f"#{number}")
