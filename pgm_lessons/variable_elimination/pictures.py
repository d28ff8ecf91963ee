"""The network as it shrinks, and the tree that the steps form."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import combinations

from pgm_blocks import graph as looks
from pgm_blocks.controls import Change
from pgm_blocks.graph import Graph, NodeLook
from pgm_blocks.layout.geometry import shortened
from pgm_core import CliqueTree, Factor, Model
from pgm_core.inference.structure.moral_graph import Edge, marriages, moral_edges
from pgm_lessons.cache import cached
from pgm_lessons.graphs.network_layout import network_layout
from pgm_lessons.graphs.tree_layout import tree_layout
from pgm_lessons.graphs.tree_picture import Marks, draw_tree
from pgm_lessons.variable_elimination.question import Question

PANEL = (400, 410)
TREE_WIDTH, TREE_HEIGHTS = 1200, (230, 300)
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def of_a_factor(model: Model, f: Factor) -> Graph:
    """The network, with one factor's variables marked."""
    marks = dict.fromkeys(f.scope, looks.NEAR) | ({f.child: looks.NOW} if f.child else {})
    graph = _with_arrows(_nodes(model, "The network", marks, f.scope), model, f.scope)
    graph.legend = [("node outlined round", "in this table"), ("none", "Click one for its table.")]
    return graph


def network(q: Question) -> Graph:
    """The model as it is given."""
    return _with_arrows(_with_roles(q, "The network", {}, q.query), q.model)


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
    graph = _with_roles(q, "What is left", marks, focus)
    drawn = (sorted(graph.nodes.keys() & scope) for scope in scopes)
    pairs = dict.fromkeys(pair for scope in drawn for pair in combinations(scope, 2))
    for a, b in _edges(q.model):
        if (a, b) not in pairs and (b, a) not in pairs:
            graph.edge(a, b, looks.FADED_LINE)
    for a, b in pairs:
        graph.edge(a, b, looks.NOW_LINE if now in (a, b) else looks.LINE)
    going = [("node now round", "goes now")] if now else []
    graph.legend = [*graph.legend, ("", "share a factor"), *going]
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


def _nodes(model: Model, title: str, marks: dict[str, NodeLook], focus: Sequence[str]) -> Graph:
    """Of a large model, those around the focus."""
    layout = network_layout(model, PANEL, focus or [next(iter(model.variables))])
    if len(layout.at) < len(model.variables):
        title += f": {len(layout.at)} of {len(model.variables):,} variables"
    graph = Graph("network", title, layout, PANEL[1])
    for x in layout.at:
        tip = f"{model.info.labels.get(x, x)}: {', '.join(model.variables[x].states)}"
        graph.node(x, shortened(x), marks.get(x, looks.PLAIN), tip=tip)
    graph.focus = layout.at[focus[0]][0] if focus else None
    return graph


def _with_roles(q: Question, title: str, marks: dict[str, NodeLook], focus: Sequence[str]) -> Graph:
    """The nodes, with the query and the observed states marked."""
    roles = dict.fromkeys(q.seen, looks.DONE) | dict.fromkeys(q.query, looks.GOOD)
    graph = _nodes(q.model, title, marks | roles, focus)
    for x, state in q.seen.items():
        graph.badge(x, shortened(state))
    keys = {("node good round", "query"): q.query, ("node chosen round", "observed"): q.seen}
    graph.legend = [key for key, names in keys.items() if names]
    return graph


def _with_arrows(graph: Graph, model: Model, lit: Sequence[str] = ()) -> Graph:
    arrows = set(model.arrows)
    for a, b in _edges(model):
        look = looks.NOW_LINE._replace(width=3) if a in lit and b in lit else looks.LINE
        graph.edge(a, b, look, to=(a, b) in arrows, back=(b, a) in arrows)
    return graph


@cached
def _edges(model: Model) -> list[Edge]:
    """The arrows, and the pairs that share a factor which is no conditional table."""
    married = set(marriages(model))
    return [edge for edge in moral_edges(model) if edge not in married]
