"""Algorithm 1, merge by merge on the distance matrix, ending on the ε-vector and nested list."""

from collections.abc import Callable, Mapping, Sequence

import streamlit as st

import pgm_core as pgm
from pgm_core.factors.scaled_arrays import Array
from pgm_core.lifting.levels import Hierarchy, group_distances
from pgm_core.lifting.symmetry import Group, aligned
from pgm_ui import blocks, moving
from pgm_ui.cache import cached
from pgm_ui.export import offers
from pgm_ui.export.sheets import Entry
from pgm_ui.lessons.lifting import dendrogram, findings
from pgm_ui.lessons.lifting import levels as ladder
from pgm_ui.lessons.lifting.pictures import short_names
from pgm_ui.lessons.lifting.sections import OURS
from pgm_ui.stepper import stepper
from pgm_ui.tables import inline_entries, list_table
from pgm_ui.text import bold, escape, number, told_apart

SIZE = 8  # groups in a matrix
ENTRIES, CHARACTERS = 24, 300  # of the ε-vector and the nested list
LINES = [
    ("1", "compute d(φ, ψ) for every two tables"),
    ("2", "while two groups are at a finite distance:"),
    ("3", "  merge the nearest two, and append their distance to the ε-vector"),
    ("4", "  d(merged group, G) = the larger of the two old distances to G"),
    ("5", "return the ε-vector and the nested list"),
]


def show(model: pgm.Model) -> None:
    levels = ladder.hierarchy(model)
    total = len(levels.steps)
    step = stepper(total + 1, wording=lambda k: _name(k, total))
    done = min(step, total)
    level = levels.level(levels.steps[done - 1].height) if done else 0
    blocks.sentence(_sentence(levels, step))

    left, right = st.columns(2)
    if 0 < step <= total:
        merge = levels.steps[step - 1]
        pair, shown = {merge.left, merge.right}, _window(levels, step - 1)
        with blocks.panel(left, "before", "Before <small>the least distance is lit</small>"):
            _show_matrix(
                levels,
                step - 1,
                shown,
                lambda a, b: "least" if {a, b} == pair else "in" * bool({a, b} & pair),
            )
        with blocks.panel(
            right, "after", "After <small>the merged group keeps the larger distance</small>"
        ):
            _show_matrix(levels, step, shown, lambda a, b: "new" * (merge.left in (a, b)))
    else:
        title = "What is left" if step else "The distances <small>1DEED, pair by pair</small>"
        with blocks.panel(left, "before", title):
            _show_matrix(levels, done, _window(levels, done), lambda a, b: "")
        with blocks.panel(right, "after", "" if step else "The tables"):
            if step:
                with moving.together():
                    dendrogram.show(levels, level)
            else:
                _show_tables(levels)

    code, result = st.columns(2)
    lit = [0] if not step else [4] if step > total else [2, 3]
    code.html(blocks.pseudocode(LINES, lit))
    with code:
        blocks.note(
            f"{OURS} Ties go to the lowest index, and merges of equal height form one level. "
            "A group's arguments are permuted as a whole, which can make line 4 larger still."
        )
    result.html(_result(levels, done, level, step > total))
    findings.show(levels)


def _name(step: int, total: int) -> str:
    return "Distances" if not step else "Result" if step > total else f"Merge {step:,} of {total:,}"


def _label(model: pgm.Model, group: Group) -> str:
    names = [short_names(model)[str(model.factors[m.factor].name)] for m in group[:3]]
    return ", ".join(names) if len(group) <= 3 else f"{names[0]} +{len(group) - 1:,}"


def _sentence(levels: Hierarchy, step: int) -> str:
    if not step:
        equal = ", which it shares with equal tables" * (
            len(levels.leaves) < len(levels.model.factors)
        )
        return (
            "<b>Measure every pair.</b> 1DEED is symmetric, so the upper triangle is enough. "
            f"Each table starts as a group of its own{equal}."
        )
    if step > len(levels.steps):
        left = levels.group_count(len(levels.epsilons))
        end = (
            "One group is left"
            if left == 1
            else f"The {left:,} groups left are infinitely far apart"
        )
        return (
            f"<b>Done.</b> {end}. Each entry of the ε-vector is a level: "
            "it cuts the nested list into groups, which colour passing then starts from."
        )
    merge, groups = levels.steps[step - 1], _clusters(levels, step - 1)
    a, b = (bold("{" + _label(levels.model, groups[k]) + "}") for k in (merge.left, merge.right))
    turned = list(merge.turn) != sorted(merge.turn)
    return (
        f"The nearest groups are {a} and {b}{', permuted' * turned}. All their tables are "
        f"pairwise within <b>ε = {number(merge.height)}</b>, so they merge at that ε."
    )


