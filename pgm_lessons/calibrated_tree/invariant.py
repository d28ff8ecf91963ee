"""A belief-update run with two separate questions: does the invariant hold? Is it calibrated?"""

import math
from dataclasses import replace
from functools import partial

from pgm_blocks import graph as looks
from pgm_blocks import palette
from pgm_blocks.charts import Axis, Chart, Lines, linear, marker
from pgm_blocks.content import Columns, Indicator, Sentence, Stack, note
from pgm_blocks.frames import Frame, View
from pgm_blocks.text import Rich, plural, sub
from pgm_core.explain.tree_measure import Checkup, checkup
from pgm_core.inference.structure.tree import link
from pgm_lessons.cache import cached
from pgm_lessons.calibrated_tree.reference import reference, where
from pgm_lessons.graphs.tree_layout import overview_layout
from pgm_lessons.graphs.tree_picture import Marks, draw_tree
from pgm_lessons.message_passing.handout import handout
from pgm_lessons.message_passing.picture import focus
from pgm_lessons.message_passing.run import Run, undivided_states
from pgm_lessons.message_passing.sending import Driver, drive
from pgm_lessons.progress import with_progress
from pgm_lessons.settings import Settings

PLOT_WORK = 30_000_000  # entries read for one plot; a longer run is plotted at spaced steps
LEGEND = [
    ("good thick", "the two ends agree"),
    ("bad dotted", "they disagree"),
    ("none", "→ this message"),
    ("node good", "✓ informed"),
    ("none", "click an edge to send"),
]
PLOT_LEGEND = [
    ("bad dotted", "between neighbours: 0 if equal, up to 1 for each edge"),
    ("done thick", "between Πβ / Πμ and P̃"),
]
MEANING = note(
    "The invariant says that the tables **together** still hold the model. Calibration "
    "says that **each** can be read on its own."
)


def view(s: Settings, calibrated: Run) -> View:
    """`calibrated` is the two passes, whose answers the run on screen is checked against."""
    driver = drive(s, calibrated.tree, tuple(calibrated.evidence.items()), with_posteriors=False)
    run, edges = driver.run, len(calibrated.tree.edges)
    skip = s.toggle("Skip the division by μ", "undivided")
    if skip.value:
        driver = replace(driver, whole_run=handout(run, undivided=True))
    plot = _plot(run, calibrated, skip.value)

    def frame(step: int) -> Frame:
        now = _checkup(run, calibrated, skip.value, step)
        invariant = Indicator(
            now.invariant,
            "The invariant holds" if now.invariant else "The invariant is broken",
            f"Πβ / Πμ {'=' if now.invariant else '≠'} P̃. {where(calibrated)}",
        )
        agreement = Indicator(
            now.calibrated,
            "Calibrated" if now.calibrated else "Not calibrated",
            f"Neighbours agree on {edges - len(now.disagreements):,} of {plural(edges, 'edge')}.",
        )
        markers = [marker(step, now.disagreement), marker(step, now.invariant_gap)]
        y = max(plot.y, _y_axis(now.disagreement), key=lambda axis: axis.high)
        chart = replace(plot, y=y, marks=[*plot.marks, *markers])
        body = [
            _picture(driver, step, now),
            Sentence(_sentence(run, step, now, skip.value)),
            Columns([Stack([invariant, agreement, skip, MEANING]), chart], widths=[2, 3]),
            driver.handout(step),
        ]
        return Frame(body, driver.settings(step))

    return View(frame, driver.steps)


def _picture(driver: Driver, step: int, now: Checkup) -> looks.Graph:
    run, message = driver.run, driver.run.message(step)
    marks = Marks(arrows=[message] if message else [])
    marks.tags = {i: "✓" for i in run.tree.cliques if run.progress(step).is_informed(i)}
    marks.nodes = dict.fromkeys(marks.tags, looks.GOOD)
    marks.lines = {link(*edge): looks.GOOD_LINE for edge in run.tree.edges}
    marks.lines |= dict.fromkeys(now.disagreements, looks.BAD_LINE._replace(width=4))
    placed, send = overview_layout(run.tree, focus(run, step)), partial(driver.send, step)
    return draw_tree(run.tree, placed, marks, LEGEND, on_edge=send, edge_click="send")


def _sentence(run: Run, step: int, now: Checkup, undivided: bool) -> Rich:
    did = "At the start each β is its ψ and each μ is 1, so Πβ / Πμ is the factors' product."
    if message := run.message(step):
        i, j = message
        beta, mu = sub("β", j), sub("μ", "{},{}".format(*link(i, j)))
        did = f"**{i} → {j}.** " + (
            f"{beta} is multiplied by all of σ, but {mu} only changes to σ: the old μ now counts "
            "once too often, unless it was all ones."
            if undivided
            else f"{beta} is multiplied by σ/μ, and so is {mu}, which becomes σ. Numerator and "
            "denominator grow alike, so Πβ / Πμ cannot change."
        )
    if run.progress(step).is_finished:
        return f"{did} Every clique is now informed."
    if now.calibrated:
        return f"{did} The tree is calibrated **by luck**, before every clique is informed."
    return did


@cached
def _checkup(run: Run, calibrated: Run, undivided: bool, step: int) -> Checkup:
    states = undivided_states(run) if undivided else run.trace.bu
    return checkup(states[step], *reference(calibrated))


@cached
def _plot(run: Run, calibrated: Run, undivided: bool) -> Chart:
    """Without the current step's markers."""
    last, (at, _) = len(run.schedule), reference(calibrated)
    work = 2 * len(run.tree.cliques) * max(at.n, 5000) + 4 * run.tree.total_size
    every = math.ceil((last + 1) * work / PLOT_WORK)
    steps = with_progress([*range(0, last, every), last], "Checking…")
    found = {k: _checkup(run, calibrated, undivided, k) for k in steps}
    lines = [
        Lines([[(k, check.invariant_gap) for k, check in found.items()]], palette.DONE, 5),
        Lines([[(k, check.disagreement) for k, check in found.items()]], palette.BAD, 3, (3, 4)),
    ]
    title = f"Disagreement, every {every:,} steps" if every > 1 else "Disagreement"
    x = linear("messages sent", 0, last or 1, ticks=10, whole=True)
    y = _y_axis(max(check.disagreement for check in found.values()))
    description = "The two disagreements against the messages sent"
    return Chart(title, x, y, lines, 285, PLOT_LEGEND, description)


def _y_axis(highest: float) -> Axis:
    top = max(1, math.ceil(highest))
    return linear("", -0.06 * top, top)
