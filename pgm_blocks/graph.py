"""One picture of a graph, with fixed positions. Labels and tips are plain text."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pgm_blocks import palette
from pgm_blocks.content import Legend
from pgm_blocks.controls import Change, Control, Outcome
from pgm_blocks.layout.geometry import Curve, Layout, box
from pgm_blocks.layout.miniatures import Histogram, Values, card_size
from pgm_blocks.layout.spots import spot
from pgm_core.factors.model import Point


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
FADED = NodeLook("paper", ink=palette.QUIET, dashed=True)  # the player knows the theme's paper

LINE = EdgeLook()
NOW_LINE = EdgeLook(palette.NOW, 5)
DONE_LINE = EdgeLook(palette.DONE, 3)
GOOD_LINE = EdgeLook(palette.GOOD, 4)
BAD_LINE = EdgeLook(palette.BAD, 5, (3, 8))
THIN_LINE = EdgeLook(width=1)
FADED_LINE = EdgeLook("rgba(132,144,160,0.35)", 1.5)
MARRIED_LINE = EdgeLook(palette.DONE, 3, (2, 6))
FILL_LINE = EdgeLook(palette.ADDED, 3, (9, 7))

BADGE = (26, 18)  # how far one may reach beside and below its node
WIDEST_SPAN = 640
Kind = Literal["variable", "clique", "factor"]
CORNERS = {"variable": 16, "clique": 7, "factor": 0}  # radii


class Node(NamedTuple):
    label: str
    look: NodeLook = PLAIN
    kind: Kind = "variable"
    tip: str = ""
    bars: Sequence[Histogram] = ()  # with these, the node fills its size in the layout
    foot: str = ""  # a few words below the bars


class EdgeCard(NamedTuple):
    values: Values
    at: Point  # its centre, while no node is dragged


class Edge(NamedTuple):
    a: str
    b: str
    look: EdgeLook = LINE
    label: str = ""
    to: bool = False  # an arrowhead at b
    back: bool = False
    curve: Curve | None = None  # or else the layout finds one


@dataclass(eq=False)
class Graph(Control):
    """Filled in by `node`, `edge` and then the rest, which skip what the layout leaves out.

    From frame to frame, the graph with the same key keeps its zoom and its dragged nodes.
    An ordinary control must be able to do whatever a click does.
    """

    key: str
    title: str = ""
    layout: Layout | None = None  # a renderer needs one
    height: int = 300
    legend: Legend = ()
    captioned: bool = True  # whether a screen shows the title
    on_node: Callable[[str], Change] | None = None
    on_edge: Callable[[str, str], Change] | None = None  # its far end, then the clicked one
    edge_click: Literal["choose", "send", "cut"] = "choose"  # pointing shows nothing, → or ×
    nodes: dict[str, Node] = field(default_factory=dict)
    edges: list[Edge] = field(default_factory=list)
    badges: dict[str, str] | None = None  # make it {} to keep their room in a frame without any
    buttons: dict[tuple[str, str], ButtonLook] = field(default_factory=dict)
    cards: dict[tuple[str, str], EdgeCard] = field(default_factory=dict)
    inset: float = 0  # how far along its edge a button stands back from the node it points to
    focus: float | None = None  # the x at which a phone looks
    span: float = 0  # the width around it that a phone must show
    positions: Mapping[str, Point] = field(default_factory=dict)  # for a layout still to be made

    def node(
        self, name: str, label: str, look: NodeLook = PLAIN, kind: Kind = "variable", tip: str = ""
    ) -> None:
        if self.layout is None or name in self.layout.at:
            self.nodes[name] = Node(label, look, kind, tip)
        if self.layout and name in self.nodes and look.border == palette.NOW:
            self.focus = self.layout.at[name][0]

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
        if a in self.nodes and b in self.nodes:
            self.edges.append(Edge(a, b, look, label, to, back, curve))
            if self.layout and look == NOW_LINE:
                self.focus = self.middle(a, b)[0]

    def badge(self, name: str, text: str) -> None:
        """A few characters under a node."""
        if name in self.nodes:
            self.badges = {**(self.badges or {}), name: text}

    def bars(self, name: str, histograms: Sequence[Histogram], foot: str = "") -> None:
        """Inside a node, whose size in the layout must be at least `miniatures.node_size`."""
        if name in self.nodes:
            self.nodes[name] = self.nodes[name]._replace(bars=histograms, foot=foot)

    def values(self, a: str, b: str, values: Values) -> None:
        """A card on the straight edge between a and b, or beside it. It keeps off earlier cards."""
        if a not in self.nodes or b not in self.nodes:
            return
        at = self.placed.at
        others = [edge for edge in self.edges if {a, b} != {edge.a, edge.b}]
        taken = [(card.at, card_size(card.values)) for card in self.cards.values()]
        taken += [(self.middle(e.a, e.b), box(e.label)) for e in others if e.label]
        lines = [(at[edge.a], at[edge.b]) for edge in others]
        place = spot(self.placed, (a, b), card_size(values), taken, lines).at
        self.cards[a, b] = EdgeCard(values, place)
        self._look_at(place[0], card_size(values)[0], a, b)

    def _look_at(self, x: float, width: float, a: str, b: str) -> None:
        """A phone shows all of a card, then as much as it can of b, and then of a."""
        left, right = x - width / 2, x + width / 2
        for name in (b, a):
            centre, reach = self.placed.at[name][0], self.placed.sizes[name][0] / 2
            left = min(left, max(centre - reach, right - WIDEST_SPAN))
            right = max(right, min(centre + reach, left + WIDEST_SPAN))
        self.focus, self.span = (left + right) / 2, right - left

    def middle(self, a: str, b: str) -> Point:
        (ax, ay), (bx, by) = self.placed.at[a], self.placed.at[b]
        return (ax + bx) / 2, (ay + by) / 2

    def button(self, a: str, b: str, look: ButtonLook) -> None:
        """A round arrow on the edge between a and b, pointing into b."""
        if a in self.nodes and b in self.nodes:
            self.buttons[a, b] = look

    @property
    def placed(self) -> Layout:
        assert self.layout, "give the graph a layout before it is drawn"
        return self.layout

    @property
    def frame(self) -> list[float]:
        """Left, top, right and bottom."""
        left, top, right, bottom = self.placed.frame
        beside, below = (0, 0) if self.badges is None else BADGE
        return [left - beside, top, right + beside, bottom + below]

    def curve(self, edge: Edge) -> Curve:
        return edge.curve or self.placed.route(edge.a, edge.b)[0]

    def act(self, value: object) -> Outcome:
        """A click on [node] or [far end, near end]. What is no longer drawn is ignored."""
        match value:
            case [str(x)] if self.on_node and x in self.nodes:
                return self.on_node(x)
            case [str(a), str(b)] if self.on_edge and any({a, b} == {*e[:2]} for e in self.edges):
                return self.on_edge(a, b)
        return None
