"""The layers of charts that a step moves. Their rows reach Vega as a parameter, by moving.js.

The rest of such a chart stays as it is, so the browser has little to do, and need not wait.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import streamlit as st

from pgm_ui import early

Rows = Sequence[Mapping[str, object]]

_FIELDS = ("x", "y", "x2", "y2", "tip")
_PARAMETER = {"name": "moving", "bind": {"element": "head"}}
_mount = st.components.v2.component(
    "pgm_moving", js=Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
)
_gathered: ContextVar[list[Rows]] = ContextVar("moving")


@contextmanager
def together() -> Iterator[None]:
    """Around the charts that have moving layers. Once per page at most."""
    token = _gathered.set(rows := list[Rows]())
    try:
        yield
    finally:
        _gathered.reset(token)
    _mount(key="moving", data=early.data("moving", {"rows": rows}))


def bind(spec: Mapping[str, Any], moves: Mapping[str, Rows]) -> dict[str, Any]:
    """The chart, with the layers of these names drawn from the parameter."""
    gathered = _gathered.get()

    def bound(layer: Mapping[str, Any]) -> Mapping[str, Any]:
        if (name := layer["transform"][0]["filter"]["equal"]) not in moves:
            return layer
        gathered.append(moves[name])
        transform = [
            {"calculate": f"moving && moving[{len(gathered) - 1}] || []", "as": "row"},
            {"flatten": ["row"]},
            *({"calculate": f"datum.row.{field}", "as": field} for field in _FIELDS),
        ]
        return {**layer, "data": {"sequence": {"start": 0, "stop": 1}}, "transform": transform}

    return {**spec, "params": [_PARAMETER], "layer": [*map(bound, spec["layer"])]}
