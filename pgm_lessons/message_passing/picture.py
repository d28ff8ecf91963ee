"""The tree with its messages: whole if that is readable, or else around the current edge."""

from functools import partial

from pgm_blocks import graph as looks
from pgm_blocks import palette
from pgm_blocks.content import Legend
from pgm_blocks.graph import ButtonLook, Graph
from pgm_core.inference.structure.tree import link
from pgm_lessons.graphs import tree_layout as layouts
from pgm_lessons.graphs.tree_layout import TreeLayout
from pgm_lessons.graphs.tree_picture import Marks, draw_tree
from pgm_lessons.message_passing import wording
from pgm_lessons.message_passing.run import Plan, Run
from pgm_lessons.message_passing.sending import Driver

WHOLE_HEIGHTS = (300, 460, 640)
EARLY_LINE = looks.EdgeLook(palette.DONE, 2, (6, 6))
READY, SENT = ButtonLook(palette.GOOD, True), ButtonLook(palette.DONE)


def strip(driver: Driver, step: int) -> Graph:
    """An own schedule gets no close-up, so that every edge can be reached."""
    run = driver.run
    place = layouts.overview_layout if run.plan.kind == "own" else layouts.strip_layout
    return _draw(driver, step, place(run.tree, focus(run, step)), "tree")


def whole(driver: Driver, step: int) -> Graph:
    run = driver.run
    placed = layouts.tree_layout(run.tree, layouts.STRIP_WIDTH, WHOLE_HEIGHTS, focus(run, step))
    return _draw(driver, step, placed, "whole")


def focus(run: Run, step: int) -> tuple[int, ...]:
    """The nearest message's cliques."""
    nearest = run.message(max(run.sent_by(step), 1))
    return nearest or next(iter(run.progress(0).due()), tuple(run.tree.cliques))


def _draw(driver: Driver, step: int, placed: TreeLayout, key: str) -> Graph:
    return draw_tree(
        driver.run.tree,
        placed,
        _marks(driver.run, step, placed),
        _legend(driver.run.plan),
        key=key,
        on_clique=partial(driver.ask, step),
        on_edge=partial(driver.send, step),
        edge_click="send",
    )


def _marks(run: Run, step: int, placed: TreeLayout) -> Marks:
    progress, now = run.progress(step), run.message(step)
    due, marks = set(progress.due()), Marks()
    ready = {sender for sender, _ in due}
    for i in placed.labels:
        tags = {"★": i == run.plan.root, "✓": progress.is_informed(i), "▶": i in ready}
        look = looks.GOOD if tags["✓"] else looks.PLAIN
        sends = now is not None and i == now[0]
        marks.nodes[i] = look._replace(border=palette.NOW, width=looks.NOW.width) if sends else look
        marks.tags[i] = "".join(tag for tag, applies in tags.items() if applies)
        marks.tips[i] = wording.status(progress, i)

    # An edge shows the current message, or else its informed ones, or else those sent too early.
    layers = [
        (EARLY_LINE, run.schedule[:step]),
        (looks.DONE_LINE, list(progress.informed)),
        (looks.NOW_LINE, [now] if now else []),
    ]
    marks.lines = {link(*message): line for line, sent in layers for message in sent}
    marks.arrows = {m for line, sent in layers for m in sent if marks.lines[link(*m)] == line}
    if run.plan.kind == "own":
        marks.arrows = () if placed.sepsets else marks.arrows
        marks.buttons = {
            m: READY if m in due else SENT if m in progress.informed else ButtonLook()
            for m in (run.tree.messages if placed.sepsets else due)  # all, if there is room
        }
        if now:
            marks.buttons |= {now: ButtonLook(palette.NOW, True)}
    return marks


def _legend(plan: Plan) -> Legend:
    legend = [("now thick", "this message"), ("done", "sent before")]
    if plan.kind in ("random", "own"):
        legend.append(("done dashed", "sent too early"))
    legend += [("node good", "✓ informed: its belief is final"), ("none", "▶ ready to send")]
    if plan.root is not None:
        legend.append(("none", "★ root"))
    if plan.kind == "own":
        legend += [("node round full good", "ready message"), ("node round", "not ready")]
    return legend
