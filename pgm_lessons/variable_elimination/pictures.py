"""The network as it shrinks, and the tree that the steps form."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import combinations

from pgm_blocks import graph as looks
from pgm_blocks.controls import Change
from pgm_blocks.graph import Graph, NodeLook
from pgm_blocks.layout.geometry import shortened
from pgm_core import CliqueTree, Model
from pgm_core.inference.structure.moral_graph import Edge, marriages, moral_edges
from pgm_lessons.cache import cached
from pgm_lessons.graphs.network_layout import network_layout
from pgm_lessons.graphs.tree_layout import tree_layout
from pgm_lessons.graphs.tree_picture import Marks, draw_tree
from pgm_lessons.variable_elimination.question import Question

PANEL = (400, 410)
TREE_WIDTH, TREE_HEIGHTS = 1200, (230, 330)
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def network(q: Question, focus: Sequence[str]) -> Graph:
    """The model as it is given."""
    graph, arrows = _nodes(q, "The network", {}, focus), set(q.model.arrows)
    for a, b in _edges(q.model):
        graph.edge(a, b, to=(a, b) in arrows, back=(b, a) in arrows)
    return graph


def remaining(
    q: Question,
    scopes: Iterable[Sequence[str]],
    gone: Collection[str],
    focus: Sequence[str],
    now: str | None = None,
) -> Graph:
    """A line joins the variables that share one of these scopes."""
    marks = dict.fromkeys(gone, looks.FADED)
    if now:
        marks |= dict.fromkeys(focus, looks.NEAR) | {now: looks.NOW}
    graph = _nodes(q, "What is left", marks, focus)
    drawn = (sorted(graph.nodes.keys() & scope) for scope in scopes)
    pairs = dict.fromkeys(pair for scope in drawn for pair in combinations(scope, 2))
    for a, b in _edges(q.model):
        if (a, b) not in pairs and (b, a) not in pairs:
            graph.edge(a, b, looks.FADED_LINE)
    for a, b in pairs:
        graph.edge(a, b, looks.NOW_LINE if now in (a, b) else looks.LINE)
    graph.legend = [("", "share a factor"), *graph.legend]
    return graph


def messages(tree: CliqueTree, on_clique: Callable[[int], Change]) -> Graph:
    """Each τ on the edge from the step that makes it to the step that uses it."""
    root = max(tree.cliques)
    placed = tree_layout(tree, TREE_WIDTH, TREE_HEIGHTS, [root])
    marks = Marks(
        dict.fromkeys(tree.cliques, looks.DONE) | {root: looks.GOOD},
        lines=dict.fromkeys(tree.edges, looks.DONE_LINE),
        labels={
            edge: f"τ{str(edge[0]).translate(SUBSCRIPTS)}({scope})"
            for edge, scope in placed.sepsets.items()
        },
        arrows=set(tree.edges),
    )
    legend = [("node chosen", "a round, with the variables of its ψ"), ("node good", "the answer")]
    return draw_tree(tree, placed, marks, legend, title="The rounds as a tree", on_clique=on_clique)


def _nodes(q: Question, title: str, marks: dict[str, NodeLook], focus: Sequence[str]) -> Graph:
    model, seen = q.model, q.seen
    layout = network_layout(model, PANEL, focus or [next(iter(model.variables))])
    if len(layout.at) < len(model.variables):
        title += f": {len(layout.at)} of {len(model.variables):,} variables"
    legend = [("node good round", "query"), *([("node chosen round", "observed")] if seen else [])]
    graph = Graph("network", title, layout, PANEL[1], legend)
    for x in layout.at:
        role = (
            looks.GOOD if x in q.query else looks.DONE if x in seen else marks.get(x, looks.PLAIN)
        )
        tip = f"{model.info.labels.get(x, x)}: {', '.join(model.variables[x].states)}"
        graph.node(x, shortened(x), role, tip=tip)
        if x in seen:
            graph.badge(x, shortened(seen[x]))
    return graph


@cached
def _edges(model: Model) -> list[Edge]:
    """The arrows, and the pairs that share a factor which is no conditional table."""
    married = set(marriages(model))
    return [edge for edge in moral_edges(model) if edge not in married]
