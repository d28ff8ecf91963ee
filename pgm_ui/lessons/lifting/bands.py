"""1DEED row by row: each entry with its ±ε band, on tables that the learner edits."""

import math
from collections.abc import Sequence
from itertools import combinations, permutations
from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import pgm_core as pgm
from pgm_core.editing.entries import parse_entry
from pgm_core.lifting.distance import band, gaps, within
from pgm_ui import blocks, url
from pgm_ui.export import offers
from pgm_ui.factor_editor import edit_columns
from pgm_ui.lessons.lifting import band_files
from pgm_ui.lessons.lifting.band_files import Lane
from pgm_ui.lessons.lifting.sections import OURS
from pgm_ui.tables import list_html, states_at
from pgm_ui.text import escape, number, told_apart


class Preset(NamedTuple):
    title: str
    percent: int  # ε
    tables: Sequence[Sequence[float]]


PRESETS = {
    "salaries": Preset("Two salaries", 10, [[0.75, 0.33, 0.48, 0.22], [0.8, 0.3, 0.5, 0.21]]),
    "transitivity": Preset(
        "Transitivity fails", 10, [[100, 50, 30, 20], [108, 52, 30, 19], [116, 51, 31, 20]]
    ),
    "triangle": Preset(
        "The triangle inequality fails", 50, [[1, 6, 5, 8], [2, 5, 5, 9], [4, 6, 7, 8]]
    ),
    "zero": Preset("Zeros", 10, [[0, 0, 0.5, 0.5], [0, 0.001, 0.52, 0.479]]),
}
NAMES = ["φ₁", "φ₂", "φ₃"]
SCOPE = [pgm.Variable("Sal", ("high", "low")), pgm.Variable("Rev", ("high", "low"))]
EDITS = ["table1", "table2", "table3", "pair", "percent"]


def show(examples: DeltaGenerator, corner: DeltaGenerator) -> None:
    with examples:
        titles = {name: preset.title for name, preset in PRESETS.items()}
        preset = PRESETS[url.select("Example", "preset", titles, "salaries", resets=EDITS)]
    tables = [_table(k, entries) for k, entries in enumerate(preset.tables)]
    pairs = {f"{a + 1}-{b + 1}": (a, b) for a, b in combinations(range(len(tables)), 2)}
    compared, slider = corner.columns([1, 1.8], gap="medium", vertical_alignment="bottom")
    with compared:
        words = {text: f"{NAMES[a]} and {NAMES[b]}" for text, (a, b) in pairs.items()}
        a, b = pairs[url.select("Compare", "pair", words, "1-3" if "1-3" in pairs else "1-2")]
    with slider:
        percent = min(url.whole_number("percent", preset.percent), 100)
        binding = url.bound("percent", percent, lambda new: url.put(percent=new))
        st.slider("ε", 0, 100, format="ε = %d%%", label_visibility="collapsed", **binding)
    epsilon = percent / 100

    _show_sentence(tables[a], tables[b], epsilon)
    left, right = st.columns([1, 2.15], gap="medium")
    with left:
        blocks.caption("The tables")
        offers.factors(SCOPE, list(zip(NAMES, tables, strict=False)))
        edit_columns(dict(zip(NAMES, tables, strict=False)), "tables", _write)
        st.latex(
            r"d_\infty(\phi, \psi) = \max_k \frac{|\phi(k) - \psi(k)|}{\min\{\phi(k), \psi(k)\}}"
        )
        blocks.note(
            "Two tables are <b>ε-equivalent</b> if, in every row, each entry lies within ±ε of the "
            "other. The smaller entry has the narrower band, so it alone decides. That gives one "
            "number to compare with ε: the one-dimensional ε-equivalence distance, 1DEED."
        )
    with right:
        blocks.caption(
            "Is each entry inside the other's band?",
            ("node round chosen", f"{tables[a].name} ± ε"),
            ("node second", f"{tables[b].name} ± ε"),
            ("node now", "the row that decides"),
        )
        st.html(_rows(tables[a], tables[b], epsilon))
        blocks.note(
            "Each row is drawn relative to its smaller entry. "
            f"{OURS} 0 against 0 counts as 0, and 0 against anything else as ∞."
        )
    if len(tables) == 3:
        _show_laws(tables, epsilon)


def _table(k: int, entries: Sequence[float]) -> pgm.Factor:
    if (typed := url.get(f"table{k + 1}")) is not None:
        try:
            return pgm.Factor(SCOPE, [parse_entry(text) for text in typed.split()], NAMES[k])
        except pgm.PgmError as error:
            url.reject(f"table{k + 1}", str(error))
    return pgm.Factor(SCOPE, entries, NAMES[k])


def _write(tables: Sequence[pgm.Factor]) -> None:
    texts = (" ".join(map(repr, table.values.ravel().tolist())) for table in tables)
    url.put(**{f"table{k}": text for k, text in enumerate(texts, start=1)})


