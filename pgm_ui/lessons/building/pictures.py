"""The two pictures of each step: the graph of variables, and the graph of cliques."""

from collections.abc import Mapping, Sequence

from pgm_core.factors.model import Point
from pgm_core.inference.structure.moral_graph import Edge
from pgm_core.inference.structure.tree import Link, link
from pgm_ui import blocks, palette
from pgm_ui.graph import component
from pgm_ui.graph import drawing as looks
from pgm_ui.graph.drawing import Drawing, EdgeLook
from pgm_ui.graph.geometry import shortened
from pgm_ui.graph.network_layout import network_layout
from pgm_ui.graph.tree_layout import tree_layout
from pgm_ui.lessons.building.story import Step, Story
from pgm_ui.text import braces

NETWORK_PANEL, TREE_WIDTH, TREE_HEIGHTS = (560, 455), 740, (205, 290, 400)
MARRIED = EdgeLook(palette.DONE, 3, (2, 6))
FILL = EdgeLook(palette.ADDED, 3, (9, 7))
FEW_EDGES = 24  # with more, the cluster graph is drawn without its weights
MOST_EDGES = 150


def show_network(story: Story, step: Step) -> None:
    drawing = draw_network(story, step, NETWORK_PANEL)
    titles = {"network": "The network", "moral": "The moral graph"}
    title = titles.get(step.phase, "The graph" if _current(story, step) else "The chordal graph")
    title = with_share(title, drawing, story)
    legend = [("done dotted", "married")] * (bool(story.married) and step.phase != "network")
    legend += [("added dashed", "fill")] * any(
        e.fill for e in story.built.steps[: story.eliminated(step)]
    )
    legend += [("node now round", "cluster")] * bool(_current(story, step))
    blocks.caption(title, *legend)
    component.show(drawing, "network", NETWORK_PANEL[1], title)


def with_share(title: str, drawing: Drawing, story: Story) -> str:
    """Adds how many variables are drawn, unless all are."""
    drawn, total = len(drawing.layout.at), len(story.model.variables)
    return f"{title}: {drawn} of {total:,} variables" if drawn < total else title


def draw_network(
    story: Story, step: Step, panel: Point, tips: Mapping[str, str] | None = None
) -> Drawing:
    """`tips` replace the variables' lists of states in their tooltips."""
    model, cluster = story.model, _current(story, step)
    done = story.built.steps[: story.eliminated(step)]
    chosen = step.phase == "chosen"
    gone = {earlier.variable for earlier in (done if chosen else done[:-1] if cluster else ())}
    shared = story.tree.sepset(*story.choices[step.k].edge) if step.phase == "span" else ()
    focus = cluster or shared or story.built.steps[len(done) * chosen].cluster
    drawing = Drawing(network_layout(model, panel, focus))
    for x in drawing.layout.at:
        look = looks.FADED if x in gone else looks.NEAR if x in cluster else looks.PLAIN
        lit = x in shared or (cluster and x == done[-1].variable)
        tip = (tips or {}).get(x) or ", ".join(model.variables[x].states)
        tooltip = f"{model.info.labels.get(x, x)}: {tip}"
        drawing.node(x, shortened(x), looks.NOW if lit else look, tooltip=tooltip)

    married, arrows = set(story.married), set(model.arrows)
    edges = {edge: MARRIED if edge in married else looks.LINE for edge in story.edges}
    edges |= {edge: FILL for earlier in done for edge in earlier.fill}
    new: Sequence[Edge] = story.married if step.phase == "moral" else ()
    if done and (cluster or chosen):
        new = done[-1].fill
    for (a, b), line in edges.items():
        if step.phase == "network":
            if (a, b) not in married:
                drawing.edge(a, b, to=(a, b) in arrows, back=(b, a) in arrows)
        elif a in gone or b in gone:
            drawing.edge(a, b, looks.FADED_LINE._replace(dashes=line.dashes))
        else:
            drawing.edge(a, b, line._replace(width=5) if (a, b) in new else line)
    return drawing


