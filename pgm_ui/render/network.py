"""A graph as a pyvis network, for the player. pyvis's own HTML is not used: it calls CDNs."""

from pathlib import Path

import pyvis
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup
from pyvis.network import Network

from pgm_blocks import palette
from pgm_blocks.graph import CORNERS, Graph
from pgm_blocks.layout import miniatures
from pgm_blocks.layout.arranging import READABLE
from pgm_blocks.layout.geometry import FONT, MARGIN, MAX_SCALE
from pgm_core.factors.model import Point

VIS_FOLDER = Path(pyvis.__file__).parent / "lib" / "vis-9.1.2"  # pyvis's copy of vis-network
FACE = '"Source Sans", "Source Sans Pro", sans-serif'
_OPTIONS = {
    "physics": False,
    "autoResize": False,  # the player resizes, and then fits the graph again
    "layout": {"improvedLayout": False},
    "interaction": {"tooltipDelay": 150, "selectConnectedEdges": False},
    "nodes": {
        "chosen": False,
        "margin": MARGIN,
        "widthConstraint": {"minimum": FONT},
        "font": {"size": FONT, "face": FACE},
    },
    "edges": {
        "chosen": False,
        "font": {"size": FONT - 1, "face": FACE},
        "arrows": {"to": {"scaleFactor": 0.75}, "from": {"scaleFactor": 0.75}},
    },
}


def network(graph: Graph) -> Network:
    built = Network(directed=True)  # undirected, pyvis would drop some edges
    built.options = _OPTIONS
    for name, (label, look, kind, tip, bars, _) in graph.nodes.items():
        x, y = graph.placed.at[name]
        dashes = [4, 4] if look.dashed else False
        built.add_node(
            name,
            label=label,
            title=tip or label,
            shape="box",
            x=round(x, 1),
            y=round(y, 1),
            color={"background": look.fill, "border": look.border},
            borderWidth=look.width,
            font={"color": look.ink},
            shapeProperties={"borderRadius": CORNERS[kind], "borderDashes": dashes},
            **(_of_size(graph.placed.sizes[name]) if bars else {}),
        )
    for edge in graph.edges:
        curve = graph.curve(edge)
        built.add_edge(
            edge.a,
            edge.b,
            id=repr((edge.a, edge.b)),
            label=edge.label,
            color=edge.look.colour,
            width=edge.look.width,
            dashes=edge.look.dashes or False,
            smooth=curve._asdict() if curve.roundness else False,
            arrows={"to": {"enabled": edge.to}, "from": {"enabled": edge.back}},
        )
    return built


def graph_html(graph: Graph) -> Markup:
    """An empty place, with the `Picture` of player/types.js."""
    built = network(graph)
    picture = {
        "nodes": built.nodes,
        "edges": built.edges,
        "options": built.options,
        "badges": list((graph.badges or {}).items()),
        "buttons": [(*ends, *look) for ends, look in graph.buttons.items()],
        "miniatures": _miniatures(graph),
        "inset": graph.inset,
        "nodeClicks": graph.on_node is not None,
        "edgeClicks": graph.edge_click if graph.on_edge else None,
        "face": FACE,
        "accent": palette.NOW,
        "frame": graph.frame,
        "focus": graph.focus,
        "span": graph.span,
        "maxScale": MAX_SCALE,
        "readable": READABLE,
    }
    data = htmlsafe_json_dumps(picture, separators=(",", ":"))
    return Markup(
        """<div class="graph" role="group" aria-label="{}" data-key="{}" style="--height:{}px" """
        """data-graph='{}'></div>"""
    ).format(graph.title, graph.key, graph.height, data)


def _of_size(size: Point) -> dict[str, object]:
    """With the label at the top."""
    width, height = (round(side - 2 * MARGIN) for side in size)
    return {
        "widthConstraint": {"minimum": width},
        "heightConstraint": {"minimum": height, "valign": "top"},
    }


def _miniatures(graph: Graph) -> list[dict[str, object]]:
    """Each is placed from the middle of its nodes, so that it follows one that is dragged."""
    drawn: list[tuple[list[str], Point, str, miniatures.Miniature]] = [
        ([name], (0, 0), "", miniatures.node_bars(graph.placed.sizes[name], node.bars, node.foot))
        for name, node in graph.nodes.items()
        if node.bars
    ]
    for ends, (values, (x, y)) in graph.cards.items():
        middle = graph.middle(*ends)
        shift = x - middle[0], y - middle[1]
        drawn.append(([*ends], shift, values.colour, miniatures.card(values)))
    return [
        {
            "nodes": nodes,
            "shift": _rounded(shift),
            "stem": stem,
            "size": _rounded(size),
            "patches": [*map(_rounded, patches)],
            "words": [*map(_rounded, words)],
        }
        for nodes, shift, stem, (size, patches, words) in drawn
    ]


def _rounded(parts: tuple[object, ...]) -> list[object]:
    return [round(part, 1) if isinstance(part, float) else part for part in parts]
