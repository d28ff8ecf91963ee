"""The layout of a model's variables, kept so that nodes stay put."""

from collections.abc import Sequence

from pgm_blocks.layout.arranging import NEIGHBOURHOOD, READABLE, WHOLE_GRAPH, arrange, neighbourhood
from pgm_blocks.layout.geometry import Layout, box, shortened
from pgm_core import Model
from pgm_core.factors.model import Point
from pgm_core.inference.structure.moral_graph import moral_edges
from pgm_lessons.cache import cached


def network_layout(model: Model, panel: Point, focus: Sequence[str]) -> Layout:
    """All the variables, or in a large model those around the focus."""
    return _layout(model, panel, () if len(model.variables) <= WHOLE_GRAPH else tuple(focus))


@cached
def _layout(model: Model, panel: Point, focus: tuple[str, ...]) -> Layout:
    edges, names = moral_edges(model), list(model.variables)
    if focus:
        names = neighbourhood(names, edges, focus, NEIGHBOURHOOD)
    sizes = {x: box(shortened(x)) for x in names}
    directed = model.is_bayesian and not focus
    edges = [(a, b) for a, b in (model.arrows if directed else edges) if a in sizes and b in sizes]
    if model.info.positions and not focus:
        kept = arrange(sizes, edges, panel, stored=model.info.positions, directed=directed)
        if kept.scale(panel) >= READABLE:
            return kept if kept.scale(panel) > 0.9 else kept.filling(panel, 2)
    return arrange(sizes, edges, panel, directed=directed).filling(panel, 1.5)
