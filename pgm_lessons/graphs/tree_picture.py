"""A clique tree with marks on its cliques and edges, as every lesson draws it."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from pgm_blocks import graph as looks
from pgm_blocks.content import Legend
from pgm_blocks.controls import Change
from pgm_blocks.graph import EdgeLook, Graph, NodeLook
from pgm_blocks.layout.miniatures import Histogram, Values
from pgm_blocks.text import braces
from pgm_core import CliqueTree
from pgm_core.inference.structure.tree import Link, link
from pgm_core.inference.structure.tree_checks import Fault
from pgm_lessons.graphs.beliefs import about_bars, about_values
from pgm_lessons.graphs.tree_layout import TreeLayout


@dataclass
class Marks:
    """Whatever is not listed is drawn plain. Edges are listed with the lower id first."""

    nodes: dict[int, NodeLook] = field(default_factory=dict)
    tags: dict[int, str] = field(default_factory=dict)  # after a clique's label
    tips: dict[int, str] = field(default_factory=dict)  # after its tooltip
    lines: dict[Link, EdgeLook] = field(default_factory=dict)
    labels: dict[Link, str] = field(default_factory=dict)  # in place of a sepset
    arrows: Collection[Link] = ()  # from, to
    buttons: Mapping[Link, looks.ButtonLook] = field(default_factory=dict)  # from, to
    bars: dict[int, Sequence[Histogram]] = field(default_factory=dict)  # for `placed.barred`
    values: dict[Link, Values] = field(default_factory=dict)  # from, to

    def show_fault(self, fault: Fault) -> None:
        """A cycle or a broken path in red, with a cross on each clique that lacks the variable."""
        first, *between, last = fault.path
        if fault.kind == "apart":
            self.nodes |= dict.fromkeys([first, last], looks.LACKING)
            return
        self.lines |= {link(i, j): looks.BAD_LINE for i, j in pairwise(fault.path)}
        self.nodes |= dict.fromkeys(fault.path, looks.BAD)
        if fault.kind == "intersection":
            self.nodes |= dict.fromkeys([first, last], looks.NOW)
            self.nodes |= dict.fromkeys(between, looks.LACKING)
            self.tags |= dict.fromkeys(between, "✘")


def draw_tree(
    tree: CliqueTree,
    placed: TreeLayout,
    marks: Marks,
    legend: Legend = (),
    *,
    edges: Iterable[Link] | None = None,
    key: str = "tree",
    title: str = "The clique tree",
    on_clique: Callable[[int], Change] | None = None,
    on_edge: Callable[[int, int], Change] | None = None,
    edge_click: Literal["choose", "send", "cut"] = "choose",
) -> Graph:
    """With `edges`, those are drawn in place of the tree's own."""
    if len(placed.labels) < len(tree.cliques):
        title = f"{len(placed.labels)} of the {len(tree.cliques):,} cliques"
    graph = Graph(key, title, placed.layout, placed.height, legend, edge_click=edge_click)
    if not placed.detailed:
        graph.title += " (point at a number)"
        graph.inset = 0.36  # around a small node, buttons would overlap
    if on_clique:
        graph.on_node = lambda i: on_clique(int(i))
    if on_edge:
        graph.on_edge = lambda i, j: on_edge(int(i), int(j))
    for i, label in placed.labels.items():
        label = f"{label} {marks.tags.get(i, '')}".rstrip()
        bars, foot = marks.bars.get(i, ()) if i in placed.barred else (), placed.feet.get(i, "")
        sent = [about_values(j, values) for (k, j), values in marks.values.items() if k == i]
        said = [braces(tree.cliques[i]), marks.tips.get(i), about_bars(bars, foot), *sent]
        tip = f"{i}: {' '.join(filter(None, said))}"
        graph.node(str(i), label, marks.nodes.get(i, looks.PLAIN), "clique", tip)
        graph.bars(str(i), bars, foot)
    for i, j in (link(*edge) for edge in (tree.edges if edges is None else edges)):
        label = marks.labels.get((i, j), placed.sepsets.get((i, j), ""))
        line, to, back = marks.lines.get((i, j), looks.LINE), (i, j), (j, i)
        graph.edge(str(i), str(j), line, label, to in marks.arrows, back in marks.arrows)
    for (i, j), look in marks.buttons.items():
        graph.button(str(i), str(j), look)
    for (i, j), values in marks.values.items():
        if i in placed.barred:
            graph.values(str(i), str(j), values)
    return graph
