"""The cluster graph after a sweep: each variable's belief, and the messages that changed."""

from collections.abc import Collection

from pgm_blocks import graph as looks
from pgm_blocks.content import Legend
from pgm_blocks.graph import Graph
from pgm_blocks.tables import inline_entries
from pgm_core.explain.loopy_history import History
from pgm_core.factors.model import equations
from pgm_core.inference.loopy.messages import Edge
from pgm_lessons.graphs.beliefs import cut, histogram
from pgm_lessons.loopy.layout import PANEL, factor_node, place, variable_node

CHANGED = looks.NOW_LINE._replace(width=3)
OBSERVED = looks.NodeLook(width=4, dashed=True)


def cluster_graph(
    run: History,
    step: int,
    centre: str,
    lit: Collection[Edge],
    meaning: Legend,
    factor: str | None = None,
) -> Graph:
    """The edges that are lit get an arrow towards their variable."""
    model, evidence = run.model, run.graph.evidence
    layout, has_bars, labels = place(model, centre, factor)
    legend = [("node round", "variable"), ("node", "factor"), *meaning]
    legend += [("node round dashed", "evidence")] if evidence else []
    if has_bars:
        legend.append(("histogram done", "belief"))
        legend += [("level", "exact")] if run.exact else []
    graph = Graph("clusters", "Cluster graph", layout, PANEL[1], legend)

    for x in (node[1:] for node in layout.at if node.startswith("v")):
        belief, exact = run.states[step].marginal(x), run.exact[x] if run.exact else None
        found = equations({x: evidence[x]})[0] if x in evidence else x
        tip = f"{found}. Belief: {inline_entries(belief.values, 3)}."
        tip += f" Exact: {inline_entries(exact.values, 3)}." if exact else ""
        look = OBSERVED if x in evidence else looks.PLAIN
        graph.node(variable_node(x), cut(x), look, "variable", tip)
        if has_bars:
            graph.bars(variable_node(x), [histogram(belief, exact)._replace(name="")])
    for name, label in labels.items():
        graph.node(factor_node(name), label, looks.PLAIN, "factor", name)
    for name, x in (edge for edge in run.graph.edges.variables if edge[0] in labels):
        is_lit = (name, x) in lit
        graph.edge(
            factor_node(name), variable_node(x), CHANGED if is_lit else looks.LINE, to=is_lit
        )
    if len(graph.nodes) - len(labels) < len(model.variables) or len(labels) < _senders(run):
        graph.title += f" around {cut(centre)}"
    return graph


def _senders(run: History) -> int:
    return sum(bool(f.scope) for f in run.model.factors)
