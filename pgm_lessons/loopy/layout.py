"""Where the clusters stand: all of them if that can be read, or else those around a variable."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from pgm_blocks.layout.arranging import NEIGHBOURHOOD, READABLE, WHOLE_GRAPH, arrange, neighbourhood
from pgm_blocks.layout.geometry import Layout, box
from pgm_blocks.layout.miniatures import node_size
from pgm_core import Model
from pgm_core.factors.model import Point
from pgm_lessons.cache import cached
from pgm_lessons.graphs.beliefs import blank_histogram, cut

PANEL = (640, 440)
GAP = (22, 20)  # room for an arrowhead
LONGEST_FACTOR = 9  # a longer name is drawn as φ
WITH_BARS = 0.72  # the smallest scale at which bars are worth their room


class Placed(NamedTuple):
    layout: Layout
    has_bars: bool
    factor_labels: Mapping[str, str]


def variable_node(x: str) -> str:
    return f"v{x}"


def factor_node(name: str | None) -> str:
    return f"f{name}"


def place(model: Model, centre: str, factor: str | None) -> Placed:
    """A part of the graph has the variable `centre`, and this factor of it if one is given."""
    focus = (variable_node(centre), *([factor_node(factor)] if factor else []))
    return _whole(model) or _around(model, focus)


@cached
def _whole(model: Model) -> Placed | None:
    nodes = _nodes(model)
    if len(nodes) > WHOLE_GRAPH:
        return None
    for has_bars, method, named in product((True, False), (_as_stored, _arranged), (True, False)):
        labels = _factor_labels(nodes, named)
        layout = method(model, _sizes(model, nodes, labels, has_bars))
        if layout and layout.scale(PANEL) >= (WITH_BARS if has_bars else READABLE):
            return Placed(layout.filling(PANEL, 1.6), has_bars, labels)
    return None


@cached
def _around(model: Model, focus: tuple[str, ...]) -> Placed:
    nodes = neighbourhood(_nodes(model), _edges(model), focus, NEIGHBOURHOOD)
    while True:
        labels = _factor_labels(nodes, named=False)
        layout = _arranged(model, _sizes(model, nodes, labels, has_bars=False))
        if layout.scale(PANEL) >= READABLE:
            return Placed(layout.filling(PANEL, 1.6), False, labels)
        nodes = nodes[:-2]


def _nodes(model: Model) -> list[str]:
    """A factor over no variable sends nothing, and is left out."""
    factors = (factor_node(f.name) for f in model.factors if f.scope)
    return [*map(variable_node, model.variables), *factors]


def _edges(model: Model) -> list[tuple[str, str]]:
    return [(factor_node(f.name), variable_node(x)) for f in model.factors for x in f.scope]


def _factor_labels(nodes: Sequence[str], named: bool) -> dict[str, str]:
    tight = {node[1:]: "".join(node[1:].split()) for node in nodes if node.startswith("f")}
    return {name: t if named and len(t) <= LONGEST_FACTOR else "φ" for name, t in tight.items()}


def _sizes(
    model: Model, nodes: Sequence[str], labels: Mapping[str, str], has_bars: bool
) -> dict[str, Point]:
    def size(node: str) -> Point:
        if node.startswith("f"):
            return box(labels[node[1:]])
        label, bars = cut(node[1:]), blank_histogram(model.variables[node[1:]])
        return node_size(label, [bars._replace(name="")]) if has_bars else box(label)

    return {node: size(node) for node in nodes}


def _arranged(model: Model, sizes: Mapping[str, Point]) -> Layout:
    return arrange(
        sizes, [(a, b) for a, b in _edges(model) if a in sizes and b in sizes], PANEL, GAP
    )


def _as_stored(model: Model, sizes: Mapping[str, Point]) -> Layout | None:
    """The variables where the file has them, and each factor amid its own."""
    if not all(x in model.info.positions for x in model.variables) or len(sizes) < 2:
        return None
    at = {variable_node(x): np.array(model.info.positions[x], float) for x in model.variables}
    middle = np.mean(list(at.values()), axis=0)
    for f in (f for f in model.factors if f.scope):
        own = np.mean([at[variable_node(x)] for x in f.scope], axis=0)
        aside = (-75 if own[0] <= middle[0] else 75, 0) if len(f.scope) == 1 else (0, 0)
        at[factor_node(f.name)] = own + aside
    tries = []
    for stretch in (0.7, 1, 1.3, 1.7):
        layout = Layout({node: (stretch * x, y) for node, (x, y) in at.items()}, sizes)
        tries.append(layout.spread(layout.crowding(GAP)))
    return max(tries, key=lambda layout: layout.scale(PANEL))
