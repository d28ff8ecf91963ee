"""Cards of bars as SVG."""

from collections.abc import Iterator

from htpy import Element, Node
from markupsafe import Markup

from pgm_blocks import palette
from pgm_blocks.charts import Bars, Card
from pgm_blocks.layout.geometry import shortened
from pgm_blocks.text import entry
from pgm_ui.render.svg.elements import element, length, numbers, picture, text

ACROSS = 3  # cards in a row
BAR, LINE, GAP, SIZE = 170, 22, 12, 15  # in pixels
_COLOURS = {"observed": palette.QUIET, "unsure": palette.DONE, "wrong": palette.BAD}


def bars_svg(bars: Bars, title: str) -> Markup:
    """Every card, also those on other pages."""
    cards = bars.every() if bars.every else bars.cards
    if any(card.tick for card in cards):
        title += f" (tick: {bars.ticks.lower()})"
    states = (_state(card, k) for card in cards for k in card.drawn()[0])
    indent = max((length(state, SIZE) for state in states), default=0) + 2 * GAP
    titles = (length(f"{shortened(c.title)}  {c.drawn()[1]}", SIZE) + 3 * GAP for c in cards)
    width, top = max([indent + BAR + 7 * GAP, *titles]), 40.0
    drawn: list[Element] = text(title, GAP, 20, SIZE + 2, "start", font_weight=600)
    for first in range(0, len(cards), ACROSS):
        row = cards[first : first + ACROSS]
        height = LINE * (1 + max(len(card.drawn()[0]) for card in row)) + GAP
        for k, card in enumerate(row):
            place = f"translate({numbers(GAP + k * (width + GAP), top)})"
            drawn.append(element("g", _card(card, width, height, indent), transform=place))
        top += height + GAP
    right = max(min(len(cards), ACROSS) * (width + GAP), length(title, SIZE + 4)) + GAP
    return picture(title, [0, 0, right, top], drawn)


def _state(card: Card, k: int) -> str:
    return shortened(card.shown.variables[0].states[k])


def _card(card: Card, width: float, height: float, indent: float) -> Iterator[Node]:
    states, remarks = card.drawn()
    yield element("rect", width=width, height=height, rx=8, fill="none", stroke="#d5dae1")
    yield text(shortened(card.title), GAP, 16, SIZE, "start", font_weight=600)
    yield text(remarks, width - GAP, 16, SIZE - 2, "end", fill="#566173")
    colour = _COLOURS.get(card.look, palette.GOOD)
    for line, k in enumerate(states, start=1):
        y = 16 + LINE * line
        yield text(_state(card, k), GAP, y, SIZE, "start")
        for share, fill in ((1, palette.PLAIN_FILL), (card.shown.values[k], colour)):
            yield element("rect", x=indent, y=y - 8, width=BAR * share, height=16, fill=fill)
        if card.tick:
            x = indent + BAR * card.tick.values[k] - 1
            yield element("rect", x=x, y=y - 10, width=2, height=20)
        yield text(entry(card.shown, k), width - GAP, y, SIZE, "end")
