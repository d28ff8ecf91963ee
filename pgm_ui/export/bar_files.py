"""Cards of bars as an SVG chart, and as a table."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from pgm_core import Factor
from pgm_ui import palette
from pgm_ui.export import catalogue, offers, svg
from pgm_ui.export.catalogue import File, Heading, Item
from pgm_ui.export.markup import plain
from pgm_ui.export.sheets import Cell, Entry, Head, Sheet
from pgm_ui.graph.geometry import FONT, MARGIN, box, shortened
from pgm_ui.text import escape, number

ACROSS, BAR, LINE, GAP, SIZE = 3, 170, 22, 12, 15  # cards in a row, and pixels
_HUES = {"observed": palette.QUIET, "unsure": palette.DONE, "wrong": palette.BAD}


class Bars(NamedTuple):
    title: str
    remark: str
    shown: Factor
    tick: Factor | None
    look: str
    drawn: Sequence[int]  # the states that get a bar


def offer(cards: Callable[[], Sequence[Bars]], tick_head: str) -> None:
    """`tick_head` says what the ticks are."""
    about = []

    def chart(heading: Heading) -> Item:
        about.append(title := heading.short or "Distributions")
        file = File("SVG", "svg", lambda: _picture(plain(title), cards(), tick_head))
        return Item("chart", title, "A bar for each state", [file])

    def table(_: Heading) -> Item:
        found = cards()
        heads = ["", "State", "Probability", *[escape(tick_head)] * any(c.tick for c in found)]
        shape = sum(card.shown.size for card in found), len(heads)
        return offers.table(about[0], heads, shape, lambda: sheet(found, heads))

    catalogue.offer(chart)
    catalogue.offer(table)


def sheet(cards: Sequence[Bars], heads: Sequence[str]) -> Sheet:
    rows: list[list[Cell]] = []
    for card in cards:
        name = escape(card.title + f" ({card.remark})" * bool(card.remark))
        columns = [map(Entry, f.values, f.log_values) for f in (card.shown, card.tick) if f]
        states = map(escape, card.shown.variables[0].states)
        rows += [[name, *cells] for cells in zip(states, *columns, strict=True)]
    return Sheet([*map(Head, heads)], rows, labels=2)


def _picture(title: str, cards: Sequence[Bars], tick_head: str) -> str:
    names = [shortened(card.shown.variables[0].states[k]) for card in cards for k in card.drawn]
    indent = max(map(_length, names), default=0) + 2 * GAP
    titles = (_length(f"{shortened(card.title)}  {card.remark}") + 3 * GAP for card in cards)
    width = max([indent + BAR + 7 * GAP, *titles])
    title += f" (tick: {tick_head.lower()})" * any(card.tick for card in cards)
    elements, top = [svg.text(title, GAP, 20, SIZE + 2, "start", font_weight=600)], 40.0
    for first in range(0, len(cards), ACROSS):
        row = cards[first : first + ACROSS]
        height = LINE * (1 + max(len(card.drawn) for card in row)) + GAP
        for k, card in enumerate(row):
            place = f"translate({svg.numbers(GAP + k * (width + GAP), top)})"
            parts = "".join(_card(card, width, height, indent))
            elements.append(svg.element("g", parts, transform=place))
        top += height + GAP
    right = max(min(len(cards), ACROSS) * (width + GAP), 1.3 * _length(title)) + GAP
    return svg.document(title, [0, 0, right, top], elements)


def _card(card: Bars, width: float, height: float, indent: float) -> Iterator[str]:
    yield svg.element("rect", width=width, height=height, rx=8, fill="none", stroke="#d5dae1")
    yield svg.text(shortened(card.title), GAP, 16, SIZE, "start", font_weight=600)
    yield svg.text(card.remark, width - GAP, 16, SIZE - 2, "end", fill="#566173")
    values, logs = card.shown.values, card.shown.log_values
    for line, k in enumerate(card.drawn, start=1):
        y, hue = 16 + LINE * line, _HUES.get(card.look, palette.GOOD)
        yield svg.text(shortened(card.shown.variables[0].states[k]), GAP, y, SIZE, "start")
        for share, fill in ((1, palette.PLAIN_FILL), (values[k], hue)):
            yield svg.element("rect", x=indent, y=y - 8, width=BAR * share, height=16, fill=fill)
        if card.tick:
            x = indent + BAR * card.tick.values[k] - 1
            yield svg.element("rect", x=x, y=y - 10, width=2, height=20, fill=palette.INK)
        yield svg.text(number(values[k], logs[k]), width - GAP, y, SIZE, "end")


def _length(text: str) -> float:
    return (box(text)[0] - 2 * MARGIN) * SIZE / FONT
