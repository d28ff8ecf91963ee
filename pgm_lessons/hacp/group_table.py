"""Which factors form a group, with a row for each ε and a column for each factor."""

from collections.abc import Sequence

from pgm_blocks.tables import Cell, Line, Number, Table, Whole
from pgm_blocks.text import literal
from pgm_core.explain.epsilon_sweep import Grouping, telling_row
from pgm_core.lifting.levels import Hierarchy
from pgm_lessons.hacp.chips import fill_look
from pgm_lessons.hacp.pictures import short_names

Family = tuple[int, ...]  # the factors of one shape, with HACP's groups side by side


def group_table(
    levels: Hierarchy,
    family: Family,
    sweep: Sequence[tuple[str, Grouping]],
    rows: range,
    columns: range,
) -> Table:
    model, shown = levels.model, [family[k] for k in columns]
    members = {member.factor: member for member in levels.leaf_order()}
    telling, entries = telling_row(model, [members[k] for k in shown])
    numbers = [Number(x, digits=5 if len(shown) <= 8 else 4) for x in entries]
    lines = [Line([f"entry {telling + 1}", *numbers, ""], "entries")]
    for epsilon, grouping in sweep[rows.start : rows.stop]:
        count = f"{len(grouping.groups):,}" + (" @other{≠}" if grouping.depends_on_order else "")
        lines.append(Line([epsilon, *_cells(grouping, family, shown), Cell(count, "count")]))

    def in_full() -> Table:
        heads = ["ε", *(literal(model.factors[k].name) for k in family), "groups"]
        return Table(heads, [[e, *_cells(g, family, family), str(len(g.groups))] for e, g in sweep])

    symbols = list(short_names(model).values())
    heads = ["ε", *(literal(symbols[k]) for k in shown), "groups"]
    look = "groups roomy" if len(rows) <= 8 else "groups"
    return Table(heads, lines, look=look, whole=Whole(len(sweep), len(family) + 2, in_full))


def _cells(grouping: Grouping, family: Family, shown: Sequence[int]) -> list[Cell]:
    """A group's letter and colour are those of its first column that has not just moved."""
    column = {k: n for n, k in enumerate(family, start=1)}
    cells = {}
    for group in grouping.groups:
        _, first = min((k in grouping.left, column[k]) for k, _ in group)
        mark = _letters(first) if len(group) > 1 else "·"
        look = f"grouped {fill_look(first)}" if len(group) > 1 else "alone"
        for k, _ in group:
            cells[k] = Cell(f"↷ {mark}", f"left {look}") if k in grouping.left else Cell(mark, look)
    return [cells[k] for k in shown]


def _letters(n: int) -> str:
    """As a spreadsheet names its columns.

    >>> _letters(1), _letters(26), _letters(27)
    ('A', 'Z', 'AA')
    """
    return _letters((n - 1) // 26) + chr(ord("A") + (n - 1) % 26) if n else ""
