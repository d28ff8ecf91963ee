"""The tables behind a level: the distances between factors, and each class's mean."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from pgm_blocks.content import Blocks, Caption, Formula, Notice, Panel, Row, Stack, note
from pgm_blocks.tables import Cell, Column, Factors, Number, Table, Value, Whole
from pgm_blocks.text import literal, series
from pgm_core import Factor
from pgm_core.errors import listed
from pgm_core.factors.model import equations
from pgm_core.factors.scaled_arrays import Array
from pgm_core.lifting.compression import Lifted
from pgm_core.lifting.distance import within
from pgm_core.lifting.levels import Hierarchy, distance_matrix
from pgm_core.lifting.symmetry import counted
from pgm_lessons.cache import cached
from pgm_lessons.hacp.pictures import factor_tags
from pgm_lessons.progress import report
from pgm_lessons.settings import Settings

MATRIX_SIZE = 24
CLASSES, MEMBERS, ROWS = 6, 4, 8  # on one page

DISTANCE = Formula(
    r"d(\phi_1, \phi_2) = \max_k "
    r"\frac{|\phi_1(k) - \phi_2(k)|}{\min\{\phi_1(k), \phi_2(k)\}}"
)
MATRIX_KEY = note(
    "1DEED is the largest relative gap between two tables: their one-dimensional ε-equivalence "
    "distance. Here their arguments are in the order that fits best. "
    "**Bold on blue**: in one group at this ε. @underlined{Underlined}: "
    "within ε, but kept apart, because a group needs @i{every} pair within ε. "
    "∞: different shapes, or a zero against a positive entry."
)


def distances(s: Settings, levels: Hierarchy, level: int) -> Blocks:
    m, epsilon = len(levels.model.factors), levels.epsilons[level]
    group_of = {k: g for g, group in enumerate(levels.groups(level)) for k, _ in group}

    def cell(a: int, b: int, distance: float) -> Cell:
        near = "near" if within(distance, epsilon) else ""
        return Cell(Number(distance, digits=2), "grouped" if group_of[a] == group_of[b] else near)

    def table(rows: range) -> Table:
        factors, matrix = _distances(levels, rows)
        names = [literal(levels.model.factors[k].name) for k in factors]
        body: list[list[Value]] = [
            [name, *(cell(a, b, d) for b, d in zip(factors, row, strict=True))]
            for a, name, row in zip(factors, names, matrix.tolist(), strict=True)
        ]
        whole = Whole(m, m + 1, lambda: table(range(m)))
        return Table(["", *names], body, "The distance matrix", "matrix", whole=whole)

    page, pager = s.paged(m, MATRIX_SIZE, "distances")
    return [DISTANCE, MATRIX_KEY, pager, table(page)]


@cached
def _distances(levels: Hierarchy, rows: range) -> tuple[list[int], Array]:
    factors = [member.factor for member in levels.leaf_order()[rows.start : rows.stop]]
    return factors, distance_matrix(levels.model, factors, partial(report, "Measuring distances…"))


def means(s: Settings, lifted: Lifted) -> Blocks:
    classes, tags = lifted.factor_classes, factor_tags(lifted)
    shared = [c for c, names in enumerate(classes) if len(names) > 1 or lifted.countable(c)]
    if not shared:
        return [Notice("At this level every factor is in a class of its own, and keeps its table.")]
    page, pager = s.paged(len(shared), CLASSES, "classes")
    panels = [
        Panel([Caption(f"Class {tags[c] or 'of one'}: {listed(classes[c])}"), *_mean(s, lifted, c)])
        for c in shared[page.start : page.stop]
    ]
    key = note(
        "Every table of a class is replaced by the class's mean φ\\*. Entries that change are "
        "bold. The rows are named after the variables of the class's first factor."
    )
    return [key, pager, Stack(panels, "means")]


def _mean(s: Settings, lifted: Lifted, c: int) -> Blocks:
    tables, mean = lifted.tables(c), lifted.model.factors[lifted.members[c][0].factor]
    members, member_pager = s.paged(len(tables), MEMBERS, f"members_{c}", label="Tables")
    rows, row_pager = s.paged(mean.size, ROWS, f"mean_{c}", label="Rows")

    def beside_mean(chosen: Iterable[Factor]) -> Table:
        columns = [Column(literal(f.name), f, marks={"changed": ~f.matches(mean)}) for f in chosen]
        columns.append(Column("mean φ\\*", mean, "result"))
        return Factors(mean.variables, columns, rows, digits=6).table()

    width = len(mean.variables) + len(tables) + 1
    whole = Whole(mean.size, width, lambda: beside_mean(tables).in_full())
    return [
        replace(beside_mean(tables[k] for k in members), whole=whole),
        Row([member_pager, row_pager]) if member_pager or row_pager else None,
        *(by_counts(s, lifted, c) if lifted.countable(c) else []),
    ]


def by_counts(s: Settings, lifted: Lifted, c: int, rows: int = ROWS) -> Blocks:
    """A class's table with a row per histogram of its commutative arguments."""
    mean, block = lifted.model.factors[lifted.members[c][0].factor], lifted.countable(c)
    counts, others = counted(mean, block), [x for x in mean.scope if x not in block]
    by_histogram: dict[tuple[int, ...], list[Value]] = {}
    for (histogram, _), value in counts.items():
        by_histogram.setdefault(histogram, [str(list(histogram))]).append(Number(value))
    lines, width = list(by_histogram.values()), len(counts) // len(by_histogram)
    rest = (equations(dict(zip(others, key[1], strict=True))) for key in list(counts)[:width])
    states = ", ".join(lifted.original.variables[block[0]].states)
    heads = [literal(f"[{states}]"), *(literal(", ".join(r) or "φ*") for r in rest)]
    title = literal(f"{mean.name} by counts")
    page, pager = s.paged(len(lines), rows, f"counts_{c}")
    columns, column_pager = s.paged(width, MEMBERS, f"columns_{c}", label="Columns")
    across = slice(columns.start + 1, columns.stop + 1)
    shown = [[lines[k][0], *lines[k][across]] for k in page]
    whole = Whole(len(lines), len(heads), lambda: Table(heads, lines, title))
    return [
        note(f"In {literal(mean.name)}, {series(block)} commute, so only their counts matter."),
        Table([heads[0], *heads[across]], shown, title, whole=whole),
        Row([pager, column_pager]) if pager or column_pager else None,
    ]
