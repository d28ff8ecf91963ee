"""Charts of a run: a variable's belief by sweep, all beliefs against the truth, and the changes."""

from collections.abc import Sequence

import numpy as np

from pgm_blocks import palette
from pgm_blocks.charts import Axis, Chart, Dots, Label, Lines, Mark, linear, powers
from pgm_core.explain.loopy_history import History
from pgm_core.factors.model import Point
from pgm_lessons.cache import cached
from pgm_lessons.graphs.beliefs import cut

MOST_LINES, MOST_DOTS = 3, 300
DASHES = (6, 5)
EARLY = 30  # sweeps
FAINT = 0.3  # the opacity of the sweeps still to come
SMALLEST = 1e-6  # on the logarithmic axis


def belief_chart(run: History, step: int, x: str, height: int) -> Chart:
    """Of two states the second is enough. Of many, the likeliest get a line."""
    states, course = run.model.variables[x].states, run.course(x)
    exact = run.exact[x].values if run.exact else None
    likeliest = np.argsort(-(course[-1] if exact is None else exact), kind="stable")
    shown = [1] if len(states) == 2 else sorted(likeliest[:MOST_LINES].tolist())
    marks: list[Mark] = []
    sweeps = _sweeps(run, step)
    for n, (k, colour) in enumerate(zip(shown, palette.LINES, strict=False)):
        name, now = cut(states[k], 8) if len(shown) > 1 else "", float(course[step, k])
        marks += _so_far(course[:, k].tolist(), step, colour)
        tip = f"{states[k]}: {now:.3f}"
        marks.append(Dots([(step, now)], colour, 5, [tip], n == 1, n == 2, name))
        if exact is not None:
            truth = float(exact[k])
            hue = colour if len(shown) > 1 else palette.GOOD
            marks.append(Lines([[(0, truth), (sweeps.high, truth)]], hue, 2, DASHES))
    legend = [("dashed", "exact")] if exact is not None else []
    title = cut(x) + (
        f", {len(shown)} of {len(states):,} states" if len(states) > MOST_LINES else ""
    )
    if len(shown) == 1:
        (k,) = shown
        title += f" = {cut(states[k])}"
        legend = [("done", f"belief {course[step, k]:.3f}")]
        legend += [("good dashed", f"exact {exact[k]:.3f}")] if exact is not None else []
    about = f"The belief in {title}, sweep by sweep"
    return Chart(title, sweeps, linear("", 0, 1, 2), marks, height, legend, about)


def against_exact(run: History, step: int, height: int) -> Chart | None:
    """A dot for each state of each variable, or in a large model of the worst variables."""
    if run.truth is None:
        return None
    places, names = _dotted(run)
    points = list(zip(run.truth[places].tolist(), run.beliefs[step, places].tolist(), strict=True))
    tips = [f"{n}: belief {b:.3f}, exact {p:.3f}" for n, (p, b) in zip(names, points, strict=True)]
    marks: list[Mark] = [
        Lines([[(0, 0), (1, 1)]], palette.GOOD, 2, DASHES),
        Label((0.04, 0.93), "believed too much", size=14),
        Label((0.96, 0.07), "believed too little", "end", size=14),
        Dots(points, palette.DONE, 6 if len(points) < 40 else 4, tips),
    ]
    which = "a state of a variable" + (", of the worst" if len(places) < run.truth.size else "")
    legend = [("node round chosen", which), ("good dashed", "exact")]
    axes = linear("Exact probability", 0, 1), linear("Belief", 0, 1)
    return Chart("Every belief against the truth", *axes, marks, height, legend)


def settling(run: History, step: int, height: int) -> Chart:
    """A run can see the first of these two lines, and never the second."""
    changes = [max(state.residual, SMALLEST) for state in run.states]
    marks = _so_far(changes, step, palette.NOW, "largest change in a message")
    marks.append(Dots([(step, changes[step])], palette.NOW, 5))
    if errors := _errors(run):
        marks += _so_far(errors, step, palette.DONE, "largest error of a belief", DASHES)
        marks.append(Dots([(step, errors[step])], palette.DONE, 5))
    axis = powers("", [SMALLEST, 1], zero=False, ticks=7)
    axis = axis._replace(ticks={**axis.ticks, axis.low: f"≤ {axis.ticks[axis.low]}"})
    return Chart("Does it settle, and is it right?", _sweeps(run, run.last), axis, marks, height)


@cached
def _errors(run: History) -> list[float]:
    errors = map(run.largest_error, range(run.last + 1))
    return [max(error.gap, SMALLEST) for error in errors if error]


@cached
def _dotted(run: History) -> tuple[list[int], list[str]]:
    places, names = [], []
    for x in run.worst_first()[:MOST_DOTS]:
        for k, state in enumerate(run.model.variables[x].states):
            places.append(run.graph.variables.place(x).start + k)
            names.append(f"{x} = {state}")
    return places[:MOST_DOTS], names[:MOST_DOTS]


def _sweeps(run: History, step: int) -> Axis:
    """The first sweeps do the most, so they get the whole width while they are shown."""
    last = min(run.last, EARLY) if step <= EARLY else run.last
    return linear("Sweep", 0, max(last, 1), whole=True)


def _so_far(
    values: Sequence[float], step: int, colour: str, name: str = "", dashes: Sequence[int] = ()
) -> list[Mark]:
    """A line up to this sweep, and a faint one after it."""
    points: list[Point] = list(enumerate(values))
    return [
        Lines([points[step:]], colour, 1.5, dashes, FAINT),
        Lines([points[: step + 1]], colour, 1.2 if step > EARLY else 2.5, dashes, name=name),
    ]
