"""The factor graph during colour passing: each edge carries its sender's colour."""

from pgm_blocks import palette
from pgm_blocks.graph import THIN_LINE, EdgeLook, Graph, NodeLook
from pgm_blocks.layout.geometry import MAX_SCALE, Layout
from pgm_core import Model
from pgm_core.explain.colour_rounds import FACTORS, VARIABLES, HalfRound
from pgm_core.lifting.colouring import ColourPassing
from pgm_lessons.cache import cached
from pgm_lessons.hacp.chips import fill
from pgm_lessons.hacp.pictures import graph_title, ground_layout, node_name
from pgm_lessons.shared.evidence import Observed

PANEL = (1310, 255)
NUMBERED_EDGES = 16  # up to this many, an edge shows its position in the factor
LEGEND = [
    ("node round", "variable: click to observe it"),
    ("node round dashed", "observed"),
    ("node", "factor"),
    ("node outlined", "new colour"),
    ("none", "#n: colour"),
]
POSITIONS = ("none", "on an edge: the argument's position")


def half_round_graph(
    model: Model, passing: ColourPassing, now: HalfRound, observed: Observed
) -> Graph:
    evidence = {f"v{x}": state for x, state in observed}
    ids = [f"v{x}" for x in model.variables], [f"f{name}" for name in model.factor_names]
    changed = [ids[now.side][k] for p in now.parts if p.after != p.before for k in p.members]
    centre = [*reversed(evidence), *changed, *ids[VARIABLES]][0]
    layout = _layout(model, centre, tuple(evidence))
    numbered = 0 < sum(map(len, passing.arguments)) <= NUMBERED_EDGES
    graph = Graph("colours", "", layout, PANEL[1], [*LEGEND, POSITIONS] if numbered else LEGEND)

    colour_of = dict(zip(ids[0] + ids[1], now.colours[0] + now.colours[1], strict=True))
    for node in layout.at:
        colour, state = colour_of[node], evidence.get(node)
        border = (palette.NOW, 5) if node in changed else (palette.QUIET, 6 if state else 1.5)
        look = NodeLook(fill(colour), *border, dashed=bool(state))
        label, tip = f"{node_name(model, node)}\n#{colour}", node[1:]
        if node[0] == "f":
            graph.node(node, label, look, "factor", tip)
        else:
            graph.node(node, label, look, "variable", f"{tip} = {state}" if state else tip)
    if places := [layout.at[node][0] for node in changed if node in layout.at]:
        graph.focus = sum(places) / len(places)

    for factor, arguments in zip(ids[FACTORS], passing.arguments, strict=True):
        for position, x in arguments if factor in layout.at else ():
            variable, label = ids[VARIABLES][x], str(position + 1) if numbered else ""
            to_factor = now.side == FACTORS
            if now.parts:
                sent = EdgeLook(fill(colour_of[variable if to_factor else factor]), 3)
                graph.edge(factor, variable, sent, label, to=not to_factor, back=to_factor)
            else:
                graph.edge(factor, variable, THIN_LINE, label)
    graph.title = graph_title("Factor graph", graph, len(colour_of))
    return graph


@cached
def _layout(model: Model, centre: str, wanted: tuple[str, ...]) -> Layout:
    layout = ground_layout(model, PANEL, centre, wanted)
    roomy = PANEL[0] * MAX_SCALE, PANEL[1] * MAX_SCALE  # longer edges, for their arrowheads
    return layout.filling(roomy if layout.scale(PANEL) > 1 else PANEL, 1.6)
