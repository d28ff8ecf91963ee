"""Why a hierarchy: as ε grows, ε-ACP's groups can fall apart, and HACP's only merge."""

from collections.abc import Callable, Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import pgm_core as pgm
from pgm_core.errors import listed
from pgm_core.explain import epsilon_sweep as sweep
from pgm_core.explain.epsilon_sweep import Grouping
from pgm_core.lifting.levels import Hierarchy
from pgm_core.lifting.symmetry import Group, aligned, by_shape
from pgm_ui import blocks, navigation, url
from pgm_ui.cache import cached, slow
from pgm_ui.export import offers
from pgm_ui.lessons.lifting import findings
from pgm_ui.lessons.lifting import levels as ladder
from pgm_ui.lessons.lifting.chips import fill
from pgm_ui.lessons.lifting.pictures import both_names, short_names
from pgm_ui.tables import paged
from pgm_ui.text import bold, escape, number, plural, series, told_apart

COLUMNS, ROWS = 10, 12
TITLES = {
    "greedy": "ε-ACP <small>each factor in turn joins a group that it fits</small>",
    "nested": "HACP <small>the two nearest groups merge, again and again</small>",
}
Family = tuple[int, ...]  # the factors of one shape, with HACP's groups side by side
Sweep = list[list[Group]]  # the groups at each ε


def show(model: pgm.Model, corner: DeltaGenerator) -> None:
    levels = ladder.hierarchy(model)
    if not (families := _families(levels)):
        blocks.sentence("No two tables have the same shape, so there is nothing to group.")
        findings.show(levels)
        return
    with corner:
        options = {str(k + 1): _describe(levels, family) for k, family in enumerate(families)}
        family = families[int(url.select("Tables of one shape", "shape", options, "1")) - 1]
    order = _select_order(model, sorted(family))
    epsilons, usual = _epsilons(model, family), tuple(sorted(family))
    greedy, nested = (
        sweep.judged(_sweep(model, order, family, way), _sweep(model, usual, family, way))
        for way in (sweep.greedy_sweep, sweep.nested_sweep)
    )
    changes = sweep.eventful(greedy, nested)
    labels, greedy, nested = (
        told_apart([epsilons[k] for k in changes]),
        [greedy[k] for k in changes],
        [nested[k] for k in changes],
    )
    row = next((k for k, grouping in enumerate(greedy) if grouping.left), 0)
    left = [k for k in family if k in greedy[row].left]
    names = [both_names(model, str(model.factors[k].name)) for k in left]
    blocks.sentence(_sentence(names, labels[max(row - 1, 0) : row + 1], greedy, order != usual))

    frames = st.columns(2)
    with st.container(horizontal=True, vertical_alignment="center", key="pagers"):
        rows = paged(len(labels), ROWS, "epsilons", row, "Values of ε")
        first = family.index(left[0]) if left else 0
        columns = [family[k] for k in paged(len(family), COLUMNS, "factors", first, "Factors")]
    for frame, (key, title), found in zip(frames, TITLES.items(), (greedy, nested), strict=True):
        with blocks.panel(frame, key, title):
            _offer(model, family, list(zip(labels, found, strict=True)))
            st.html(_grid(levels, family, columns, [(labels[k], found[k]) for k in rows]))
            st.html(_verdicts(found, order != usual))
    blocks.note(
        "In a row, factors with one letter form a group, and a dot is a factor on its own. "
        "<b>↷</b> marks one that was parted from its group of the row above. Under the names is "
        f"the entry in which the tables differ most. Of {plural(len(epsilons), 'value')} tried for "
        "ε, those that change a group are shown. Colour passing may split the groups further."
    )
    if not left:
        params = {"view": "hierarchy", "model": "four_factors"}
        navigation.link("hacp", "Open Four factors, where a group does fall apart", params)
    findings.show(levels)


@cached
def _families(levels: Hierarchy) -> list[Family]:
    members = levels.leaf_order()
    shapes = by_shape([aligned(levels.model.factors, member) for member in members])
    families = (tuple(members[k].factor for k in shape) for shape in shapes if len(shape) > 1)
    return sorted(families, key=len, reverse=True)


def _describe(levels: Hierarchy, family: Family) -> str:
    factors = [levels.model.factors[k] for k in sorted(family)]
    shape = " × ".join(map(str, factors[0].values.shape)) or "1"
    return f"{shape} entries: {listed((f.name for f in factors), 4)}"


def _select_order(model: pgm.Model, usual: Sequence[int]) -> tuple[int, ...]:
    """In the URL, shuffle is a seed or 'reverse'."""
    is_reversed = url.get("shuffle") == "reverse"
    seed = 0 if is_reversed else url.whole_number("shuffle", 0)
    order = usual[::-1] if is_reversed else sweep.shuffled(usual, seed) if seed else usual
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        for label, icon, value, is_now in (
            ("Shuffle", "shuffle", seed % 10**8 + 1, False),
            ("Reverse", "swap_horiz", "reverse", is_reversed),
            ("As written", "undo", None, not (seed or is_reversed)),
        ):
            st.button(
                label,
                key=icon,
                icon=f":material/{icon}:",
                type="primary" if label == "Shuffle" else "secondary",
                disabled=is_now,
                on_click=url.put,
                kwargs={"shuffle": value},
            )
        names = listed((short_names(model)[str(model.factors[k].name)] for k in order), 12)
        st.html(f'<p class="order">Order of the factors: {bold(names)}</p>')
    return tuple(order)


