"""The factor graph coloured by class, and the compressed graph with one node per class."""

import re
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from pgm_blocks import graph as looks
from pgm_blocks.graph import Graph, NodeLook
from pgm_blocks.layout.arranging import READABLE, WHOLE_GRAPH, Edges, arrange
from pgm_blocks.layout.excerpt import closed_up, excerpts
from pgm_blocks.layout.geometry import Layout, box, shortened
from pgm_core import Model
from pgm_core.errors import listed
from pgm_core.factors.model import Point
from pgm_core.lifting.compression import Lifted
from pgm_lessons.cache import cached
from pgm_lessons.hacp.chips import fill

PANEL = (650, 222)
LONGEST_NAME = 8  # of a factor in a picture
LEGEND = [("node round", "variable"), ("node", "factor"), ("none", "#n: class number")]


class Class(NamedTuple):
    members: tuple[str, ...]  # node ids: 'v' or 'f', and then the name
    tag: str = ""  # none for a class of one
    look: NodeLook = looks.PLAIN


def factor_tags(lifted: Lifted) -> list[str]:
    return [c.tag for c in _all_classes(lifted)[len(lifted.variable_classes) :]]


@cached
def ground(lifted: Lifted, panel: Point = PANEL) -> Graph:
    model, classes = lifted.original, _all_classes(lifted)
    layout = ground_layout(model, panel, _largest(classes).members[0])
    graph = Graph("ground", "", layout, int(panel[1]), LEGEND)
    for c in classes:
        for node in c.members:
            _add(graph, model, node, node, c.tag, c)
    for a, b in _edges(model):
        graph.edge(a, b, looks.THIN_LINE)
    total = len(model.variables) + len(model.factors)
    graph.title = graph_title("Factor graph, coloured by class", graph, total)
    return graph


@cached
def compressed(lifted: Lifted) -> Graph:
    """A class has its first member's name and its middle member's place."""
    model, classes, n = lifted.original, _all_classes(lifted), len(lifted.variable_classes)
    places = [c.members[(len(c.members) - 1) // 2] for c in classes]
    edges = {(places[n + f], places[x]): count for (f, x), count in lifted.edges().items()}
    layout = ground_layout(model, PANEL, _largest(classes).members[0])
    if not all(node in layout.at for node in places):
        centre = places[classes.index(_largest(classes))]
        layout = _layout(model, tuple(places), tuple(edges), PANEL, centre)
    graph = Graph("compressed", "", layout, PANEL[1], LEGEND[:2])
    for place, c in zip(places, classes, strict=True):
        _add(graph, model, place, c.members[0], f"×{len(c.members)}", c)
    for (a, b), count in edges.items():
        graph.edge(a, b, label=f"×{count}" if count > 1 else "")
    title = "Compressed graph: one node per class, with its size"
    graph.title = graph_title(title, graph, len(classes))
    return graph


def graph_title(title: str, graph: Graph, total: int) -> str:
    shown = len(graph.nodes)
    return title if shown == total else f"{title} ({shown} of {total:,} nodes)"


def _largest(classes: Sequence[Class]) -> Class:
    return max(classes, key=lambda c: len(c.members))


def _all_classes(lifted: Lifted) -> list[Class]:
    """Variables' classes, then factors'. Only those of two or more get a colour and a number."""
    ids = [tuple(f"v{x}" for x in names) for names in lifted.variable_classes]
    ids += [tuple(f"f{x}" for x in names) for names in lifted.factor_classes]
    shared = enumerate((members for members in ids if len(members) > 1), start=1)
    numbered = {members: Class(members, f"#{k}", NodeLook(fill(k))) for k, members in shared}
    return [numbered.get(members) or Class(members) for members in ids]


def _add(graph: Graph, model: Model, place: str, node: str, below: str, c: Class) -> None:
    if place not in graph.placed.at:
        return
    label, tip = node_name(model, node), node[1:]
    if c.tag:
        label += f"\n{below}"
        tip += f", in class {c.tag}: {listed(m[1:] for m in c.members)}"
    graph.node(place, label, c.look, "variable" if node[0] == "v" else "factor", tip)


def node_name(model: Model, node: str) -> str:
    return short_names(model)[node[1:]] if node[0] == "f" else shortened(node[1:])


@cached
def short_names(model: Model) -> dict[str, str]:
    """A factor with a long name is drawn as φ and its number, as is one that could pass for it."""
    tight = {name: _tight(name) for name in model.factor_names}
    if all(len(t) <= LONGEST_NAME for t in tight.values()):
        return tight
    return {
        name: f"φ{k}" if len(t) > LONGEST_NAME or re.fullmatch(r"φ\d+", t) else t
        for k, (name, t) in enumerate(tight.items(), start=1)
    }


def both_names(model: Model, name: str) -> str:
    """A factor's name, with the symbol that it is drawn as if that is not the name itself."""
    short = short_names(model)[name]
    return name if short == _tight(name) else f"{short} = {name}"


def _tight(name: str) -> str:
    return name.replace(" | ", "|").replace(", ", ",")


@cached
def _edges(model: Model) -> tuple[tuple[str, str], ...]:
    return tuple((f"f{f.name}", f"v{x}") for f in model.factors for x in f.scope)


def ground_layout(model: Model, panel: Point, centre: str, wanted: tuple[str, ...] = ()) -> Layout:
    nodes = (*(f"v{x}" for x in model.variables), *(f"f{name}" for name in model.factor_names))
    return _layout(model, nodes, _edges(model), panel, centre, wanted)


@cached
def _layout(
    model: Model,
    nodes: tuple[str, ...],
    edges: Edges,
    panel: Point,
    centre: str,
    wanted: tuple[str, ...] = (),
) -> Layout:
    """The whole graph if it can be read, or else the largest excerpt that can."""
    wholes = [(nodes, False), (nodes, True)] if len(nodes) <= WHOLE_GRAPH else []
    parts = ((tuple(part), True) for part in excerpts(nodes, edges, centre, wanted))
    for part, close_up in chain(wholes, parts):
        kept = set(part)
        inside = tuple((a, b) for a, b in edges if a in kept and b in kept)
        layout = _arranged(model, part, inside, panel, close_up)
        if layout.scale(panel) >= READABLE * (0.8 if part == nodes else 1.1):
            break
    return layout


@cached
def _arranged(
    model: Model, nodes: tuple[str, ...], edges: Edges, panel: Point, close_up: bool
) -> Layout:
    sizes = {node: box(f"{node_name(model, node)}\n#10") for node in nodes}
    stored: Mapping[str, Point] = {
        **{f"v{x}": at for x, at in model.info.positions.items()},
        **{f"f{name}": at for name, at in model.info.factor_positions.items()},
    }
    return arrange(sizes, edges, panel, (12, 10), closed_up(stored, sizes) if close_up else stored)
