"""A belief-update run with two separate questions: does the invariant hold? Is it calibrated?"""

import math
from collections.abc import Sequence

import streamlit as st

from pgm_core.explain.mistakes import Undivided
from pgm_core.explain.tree_measure import Checkup, checkup
from pgm_core.inference.passing.belief_update import BeliefUpdate
from pgm_core.inference.structure.tree import link
from pgm_ui import blocks, charts, palette, url
from pgm_ui.cache import cached
from pgm_ui.graph import drawing as looks
from pgm_ui.graph.tree_layout import overview_layout
from pgm_ui.graph.tree_picture import Marks, draw_tree, show_tree
from pgm_ui.lessons.calibrated.reference import reference, where
from pgm_ui.lessons.passing import picture, sending
from pgm_ui.lessons.passing.run import Run
from pgm_ui.text import plural, sub

PLOT_WORK = 30_000_000  # entries read for one plot; a longer run is plotted at spaced steps
DISAGREE = looks.BAD_LINE._replace(width=4)


def show(run: Run, step: int, calibrated: Run) -> None:
    """`calibrated` is the two passes on the same tree and evidence."""
    tree, undivided = run.tree, url.get("undivided") == "1"
    now, message = _checkup(run, calibrated, undivided, step), run.message(step)
    progress = run.trace.bu[step].progress

    marks = Marks(arrows=[message] if message else [])
    marks.tags = {i: "✓" for i in tree.cliques if progress.is_informed(i)}
    marks.nodes = dict.fromkeys(marks.tags, looks.GOOD)
    marks.lines = {link(*edge): looks.GOOD_LINE for edge in tree.edges}
    marks.lines |= dict.fromkeys(now.disagreements, DISAGREE)
    placed = overview_layout(tree, picture.focus(run, step))
    show_tree(
        tree,
        placed,
        draw_tree(tree, placed, marks),
        [
            ("good thick", "the two ends agree"),
            ("bad dotted", "they disagree"),
            ("none", "→ this message"),
            ("node good", "✓ informed"),
            ("none", "click an edge to send"),
        ],
        on_edge=lambda i, j: sending.send(run, step, (i, j)),
        edge_click="send",
    )
    blocks.sentence(_sentence(run, step, now, undivided))

    left, right = st.columns([2, 3])
    with left:
        blocks.indicator(
            now.invariant,
            "The invariant holds" if now.invariant else "The invariant is broken",
            f"Πβ / Πμ {'=' if now.invariant else '≠'} P̃. {where(calibrated)}",
        )
        edges = plural(len(tree.edges), "edge")
        blocks.indicator(
            now.calibrated,
            "Calibrated" if now.calibrated else "Not calibrated",
            f"Neighbours agree on {len(tree.edges) - len(now.disagreements):,} of {edges}.",
        )
        url.toggle("Skip the division by μ", "undivided")
        blocks.note(
            "The invariant says that the tables <b>together</b> still hold the model. Calibration "
            "says that <b>each</b> can be read on its own."
        )
    with right:
        _plot(run, calibrated, undivided, step, now)


def _sentence(run: Run, step: int, now: Checkup, undivided: bool) -> str:
    finished = run.trace.bu[step].progress.is_finished
    if message := run.message(step):
        i, j = message
        beta, mu = sub("β", j), sub("μ", ",".join(map(str, link(i, j))))
        did = f"<b>{i} → {j}.</b> " + (
            f"{beta} is multiplied by all of σ, but {mu} only changes to σ: the old μ now counts "
            "once too often, unless it was all ones."
            if undivided
            else f"{beta} is multiplied by σ/μ, and so is {mu}, which becomes σ. Numerator and "
            "denominator grow alike, so Πβ / Πμ cannot change."
        )
    else:
        did = "At the start each β is its ψ and each μ is 1, so Πβ / Πμ is the factors' product."
    if now.calibrated and not finished:
        return f"{did} The tree is calibrated <b>by luck</b>, before every clique is informed."
    return did + " Every clique is now informed." * finished


@cached
def _undivided(run: Run) -> Sequence[BeliefUpdate]:
    start = Undivided.begin(run.tree, run.trace.sp[0].potentials)
    return [start, *start.run(run.schedule)]


@cached
def _checkup(run: Run, calibrated: Run, undivided: bool, step: int) -> Checkup:
    return checkup((_undivided(run) if undivided else run.trace.bu)[step], *reference(calibrated))


def _plot(run: Run, calibrated: Run, undivided: bool, step: int, now: Checkup) -> None:
    last, (at, _) = len(run.schedule), reference(calibrated)
    work = 2 * len(run.tree.cliques) * max(at.n, 5000) + 4 * run.tree.total_size
    every = math.ceil((last + 1) * work / PLOT_WORK)
    steps = sorted({*range(0, last, every), last})
    found = {
        k: _checkup(run, calibrated, undivided, k) for k in blocks.with_progress(steps, "Checking…")
    }
    blocks.caption(
        "Disagreement" + f", every {every:,} steps" * (every > 1),
        ("bad dotted", "between neighbours, 0 to 1 per edge, added up"),
        ("done thick", "between Πβ / Πμ and P̃"),
    )
    rows = []
    for k, check in sorted((found | {step: now}).items()):
        rows.append(charts.point("edges", k, check.disagreement))
        rows.append(charts.point("invariant", k, check.invariant_gap))
    rows.append(charts.point("now", step, now.disagreement))
    rows.append(charts.point("now", step, now.invariant_gap))
    layers = [
        charts.layer("invariant", "line", color=palette.DONE, strokeWidth=5),
        charts.layer("edges", "line", color=palette.BAD, strokeWidth=3, strokeDash=[3, 4]),
        charts.marker(),
    ]
    top = max(1, math.ceil(max(check.disagreement for check in [now, *found.values()])))
    x = charts.axis("x", "messages sent", [0, last or 1], tickMinStep=1, format="d")
    y = charts.axis("y", None, [-0.06 * top, top], tickCount=5)
    charts.show(rows, layers, x, y, 285, "The two disagreements against the messages sent")
