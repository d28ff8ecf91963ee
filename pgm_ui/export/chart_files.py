"""A Vega-Lite chart as it is saved: on white, with its title and its key. saving.js saves it."""

from typing import Any

from pgm_ui import palette
from pgm_ui.export.catalogue import Heading, Item, Legend
from pgm_ui.export.markup import plain
from pgm_ui.text import escape

SIZE = (760, 440)
_HUES = {
    "now": palette.NOW,
    "done": palette.DONE,
    "good": palette.GOOD,
    "bad": palette.BAD,
    "added": palette.ADDED,
    "none": "transparent",
}
_DASHES = {"dashed": [6, 4], "dotted": [2, 4]}
_FACE = "Arial, Helvetica, sans-serif"
_TEXT = {
    "labelColor": palette.INK,
    "titleColor": palette.INK,
    "labelFontSize": 14,
    "labelFont": _FACE,
    "titleFont": _FACE,
}
_CONFIG = {
    "font": _FACE,
    "view": {"stroke": None},
    "title": {"anchor": "start", "color": palette.INK, "fontSize": 17, "font": _FACE},
    "axis": _TEXT
    | {
        "titleFontSize": 15,
        "titlePadding": 10,
        "titleFontWeight": "normal",
        "gridColor": "#e3e7ec",
    },
    "legend": _TEXT | {"titleFontSize": 14, "labelLimit": 400, "columnPadding": 24},
}


def item(data: object, spec: dict[str, Any], heading: Heading, description: str) -> Item:
    title = plain(heading.title) or description
    chart = {"encoding": spec["encoding"], "layer": spec["layer"]}
    saved = {
        "title": title,
        "layer": [chart, *[_key(heading.legend)] * bool(heading.legend)],
        "resolve": {"scale": dict.fromkeys(["color", "stroke", "strokeDash"], "independent")},
        "padding": {"left": 12, "right": 20, "top": 12, "bottom": 12},
        "config": _CONFIG,
        "usermeta": {"embedOptions": {"renderer": "svg"}},
    }
    detail = escape(description) * (title != description)
    return Item("chart", escape(title), detail, chart=(data, saved))


def _key(legend: Legend) -> dict[str, Any]:
    """A layer that draws nothing but its legend."""
    looks = [look.split() for look, _ in legend]
    ranges = {
        "stroke": [next((_HUES[c] for c in look if c in _HUES), palette.QUIET) for look in looks],
        "strokeDash": [next((_DASHES[c] for c in look if c in _DASHES), [1, 0]) for look in looks],
    }
    style = {"orient": "top", "symbolType": "stroke", "symbolSize": 700, "symbolStrokeWidth": 3}
    shared = {"field": "layer", "title": None, "legend": style}
    meanings = [text for _, text in legend]
    return {
        "transform": [{"filter": "false"}],
        "mark": "rule",
        "encoding": {
            channel: shared | {"scale": {"domain": meanings, "range": values}}
            for channel, values in ranges.items()
        },
    }
