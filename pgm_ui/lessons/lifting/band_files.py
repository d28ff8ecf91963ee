"""The bands of two tables as downloads: a chart, and its numbers."""

from collections.abc import Sequence
from typing import NamedTuple

import pgm_core as pgm
from pgm_core.lifting.distance import band, gaps, within
from pgm_ui import palette
from pgm_ui.export import catalogue, offers, svg
from pgm_ui.export.catalogue import File, Item
from pgm_ui.export.sheets import Cell, Entry
from pgm_ui.tables import states_at
from pgm_ui.text import escape, number

TITLE = "Entries and their bands"
LEFT, ROW, PIXELS = 110, 70, 5.5  # pixels before the lanes, in a row, and per cent of a lane
HUES = (palette.DONE, palette.ADDED)


class Lane(NamedTuple):
    """Places are in per cent of the lane."""

    entry: float
    span: tuple[float, float] | None  # of its band
    limits: Sequence[str]


def offer(f: pgm.Factor, g: pgm.Factor, epsilon: float, lanes: Sequence[Sequence[Lane]]) -> None:
    def row(k: int) -> list[Cell]:
        entries, gap = (f.values.flat[k], g.values.flat[k]), gaps(f, g)[k]
        numbers = [Entry(y) for x in entries for y in (x, *band(x, epsilon))]
        return [escape(_label(f, k)), *numbers, Entry(gap), "✓" if within(gap, epsilon) else "✗"]

    file = File("SVG", "svg", lambda: _picture(f, g, epsilon, lanes))
    catalogue.offer(lambda _: Item("chart", TITLE, f"ε = {epsilon:g}", [file]))
    heads = [f"{t.name}{end}" for t in (f, g) for end in ("", " band from", " band to")]
    heads = [", ".join(f.scope), *heads, "Relative gap", "≤ ε"]
    offers.listing(list(map(escape, heads)), range(f.size), row, TITLE)


def _label(f: pgm.Factor, row: int) -> str:
    return ", ".join(states_at(f.variables, row))


def _picture(f: pgm.Factor, g: pgm.Factor, epsilon: float, rows: Sequence[Sequence[Lane]]) -> str:
    title = (
        f"{f.name} (upper lane) and {g.name} (lower lane), each with its band at ε = {epsilon:g}"
    )
    parts, right = [svg.text(title, 12, 20, 17, "start", font_weight=600)], LEFT + 100 * PIXELS
    for k, (lanes, gap) in enumerate(zip(rows, gaps(f, g), strict=True)):
        top, sign = 44 + ROW * k, "✓" if within(gap, epsilon) else "✗"
        parts.append(svg.text(_label(f, k), 12, top + 28, 15, "start"))
        parts.append(svg.text(f"{sign} gap {number(gap)}", right, top + 28, 15, "start"))
        for lane, hue, y in zip(lanes, HUES, (top + 14, top + 42), strict=True):
            if lane.span:
                start, end = (LEFT + PIXELS * place for place in lane.span)
                look = {"height": 22, "fill": hue, "opacity": "0.35"}
                parts.append(svg.element("rect", "", x=start, y=y - 11, width=end - start, **look))
                parts.append(svg.text(lane.limits[0], start - 9, y, 13, "end"))
                parts.append(svg.text(lane.limits[1], end + 9, y, 13, "start"))
            x = LEFT + PIXELS * lane.entry
            parts.append(svg.element("rect", x=x - 1, y=top, width=2, height=56, fill=hue))
            parts.append(svg.element("circle", cx=x, cy=y, r=7, fill=hue))
    return svg.document(title, [0, 0, right + 130, 44 + ROW * len(rows)], parts)
