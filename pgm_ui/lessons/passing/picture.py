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
from pgm_ui.graph.tree_layout import TreeLayout, detailed_layout, tree_layout, wrapped
from pgm_ui.lessons.passing.run import Run
from pgm_ui.text import braces

WIDTH, STRIP_HEIGHTS, WHOLE_HEIGHTS = 1300, (156, 200), (300, 460, 640)
LEGEND = (
    ("now thick", "this message"),
    ("done", "sent before"),
    ("node good", "✓ has heard from all"),
    ("none", "★ root"),
)
BESIDE = 3  # how many other neighbours of sender and receiver a close-up shows


def show_strip(run: Run, step: int) -> None:
    placed = detailed_layout(run.tree, WIDTH, STRIP_HEIGHTS)
    if placed is None and run.schedule:
        placed = _close_up(run.tree, *run.schedule[min(max(step, 1), len(run.schedule)) - 1])
    _show(run, step, placed or tree_layout(run.tree, WIDTH, STRIP_HEIGHTS, [run.root]), "tree")


def show_whole(run: Run, step: int) -> None:
    focus = _message(run, step) or [run.root]
    _show(run, step, tree_layout(run.tree, WIDTH, WHOLE_HEIGHTS, focus), "whole")


def _show(run: Run, step: int, placed: TreeLayout, key: str) -> None:
    shown, total = len(placed.labels), len(run.tree.cliques)
    title = "The clique tree" if shown == total else f"{shown} of the {total:,} cliques"
    blocks.caption(title + ("" if placed.detailed else " (point at a number)"), *LEGEND)
    component.show(draw(run, step, placed), key, placed.height, title)


def draw(run: Run, step: int, placed: TreeLayout) -> Drawing:
    """The tree after `step` messages."""
    tree, sent, now = run.tree, set(run.schedule[:step]), _message(run, step)
    progress = run.trace.sp[min(step, len(run.schedule))].progress if run.trace else None
    drawing = Drawing(placed.layout)
    for i, label in placed.labels.items():
        informed = progress is None or progress.is_informed(i)
        look = looks.GOOD if informed else looks.PLAIN
        if now and i == now[0]:
            look = look._replace(border=looks.NOW.border, width=looks.NOW.width)
        tags = "★" * (i == run.root) + "✓" * informed if placed.detailed else ""
        drawing.node(
            str(i), f"{label} {tags}".rstrip(), look, "clique", f"{i}: {braces(tree.cliques[i])}"
        )
    for i, j in (link(*edge) for edge in tree.edges):
        current = {i, j} == set(now)
        to, back = (now[0] == i, now[0] == j) if current else ((i, j) in sent, (j, i) in sent)
        line = looks.NOW_LINE if current else looks.DONE_LINE if to or back else looks.LINE
        drawing.edge(str(i), str(j), line, placed.sepsets.get((i, j), ""), to, back)
    return drawing


def _message(run: Run, step: int) -> Sequence[int]:
    return run.schedule[step - 1] if 0 < step <= len(run.schedule) else ()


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
    for x, column in zip((-580, -235, 235, 580), columns, strict=True):
        for row, k in enumerate(column):
            lines = wrapped(tree.cliques[k], 20, f"{k}:").split("\n")
            room = {1: 6, 2: 3}.get(len(column), 2)
            labels[k] = "\n".join(lines[:room]) + " …" * (len(lines) > room)
            at[str(k)] = x, (row - (len(column) - 1) / 2) * 168 / len(column)
    sizes = {str(k): box(label) for k, label in labels.items()}
    # Two unseen corners hold the frame still from one step to the next.
    corners = {"top left": (-730.0, -80.0), "bottom right": (730.0, 80.0)}
    layout = Layout(at | corners, sizes | dict.fromkeys(corners, (0, 0)))
    sepsets = {link(i, j): wrapped(tree.sepset(i, j), 12, most=5)}
    return TreeLayout(layout, STRIP_HEIGHTS[0], labels, sepsets)