def _show_sentence(f: pgm.Factor, g: pgm.Factor, epsilon: float) -> None:
    d, row = pgm.deed(f, g), int(gaps(f, g).argmax())
    place = ", ".join(f"{v.name} = {s}" for v, s in zip(SCOPE, states_at(SCOPE, row), strict=True))
    text = f"The largest relative gap is in the row {place}, so" if d else "No row differs, so"
    if within(d, epsilon):
        verdict = blocks.verdict(True, f"ε-equivalent: {number(d)} ≤ {epsilon:g}")
    else:
        verdict = blocks.verdict(False, f"Not ε-equivalent: {' > '.join(told_apart([d, epsilon]))}")
    blocks.sentence(f"{text} <b>d({f.name}, {g.name}) = {number(d)}</b>.", verdict)


def _rows(f: pgm.Factor, g: pgm.Factor, epsilon: float) -> str:
    found = gaps(f, g).tolist()
    widest = max([0.0, *(min(gap, 9) for gap in found if gap < math.inf)])
    ends = band(1, epsilon)[0], band(1 + widest, epsilon)[1]
    rows, lanes = [], []
    for k, (x, y) in enumerate(zip(f.values.flat, g.values.flat, strict=True)):
        low, high = sorted((x, y))
        sum_ = f"({number(high)} − {number(low)}) / {number(low)}" if high else "0 against 0"
        sizes = [1 + found[k] if entry > low else 1.0 for entry in (x, y)]
        lanes.append(_lanes((x, y), sizes, ends, epsilon))
        rows.append(
            [
                escape(", ".join(states_at(SCOPE, k))),
                _lanes_html(lanes[-1]),
                f"{sum_} = <b>{number(found[k])}</b>",
                "✓" if within(found[k], epsilon) else "✗",
            ]
        )
    looks = ["now" * (0 < gap == max(found)) for gap in found]
    band_files.offer(f, g, epsilon, lanes)
    table = list_html(["Sal, Rev", "Entries and their bands", "Relative gap", "≤ ε"], rows, looks)
    return f'<div class="bands">{table}</div>'


def _lanes(
    entries: Sequence[float], sizes: Sequence[float], ends: Sequence[float], epsilon: float
) -> list[Lane]:
    """A lane per table, with its band."""

    def at(size: float) -> float:
        return 12 + 76 * min((size - ends[0]) / (ends[1] - ends[0] or 1), 1.1)

    lanes = []
    for entry, size in zip(entries, sizes, strict=True):
        start, end = map(at, band(size, epsilon))
        span = (start, end) if entry and size <= ends[1] * (1 + 1e-9) else None
        lanes.append(Lane(at(size), span, [*map(number, band(entry, epsilon))]))
    return lanes


def _lanes_html(lanes: Sequence[Lane]) -> str:
    """Each entry's line crosses both lanes."""
    html = ""
    for lane, (place, span, limits) in enumerate(lanes):
        if span:
            start, end = span
            html += (
                f'<span class="band lane{lane}" style="left:{start:.2f}%;right:{100 - end:.2f}%">'
                f"{''.join(f'<small>{limit}</small>' for limit in limits)}</span>"
            )
        html += f'<i class="lane{lane}" style="left:{place:.2f}%"></i>'
    return f'<div class="lanes">{html}</div>'


def _show_laws(tables: Sequence[pgm.Factor], epsilon: float) -> None:
    """Each law on the trip from one table to another by way of the third that strains it most."""
    f, via, g = max(permutations(tables), key=lambda trip: pgm.deed(trip[0], trip[2]))
    first, second, direct = pgm.deed(f, via), pgm.deed(via, g), pgm.deed(f, g)
    legs = (
        f"d({f.name}, {via.name}) = {number(first)} and d({via.name}, {g.name}) = {number(second)}"
    )
    left, right = st.columns(2)
    with left:
        if within(max(first, second), epsilon) and not within(direct, epsilon):
            blocks.indicator(
                False,
                "Transitivity fails",
                f"{legs} are within ε, but d({f.name}, {g.name}) = {number(direct)} is not. "
                "So a group must test every pair, and there is more than one way to form groups.",
            )
        else:
            blocks.indicator(
                True,
                "Transitivity is not broken at this ε",
                f"Here {legs}. It fails at any ε that covers both of these, "
                f"but not d({f.name}, {g.name}) = {number(direct)}.",
            )
    with right:
        holds = within(direct, first + second)
        blocks.indicator(
            holds,
            f"The triangle inequality {'holds here' if holds else 'fails'}",
            f"d({f.name}, {g.name}) = {number(direct)} {'≤' if holds else '>'} {number(first)} + "
            f"{number(second)}, the way through {via.name}. "
            + ("In general it need not." if holds else "Ratios multiply, so 1DEED is no metric."),
        )