@cached
def _clusters(levels: Hierarchy, merges: int) -> Mapping[int, Group]:
    return levels.clusters(merges)


def _window(levels: Hierarchy, merges: int) -> tuple[int, ...]:
    """The groups to show. Of many, those of the next merge and their neighbours of that shape."""
    groups, factors = _clusters(levels, merges), levels.model.factors
    if len(groups) <= SIZE or merges == len(levels.steps):
        return tuple(groups)[:SIZE]
    merge = levels.steps[merges]
    shape = aligned(factors, groups[merge.left][0]).shape
    alike = [k for k, group in groups.items() if aligned(factors, group[0]).shape == shape]
    nearest = sorted(alike, key=lambda k: min(abs(k - merge.left), abs(k - merge.right)))
    return tuple(sorted(nearest[:SIZE]))


@cached
def _distances(levels: Hierarchy, merges: int, shown: tuple[int, ...]) -> Array:
    return group_distances(levels.model, [_clusters(levels, merges)[k] for k in shown])


def _show_matrix(
    levels: Hierarchy, merges: int, window: Sequence[int], look: Callable[[int, int], str]
) -> None:
    groups = _clusters(levels, merges)
    shown = tuple(k for k in window if k in groups)
    matrix = _distances(levels, merges, shown)
    names = [escape(_label(levels.model, groups[k])) for k in shown]
    offers.listing(["", *names], range(len(names)), lambda i: [names[i], *map(Entry, matrix[i])])
    heads = [f"<th>{name}</th>" for name in names]
    body = ""
    for i, a in enumerate(shown[:-1]):
        cells = (
            f'<td class="{look(a, b)}">{number(matrix[i, j], digits=3)}</td>'
            if j > i
            else "<th></th>"
            for j, b in enumerate(shown[1:], start=1)
        )
        body += f"<tr>{heads[i]}{''.join(cells)}</tr>"
    some = f"<caption>{len(shown)} of {len(groups):,} groups</caption>" * (len(shown) < len(groups))
    some += "<caption>One group, so no distance is left.</caption>" * (len(groups) == 1)
    size = "roomy" * (len(window) <= 5)
    st.html(
        f'<div class="scroll linkage {size}"><table class="matrix">{some}'
        f"<tr><th></th>{''.join(heads[1:] or heads)}</tr>{body}</table></div>"
    )


def _show_tables(levels: Hierarchy) -> None:
    """Those of the first matrix."""
    model, rows = levels.model, []
    for k in _window(levels, 0):
        table = aligned(model.factors, levels.leaves[k][0])
        rows.append([bold(_label(model, levels.leaves[k])), inline_entries(table)])
    st.html(list_table(["Factor", "Entries"], rows))


def _result(levels: Hierarchy, merges: int, level: int, is_final: bool) -> str:
    epsilons = told_apart(levels.epsilons)[: level + 1]
    if len(epsilons) > ENTRIES:
        epsilons[3 : 4 - ENTRIES] = [f"… {len(epsilons) - ENTRIES + 1:,} more …"]
    texts = levels.nested_list(merges, list(short_names(levels.model).values()))
    lists, used = [], 0
    for k, text in texts.items():
        html = escape(text[: CHARACTERS - used])
        is_new = merges and not is_final and k == levels.steps[merges - 1].left
        lists.append(f"<mark>{html}</mark>" if is_new else html)
        if (used := used + len(text) + 2) > CHARACTERS:
            lists.append("…")
            break
    return (
        f'<div class="outcome {"final" * is_final}"><b>ε-vector</b><p>({", ".join(epsilons)})</p>'
        f"<b>Nested list</b><p>{', '.join(lists)}</p></div>"
    )
