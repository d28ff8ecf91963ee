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


class ButtonLook(NamedTuple):
    colour: str = palette.QUIET
    filled: bool = False


PLAIN = NodeLook()
NOW = NodeLook(palette.NOW_FILL, palette.NOW, 4)
NEAR = NodeLook(border=palette.NOW, width=3)
DONE = NodeLook(palette.DONE_FILL, palette.DONE)
GOOD = NodeLook(palette.GOOD_FILL, palette.GOOD, 3)
BAD = NodeLook(palette.BAD_FILL, palette.BAD, 3)
CHOSEN = NodeLook(palette.DONE_FILL, palette.DONE, 5)
LACKING = NodeLook(border=palette.BAD, width=3, dashed=True)
FADED = NodeLook("paper", ink=palette.QUIET, dashed=True)  # the component knows the theme's paper

LINE = EdgeLook()
NOW_LINE = EdgeLook(palette.NOW, 5)
DONE_LINE = EdgeLook(palette.DONE, 3)
GOOD_LINE = EdgeLook(palette.GOOD, 4)
BAD_LINE = EdgeLook(palette.BAD, 5, (3, 8))
THIN_LINE = EdgeLook(width=1)
FADED_LINE = EdgeLook("rgba(132,144,160,0.35)", 1.5)

BADGE = (26, 18)  # how far one may reach beside and below its node
FACE = '"Source Sans", "Source Sans Pro", sans-serif'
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
        self.frame = list(layout.frame)
        self.badges: list[dict[str, str]] = []
        self.buttons: list[dict[str, object]] = []
        self.inset = 0.0  # how far along its edge a button stands back from the node it points to

    def make_room_for_badges(self) -> None:
        """Call it at every step of a view that has badges at some, so that the frame stays."""
        left, top, right, bottom = self.layout.frame
        self.frame = [left - BADGE[0], top, right + BADGE[0], bottom + BADGE[1]]

    def badge(self, name: str, text: str) -> None:
        """A few characters under a node."""
        if name in self.network.node_map:
            self.make_room_for_badges()
            self.badges.append({"node": name, "text": text})

    def button(self, a: str, b: str, look: ButtonLook) -> None:
        """A round arrow on the edge between a and b, pointing into b."""
        if a in self.network.node_map and b in self.network.node_map:
            self.buttons.append({"from": a, "to": b, **look._asdict()})

    def has_edge(self, a: str, b: str) -> bool:
        return any({edge["from"], edge["to"]} == {a, b} for edge in self.network.edges)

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
            font={"size": FONT, "color": look.ink, "face": FACE},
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
            font={"size": FONT - 1, "face": FACE},
            arrows={
                "to": {"enabled": to, "scaleFactor": 0.75},
                "from": {"enabled": back, "scaleFactor": 0.75},
            },
        )
