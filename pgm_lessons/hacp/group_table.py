"""Which factors form a group, with a row for each ε and a column for each factor."""

from collections.abc import Sequence

from pgm_blocks.tables import Cell, Line, Number, Table, Whole
from pgm_blocks.text import literal
from pgm_core import Model
from pgm_core.explain.epsilon_sweep import Grouping, telling_row
from pgm_core.lifting.levels import Hierarchy
from pgm_lessons.hacp.chips import class_number, fill_look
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
        lines.append(Line([epsilon, *_cells(model, grouping, shown), Cell(count, "count")]))

    def in_full() -> Table:
        heads = ["ε", *(literal(model.factors[k].name) for k in family), "groups"]
        return Table(heads, [[e, *_cells(model, g, family), str(len(g.groups))] for e, g in sweep])

    symbols = list(short_names(model).values())
    heads = ["ε", *(literal(symbols[k]) for k in shown), "groups"]
    look = "groups roomy" if len(rows) <= 8 else "groups"
    return Table(heads, lines, look=look, whole=Whole(len(sweep), len(family) + 2, in_full))


def _cells(model: Model, grouping: Grouping, shown: Sequence[int]) -> list[Cell]:
    """A group has the number and colour of a class of its members, but for any that just moved."""
    cells, names = {}, model.factor_names
    for group in grouping.groups:
        stayed = [k for k, _ in group if k not in grouping.left] or [k for k, _ in group]
        number = class_number(model, (f"f{names[k]}" for k in stayed))
        mark = f"#{number}" if len(group) > 1 else "·"
        look = f"grouped {fill_look(number)}" if len(group) > 1 else "alone"
        for k, _ in group:
            cells[k] = Cell(f"↷ {mark}", f"left {look}") if k in grouping.left else Cell(mark, look)
    return [cells[k] for k in shown]
