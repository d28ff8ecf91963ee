"""Two tables row by row: their entries with bands as a chart, and their gaps as a table."""

import math

from pgm_blocks import palette
from pgm_blocks.charts import Area, Axis, Chart, Dots, Label, Lines, Mark
from pgm_blocks.tables import Line, Number, Table, Value, Whole, states_at
from pgm_blocks.text import number
from pgm_core import Factor
from pgm_core.lifting.distance import band, gaps, within

TITLE = "Entries and their bands"
WIDEST_GAP = 9  # an entry with a wider one stands at the right edge, without its band
LANES = [(-0.19, palette.DONE), (0.19, palette.ADDED)]  # how far below the row's middle, and hue


def band_chart(f: Factor, g: Factor, epsilon: float) -> Chart:
    """The smaller entry of each row is at x = 1, and row k is at y = k."""
    found = gaps(f, g).tolist()
    widest = max((min(gap, WIDEST_GAP) for gap in found if gap < math.inf), default=0)
    low, high = band(1, epsilon)[0], band(1 + widest, epsilon)[1]
    margin = 0.17 * (high - low or 1)  # for the bands' labels
    x = Axis("", low - margin, high + margin, {})
    y = Axis("", f.size - 0.5, -0.5, {k: _label(f, k) for k in range(f.size)})
    marks: list[Mark] = [
        Area((x.low, k - 0.5), (x.high, k + 0.5), palette.NOW, 0.2) for k in _deciding(found)
    ]
    for table, other, (offset, hue) in zip((f, g), (g, f), LANES, strict=True):
        entries, places = table.values.ravel().tolist(), []
        for k, entry in enumerate(entries):
            size = 1 + found[k] if entry > other.values.flat[k] else 1
            places.append(min(size, high + margin / 2))
            if entry and size <= 1 + widest:
                marks += _band(entry, size, epsilon, k + offset, hue)
        crossing = [[(at, k - 0.42), (at, k + 0.42)] for k, at in enumerate(places)]
        points, tips = [(at, k + offset) for k, at in enumerate(places)], [*map(number, entries)]
        dots = Dots(points, hue, 7, tips, square=table is g, name=f"{table.name} ± {epsilon:.0%}")
        marks += [Lines(crossing, hue, 2), dots]
    legend = [("node now", "the row that decides")]
    return Chart(TITLE, x, y, marks, 280, legend, f"ε = {epsilon:g}")


def _band(entry: float, size: float, epsilon: float, y: float, hue: str) -> list[Mark]:
    (start, end), (least, most) = band(size, epsilon), band(entry, epsilon)
    return [
        Area((start, y - 0.16), (end, y + 0.16), hue),
        Label((start, y), number(least), "end", (-9, 0), "currentColor", size=13),
        Label((end, y), number(most), "start", (9, 0), "currentColor", size=13),
    ]


def gap_table(f: Factor, g: Factor, epsilon: float) -> Table:
    """Its download has the ends of the bands too."""
    found, rows = gaps(f, g).tolist(), range(f.size)
    signs = ["✓" if within(gap, epsilon) else "✗" for gap in found]

    def arithmetic(k: int) -> Line:
        low, high = sorted((f.values.flat[k], g.values.flat[k]))
        sum_ = f"({number(high)} − {number(low)}) / {number(low)}" if high else "0 against 0"
        look = "now" if k in _deciding(found) else ""
        return Line([_label(f, k), f"{sum_} = **{number(found[k])}**", signs[k]], look)

    def numbers(k: int) -> list[Value]:
        entries = float(f.values.flat[k]), float(g.values.flat[k])
        bands = [Number(y) for x in entries for y in (x, *band(x, epsilon))]
        return [_label(f, k), *bands, Number(found[k]), signs[k]]

    heads = [", ".join(f.scope), "Relative gap", "≤ ε"]
    ends = [f"{t.name}{end}" for t in (f, g) for end in ("", " band from", " band to")]
    saved = [heads[0], *ends, *heads[1:]]
    whole = Whole(f.size, len(saved), lambda: Table(saved, [*map(numbers, rows)], TITLE))
    return Table(heads, [*map(arithmetic, rows)], TITLE, whole=whole)


def _deciding(found: list[float]) -> list[int]:
    return [k for k, gap in enumerate(found) if 0 < gap == max(found)]


def _label(f: Factor, row: int) -> str:
    return ", ".join(states_at(f.variables, row))
