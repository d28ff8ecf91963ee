"""The tree with its messages: whole if that is readable, or else around the current edge."""

from functools import partial

from pgm_core.inference.structure.tree import link
from pgm_ui import palette
from pgm_ui.graph import drawing as looks
from pgm_ui.graph.drawing import ButtonLook, Drawing
from pgm_ui.graph.tree_layout import (
    STRIP_WIDTH,
    TreeLayout,
    overview_layout,
    strip_layout,
    tree_layout,
)
from pgm_ui.graph.tree_picture import Marks, draw_tree, show_tree
from pgm_ui.lessons.passing import sending, wording
from pgm_ui.lessons.passing.run import Run

WHOLE_HEIGHTS = (300, 460, 640)
EARLY_LINE = looks.EdgeLook(palette.DONE, 2, (6, 6))
READY, SENT = ButtonLook(palette.GOOD, True), ButtonLook(palette.DONE)


def show_strip(run: Run, step: int) -> None:
    place = overview_layout if run.plan.kind == "own" else strip_layout  # to reach every edge
    _show(run, step, place(run.tree, focus(run, step)), "tree")


def show_whole(run: Run, step: int) -> None:
    placed = tree_layout(run.tree, STRIP_WIDTH, WHOLE_HEIGHTS, focus(run, step))
    _show(run, step, placed, "whole")


def draw(run: Run, step: int, placed: TreeLayout) -> Drawing:
    """The tree after `step` messages."""
    progress, now = run.trace.bu[run.sent_by(step)].progress, run.message(step)
    due, marks = set(progress.due()), Marks()
    for i in placed.labels:
        informed, ready = progress.is_informed(i), any(i == sender for sender, _ in due)
        look = looks.GOOD if informed else looks.PLAIN
        sends = now is not None and i == now[0]
        marks.nodes[i] = look._replace(border=palette.NOW, width=looks.NOW.width) if sends else look
        marks.tags[i] = "★" * (i == run.plan.root) + "✓" * informed + "▶" * ready
        marks.tips[i] = wording.status(progress, i)

    # An edge shows the current message, or else its informed ones, or else those sent too early.
    layers = [
        (EARLY_LINE, run.schedule[:step]),
        (looks.DONE_LINE, list(progress.informed)),
        (looks.NOW_LINE, [now] if now else []),
    ]
    for line, messages in layers:
        marks.lines |= {link(*message): line for message in messages}
    marks.arrows = {m for line, sent in layers for m in sent if marks.lines[link(*m)] == line}
    if run.plan.kind == "own":
        marks.arrows = () if placed.sepsets else marks.arrows
        marks.buttons = {
            m: READY if m in due else SENT if m in progress.informed else ButtonLook()
            for m in (run.tree.messages if placed.sepsets else due)  # all, if there is room
        }
        if now:
            marks.buttons |= {now: ButtonLook(palette.NOW, True)}
    return draw_tree(run.tree, placed, marks)


def _show(run: Run, step: int, placed: TreeLayout, key: str) -> None:
    legend = [("now thick", "this message"), ("done", "sent before")]
    legend += [("done dashed", "sent too early")] * (run.plan.kind in ("random", "own"))
    legend += [("node good", "✓ informed: its belief is final"), ("none", "▶ ready to send")]
    legend += [("none", "★ root")] * (run.plan.root is not None)
    if run.plan.kind == "own":
        legend += [("node round full good", "ready message"), ("node round", "not ready")]
    show_tree(
        run.tree,
        placed,
        draw(run, step, placed),
        legend,
        key=key,
        on_clique=partial(sending.ask, run, step),
        on_edge=lambda i, j: sending.send(run, step, (i, j)),
        edge_click="send",
    )


def focus(run: Run, step: int) -> tuple[int, ...]:
    """The nearest message's cliques."""
    nearest = run.message(max(run.sent_by(step), 1))
    return nearest or next(iter(run.trace.bu[0].progress.due()), tuple(run.tree.cliques))
