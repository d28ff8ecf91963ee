"""Compression against accuracy, over all levels."""

import numpy as np
import streamlit as st

from pgm_core.lifting.accuracy import LevelReport, Meter
from pgm_core.lifting.levels import Hierarchy
from pgm_core.model import equations
from pgm_ui import blocks, charts, palette
from pgm_ui.charts import layer, marker, point
from pgm_ui.lessons.lifting import levels as cached
from pgm_ui.tables import list_table, paged
from pgm_ui.text import escape, number, plural, series

HEIGHT = 240
WORK = 1e8  # for measuring all levels, in table entries; a clique or a factor counts as PER_ITEM
PER_ITEM = 2000


def show_all_levels(levels: Hierarchy, level: int) -> None:
    with st.spinner("Running exact inference…", show_time=True):
        meter, obstacle = cached.meter(levels)
    chosen = sorted({*_affordable(meter), level})
    reports = [meter.report(k) for k in blocks.with_progress(chosen, "Measuring each level…")]
    now = meter.report(level)
    x = charts.axis("x", "level", [0, max(len(levels.epsilons) - 1, 1)], tickMinStep=1, format="d")
    steps = {"interpolate": "step-after", "strokeWidth": 2.5}
    left, right = st.columns(2)
    with left:
        blocks.caption("Compression", ("done", "factor classes"), ("dashed", "table groups"))
        rows = [point("classes", r.level, r.factor_classes) for r in reports]
        rows += [point("groups", r.level, r.groups) for r in reports]
        layers = [
            layer("groups", "line", None, color=palette.QUIET, strokeDash=[6, 4], **steps),
            layer("classes", "line", None, color=palette.DONE, **steps),
            marker(),
        ]
        y = charts.axis("y", "how many", [0, levels.m], tickMinStep=1)
        rows.append(point("now", level, now.factor_classes))
        charts.show(rows, layers, x, y, HEIGHT, "Classes and groups at each level")
    with right:
        blocks.caption("Accuracy", ("done dashed", "guaranteed bound"), ("good", "measured error"))
        rows = [point("bound", r.level, r.bound) for r in reports]
        rows += [point("error", r.level, r.error) for r in reports if r.error is not None]
        rows += [point("now", level, y) for y in (now.bound, now.error) if y is not None]
        layers = [
            layer("bound", "line", None, color=palette.DONE, strokeDash=[6, 4], **steps),
            layer("error", "line", None, color=palette.GOOD, **steps),
            marker(),
        ]
        y = charts.powers(
            "y", "change in a probability", [1, *(max(r.error or 1, 1e-9) for r in reports), 1e-3]
        )
        charts.show(rows, layers, x, y, HEIGHT, "The bound and the measured error at each level")
    blocks.note(_method(meter, obstacle, len(chosen)))
    _table(reports, level)


def _affordable(meter: Meter) -> list[int]:
    """Every level, or evenly spaced ones if measuring all would take more than a few seconds."""
    levels, tree = meter.hierarchy, meter.tree
    cost = PER_ITEM * levels.m + (tree.total_size + PER_ITEM * len(tree.cliques) if tree else 0)
    count = int(np.clip(WORK // cost, 2, 300))
    return [round(k) for k in np.linspace(0, len(levels.epsilons) - 1, count)]


def _method(meter: Meter, obstacle: str, measured: int) -> str:
    total = len(meter.hierarchy.epsilons)
    some = f" This model is large, so {measured} of its {plural(total, 'level')} are shown."
    if obstacle:
        return f"The error was not measured. {escape(obstacle)}" + some * (measured < total)
    given = series(equations(meter.evidences[-1]))
    return (
        "The measured error is the largest change in any single variable's marginal, by exact "
        f"inference on both models, with no evidence{given and ' and given '}{given}. "
        "The bound covers every query on any model with this many factors, so it is far higher."
        + some
        * (measured < total)
    )


def _table(reports: list[LevelReport], level: int) -> None:
    shown = [reports[k] for k in paged(len(reports), 24, "levels")]
    heads = [
        "Level",
        "ε",
        "Table groups",
        "Factor classes",
        "Variable classes",
        "Bound",
        "Measured",
    ]
    rows = [
        [
            *map(
                number,
                (r.level, r.epsilon, r.groups, r.factor_classes, r.variable_classes, r.bound),
            ),
            "–" if r.error is None else number(r.error),
        ]
        for r in shown
    ]
    st.html(list_table(heads, rows, ["now" * (r.level == level) for r in shown]))
