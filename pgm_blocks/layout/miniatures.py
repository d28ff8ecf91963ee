"""Small pictures inside a graph: bars in a node, and a card of values on an edge.

Each is laid out here once, as patches and words around its centre. The canvas, SVG and TikZ
only paint those. Both stand on a light fill, so their colours suit either theme.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

from pgm_blocks import palette
from pgm_blocks.layout.geometry import FONT, MARGIN, box
from pgm_core.factors.model import Point

SMALL, MEDIUM = 13, 16  # sizes of words
SOFT, WHITE = "#4a5566", "#ffffff"
TALL, BAND, APART, ACROSS = 44, 78, 12, 340  # a full bar; with its words; two histograms; a row
WIDEST_STATE, WIDEST_BARS = 36, 108
ROW, NUMBER = 21, 80  # of a card: the height of a row, and the width of a column of numbers


class Histogram(NamedTuple):
    """A bar for each state of one variable. A share of 1 is the full height."""

    name: str
    states: Sequence[str]
    shares: Sequence[float]
    ticks: Sequence[float] = ()  # other shares to compare with, as a line across each bar
    colour: str = palette.DONE


class Numbers(NamedTuple):
    """A column of a card. Each number stands on a bar, whose share of 1 is the full width."""

    symbol: str
    subscript: str
    texts: Sequence[str]
    shares: Sequence[float]
    fill: str = palette.NOW_FILL


class Values(NamedTuple):
    """A card: a few rows of a table."""

    names: Sequence[str]
    rows: Sequence[Sequence[str]]  # a state for each name
    columns: Sequence[Numbers]
    foot: str = ""
    colour: str = palette.NOW


class Patch(NamedTuple):
    left: float
    top: float
    width: float
    height: float
    fill: str
    radius: float = 0


class Words(NamedTuple):
    text: str
    x: float
    y: float  # of their middle
    size: float
    anchor: Literal["start", "middle", "end"] = "middle"
    colour: str = palette.INK
    bold: bool = False


class Miniature(NamedTuple):
    size: Point
    patches: Sequence[Patch]
    words: Sequence[Words]


def text_width(text: str, size: float) -> float:
    return (box(text)[0] - 2 * MARGIN) * size / FONT


def node_size(label: str, histograms: Sequence[Histogram], foot: str = "") -> Point:
    """The label is at the top, the bars below it, and the foot below them."""
    rows, (width, height) = _rows(histograms), box(label)
    widest = max(text_width(foot, MEDIUM), *map(_row_width, rows)) + 3 * MARGIN
    return max(width, widest), height + BAND * len(rows) + (ROW if foot else 0)


def node_bars(size: Point, histograms: Sequence[Histogram], foot: str = "") -> Miniature:
    """For a node of this size, which may have more room than `node_size` asks for."""
    rows, bottom = _rows(histograms), size[1] / 2 - 2
    top = bottom - BAND * len(rows) - (ROW if foot else 0)
    parts: list[Patch | Words] = []
    for k, row in enumerate(rows):
        left = -_row_width(row) / 2
        for histogram in row:
            parts += _histogram(histogram, left + _width(histogram) / 2, top + k * BAND)
            left += _width(histogram) + APART
    if foot:
        parts.append(Patch(MARGIN - size[0] / 2, bottom - ROW, size[0] - 2 * MARGIN, 18, SOFT, 4))
        parts.append(Words(foot, 0, bottom - ROW + 9, MEDIUM - 1, colour=WHITE, bold=True))
    return _sorted(size, parts)


def card_size(values: Values) -> Point:
    width = sum(_state_widths(values)) + NUMBER * len(values.columns)
    lines = 1 + len(values.rows) + bool(values.foot)
    return max(width, text_width(values.foot, SMALL)) + 2 * MARGIN, ROW * lines + 2 * MARGIN + 4


def card(values: Values) -> Miniature:
    width, height = card_size(values)
    left, top = -width / 2, -height / 2
    parts: list[Patch | Words] = [
        Patch(left, top, width, height, values.colour, 8),
        Patch(left + 2.5, top + 2.5, width - 5, height - 5, WHITE, 6),
    ]
    head = top + MARGIN + ROW / 2 - 1
    ys = [head + 5 + ROW * (k + 1) for k in range(len(values.rows) + 1)]
    xs = list(accumulate(_state_widths(values), initial=left + MARGIN + 2))
    for k, name in enumerate(values.names):
        parts.append(Words(name, xs[k], head, MEDIUM, "start", bold=True))
        states = zip(values.rows, ys, strict=False)
        parts += [Words(row[k], xs[k], y, MEDIUM, "start", SOFT) for row, y in states]
    for k, column in enumerate(values.columns):
        right = width / 2 - MARGIN - NUMBER * (len(values.columns) - 1 - k)
        parts += _numbers(column, right, head, ys)
    if values.foot:
        parts.append(Words(values.foot, 0, ys[-1], SMALL, colour=SOFT))
    return _sorted((width, height), parts)


def _sorted(size: Point, parts: Sequence[Patch | Words]) -> Miniature:
    patches = [part for part in parts if isinstance(part, Patch)]
    return Miniature(size, patches, [part for part in parts if isinstance(part, Words)])


def _pitch(histogram: Histogram) -> tuple[float, bool]:
    """The width for each bar, and whether that leaves room for its state's name."""
    n, named = len(histogram.states), max(text_width(x, SMALL) for x in histogram.states) + 3
    if named <= WIDEST_STATE and named * n <= WIDEST_BARS:
        return max(named, 18), True
    return min(18, WIDEST_BARS / n), False


