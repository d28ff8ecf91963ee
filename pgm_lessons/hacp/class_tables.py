"""A small model's tables on a line each, before and after averaging."""

from pgm_blocks.tables import Cell, Line, Number, Table
from pgm_blocks.text import literal
from pgm_core import Factor, Model
from pgm_core.lifting.compression import Lifted
from pgm_lessons.hacp.chips import chip, class_number
from pgm_lessons.hacp.pictures import short_names

MOST_FACTORS, MOST_ENTRIES = 5, 4


def fit(model: Model) -> bool:
    sizes = [f.size for f in model.factors]
    return 0 < len(sizes) <= MOST_FACTORS and max(sizes) <= MOST_ENTRIES


def before(lifted: Lifted) -> Table:
    """In the order of the factors, each lined up with the first of its class."""
    lines = {
        table.name: _line(lifted, c, [str(table.name)], table)
        for c in range(len(lifted.members))
        for table in lifted.tables(c)
    }
    return _table(lifted, "Factor", [lines[name] for name in lifted.original.factor_names])


def after(lifted: Lifted) -> Table:
    lines = [
        _line(lifted, c, list(names), lifted.model.factors[lifted.members[c][0].factor])
        for c, names in enumerate(lifted.factor_classes)
    ]
    return _table(lifted, "Mean of", lines)


def _table(lifted: Lifted, head: str, lines: list[Line]) -> Table:
    heads = ["Class", head, "Table", *[""] * (_width(lifted) - 1)]
    return Table(heads, lines, look="list class-tables", saved=False)


def _line(lifted: Lifted, c: int, names: list[str], table: Factor) -> Line:
    """An entry is marked if the class's tables differ in it."""
    model, (first, *others) = lifted.original, lifted.tables(c)
    number = class_number(model, (f"f{name}" for name in lifted.factor_classes[c]))
    entries = [
        Cell(Number.of(table, k), "" if all(f.matches(first).flat[k] for f in others) else "now")
        for k in range(table.size)
    ]
    who = [short_names(model)[name] for name in names]
    label = literal(", ".join(who))
    blanks = [""] * (_width(lifted) - table.size)
    return Line([chip(number, False) if others else "", label, *entries, *blanks])


def _width(lifted: Lifted) -> int:
    return max(f.size for f in lifted.original.factors)
