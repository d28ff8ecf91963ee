"""Cliques and edges that need not form a tree, with what is wrong with them."""

from collections.abc import Sequence

from pgm_blocks import graph as looks
from pgm_blocks.content import Legend
from pgm_blocks.graph import Graph
from pgm_blocks.layout.arranging import NEIGHBOURHOOD, READABLE, WHOLE_GRAPH, arrange, neighbourhood
from pgm_blocks.layout.geometry import Layout, box
from pgm_blocks.text import braces
from pgm_core.inference.structure.judgement import Judgement
from pgm_core.inference.structure.tree import Link, link
from pgm_core.inference.structure.tree_checks import Cliques, Fault
from pgm_lessons.graphs.tree_layout import wrapped
from pgm_lessons.graphs.tree_picture import Marks

PANEL = (880, 420)
MOST_LABELLED = 16  # edges, for their sepsets to be written on them


def picture(cliques: Cliques, edges: Sequence[Link], found: Judgement) -> Graph:
    marks, legend = _marks(cliques, edges, found)
    labels = {str(i): wrapped(names, 16, f"{i}:") for i, names in cliques.items()}
    sepsets = {
        (str(i), str(j)): wrapped([x for x in cliques[i] if x in cliques[j]], 12, most=4)
        for i, j in edges
    }
    pairs, title = list(sepsets), "The cliques, with the sepsets on their edges"
    if len(labels) > WHOLE_GRAPH:
        near = neighbourhood(labels, pairs, list(map(str, marks.nodes))[:8], NEIGHBOURHOOD)
        labels, pairs = {i: labels[i] for i in near}, [e for e in pairs if {*e} <= {*near}]
    layout = (
        _layout(labels, {e: sepsets[e] for e in pairs}) if len(pairs) <= MOST_LABELLED else None
    )
    if layout is None or layout.scale(PANEL) < READABLE:
        labels, sepsets = {i: i for i in labels}, dict.fromkeys(pairs, "")
        layout, title = _layout(labels, sepsets), "The cliques (point at a number)"
    if len(labels) < len(cliques):
        title = f"{len(labels)} of the {len(cliques)} cliques"
    graph = Graph("judged", title, layout, PANEL[1], legend)
    for name, label in labels.items():
        i = int(name)
        label, tip = f"{label} {marks.tags.get(i, '')}".rstrip(), f"{i}: {braces(cliques[i])}"
        graph.node(name, label, marks.nodes.get(i, looks.PLAIN), "clique", tip)
    for a, b in pairs:
        graph.edge(a, b, marks.lines.get(link(int(a), int(b)), looks.LINE), sepsets[a, b])
    return graph


def fault_legend(fault: Fault) -> Legend:
    """For the marks of `Marks.show_fault`."""
    if fault.kind == "cycle":
        return [("bad dotted", "the cycle")]
    if fault.kind == "apart":
        return [("node dashed lacking", "no path between these two yet")]
    ends = [("node now", f"holds {fault.variable}"), ("node dashed lacking", "✘ lacks it")]
    return [("bad dotted", "the broken path"), *ends]


def _marks(cliques: Cliques, edges: Sequence[Link], found: Judgement) -> tuple[Marks, Legend]:
    marks = Marks()
    if found.fault:
        marks.show_fault(found.fault)
        return marks, fault_legend(found.fault)
    if found.foreign:
        strangers = [i for i, names in cliques.items() if {*names} & {*found.foreign}]
        legend = [("node bad", "✘ has a variable that the model lacks")]
        return Marks(dict.fromkeys(strangers, looks.BAD), dict.fromkeys(strangers, "✘")), legend
    if found.homeless:
        _, i, lacking = found.homeless[0]
        legend = [("node dashed lacking", f"✘ lacks {', '.join(lacking[:4])}")]
        return Marks({i: looks.LACKING}, {i: "✘"}), legend
    lines = {link(*edge): looks.GOOD_LINE for edge in edges}
    return Marks(dict.fromkeys(cliques, looks.GOOD), lines=lines), []


def _layout(labels: dict[str, str], sepsets: dict[tuple[str, str], str]) -> Layout:
    sizes = {i: box(f"{label} ✘") for i, label in labels.items()}
    on_edges = {edge: box(text) for edge, text in sepsets.items() if text}
    widest, tallest = (max((size[k] for size in on_edges.values()), default=0) for k in (0, 1))
    layout = arrange(sizes, list(sepsets), PANEL, (widest + 30, tallest + 24), edge_labels=on_edges)
    return layout.filling(PANEL, 1.6)
