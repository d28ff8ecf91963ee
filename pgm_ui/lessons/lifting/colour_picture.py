"""The factor graph during colour passing: each edge carries its sender's colour."""

from pgm_core import Model
from pgm_core.explain.colour_rounds import FACTORS, VARIABLES, HalfRound
from pgm_core.lifting.colouring import ColourPassing
from pgm_ui import palette
from pgm_ui.evidence import Observations
from pgm_ui.graph import drawing as looks
from pgm_ui.graph.drawing import Drawing, EdgeLook, NodeLook
from pgm_ui.graph.geometry import MAX_SCALE
from pgm_ui.lessons.lifting.chips import fill
from pgm_ui.lessons.lifting.pictures import ground_layout, node_name

PANEL = (1310, 280)
NUMBERED_EDGES = 16  # up to this many, an edge shows its position in the factor


def draw_half_round(
    model: Model, passing: ColourPassing, now: HalfRound, observed: Observations
) -> Drawing:
    evidence = dict(observed)
    ids = [f"v{x}" for x in model.variables], [f"f{name}" for name in model.factor_names]
    changed = {ids[now.side][k]: 0 for p in now.parts if p.after != p.before for k in p.members}
    wanted = tuple(f"v{x}" for x in evidence)
    layout = ground_layout(model, PANEL, [*wanted[::-1], *changed, *ids[VARIABLES]][0], wanted)
    roomy = PANEL[0] * MAX_SCALE, PANEL[1] * MAX_SCALE  # longer edges, for their arrowheads
    drawing = Drawing(layout.filling(roomy if layout.scale(PANEL) > 1 else PANEL, 1.6))
    for side in (VARIABLES, FACTORS):
        for node, colour in zip(ids[side], now.colours[side], strict=True):
            if node not in drawing.layout.at:
                continue
            state = evidence.get(node[1:]) if side == VARIABLES else None
            border = (palette.NOW, 5) if node in changed else (palette.QUIET, 6 if state else 1.5)
            look = NodeLook(fill(colour), *border, dashed=bool(state))
            tip = node[1:] + f" = {state}" * bool(state)
            label = f"{node_name(model, node)}\n#{colour}"
            drawing.node(node, label, look, "factor" if side == FACTORS else "variable", tip)

    if places := [x for node, (x, _) in drawing.layout.at.items() if node in changed]:
        drawing.focus = sum(places) / len(places)  # where a phone looks

    numbered = sum(map(len, passing.arguments)) <= NUMBERED_EDGES
    for f, arguments in enumerate(passing.arguments):
        for position, x in arguments:
            sent = now.colours[VARIABLES][x] if now.side == FACTORS else now.colours[FACTORS][f]
            drawing.edge(
                ids[FACTORS][f],
                ids[VARIABLES][x],
                EdgeLook(fill(sent), 3) if now.parts else looks.THIN_LINE,
                str(position + 1) * numbered,
                to=bool(now.parts) and now.side == VARIABLES,
                back=bool(now.parts) and now.side == FACTORS,
            )
    return drawing
