"""The one graph component. pyvis's own HTML is not used: it calls CDNs and reloads on each step."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple

import pyvis
import streamlit as st
from streamlit.components.v1 import declare_component

from pgm_ui import early, palette
from pgm_ui.export import offers
from pgm_ui.graph.drawing import FACE, Drawing
from pgm_ui.graph.geometry import MAX_SCALE
from pgm_ui.graph.layout import READABLE

_HTML = """<div class="graph" role="group"><div class="canvas"></div><div class="tools">
<button class="out" aria-label="Zoom out">−</button>
<button class="in" aria-label="Zoom in">+</button>
<button class="fit">Fit</button></div></div>"""

_mount = st.components.v2.component(
    "pgm_graph",
    html=_HTML,
    css=Path(__file__).with_suffix(".css").read_text(encoding="utf-8"),
    js="\n".join(
        Path(__file__).with_name(name).read_text(encoding="utf-8")
        for name in ("clicks.js", "component.js")
    ),
)

EdgeClick = Literal["choose", "send", "cut"]  # pointing at the edge shows nothing, → or ×


class Clicks(NamedTuple):
    """What clicks do. An ordinary widget must be able to do the same."""

    on_node: Callable[[str], None] | None = None
    on_edge: Callable[[str, str], None] | None = None  # its far end, then the end nearer the click
    edge_click: EdgeClick = "choose"


NO_CLICKS = Clicks()


def show(
    drawing: Drawing, key: str, height: int, description: str, clicks: Clicks = NO_CLICKS
) -> None:
    """Draw a graph. Under the same key, the next drawing updates this one in place."""
    if "vis_library" not in st.session_state:
        # Never mounted: declaring it makes Streamlit serve pyvis's copy of vis-network.
        served = declare_component("vis", path=Path(pyvis.__file__).parent / "lib" / "vis-9.1.2")
        st.session_state["vis_library"] = f"component/{served.name}/vis-network.min.js"
    data = {
        "nodes": drawing.network.nodes,
        "edges": drawing.network.edges,
        "options": drawing.network.options,
        "badges": drawing.badges,
        "buttons": drawing.buttons,
        "inset": drawing.inset,
        "nodeClicks": bool(clicks.on_node),
        "edgeClicks": clicks.on_edge and clicks.edge_click,
        "face": FACE,
        "accent": palette.NOW,
        "frame": drawing.frame,
        "focus": drawing.focus,
        "maxScale": MAX_SCALE,
        "readable": READABLE,
        "height": height,
        "description": description,
        "library": st.session_state["vis_library"],
    }

    def clicked() -> None:
        """The browser may be a picture behind, so what is no longer drawn is ignored."""
        match st.session_state[key].click:
            case [str(node)] if clicks.on_node and node in drawing.network.node_map:
                clicks.on_node(node)
            case [str(a), str(b)] if clicks.on_edge and drawing.has_edge(a, b):
                clicks.on_edge(a, b)

    offers.graph(drawing, description)
    _mount(
        key=key,
        data=early.data(key, data),
        height=height,
        on_click_change=clicked,
    )
