"""The one graph component. pyvis's own HTML is not used: it calls CDNs and reloads on each step."""

import json
from pathlib import Path

import pyvis
import streamlit as st
from streamlit.components.v1 import declare_component

from pgm_ui.graph.drawing import Drawing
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
    js=Path(__file__).with_suffix(".js").read_text(encoding="utf-8"),
)


def show(drawing: Drawing, key: str, height: int, description: str) -> None:
    """Draw a graph. Under the same key, the next drawing updates this one in place."""
    if "vis_library" not in st.session_state:
        # Never mounted: declaring it makes Streamlit serve pyvis's copy of vis-network.
        served = declare_component("vis", path=Path(pyvis.__file__).parent / "lib" / "vis-9.1.2")
        st.session_state["vis_library"] = f"component/{served.name}/vis-network.min.js"
    nodes, edges, *_, options = drawing.network.get_network_data()
    data = {
        "nodes": nodes,
        "edges": edges,
        "options": json.loads(options),
        "frame": drawing.layout.frame,
        "focus": drawing.focus,
        "maxScale": MAX_SCALE,
        "readable": READABLE,
        "height": height,
        "description": description,
        "library": st.session_state["vis_library"],
    }
    _mount(key=key, data=data, height=height)
