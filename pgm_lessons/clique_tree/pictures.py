"""The two pictures of each step: the graph of variables, and the graph of cliques."""

from collections.abc import Mapping, Sequence

from pgm_blocks import graph as looks
from pgm_blocks.graph import EdgeLook, Graph
from pgm_blocks.layout.geometry import shortened
from pgm_blocks.text import braces
from pgm_core.factors.model import Point
from pgm_core.inference.structure.moral_graph import Edge
from pgm_core.inference.structure.tree import Link, link
from pgm_lessons.clique_tree.story import Step, Story
from pgm_lessons.graphs.network_layout import network_layout
from pgm_lessons.graphs.tree_layout import tree_layout

PANEL, TREE_WIDTH, TREE_HEIGHTS = (560, 455), 740, (205, 290, 400)
FEW_EDGES = 24  # with more, the cluster graph is drawn without its weights
MOST_EDGES = 150  # and with more than these, without the edges that are not taken
NETWORK_TITLES = {
    "network": "The network",
    "moral": "The moral graph",
    "chosen": "The moral graph",
    "eliminate": "The graph",
    "sum": "The graph",
}
CLIQUE_TITLES = {
    "network": "Where we are heading",
    "moral": "Where we are heading",
    "weights": "The cluster graph",
    "span": "The spanning tree",
    "tree": "The clique tree",
}


def network(
    story: Story, step: Step, panel: Point = PANEL, tips: Mapping[str, str] | None = None
) -> Graph:
    """`tips` replace the variables' lists of states in their tooltips."""
    model, cluster = story.model, story.cluster(step)
    done = story.built.steps[: story.eliminated(step)]
    lit: Sequence[str] = [done[-1].variable] if cluster else []
    if step.phase == "span":
        lit = story.tree.sepset(*story.choices[step.k].edge)
    gone = {e.variable for e in done if cluster or step.phase == "chosen"} - {*lit}
    upcoming = story.built.steps[len(done) if step.phase == "chosen" else 0].cluster
    layout = network_layout(model, panel, cluster or lit or upcoming)
    title = NETWORK_TITLES.get(step.phase, "The chordal graph")
    if len(layout.at) < len(model.variables):
        title += f": {len(layout.at)} of {len(model.variables):,} variables"
    graph = Graph("network", title, layout, int(panel[1]))
    node_looks = dict.fromkeys(cluster, looks.NEAR) | dict.fromkeys(lit, looks.NOW)
    for x in layout.at:
        look = looks.FADED if x in gone else node_looks.get(x, looks.PLAIN)
        tip = (tips or {}).get(x) or ", ".join(model.variables[x].states)
        graph.node(x, shortened(x), look, tip=f"{model.info.labels.get(x, x)}: {tip}")

    lines = dict.fromkeys(story.edges, looks.LINE) | dict.fromkeys(
        story.married, looks.MARRIED_LINE
    )
    if step.phase == "network":
        arrows = set(model.arrows)
        for a, b in (edge for edge, line in lines.items() if line == looks.LINE):
            graph.edge(a, b, to=(a, b) in arrows, back=(b, a) in arrows)
        return graph
    fill = {edge: looks.FILL_LINE for earlier in done for edge in earlier.fill}
    new: set[Edge] = {*story.married} if step.phase == "moral" else set()
    if gone or cluster:
        new = {*done[-1].fill}
    for (a, b), line in (lines | fill).items():
        if a in gone or b in gone:
            graph.edge(a, b, looks.FADED_LINE._replace(dashes=line.dashes))
        else:
            graph.edge(a, b, line._replace(width=5) if (a, b) in new else line)
    keys = {
        ("done dotted", "married"): story.married,
        ("added dashed", "fill"): fill or step.phase == "chosen",
        ("node now round", "cluster"): cluster,
    }
    graph.legend = [key for key, applies in keys.items() if applies]
    return graph


def cliques(story: Story, step: Step) -> Graph:
    built, tree = story.built, story.tree
    ahead = step.phase in ("network", "moral")
    now = [built.clique_of[step.k]] if story.cluster(step) else []
    if step.phase == "span":
        now = list(story.choices[step.k].edge)
    heights = TREE_HEIGHTS[1:] if len(tree.cliques) > 5 else TREE_HEIGHTS  # room for more edges
    placed = tree_layout(tree, TREE_WIDTH, heights, now or [built.clique_of[0]])
    title = CLIQUE_TITLES.get(step.phase, "The cliques so far")
    if len(placed.labels) < len(tree.cliques):
        title += f": {len(placed.labels)} of {len(tree.cliques):,} cliques"
    if not placed.detailed:
        title += " (point at a number)"
    legend = [("done", "taken"), ("dashed", "candidate")] if step.phase == "span" else []
    graph = Graph("cliques", title, placed.layout, placed.height, legend)
    found = set(tree.cliques if ahead else built.clique_of[: story.eliminated(step)])
    for i, label in placed.labels.items():
        if i in found:
            look = looks.FADED if ahead else looks.NOW if i in now else looks.DONE
            graph.node(str(i), label, look, "clique", f"{i}: {braces(tree.cliques[i])}")
    if step.phase in ("weights", "span"):
        _draw_weights(graph, story, step)
    elif step.phase not in ("eliminate", "cliques"):
        for (i, j), line in _tree_edges(story, step).items():
            graph.edge(str(i), str(j), line, "" if ahead else placed.sepsets.get((i, j), ""))
    return graph


def _tree_edges(story: Story, step: Step) -> dict[Link, EdgeLook]:
    if step.phase != "sum":
        line = looks.DONE_LINE if step.phase == "tree" else looks.FADED_LINE
        return {link(*edge): line for edge in story.tree.edges}
    home = story.built.clique_of
    return {  # an edge appears when its τ is used
        link(home[k], home[user]): looks.NOW_LINE if user == step.k else looks.DONE_LINE
        for k, user in enumerate(story.built.used_by)
        if user is not None and user <= step.k and home[k] != home[user]
    }


def _draw_weights(graph: Graph, story: Story, step: Step) -> None:
    few = len(story.weights) <= FEW_EDGES and len(graph.nodes) == len(story.tree.cliques)
    lines = {
        edge: EdgeLook(width=min(0.7 + 0.8 * weight, 3), dashes=(5, 6)) if few else looks.FADED_LINE
        for edge, weight in (story.weights if len(story.weights) <= MOST_EDGES else {}).items()
    }
    for k, choice in enumerate(story.choices[: step.k + 1] if step.phase == "span" else []):
        lines[choice.edge] = looks.NOW_LINE if k == step.k else looks.DONE_LINE
        for edge in choice.skipped:
            lines.pop(edge, None)
    numbered = dict.fromkeys([*(c.edge for c in story.choices), *story.weights] if few else [])
    routes = graph.placed.numbered_routes((str(i), str(j)) for i, j in numbered)
    for (i, j), line in lines.items():
        curve = routes.get((str(i), str(j)))
        weight = str(story.weights.get((i, j), 0)) if curve else ""
        graph.edge(str(i), str(j), line, weight, curve=curve)
