"""The tables behind a level: the distances between factors, and each class's mean."""

import streamlit as st

from pgm_core.errors import listed
from pgm_core.factors.model import equations
from pgm_core.factors.scaled_arrays import Array
from pgm_core.lifting.compression import Lifted
from pgm_core.lifting.distance import within
from pgm_core.lifting.levels import Hierarchy, distance_matrix
from pgm_core.lifting.symmetry import counted
from pgm_ui import blocks, notices
from pgm_ui.cache import cached
from pgm_ui.export import catalogue, offers
from pgm_ui.export.catalogue import Item
from pgm_ui.export.sheets import Entry, Head, Sheet
from pgm_ui.lessons.lifting.pictures import factor_tags
from pgm_ui.tables import Column, factor_html, list_html, paged
from pgm_ui.text import escape, number, series

MATRIX_SIZE = 24
CLASSES, MEMBERS, ROWS = 6, 4, 8  # on one page


def show_distances(levels: Hierarchy, level: int) -> None:
    st.latex(
        r"d_\infty(\phi_1, \phi_2) = \max_k "
        r"\frac{|\phi_1(k) - \phi_2(k)|}{\min\{\phi_1(k), \phi_2(k)\}}"
    )
    blocks.note(
        "1DEED is the largest relative gap between two tables, here with their arguments in the "
        "order that fits best. <b>Bold on blue</b>: in one group at this ε. <u>Underlined</u>: "
        "within ε, but kept apart, because a group needs <i>every</i> pair within ε. "
        "∞: different shapes, or a zero against a positive entry."
    )
    rows = paged(len(levels.model.factors), MATRIX_SIZE, "distances")
    factors, matrix = _distances(levels, rows)
    group_of = {m.factor: g for g, group in enumerate(levels.groups(level)) for m in group}
    names = [escape(levels.model.factors[k].name) for k in factors]
    heads = [f'<th title="{name}">{name}</th>' for name in names]
    body = ""
    for a, head, distances in zip(factors, heads, matrix, strict=True):
        body += f"<tr>{head}"
        for b, d in zip(factors, distances, strict=True):
            near = "near" if within(d, levels.epsilons[level]) else ""
            look = "grouped" if group_of[a] == group_of[b] else near
            body += f'<td class="{look}" title="{number(d, digits=10)}">{number(d, digits=2)}</td>'
        body += "</tr>"
    table = f'<table class="matrix"><tr><th></th>{"".join(heads)}</tr>{body}</table>'
    st.html(f'<div class="scroll">{table}</div>')
    catalogue.offer(lambda _: _all_distances(levels))


def _all_distances(levels: Hierarchy) -> Item:
    m = len(levels.model.factors)

    def sheet() -> Sheet:
        factors = [member.factor for member in levels.leaf_order()]
        names = [escape(levels.model.factors[k].name) for k in factors]
        rows = zip(names, distance_matrix(levels.model, factors).tolist(), strict=True)
        return Sheet([*map(Head, ["", *names])], [[name, *map(Entry, ds)] for name, ds in rows])

    return offers.table("The distance matrix", [], (m, m + 1), sheet)


@cached
def _distances(levels: Hierarchy, rows: range) -> tuple[list[int], Array]:
    factors = [member.factor for member in levels.leaf_order()[rows.start : rows.stop]]
    return factors, distance_matrix(levels.model, factors)


def show_means(lifted: Lifted) -> None:
    classes, tags = lifted.factor_classes, factor_tags(lifted)
    shared = [c for c, names in enumerate(classes) if len(names) > 1 or lifted.countable(c)]
    if not shared:
        notices.show("At this level every factor is in a class of its own, and keeps its table.")
        return
    blocks.note(
        "Every table of a class is replaced by the class's mean φ*. Entries that change are bold. "
        "The rows are named after the variables of the class's first factor."
    )
    page = paged(len(shared), CLASSES, "classes")
    columns = st.columns(2)
    for k in page:
        with columns[k % 2].container(border=True):
            c = shared[k]
            blocks.caption(f"Class {tags[c] or 'of one'}: {listed(classes[c])}")
            _show_mean(lifted, c)


def _show_mean(lifted: Lifted, c: int) -> None:
    tables, mean = lifted.tables(c), lifted.model.factors[lifted.members[c][0].factor]
    columns = [
        Column(escape(f.name), f, marks={"changed": ~f.matches(mean)})
        for f in (tables[k] for k in paged(len(tables), MEMBERS, f"members_{c}"))
    ]
    columns.append(Column("mean φ*", mean, "result"))
    offers.factors(mean.variables, [*((escape(f.name), f) for f in tables), ("mean φ*", mean)], 6)
    st.html(factor_html(mean.variables, columns, paged(mean.size, ROWS, f"mean_{c}"), digits=6))
    if lifted.countable(c):
        show_counted(lifted, c)


def show_counted(lifted: Lifted, c: int, rows: int = ROWS) -> None:
    """A class's table with a row per histogram of its commutative arguments."""
    mean, block = lifted.model.factors[lifted.members[c][0].factor], lifted.countable(c)
    counts, others = list(counted(mean, block).items()), [x for x in mean.scope if x not in block]
    states = lifted.original.variables[block[0]].states
    blocks.note(f"In {escape(mean.name)}, {series(block)} commute, so only their counts matter.")
    by_histogram: dict[tuple[int, ...], list[float]] = {}
    for (histogram, _), value in counts:
        by_histogram.setdefault(histogram, []).append(value)
    lines = [(escape(list(h)), values) for h, values in by_histogram.items()]
    size = len(counts) // len(lines)
    rest = (equations(dict(zip(others, key[1], strict=True))) for key, _ in counts[:size])
    heads = [escape(f"[{', '.join(states)}]"), *(escape(", ".join(r)) or "φ*" for r in rest)]
    offers.listing(heads, lines, lambda r: [r[0], *map(Entry, r[1])], f"{mean.name} by counts")
    place, page = st.empty(), paged(len(lines), rows, f"#{c}")
    shown = [[h, *map(number, values[:MEMBERS])] for h, values in lines[page.start : page.stop]]
    place.html(list_html(heads[: MEMBERS + 1], shown))
    if size > MEMBERS:
        blocks.note(f"{MEMBERS} of {size:,} columns.")
