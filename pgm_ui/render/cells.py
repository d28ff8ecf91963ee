"""What a file takes from a table: its heads and its values, without their looks."""

from collections.abc import Sequence

from pgm_blocks.charts import Bars
from pgm_blocks.tables import Cell, Head, Number, Table, Value
from pgm_blocks.text import Rich, literal

Row = Sequence[Rich | Number]


def heads_of(table: Table) -> list[Head]:
    return [head if isinstance(head, Head) else Head(head) for head in table.heads]


def rows_of(table: Table) -> list[Row]:
    return [[c.content if isinstance(c, Cell) else c for c in row.cells] for row in table.lines()]


def bars_table(bars: Bars) -> Table:
    """Every state of every card, also of those on other pages."""
    cards = bars.every() if bars.every else bars.cards
    heads = ["", "State", "Probability"]
    if any(card.tick for card in cards):
        heads.append(literal(bars.ticks))
    rows: list[list[Value]] = []
    for card in cards:
        remarks = " · ".join(filter(None, card.remarks))
        name = literal(f"{card.title} ({remarks})" if remarks else card.title)
        columns = [map(Number, f.values, f.log_values) for f in (card.shown, card.tick) if f]
        states = map(literal, card.shown.variables[0].states)
        rows += [[name, *cells] for cells in zip(states, *columns, strict=True)]
    return Table(heads, rows, labels=2)
