"""The tree with its messages: whole if that is readable, or else around the current edge."""

from collections.abc import Sequence

from pgm_core import CliqueTree
from pgm_core.cliquetree.tree import link
from pgm_core.model import Point
from pgm_ui import blocks
from pgm_ui.graph import component
from pgm_ui.graph import drawing as looks
from pgm_ui.graph.drawing import Drawing
from pgm_ui.graph.geometry import Layout, box
from pgm_ui.graph.layouts import TreeLayout, clique_label, sepset_label, tree_layout
from pgm_ui.lessons.passing.run import Run
from pgm_ui.text import braces

STRIP, WHOLE = (1300, 150), (1300, 520)
LEGEND = ("now thick", "this message"), ("done", "sent before"), ("node good", "✓ informed")
BESIDE = 3  # how many other neighbours of sender and receiver a close-up shows


def show_strip(run: Run, step: int) -> None:
    placed = tree_layout(run.tree, STRIP, [run.root])
    title = "The clique tree"
    if not placed.detailed and run.schedule:
        placed = _close_up(run.tree, *run.schedule[min(max(step, 1), len(run.schedule)) - 1])
        title = f"{len(placed.labels)} of the {len(run.tree.cliques):,} cliques"
    blocks.caption(title, *LEGEND)
    component.show(draw(run, step, placed), "tree", STRIP[1], title)


def show_whole(run: Run, step: int, panel: Point = WHOLE) -> None:
    focus = run.schedule[step - 1] if 0 < step <= len(run.schedule) else [run.root]
    placed = tree_layout(run.tree, panel, focus)
    title = f"{len(placed.labels)} of the {len(run.tree.cliques):,} cliques"
    blocks.caption(title + ("" if placed.detailed else " (point at a number)"), *LEGEND)
    component.show(draw(run, step, placed), "whole", int(panel[1]), title)


def draw(run: Run, step: int, placed: TreeLayout) -> Drawing:
    """The tree after `step` messages."""
    tree, sent = run.tree, set(run.schedule[:step])
    now: Sequence[int] = run.schedule[step - 1] if 0 < step <= len(run.schedule) else ()
    progress = run.trace.sp[min(step, len(run.schedule))].progress if run.trace else None
    drawing = Drawing(placed.layout)
    for i, label in placed.labels.items():
        informed = progress is None or progress.is_informed(i)
        look = looks.GOOD if informed else looks.PLAIN
        if now and i == now[0]:
            look = look._replace(border=looks.NOW.border, width=looks.NOW.width)
        tags = " ✓" * informed + "\nroot" * (i == run.root) if placed.detailed else ""
        drawing.node(str(i), label + tags, look, "clique", f"{i}: {braces(tree.cliques[i])}")
    for i, j in (link(*edge) for edge in tree.edges):
        if i in placed.labels and j in placed.labels:
            current = {i, j} == set(now)
            to, back = (now[0] == i, now[0] == j) if current else ((i, j) in sent, (j, i) in sent)
            line = looks.NOW_LINE if current else looks.DONE_LINE if to or back else looks.LINE
            label = sepset_label(tree.sepset(i, j)) if placed.detailed else ""
            crowded = not current and label.count("\n") and len(placed.labels) < len(tree.cliques)
            drawing.edge(str(i), str(j), line, "" if crowded else label, to, back)
    return drawing


def _close_up(tree: CliqueTree, i: int, j: int) -> TreeLayout:
    """The sender and the receiver in the middle, and some of their other neighbours outside."""
    columns = [
        [k for k in tree.neighbours[i] if k != j][:BESIDE],
        [i],
        [j],
        [k for k in tree.neighbours[j] if k != i][:BESIDE],
    ]
    at: dict[str, Point] = {}
    labels = {}
    for x, column in zip((-540, -200, 200, 540), columns, strict=True):
        for row, k in enumerate(column):
            label = clique_label(k, tree.cliques[k], 22)
            lines = label.split("\n")
            labels[k] = label if len(column) == 1 or len(lines) == 1 else f"{lines[0]} …"
            at[str(k)] = x, 54 * (row - (len(column) - 1) / 2)
    sizes = {str(k): box(label) for k, label in labels.items()}
    # Two unseen corners hold the frame still from one step to the next.
    corners = {"top left": (-670.0, -70.0), "bottom right": (670.0, 70.0)}
    layout = Layout(at | corners, sizes | dict.fromkeys(corners, (0, 0)))
    return TreeLayout(layout, labels, detailed=True)
