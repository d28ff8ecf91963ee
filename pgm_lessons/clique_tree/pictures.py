"""The two pictures of each step: the graph of variables, and the graph of cliques."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from pgm_blocks import graph as looks
from pgm_blocks.graph import EdgeLook, Graph, NodeLook
from pgm_blocks.layout.geometry import Layout, shortened
from pgm_core.factors.model import Model, Point
from pgm_core.inference.structure.construction import Construction
from pgm_core.inference.structure.moral_graph import Edge
from pgm_core.inference.structure.spanning_tree import Choice
from pgm_core.inference.structure.tree import Link, link
from pgm_lessons.cache import cached
from pgm_lessons.clique_tree import facts
from pgm_lessons.graphs.network_layout import network_layout
from pgm_lessons.graphs.tree_layout import tree_layout
from pgm_lessons.graphs.tree_picture import Marks, draw_tree

PANEL, TREE_WIDTH, TREE_HEIGHTS = (560, 505), 740, (370,)
MOST_NAMED, LONGEST = 12, 14  # variables and characters, for labels under the nodes
FEW_EDGES = 24  # with more, the cluster graph is drawn without its weights
MOST_EDGES = 150  # and with more than these, without the edges that are not taken


def network(built: Construction) -> Graph:
    graph, arrows = variables(built, "The network", {}), set(built.tree.model.arrows)
    married = set(facts.married(built.tree.model))
    for a, b in facts.moral(built.tree.model):
        if (a, b) not in married:
            graph.edge(a, b, to=(a, b) in arrows, back=(b, a) in arrows)
    labels = built.tree.model.info.labels
    if len(graph.nodes) <= MOST_NAMED and all(len(text) <= LONGEST for text in labels.values()):
        for x, text in labels.items():
            graph.badge(x, text)
    return graph


def moral(built: Construction) -> Graph:
    graph = variables(built, "The moral graph", {})
    return with_edges(graph, built, 0, new=facts.married(built.tree.model))


def eliminating(built: Construction, k: int, panel: Point = PANEL) -> Graph:
    step, marks = built.steps[k], {earlier.variable: looks.FADED for earlier in built.steps[:k]}
    marks |= dict.fromkeys(step.cluster, looks.NEAR) | {step.variable: looks.NOW}
    graph = variables(built, "The graph", marks, step.cluster, panel)
    graph = with_edges(graph, built, k + 1, new=step.fill)
    return replace(graph, legend=[*graph.legend, ("node now round", "cluster")])


def chordal(built: Construction, lit: Sequence[str] = ()) -> Graph:
    graph = variables(built, "The chordal graph", dict.fromkeys(lit, looks.NOW), lit)
    return with_edges(graph, built, len(built.steps))


def variables(
    built: Construction,
    title: str,
    marks: Mapping[str, NodeLook],
    focus: Sequence[str] = (),
    panel: Point = PANEL,
) -> Graph:
    """The nodes alone. Of a large model, those around the focus or the first cluster."""
    return nodes(built.tree.model, title, marks, focus or built.steps[0].cluster, panel)


def nodes(
    model: Model,
    title: str,
    marks: Mapping[str, NodeLook],
    focus: Sequence[str],
    panel: Point = PANEL,
) -> Graph:
    layout = network_layout(model, panel, focus)
    if not model.info.positions and len(layout.at) <= MOST_NAMED:
        layout = _stretched(model, panel)
    if len(layout.at) < len(model.variables):
        title += f": {len(layout.at)} of {len(model.variables):,} variables"
    graph = Graph("network", title, layout, int(panel[1]))
    if model.info.labels and panel == PANEL:
        graph.badges = {}  # room for the labels, which only the first step shows
    for x in layout.at:
        tip = f"{model.info.labels.get(x, x)}: {', '.join(model.variables[x].states)}"
        graph.node(x, shortened(x), marks.get(x, looks.PLAIN), tip=tip)
    return graph


@cached
def _stretched(model: Model, panel: Point) -> Layout:
    """A small graph takes the whole panel, so that there is room for fill edges."""
    return network_layout(model, panel, ()).filling((panel[0] - 60, panel[1] - 60), 3)


def with_edges(graph: Graph, built: Construction, done: int, new: Collection[Edge] = ()) -> Graph:
    """Adds the moral edges and the fill of so many eliminations. An edge fades with its node."""
    married = dict.fromkeys(facts.married(built.tree.model), looks.MARRIED_LINE)
    fill = {edge: looks.FILL_LINE for step in built.steps[:done] for edge in step.fill}
    lines = dict.fromkeys(facts.moral(built.tree.model), looks.LINE) | married | fill
    gone = {x for x, node in graph.nodes.items() if node.look == looks.FADED}
    for (a, b), line in lines.items():
        if a in gone or b in gone:
            graph.edge(a, b, looks.FADED_LINE._replace(dashes=line.dashes))
        else:
            graph.edge(a, b, line._replace(width=5) if (a, b) in new else line)
    keys = {("done dotted", "parents of one child"): married, ("added dashed", "fill"): fill}
    return replace(graph, legend=[key for key, edges in keys.items() if edges])


def cliques(
    built: Construction, title: str, lines: dict[Link, EdgeLook], now: Sequence[int] = ()
) -> Graph:
    tree = built.tree
    placed = tree_layout(tree, TREE_WIDTH, TREE_HEIGHTS, now or built.clique_of[:1])
    nodes = dict.fromkeys(placed.labels, looks.DONE) | dict.fromkeys(now, looks.NOW)
    marks = Marks(nodes, lines={link(*edge): line for edge, line in lines.items()})
    return draw_tree(tree, placed, marks, edges=lines, key="cliques", title=title)


def found(built: Construction, k: int, lines: dict[Link, EdgeLook]) -> Graph:
    """The cliques up to elimination k."""
    graph = cliques(built, "The cliques so far", lines, [built.clique_of[k]])
    so_far = set(built.clique_of[: k + 1])
    nodes = {i: node for i, node in graph.nodes.items() if int(i) in so_far}
    return replace(graph, nodes=nodes, legend=[("node now", "this step"), ("node done", "earlier")])


def weighted(built: Construction, made: Sequence[Choice]) -> Graph:
    """The cluster graph, after these choices of the spanning tree."""
    if made:
        graph = cliques(built, "The spanning tree", {}, made[-1].edge)
        graph.legend = [("done", "taken"), ("dashed", "candidate")]
    else:
        graph = cliques(built, "The cluster graph", {})
        graph.legend = [("dashed", "the two share a variable")]
    weights, choices, _ = facts.spanning(built.tree)
    few = len(weights) <= FEW_EDGES and len(graph.nodes) == len(built.tree.cliques)
    lines = {
        edge: EdgeLook(width=min(0.7 + 0.8 * weight, 3), dashes=(5, 6)) if few else looks.FADED_LINE
        for edge, weight in (weights if len(weights) <= MOST_EDGES else {}).items()
    }
    for choice in made:
        lines[choice.edge] = looks.NOW_LINE if choice is made[-1] else looks.DONE_LINE
        for edge in choice.skipped:
            lines.pop(edge, None)
    numbered = dict.fromkeys([*(choice.edge for choice in choices), *weights] if few else [])
    routes = graph.placed.numbered_routes((str(i), str(j)) for i, j in numbered)
    for (i, j), line in lines.items():
        curve = routes.get((str(i), str(j)))
        graph.edge(str(i), str(j), line, str(weights.get((i, j), 0)) if curve else "", curve=curve)
    return graph