_epsilons = cached(sweep.epsilons_to_try)


@slow("Grouping at each ε…")
def _sweep(model: pgm.Model, order: Family, family: Family, way: Callable[..., Sweep]) -> Sweep:
    return way(model, order, _epsilons(model, family))


def _sentence(
    names: Sequence[str], epsilons: Sequence[str], greedy: Sequence[Grouping], reordered: bool
) -> str:
    """The names are of the first factors to leave a group, between these two ε."""
    if not names:
        text = "Here ε-ACP's groups happen to be nested at the ε shown, but nothing guarantees it."
    else:
        before, after = epsilons
        text = (
            f"Raise ε from {before} to {after}, and ε-ACP <b>parts "
            f"{series(names, 3)} from the earlier group</b>, "
            "although a larger ε asks for less."
        )
    if reordered and any(grouping.depends_on_order for grouping in greedy):
        return f"{text} The same model in another order also gives it <b>other groups</b>."
    return f"{text} HACP only ever merges, so its levels form a ladder."


def _grid(
    levels: Hierarchy,
    family: Family,
    columns: Sequence[int],
    rows: Sequence[tuple[str, Grouping]],
) -> str:
    model = levels.model
    names = short_names(model)
    head = "".join(
        f'<th title="{escape(name)}">{escape(names[name])}</th>'
        for name in (str(model.factors[k].name) for k in columns)
    )
    members = {member.factor: member for member in levels.leaf_order()}
    digits = 5 if len(columns) <= 8 else 4
    row, entries = sweep.telling_row(model, [members[k] for k in columns])
    body = (
        f'<tr class="entries"><th>entry {row + 1}</th>'
        f"{''.join(f'<th>{number(x, digits=digits)}</th>' for x in entries)}</tr>"
    )
    for epsilon, grouping in rows:
        tags = _tags(grouping, family)
        cells = "".join(
            f'<td class="{"left" * (k in grouping.left)}{" grouped" * bool(tags[k])}"'
            + f' style="background:{fill(tags[k])}"' * bool(tags[k])
            + f">{_mark(grouping, k, tags[k])}</td>"
            for k in columns
        )
        other = ' <b class="other" title="other groups than as written">≠</b>'
        count = f"{len(grouping.groups):,}{other * grouping.depends_on_order}"
        body += f"<tr><th>{epsilon}</th>{cells}<th>{count}</th></tr>"
    look = "groups roomy" if len(rows) <= 8 else "groups"
    return (
        f'<div class="scroll"><table class="{look}"><tr><th>ε</th>{head}<th>groups</th></tr>'
        f"{body}</table></div>"
    )


def _offer(model: pgm.Model, family: Family, rows: Sequence[tuple[str, Grouping]]) -> None:
    """For the downloads: the grid with all its rows and columns."""

    def row(item: tuple[str, Grouping]) -> list[str]:
        (epsilon, grouping), tags = item, _tags(item[1], family)
        return [epsilon, *(_mark(grouping, k, tags[k]) for k in family), str(len(grouping.groups))]

    offers.listing(["ε", *(escape(model.factors[k].name) for k in family), "groups"], rows, row)


def _tags(grouping: Grouping, family: Family) -> dict[int, int]:
    """A group goes by its first column that has not just moved. A factor on its own gets 0."""
    place = {k: n for n, k in enumerate(family, start=1)}
    tags: dict[int, int] = {}
    for group in grouping.groups:
        first = min((k in grouping.left, place[k]) for k, _ in group)[1]
        tags |= {member.factor: first if len(group) > 1 else 0 for member in group}
    return tags


def _mark(grouping: Grouping, factor: int, tag: int) -> str:
    return "↷ " * (factor in grouping.left) + (_letters(tag) or "·")


def _letters(n: int) -> str:
    """A, B and so on; after Z comes AA."""
    return _letters((n - 1) // 26) + chr(ord("A") + (n - 1) % 26) if n else ""


def _verdicts(found: Sequence[Grouping], reordered: bool) -> str:
    broken, other = sum(bool(g.left) for g in found), sum(g.depends_on_order for g in found)
    html = blocks.verdict(
        not broken, f"Groups fall apart at {broken} of these ε" if broken else "Nested"
    )
    if reordered:
        text = (
            f"Other groups than as written at {other} (≠)"
            if other
            else "The same groups as written"
        )
        html += " " + blocks.verdict(not other, text)
    return f'<p class="arithmetic">{html}</p>'
