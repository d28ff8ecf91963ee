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
from pgm_lessons.hacp.chips import class_number, fill

PANEL = (860, 222)  # of a wide graph, which has its compressed form below it
NARROW = (420, 290)  # of one that has it beside it
NARROW_NODES, STRETCH = 14, 1.3
LONGEST_NAME = 8  # of a factor in a picture
LEGEND = [("node round", "variable"), ("node", "factor"), ("none", "#n: class")]


class Class(NamedTuple):
    members: tuple[str, ...]  # node ids: 'v' or 'f', and then the name
    number: int

    @property
    def tag(self) -> str:
        """Only a class of two or more shows its number and colour, so that merges stand out."""
        return f"#{self.number}" if len(self.members) > 1 else ""


def factor_tags(lifted: Lifted) -> list[str]:
    return [c.tag for c in _all_classes(lifted)[len(lifted.variable_classes) :]]


@cached
def is_narrow(model: Model) -> bool:
    """Whether the whole graph keeps its full size in a third of the screen's width."""
    total = len(model.variables) + len(model.factors)
    if not model.variables or total > NARROW_NODES:
        return False
    layout = ground_layout(model, NARROW, f"v{next(iter(model.variables))}")
    return len(layout.at) == total and layout.scale(NARROW) >= 0.9


@cached
def ground(lifted: Lifted, panel: Point = PANEL) -> Graph:
    model, classes = lifted.original, _all_classes(lifted)
    layout = ground_layout(model, panel, _largest(classes).members[0]).filling(panel, STRETCH)
    graph = Graph("ground", "", layout, int(panel[1]), LEGEND)
    for c in classes:
        for node in c.members:
            if node in layout.at:
                _add(graph, node, f"{node_name(model, node)}\n{c.tag}".strip(), c)
    for a, b in _edges(model):
        graph.edge(a, b, looks.THIN_LINE)
    total = len(model.variables) + len(model.factors)
    graph.title = graph_title("Factor graph", graph, total)
    return graph


@cached
def compressed(lifted: Lifted, panel: Point = PANEL) -> Graph:
    """A class has its middle member's place."""
    model, classes, n = lifted.original, _all_classes(lifted), len(lifted.variable_classes)
    places = [c.members[(len(c.members) - 1) // 2] for c in classes]
    edges = {(places[n + f], places[x]): count for (f, x), count in lifted.edges().items()}
    layout = ground_layout(model, panel, _largest(classes).members[0]).filling(panel, STRETCH)
    if not all(node in layout.at for node in places):
        centre = places[classes.index(_largest(classes))]
        layout = _layout(model, tuple(places), tuple(edges), panel, centre)
    graph = Graph(
        "compressed", "", layout, int(panel[1]), [("none", "a node per class; ×n: its size")]
    )
    for place, c in zip(places, classes, strict=True):
        _add(graph, place, f"{c.tag}\n×{len(c.members)}" if c.tag else node_name(model, place), c)
    for (a, b), count in edges.items():
        graph.edge(a, b, label=f"×{count}" if count > 1 else "")
    graph.title = graph_title("Compressed graph", graph, len(classes))
    return graph


def graph_title(title: str, graph: Graph, total: int) -> str:
    shown = len(graph.nodes)
    return title if shown == total else f"{title} ({shown} of {total:,} nodes)"


def _largest(classes: Sequence[Class]) -> Class:
    return max(classes, key=lambda c: len(c.members))


def _all_classes(lifted: Lifted) -> list[Class]:
    """Variables' classes, then factors'."""
    ids = [tuple(f"v{x}" for x in names) for names in lifted.variable_classes]
    ids += [tuple(f"f{x}" for x in names) for names in lifted.factor_classes]
    return [Class(members, class_number(lifted.original, members)) for members in ids]


def _add(graph: Graph, node: str, label: str, c: Class) -> None:
    tip = f"Class {c.tag}: {listed(m[1:] for m in c.members)}" if c.tag else node[1:]
    look = NodeLook(fill(c.number)) if c.tag else looks.PLAIN
    graph.node(node, label, look, "variable" if node[0] == "v" else "factor", tip)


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
    highest = max(10, len(model.variables) + len(model.factors))  # of the classes' numbers
    sizes = {node: box(f"{node_name(model, node)}\n#{highest}") for node in nodes}
    stored: Mapping[str, Point] = {
        **{f"v{x}": at for x, at in model.info.positions.items()},
        **{f"f{name}": at for name, at in model.info.factor_positions.items()},
    }
    return arrange(sizes, edges, panel, (12, 10), closed_up(stored, sizes) if close_up else stored)
