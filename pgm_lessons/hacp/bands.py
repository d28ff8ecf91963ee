"""1DEED row by row: each entry with its ±ε band, on tables that the learner edits."""

from collections.abc import Sequence
from itertools import combinations, permutations
from typing import NamedTuple

from pgm_blocks.content import Columns, Formula, Indicator, Sentence, Stack, note
from pgm_blocks.controls import Button, Change
from pgm_blocks.frames import Frame, View
from pgm_blocks.text import number, told_apart, verdict
from pgm_core import Factor, Variable, deed
from pgm_core.factors.variable import cell_at, describe
from pgm_core.lifting.distance import SLACK, gaps, within
from pgm_lessons.hacp.band_rows import band_chart, gap_table
from pgm_lessons.hacp.sections import OURS
from pgm_lessons.settings import Settings
from pgm_lessons.shared.factor_grid import entries_in_address, entries_text, factor_grid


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
NAMES = {"table1": "φ₁", "table2": "φ₂", "table3": "φ₃"}  # by their parameters
SCOPE = [Variable("Sal", ("high", "low")), Variable("Rev", ("high", "low"))]
DEFINITION = [
    Formula(
        r"d(\phi, \psi) = \max\limits_k "
        r"\frac{|\phi(k) - \psi(k)|}{\min\{\phi(k), \psi(k)\}}"
    ),
    note(
        "Two tables are **ε-equivalent** if, in every row, each entry lies within ±ε of the "
        "other. The smaller entry has the narrower band, so it alone decides. That gives one "
        "number to compare with ε: the one-dimensional ε-equivalence distance, 1DEED."
    ),
]
KEY = note(
    "Is each entry inside the other's band? Each row is drawn relative to its smaller entry. "
    f"{OURS} 0 against 0 counts as 0, and 0 against anything else as ∞."
)


def view(s: Settings) -> View:
    titles = {name: preset.title for name, preset in PRESETS.items()}
    example = s.select("Example", "preset", titles, resets=[*NAMES, "pair", "percent"])
    preset = PRESETS[example.chosen]
    tables = [
        entries_in_address(s, parameter, Factor(SCOPE, entries, NAMES[parameter]))
        for parameter, entries in zip(NAMES, preset.tables, strict=False)
    ]
    pairs = {f"{a}-{b}": (f, g) for (a, f), (b, g) in combinations(enumerate(tables, 1), 2)}
    wordings = {pair: f"{f.name} and {g.name}" for pair, (f, g) in pairs.items()}
    compared = s.select("Compare", "pair", wordings, f"1-{len(tables)}")
    f, g = pairs[compared.chosen]
    reset = Button("reset", "Reset", lambda: Change(dict.fromkeys(NAMES)))
    columns = dict(zip(NAMES.values(), tables, strict=False))
    editor = Stack([factor_grid(example.chosen, "The tables", columns, _write), *DEFINITION])

    def frame(percent: int) -> Frame:
        epsilon = percent / 100
        parts = [editor, Stack([band_chart(f, g, epsilon), KEY]), gap_table(f, g, epsilon)]
        body = [
            _sentence(f, g, epsilon),
            Columns(parts, "bands", [1, 1.35, 1]),
            _laws(tables, epsilon) if len(tables) == 3 else None,
        ]
        return Frame(body, [example, compared, reset])

    return View(frame, s.steps(100, "percent", preset.percent, "ε = {}%".format))


def _write(tables: Sequence[Factor]) -> Change:
    return Change(dict(zip(NAMES, map(entries_text, tables), strict=False)))


def _distance(f: Factor, g: Factor) -> str:
    return f"d({f.name}, {g.name}) = {number(deed(f, g))}"


def _sentence(f: Factor, g: Factor, epsilon: float) -> Sentence:
    d, place = deed(f, g), describe(SCOPE, cell_at(SCOPE, int(gaps(f, g).argmax())))
    reason = f"The largest relative gap is in the row {place}" if d else "No row differs"
    if within(d, epsilon):
        outcome = verdict(True, f"ε-equivalent: {number(d)} ≤ {epsilon:g}")
    else:
        outcome = verdict(False, f"Not ε-equivalent: {' > '.join(told_apart([d, epsilon]))}")
    return Sentence(f"{reason}, so **{_distance(f, g)}**.", outcome)


def _laws(tables: Sequence[Factor], epsilon: float) -> Columns:
    """Both are tried on the two tables farthest apart, by way of the third."""
    f, via, g = max(permutations(tables), key=lambda trip: deed(trip[0], trip[2]))
    return Columns([_transitivity(f, via, g, epsilon), _triangle(f, via, g)])


def _transitivity(f: Factor, via: Factor, g: Factor, epsilon: float) -> Indicator:
    legs, direct = f"{_distance(f, via)} and {_distance(via, g)}", _distance(f, g)
    if within(max(deed(f, via), deed(via, g)), epsilon) and not within(deed(f, g), epsilon):
        text = (
            f"{legs} are within ε, but {direct} is not. "
            "So a group must test every pair, and there is more than one way to form groups."
        )
        return Indicator(False, "Transitivity fails", text)
    text = f"Here {legs}. It fails at any ε that covers both of these, but not {direct}."
    if deed(f, g) <= max(deed(f, via), deed(via, g)) * SLACK:
        text = f"Here {legs}. Any ε that covers both of these also covers {direct}."
    return Indicator(True, "Transitivity is not broken at this ε", text)


def _triangle(f: Factor, via: Factor, g: Factor) -> Indicator:
    first, second = deed(f, via), deed(via, g)
    detour = f"{number(first)} + {number(second)}, the way through {via.name}"
    if deed(f, g) <= (first + second) * SLACK:  # also if both sides are infinite
        text = f"{_distance(f, g)} ≤ {detour}. In general it need not."
        return Indicator(True, "The triangle inequality holds here", text)
    text = f"{_distance(f, g)} > {detour}. Ratios multiply, so 1DEED is no metric."
    return Indicator(False, "The triangle inequality fails", text)
