"""Compression against accuracy, over all levels."""

import csv
import io
from collections.abc import Sequence
from dataclasses import fields

import numpy as np
import streamlit as st

import pgm_core as pgm
from pgm_core.explain.compression_accuracy import LevelReport, Meter
from pgm_core.factors.model import equations
from pgm_core.lifting.levels import Hierarchy
from pgm_ui import blocks, charts, palette
from pgm_ui.cache import cached
from pgm_ui.charts import Row, Spec, layer, marker, point
from pgm_ui.export import offers
from pgm_ui.export.sheets import Cell, Entry
from pgm_ui.lessons.lifting import levels as ladder
from pgm_ui.lessons.lifting.sections import OURS
from pgm_ui.tables import list_html, paged
from pgm_ui.text import escape, number, plural, series

HEIGHT = 240
WORK = 3e7  # for measuring all levels, in table entries; a clique or a factor counts as PER_ITEM
PER_ITEM = 2000
HEADS = [
    "Level",
    "ε",
    "Table groups",
    "Factor classes",
    "Variable classes",
    "Poster's bound",
    "Certified",
    "Measured",
]


def show_all_levels(levels: Hierarchy, level: int) -> None:
    reports = measure(levels, level)
    now = next(report for report in reports if report.level == level)
    left, right = st.columns(2)
    with left:
        blocks.caption("Compression", ("done", "factor classes"), ("dashed", "table groups"))
        rows = _points("factor_classes", reports) + _points("groups", reports)
        rows.append(point("now", level, now.factor_classes))
        gaps = len(reports) < len(levels.epsilons)
        layers = [
            _stairs("groups", palette.QUIET, [6, 4], gaps=gaps),
            _stairs("factor_classes", palette.DONE, gaps=gaps),
            marker(),
        ]
        y = charts.axis("y", "how many", [0, levels.m], tickMinStep=1)
        charts.show(
            rows, layers, _level_axis(levels), y, HEIGHT, "Classes and groups at each level"
        )
    with right:
        show_accuracy(levels, reports, now, HEIGHT)
    blocks.note(method(levels, reports))
    show_table(reports, level)


def measure(levels: Hierarchy, *wanted: int) -> list[LevelReport]:
    """These levels, and as many others as can be measured in a second or two."""
    meter = ladder.meter(levels)[0]
    chosen = sorted({*_affordable(meter), *wanted})
    return [meter.report(k) for k in blocks.with_progress(chosen, "Measuring each level…")]


