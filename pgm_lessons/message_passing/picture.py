"""The tree with its messages: large with its beliefs, or as a low strip above other things."""

from collections.abc import Mapping
from functools import partial

from pgm_blocks import graph as looks
from pgm_blocks import palette
from pgm_blocks.content import Legend
from pgm_blocks.graph import ButtonLook, Graph
from pgm_blocks.layout.miniatures import Histogram
from pgm_blocks.tables import Column
from pgm_core import Factor
from pgm_core.inference.structure.tree import link
from pgm_lessons.graphs import tree_layout as layouts
from pgm_lessons.graphs.belief_layout import evidence_feet
from pgm_lessons.graphs.belief_picture import draw_beliefs
from pgm_lessons.graphs.beliefs import belief_bars, message_values
from pgm_lessons.graphs.tree_layout import TreeLayout
from pgm_lessons.graphs.tree_picture import Marks, draw_tree
from pgm_lessons.message_passing import notation, wording
from pgm_lessons.message_passing.algorithms import BOTH, Methods
from pgm_lessons.message_passing.run import Plan, Run, answers
from pgm_lessons.message_passing.sending import Driver

WHOLE_HEIGHTS = (300, 460, 640)
EARLY_LINE = looks.EdgeLook(palette.DONE, 2, (6, 6))
REFUSED_LINE = looks.EdgeLook(palette.BAD, 3, (3, 8))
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


def with_beliefs(driver: Driver, step: int) -> list[Graph]:
    """With bars in the cliques, and the message's values on its edge."""
    run, methods = driver.run, driver.methods
    columns, compared = _columns(run, methods, step), _compared(run, methods, step)

    def marks(placed: TreeLayout) -> Marks:
        made = _marks(run, methods, step, placed)
        made.bars = {i: _bars(run, methods, step, i, compared) for i in placed.barred}
        if columns:
            made.values = {run.schedule[step - 1]: message_values(*columns)}
        return made

    bars_legend = [("histogram done", "a clique's belief in each state")]
    if not step:
        bars_legend.append(("plain", "an edge, with the variables that its cliques share"))
    if compared:
        when = "before this message" if run.message(step) else "without the evidence"
        bars_legend.append(("level", when))
    return draw_beliefs(
        run.tree,
        focus(run, step)[:2],
        marks,
        _legend(run.plan, methods, has_begun=step > 0),
        bars_legend,
        feet=evidence_feet(run.tree, run.evidence),
        columns=2 if methods == BOTH else 3 if "bu" in methods else 1,
        on_clique=partial(driver.ask, step),
        on_edge=partial(driver.send, step),
    )


def focus(run: Run, step: int) -> tuple[int, ...]:
    """The nearest message's cliques."""
    nearest = run.message(max(run.sent_by(step), 1))
    return nearest or next(iter(run.progress(0).due()), tuple(run.tree.cliques))


def _columns(run: Run, methods: Methods, step: int) -> list[Column]:
    """What this step sends: δ, or σ / μ with its parts, or the two side by side."""
    message, columns = run.message(step), []
    if message and "sp" in methods and not run.trace.is_early(step):
        columns.append(Column(notation.delta(*message), run.trace.sp[step].deltas[message], "out"))
    if message and "bu" in methods:
        columns += notation.update_columns(run, step)[-1 if "sp" in methods else 1 :]
    return columns


def _compared(run: Run, methods: Methods, step: int) -> Mapping[int, Factor]:
    """The beliefs that ticks show: the receiver's last one, or at the end those of no evidence."""
    if message := run.message(step):
        is_sent = "bu" in methods or not run.trace.is_early(step)
        return {message[1]: run.states(methods)[step - 1].belief(message[1])} if is_sent else {}
    return answers(run.tree, ()).beliefs if step and run.evidence else {}


def _bars(
    run: Run, methods: Methods, step: int, i: int, compared: Mapping[int, Factor]
) -> list[Histogram]:
    before, belief = compared.get(i), run.states(methods)[run.sent_by(step)].belief(i)
    colour = palette.GOOD if run.progress(step).is_informed(i) else palette.DONE
    return belief_bars(belief, before, palette.NOW if before and run.message(step) else colour)


def _draw(driver: Driver, step: int, placed: TreeLayout, key: str) -> Graph:
    return draw_tree(
        driver.run.tree,
        placed,
        _marks(driver.run, driver.methods, step, placed),
        _legend(driver.run.plan, driver.methods),
        key=key,
        on_clique=partial(driver.ask, step),
        on_edge=partial(driver.send, step),
        edge_click="send",
    )


def _marks(run: Run, methods: Methods, step: int, placed: TreeLayout) -> Marks:
    progress, now = run.progress(step), run.message(step)
    due, marks = set(progress.due()), Marks()
    ready = {sender for sender, _ in due if "sp" in methods}  # belief update never waits
    for i in placed.labels:
        tags = {"★": i == run.plan.root, "✓": progress.is_informed(i), "▶": i in ready}
        look = looks.GOOD if tags["✓"] else looks.PLAIN
        sends = now is not None and i == now[0]
        marks.nodes[i] = look._replace(border=palette.NOW, width=looks.NOW.width) if sends else look
        marks.tags[i] = "".join(tag for tag, applies in tags.items() if applies)
        marks.tips[i] = wording.status(progress, i)

    # An edge shows the current message, or else its informed ones, or else those sent too early.
    is_refused = now and "bu" not in methods and run.trace.is_early(step)
    layers = [
        (EARLY_LINE, run.schedule[:step] if "bu" in methods else []),
        (looks.DONE_LINE, list(progress.informed)),
        (REFUSED_LINE if is_refused else looks.NOW_LINE, [now] if now else []),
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


def _legend(plan: Plan, methods: Methods, has_begun: bool = True) -> Legend:
    legend = []
    if has_begun:
        legend = [("now thick", "this message"), ("done", "sent before")]
        if plan.kind in ("random", "own"):
            legend.append(("done dashed" if "bu" in methods else "bad dotted", "too early"))
        legend.append(("node good", "✓ informed: its belief is final"))
    if "sp" in methods:
        legend.append(("none", "▶ ready to send"))
    if plan.root is not None:
        legend.append(("none", "★ root"))
    if plan.kind == "own":
        yes, no = ("ready", "not ready") if "sp" in methods else ("would be final", "would not")
        legend += [("node round full good", yes), ("node round", no)]
    return legend