def show_cliques(story: Story, step: Step) -> int:
    """Returns how many rows of a table fit on the screen below the picture."""
    built, tree = story.built, story.tree
    ahead = step.phase in ("network", "moral")
    now = [built.clique_of[step.k]] if _current(story, step) else []
    now = list(story.choices[step.k].edge) if step.phase == "span" else now
    heights = TREE_HEIGHTS[len(tree.cliques) > 5 :]  # more cliques have many more overlaps
    placed = tree_layout(tree, TREE_WIDTH, heights, now or [built.clique_of[0]])
    found = set(tree.cliques if ahead else built.clique_of[: story.eliminated(step)])
    drawing = Drawing(placed.layout)
    for i, label in placed.labels.items():
        if i in found:
            look = looks.FADED if ahead else looks.NOW if i in now else looks.DONE
            drawing.node(str(i), label, look, "clique", f"{i}: {braces(tree.cliques[i])}")
    if step.phase in ("weights", "span"):
        _draw_weights(drawing, story, step)
    else:
        for (i, j), line in _tree_edges(story, step).items():
            drawing.edge(str(i), str(j), line, "" if ahead else placed.sepsets.get((i, j), ""))

    titles = {
        "weights": "The cluster graph",
        "span": "The spanning tree",
        "tree": "The clique tree",
    }
    title = "Where we are heading" if ahead else titles.get(step.phase, "The cliques so far")
    if len(placed.labels) < len(tree.cliques):
        title += f": {len(placed.labels)} of {len(tree.cliques):,} cliques"
    legend = [("done", "taken"), ("dashed", "candidate")] if step.phase == "span" else []
    blocks.caption(title + ("" if placed.detailed else " (point at a number)"), *legend)
    component.show(drawing, "cliques", placed.height, title)
    return max(2, (NETWORK_PANEL[1] - placed.height - 58) // 23)


def _tree_edges(story: Story, step: Step) -> dict[Link, EdgeLook]:
    built = story.built
    if step.phase == "sum":  # an edge appears when its τ is used
        return {
            link(built.clique_of[k], built.clique_of[user]): (
                looks.NOW_LINE if user == step.k else looks.DONE_LINE
            )
            for k, user in enumerate(built.used_by)
            if user is not None and user <= step.k and built.clique_of[k] != built.clique_of[user]
        }
    if step.phase in ("eliminate", "cliques"):
        return {}
    line = looks.DONE_LINE if step.phase == "tree" else looks.FADED_LINE
    return {link(*edge): line for edge in story.tree.edges}


def _draw_weights(drawing: Drawing, story: Story, step: Step) -> None:
    few = len(story.weights) <= FEW_EDGES and len(drawing.layout.at) == len(story.tree.cliques)
    lines = {
        edge: EdgeLook(width=min(0.7 + 0.8 * weight, 3), dashes=(5, 6)) if few else looks.FADED_LINE
        for edge, weight in (story.weights if len(story.weights) <= MOST_EDGES else {}).items()
    }
    for k, choice in enumerate(story.choices[: step.k + 1] if step.phase == "span" else []):
        lines[choice.edge] = looks.NOW_LINE if k == step.k else looks.DONE_LINE
        for edge in choice.skipped:
            lines.pop(edge, None)
    edges = dict.fromkeys(
        [*(choice.edge for choice in story.choices), *story.weights] if few else []
    )
    routes = drawing.layout.numbered_routes((str(i), str(j)) for i, j in edges)
    for (i, j), line in lines.items():
        curve = routes.get((str(i), str(j)))
        weight = str(story.weights.get((i, j), 0)) if curve else ""
        drawing.edge(str(i), str(j), line, weight, curve=curve)


def _current(story: Story, step: Step) -> tuple[str, ...]:
    """The cluster of the variable that this step eliminates, if it does."""
    return story.built.steps[step.k].cluster if step.phase in ("eliminate", "sum") else ()
