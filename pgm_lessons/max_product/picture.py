"""The tree during max-product and the traceback, with the best that each state can reach."""

from pgm_blocks import graph as looks
from pgm_blocks import palette
from pgm_blocks.graph import Graph
from pgm_blocks.layout.miniatures import Histogram
from pgm_blocks.tables import Column
from pgm_core import Factor
from pgm_core.factors.factor import indicator
from pgm_core.inference.structure.tree import link
from pgm_lessons.graphs.belief_layout import evidence_feet
from pgm_lessons.graphs.belief_picture import draw_beliefs
from pgm_lessons.graphs.beliefs import MOST_HISTOGRAMS, histogram, message_values
from pgm_lessons.graphs.tree_layout import TreeLayout, wrapped
from pgm_lessons.graphs.tree_picture import Marks
from pgm_lessons.max_product.run import Run
from pgm_lessons.message_passing.notation import delta

PASSING = [
    ("now thick", "this message"),
    ("done", "sent before"),
    ("node good", "✓ informed: final"),
    ("none", "★ root"),
]
TRACING = [
    ("now thick", "states handed on"),
    ("node outlined", "chooses now"),
    ("node good", "✓ has chosen"),
    ("good", "traced before"),
    ("none", "★ root"),
]
BARS = ("histogram done", "bars: the best weight with that state, relative to the largest")


def tree_graphs(run: Run, step: int) -> list[Graph]:
    is_tracing, message, choice = step > len(run.schedule), run.message(step), run.choice(step)
    bars_legend = [("histogram good", "one bar: the chosen state")] if is_tracing else []
    bars_legend += [BARS] if step < run.last_step else []
    bars_legend += [("level", "before this message")] if message else []
    focus = message or next(iter(run.schedule), (run.root,))
    if is_tracing:
        now = choice or run.choices[0]
        focus = (now.clique,) if now.parent is None else (now.parent, now.clique)
    return draw_beliefs(
        run.tree,
        focus,
        lambda placed: (_tracing if is_tracing else _passing)(run, step, placed),
        TRACING if is_tracing else PASSING,
        bars_legend,
        feet=evidence_feet(run.tree, run.evidence),
    )


def _passing(run: Run, step: int, placed: TreeLayout) -> Marks:
    state, message, marks = run.state(step), run.message(step), Marks()
    sender, receiver = message or (None, None)
    for i in placed.labels:
        is_informed = state.progress.is_informed(i)
        _mark(marks, run, i, is_informed, i == sender)
        if i in placed.barred and i == receiver:
            marks.bars[i] = _bars(state.belief(i), palette.NOW, run.state(step - 1).belief(i))
        elif i in placed.barred:
            marks.bars[i] = _bars(state.belief(i), palette.GOOD if is_informed else palette.DONE)
    marks.lines = {link(*sent): looks.DONE_LINE for sent in run.schedule[:step]}
    marks.arrows = set(run.schedule[:step])
    if message:
        marks.lines[link(*message)] = looks.NOW_LINE
        marks.arrows -= {message[::-1]}
        marks.values[message] = message_values(
            Column(delta(*message), state.deltas[message], "out")
        )
    return marks


def _tracing(run: Run, step: int, placed: TreeLayout) -> Marks:
    made, now, marks = {c.clique: c for c in run.choices_by(step)}, run.choice(step), Marks()
    assignment = run.found.traced.assignment
    for i in placed.labels:
        _mark(marks, run, i, i in made, now is not None and i == now.clique)
        if i in placed.barred and i in made:
            variables = run.tree.variables(run.tree.cliques[i][:MOST_HISTOGRAMS])
            picked = [indicator(v, assignment[v.name]) for v in variables]
            fresh = now.chosen if now and i == now.clique else ()
            colours = [palette.NOW if v.name in fresh else palette.GOOD for v in variables]
            marks.bars[i] = [histogram(f, None, c) for f, c in zip(picked, colours, strict=True)]
        elif i in placed.barred:
            marks.bars[i] = _bars(run.state(step).belief(i), palette.DONE)
    handed = {(c.parent, i): c for i, c in made.items() if c.parent is not None}
    marks.arrows = set(handed)
    for edge, choice in handed.items():
        marks.lines[link(*edge)] = looks.NOW_LINE if choice is now else looks.GOOD_LINE
        if link(*edge) in placed.sepsets:
            marks.labels[link(*edge)] = wrapped(list(choice.given.values()), 9, most=4)
    return marks


def _mark(marks: Marks, run: Run, i: int, is_done: bool, acts: bool) -> None:
    look = looks.GOOD if is_done else looks.PLAIN
    marks.nodes[i] = look._replace(border=palette.NOW, width=looks.NOW.width) if acts else look
    marks.tags[i] = ("★" if i == run.root else "") + ("✓" if is_done else "")


def _bars(belief: Factor, colour: str, before: Factor | None = None) -> list[Histogram]:
    """Max-marginals are no distributions, so the tallest bar has the full height."""

    def about(x: str, factor: Factor) -> Histogram:
        drawn = histogram(factor.max_marginal([x]).normalized(), None, colour)
        return drawn._replace(shares=[share / max(drawn.shares) for share in drawn.shares])

    return [
        about(x, belief)._replace(ticks=about(x, before).shares if before else ())
        for x in belief.scope[:MOST_HISTOGRAMS]
    ]
