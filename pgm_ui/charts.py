"""Vega-Lite charts as plain dicts, which are quicker to build than Altair's.

A chart is one table of rows and some layers, each drawing the rows of one `layer` name. Keep what
changes from step to step in the rows: with the same layers, the chart updates in place. Users'
text goes in rows too, never in field names or expressions.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pyarrow as pa
import streamlit as st

from pgm_ui import moving, palette
from pgm_ui.export import catalogue, chart_files
from pgm_ui.text import number

Spec = dict[str, Any]
Row = Mapping[str, object]


class Chart:
    """Worth caching if all that a step changes is in its moving layers."""

    def __init__(
        self, rows: Sequence[Row], layers: Sequence[Spec], x: Spec, y: Spec, height: int, alt: str
    ) -> None:
        self.table, self.height, self.alt = _table(rows), height, alt
        sizes = {"labelFontSize": 12, "titleFontSize": 13, "titlePadding": 4, "labelPadding": 3}
        self.spec: Spec = {
            "encoding": {"x": x, "y": y},
            "layer": list(layers),
            "padding": {"left": 2, "right": 10, "top": 6, "bottom": 2},
            "config": {"axis": sizes},
        }

    def show(self, **moves: Sequence[Row]) -> None:
        """The keywords give the rows of layers that move, inside `moving.together`."""

        def describe(heading: catalogue.Heading) -> catalogue.Item:
            rows = [{**row, "layer": name} for name in moves for row in moves[name]]
            whole = _table([*self.table.to_pylist(), *rows])
            return chart_files.item(whole, self.spec, heading, self.alt)

        catalogue.offer(describe)
        spec = moving.bind(self.spec, moves) if moves else self.spec
        st.vega_lite_chart(self.table, spec, height=self.height, width="stretch", alt=self.alt)


def show(
    rows: Sequence[Row], layers: Sequence[Spec], x: Spec, y: Spec, height: int, alt: str
) -> None:
    Chart(rows, layers, x, y, height, alt).show()


def _table(rows: Sequence[Row]) -> pa.Table:
    fields = dict.fromkeys(name for row in rows for name in row)
    return pa.table({name: [row.get(name) for row in rows] for name in fields})


def axis(field: str, title: str | None, domain: Sequence[float], **options: object) -> Spec:
    return {
        "field": field,
        "type": "quantitative",
        "title": title,
        "scale": {"domain": list(domain), "nice": False},
        "axis": options,
    }


def powers(
    field: str, title: str, values: Iterable[float], zero: bool = True, ticks: int = 5
) -> Spec:
    """A logarithmic axis over whole powers of ten that covers the values, and 0 if asked."""
    logs = [math.log10(v) for v in values if 0 < v < math.inf] or [0.0]
    high = min(math.ceil(max(logs)), 308)
    low = max(min(math.floor(min(logs)), high - 1), high - 40, -300)
    marks = [10.0**k for k in range(high, low - 1, -math.ceil((high - low + 1) / ticks))][::-1]
    spec = axis(
        field,
        title,
        [0 if zero else 10.0**low, 10.0**high],
        values=[0] * zero + marks,
        labelExpr="datum.value > 0 && (datum.value < 0.001 || datum.value > 1e4)"
        " ? format(datum.value, '.0e') : '' + format(datum.value, '~g')",
    )
    spec["scale"] |= {"type": "symlog", "constant": 10.0**low / 4} if zero else {"type": "log"}
    return spec


def layer(name: str, mark: str, encoding: Spec | None = None, **style: object) -> Spec:
    return {
        "transform": [{"filter": {"field": "layer", "equal": name}}],
        "mark": {"type": mark, **style},
        "encoding": encoding or {},
    }


def marker() -> Spec:
    """The current point."""
    tip = {"tooltip": {"field": "tip"}}
    return layer(
        "now", "point", tip, filled=True, size=170, opacity=1, color=palette.NOW, stroke="#555"
    )


def point(name: str, x: float, y: float, **more: object) -> Row:
    return {"layer": name, "x": float(x), "y": float(y), "tip": f"{number(x)}, {number(y)}", **more}
