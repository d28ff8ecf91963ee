"""One picture of a graph, as a pyvis network with fixed positions."""

from typing import Literal, NamedTuple

from pyvis.network import Network

from pgm_ui import palette
from pgm_ui.graph.geometry import FONT, MARGIN, Curve, Layout


class NodeLook(NamedTuple):
    fill: str = palette.PLAIN_FILL
    border: str = palette.QUIET
    width: float = 1.5
    ink: str = palette.INK
    dashed: bool = False


class EdgeLook(NamedTuple):
    colour: str = palette.QUIET
    width: float = 2
    dashes: tuple[int, int] | None = None


PLAIN = NodeLook()
NOW = NodeLook(palette.NOW_FILL, palette.NOW, 4)
NEAR = NodeLook(border=palette.NOW, width=3)
DONE = NodeLook(palette.DONE_FILL, palette.DONE)
GOOD = NodeLook(palette.GOOD_FILL, palette.GOOD, 3)
FADED = NodeLook("paper", ink=palette.QUIET, dashed=True)  # the component knows the theme's paper

LINE = EdgeLook()
NOW_LINE = EdgeLook(palette.NOW, 5)
DONE_LINE = EdgeLook(palette.DONE, 3)
THIN_LINE = EdgeLook(width=1)
FADED_LINE = EdgeLook("rgba(132,144,160,0.35)", 1.5)

_FACE = '"Source Sans", "Source Sans Pro", sans-serif'
_OPTIONS = {
    "physics": False,
    "autoResize": False,  # the component resizes, and then fits the graph again
    "layout": {"improvedLayout": False},
    "interaction": {"tooltipDelay": 150, "selectConnectedEdges": False},
    "nodes": {"chosen": False, "margin": MARGIN, "widthConstraint": {"minimum": FONT}},
    "edges": {"chosen": False},
}


class Drawing:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.network = Network(directed=True)  # undirected, pyvis would drop some edges
        self.network.options = _OPTIONS
        self.focus: float | None = None  # the x of what the current step touches

    def node(
        self,
        name: str,
        label: str,
        look: NodeLook = PLAIN,
        kind: Literal["variable", "clique", "factor"] = "variable",
        tooltip: str = "",
    ) -> None:
        """Add a node, unless the layout leaves it out. Labels and tooltips are plain text."""
        if name not in self.layout.at:
            return
        x, y = self.layout.at[name]
        if look.border == palette.NOW:
            self.focus = x
        self.network.add_node(
            name,
            label=label,
            title=tooltip or label,
            shape="box",
            x=round(x, 1),
            y=round(y, 1),
            color={"background": look.fill, "border": look.border},
            borderWidth=look.width,
            font={"size": FONT, "color": look.ink, "face": _FACE},
            shapeProperties={
                "borderRadius": {"variable": 16, "clique": 7, "factor": 0}[kind],
                "borderDashes": [4, 4] if look.dashed else False,
            },
        )

    def edge(
        self,
        a: str,
        b: str,
        look: EdgeLook = LINE,
        label: str = "",
        to: bool = False,
        back: bool = False,
        curve: Curve | None = None,
    ) -> None:
        """Add an edge between two nodes if both are drawn, with arrowheads toward b and back."""
        if a not in self.network.node_map or b not in self.network.node_map:
            return
        if look == NOW_LINE:
            self.focus = (self.layout.at[a][0] + self.layout.at[b][0]) / 2
        curve = curve or self.layout.route(a, b)[0]
        self.network.add_edge(
            a,
            b,
            id=repr((a, b)),
            label=label,
            color=look.colour,
            width=look.width,
            dashes=look.dashes or False,
            smooth={"enabled": bool(curve.roundness), **curve._asdict()},
            font={"size": FONT - 1, "face": _FACE},
            arrows={
                "to": {"enabled": to, "scaleFactor": 0.75},
                "from": {"enabled": back, "scaleFactor": 0.75},
            },
        )