def show_accuracy(
    levels: Hierarchy,
    reports: Sequence[LevelReport],
    now: LevelReport,
    height: int,
    allowed: float | None = None,
    permitted: Sequence[LevelReport] = (),
) -> None:
    """With an allowed deviation come the levels that the poster and the certificate permit."""
    blocks.caption(
        "Accuracy",
        ("dashed", "poster's bound"),
        ("done thick", f"certified bound {OURS}"),
        ("good", "measured error"),
        *[("bad dotted", "allowed")] * (allowed is not None),
    )
    bounds = [pgm.max_deviation(e, levels.m) for e in levels.epsilons]
    rows = [point("bound", k, y) for k, y in [*enumerate(bounds), (len(bounds) - 0.5, bounds[-1])]]
    rows += _points("certified", reports) + _points("error", reports)
    gaps = len(reports) < len(bounds)
    rows += [
        point("now", now.level, y) for y in (now.bound, now.certified, now.error) if y is not None
    ]
    layers = [
        _stairs("bound", palette.QUIET, [6, 4]),
        _stairs("certified", palette.DONE, width=4, gaps=gaps),
        _stairs("error", palette.GOOD, gaps=gaps),
    ]
    if allowed is not None:
        rows += [point("allowed", k, allowed) for k in (0, len(levels.epsilons) - 0.5)]
        layers.append(_stairs("allowed", palette.BAD, [2, 4], 2))
        for k, (name, report) in enumerate(zip(("poster", "certificate"), permitted, strict=True)):
            rows += [point(name, report.level, y) for y in (0, allowed)]
            rows.append(
                {**point(f"{name} label", report.level, 0), "tip": f"{name}: {report.level}"}
            )
            layers += _permitted(name, k, report.level < 0.7 * len(levels.epsilons))
    least = (max(y, 1e-9) for r in reports for y in (r.error, r.certified, allowed) if y)
    y = charts.powers("y", "change in a probability", [1, 1e-3, *least], ticks=height // 45)
    alt = "The poster's bound, the certified bound and the measured error at each level"
    charts.show(rows, [*layers, marker()], _level_axis(levels), y, height, alt)


def method(levels: Hierarchy, reports: Sequence[LevelReport]) -> str:
    (meter, obstacle), total = ladder.meter(levels), len(levels.epsilons)
    some = f" This model is large, so {len(reports)} of its {plural(total, 'level')} are measured."
    given = series(equations(meter.evidences[-1]))
    text = (
        "The error was not measured, and the certificate is the looser sum over factors. "
        + escape(obstacle)
        if obstacle
        else "The measured error is the largest change in any single variable's marginal, by exact "
        f"inference on both models, with no evidence{given and ' and given '}{given}. Both bounds "
        "cover every query under any evidence; the poster's also covers any model of this size."
    )
    return text + some * (len(reports) < total)


def show_table(reports: Sequence[LevelReport], level: int) -> None:
    shown = [reports[k] for k in paged(len(reports), 24, "levels")]
    offers.listing(HEADS, reports, _cells, "The levels")
    st.html(list_html(HEADS, [*map(_texts, shown)], ["now" * (r.level == level) for r in shown]))


@cached
def _texts(report: LevelReport) -> list[str]:
    return ["–" if x is None else number(x) for x in vars(report).values()]


def _cells(report: LevelReport) -> list[Cell]:
    values = vars(report).values()
    return ["" if x is None else str(x) if isinstance(x, int) else Entry(x) for x in values]


def as_csv(levels: Hierarchy, reports: Sequence[LevelReport]) -> str:
    """Every level, at full precision. One that was not measured has only its first columns."""
    file, known = io.StringIO(), {report.level: vars(report) for report in reports}
    writer = csv.DictWriter(file, [field.name for field in fields(LevelReport)])
    writer.writeheader()
    for k, epsilon in enumerate(levels.epsilons):
        bound = pgm.max_deviation(epsilon, levels.m)
        row = {"level": k, "epsilon": epsilon, "groups": levels.group_count(k), "bound": bound}
        writer.writerow(known.get(k, row))
    return file.getvalue()


def budget(meter: Meter) -> int:
    """How many levels can be measured in a second or two."""
    levels, tree = meter.hierarchy, meter.tree
    cost = PER_ITEM * levels.m + (tree.total_size + PER_ITEM * len(tree.cliques) if tree else 0)
    return int(np.clip(WORK // cost, 2, 300))


def _affordable(meter: Meter) -> list[int]:
    """Every level; or some, closer together toward the top, where the large merges are."""
    count, last = budget(meter), len(meter.hierarchy.epsilons) - 1
    if count > last:
        return list(range(last + 1))
    return [round(last * (1 - t**2)) for t in np.linspace(0, 1, count)]


def _points(name: str, reports: Sequence[LevelReport]) -> list[Row]:
    """One field of the reports. The last level gets half a step, so that it can be seen."""
    ends = [*((r.level, r) for r in reports), (reports[-1].level + 0.5, reports[-1])]
    return [point(name, x, getattr(r, name)) for x, r in ends if getattr(r, name) is not None]


def _permitted(name: str, line: int, at_left: bool) -> list[Spec]:
    """A line from the allowed deviation down to a level, and its name on a line of its own."""
    place = {
        "align": "left" if at_left else "right",
        "dx": 6 if at_left else -6,
        "dy": -14 - 18 * line,
    }
    return [
        layer(name, "line", color=palette.BAD, strokeWidth=1.5),
        layer(
            f"{name} label",
            "text",
            {"text": {"field": "tip"}},
            color=palette.BAD,
            fontSize=15,
            fontWeight=600,
            **place,
        ),
    ]


def _level_axis(levels: Hierarchy) -> Spec:
    return charts.axis("x", "level", [0, len(levels.epsilons) - 0.5], tickMinStep=1, format="d")


def _stairs(
    name: str, colour: str, dash: Sequence[int] = (1, 0), width: float = 2.5, gaps: bool = False
) -> Spec:
    """With gaps between the measured levels, points joined by straight lines instead."""
    shape = {"point": {"color": colour, "size": 50}} if gaps else {"interpolate": "step-after"}
    return layer(
        name, "line", None, color=colour, strokeDash=list(dash), strokeWidth=width, **shape
    )