def _width(histogram: Histogram) -> float:
    return max(_pitch(histogram)[0] * len(histogram.states), text_width(histogram.name, MEDIUM - 1))


def _row_width(row: Sequence[Histogram]) -> float:
    return sum(map(_width, row)) + APART * (len(row) - 1)


def _rows(histograms: Sequence[Histogram]) -> list[list[Histogram]]:
    rows: list[list[Histogram]] = [[]]
    for histogram in histograms:
        if rows[-1] and _row_width([*rows[-1], histogram]) > ACROSS:
            rows.append([])
        rows[-1].append(histogram)
    return rows


def _histogram(histogram: Histogram, middle: float, top: float) -> Iterator[Patch | Words]:
    (pitch, is_named), floor = _pitch(histogram), top + TALL
    width, bar = pitch * len(histogram.states), min(0.8 * pitch, 18)
    xs = [middle - width / 2 + pitch * (k + 0.5) for k in range(len(histogram.states))]
    yield Patch(middle - width / 2 - 1, top, width + 2, TALL, WHITE)
    for x, share in zip(xs, histogram.shares, strict=True):
        yield Patch(x - bar / 2, floor - TALL * share, bar, TALL * share, histogram.colour)
    for x, share in zip(xs, histogram.ticks, strict=False):
        yield Patch(x - bar / 2 - 1, floor - TALL * share - 1, bar + 2, 2, palette.INK)
    yield Patch(middle - width / 2 - 1, floor, width + 2, 1, palette.QUIET)
    if is_named:
        named = zip(histogram.states, xs, strict=True)
        yield from (Words(state, x, floor + 8, SMALL, colour=SOFT) for state, x in named)
    yield Words(histogram.name, middle, floor + (23 if is_named else 12), MEDIUM - 1, bold=True)


def _state_widths(values: Values) -> list[float]:
    columns = zip(values.names, *values.rows, strict=True)
    return [max(text_width(text, MEDIUM) for text in texts) + 8 for texts in columns]


def _numbers(
    column: Numbers, right: float, head: float, ys: Sequence[float]
) -> Iterator[Patch | Words]:
    room = NUMBER - 6
    widths = (
        text_width(column.symbol, FONT),
        text_width(column.subscript, SMALL) * bool(column.subscript),
    )
    joint = right - room / 2 + (widths[0] - widths[1]) / 2
    yield Words(column.symbol, joint, head, FONT, "end", bold=True)
    if column.subscript:
        yield Words(column.subscript, joint + 1, head + 5, SMALL, "start", bold=True)
    for text, share, y in zip(column.texts, column.shares, ys, strict=False):
        yield Patch(right - room, y - ROW / 2 + 1, room * share, ROW - 3, column.fill)
        size = min(MEDIUM + 1, (MEDIUM + 1) * room / text_width(text, MEDIUM + 1))
        yield Words(text, right - 2, y, size, "end")
