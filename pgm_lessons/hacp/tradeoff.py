"""Compression against accuracy, over all levels."""

import csv
import io
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

import pgm_core as pgm
from pgm_blocks import palette
from pgm_blocks.charts import Axis, Chart, Dots, Lines, Mark, linear, marker, powers
from pgm_blocks.content import Blocks, Columns, Text, note
from pgm_blocks.tables import Line, Number, Value, listing
from pgm_blocks.text import literal, series
from pgm_core.explain.compression_accuracy import LevelReport, Meter
from pgm_core.factors.model import equations
from pgm_core.formats.spreadsheet import DIGITS
from pgm_core.lifting.levels import Hierarchy
from pgm_lessons.cache import cached
from pgm_lessons.hacp import epsilons
from pgm_lessons.hacp import levels as ladder
from pgm_lessons.hacp.sections import OURS
from pgm_lessons.hacp.waiting import each_level
from pgm_lessons.limits import MEASURED_TREE_ENTRIES
from pgm_lessons.settings import Settings

WORK = 3e7  # for measuring all levels, in table entries; a clique or a factor counts as PER_ITEM
PER_ITEM = 2000
ROWS, HEIGHT, DASHED = 24, 240, (6, 4)
COLUMNS = {  # of a report
    "level": "Level",
    "epsilon": "ε",
    "groups": "Table groups",
    "factor_classes": "Factor classes",
    "variable_classes": "Variable classes",
    "bound": "Poster's bound",
    "certified": "Certified",
    "error": "Measured",
}

Reports = tuple[LevelReport, ...]


@cached
def measure(levels: Hierarchy, *wanted: int) -> Reports:
    """These levels, and as many others as can be measured in a second or two."""
    count, last = budget(ladder.meter(levels)[0]), len(levels.epsilons) - 1
    # They lie closer together toward the top, where the large merges are.
    some = (round(last * (1 - t**2)) for t in np.linspace(0, 1, count))
    chosen = range(last + 1) if count > last else sorted({*some, *wanted})
    ladder.meter(levels)[0].prepare(chosen)
    return tuple(ladder.report(levels, k) for k in each_level(chosen, "Measuring each level…"))


@cached
def current(levels: Hierarchy, reports: Reports, level: int) -> LevelReport:
    """The level on the slider. On a large tree, moving there measures no further error."""
    meter = ladder.meter(levels)[0]
    is_large = meter.tree is not None and meter.tree.total_size > MEASURED_TREE_ENTRIES
    if is_large and meter.sizes(level)[0] not in {report.factor_classes for report in reports}:
        return meter.report(level, measured=False)
    return ladder.report(levels, level)


def budget(meter: Meter, speed: int = 1) -> int:
    """How many levels can be measured in a second or two, or done by a method so much faster."""
    levels, tree = meter.hierarchy, meter.tree
    cost = PER_ITEM * levels.m + (tree.total_size + PER_ITEM * len(tree.cliques) if tree else 0)
    return int(np.clip(speed * WORK // cost, 2, speed * 300))


def all_levels(s: Settings, levels: Hierarchy, level: int) -> Blocks:
    reports = measure(levels)
    now = current(levels, reports, level)
    charts = [
        marked(_compression(levels, reports), level, now.factor_classes),
        marked(accuracy(levels, reports), level, now.bound, now.certified, now.error),
    ]
    return [Columns(charts), method(levels, reports), *table(s, levels, reports, now)]


def marked(chart: Chart, level: int, *values: float | None) -> Chart:
    markers = (marker(level, y) for y in values if y is not None)
    return replace(chart, marks=[*chart.marks, *markers])


@cached
def _compression(levels: Hierarchy, reports: Reports) -> Chart:
    marks = [
        *_curve(levels, {r.level: r.groups for r in reports}, palette.QUIET, dashes=DASHED),
        *_curve(levels, {r.level: r.factor_classes for r in reports}, palette.DONE),
    ]
    x, y = _level_axis(levels), linear("how many", 0, levels.m, whole=True)
    legend = [("done", "factor classes"), ("dashed", "table groups")]
    return Chart("Compression", x, y, marks, HEIGHT, legend, "Classes and groups at each level")


@cached
def accuracy(
    levels: Hierarchy, reports: Reports, height: int = HEIGHT, allowed: float = 0
) -> Chart:
    """The y axis reaches down to the allowed deviation."""
    bounds = {k: pgm.max_deviation(e, levels.m) for k, e in enumerate(levels.epsilons)}
    certified = {r.level: r.certified for r in reports}
    errors = {r.level: r.error for r in reports if r.error is not None}
    marks = [
        *_curve(levels, bounds, palette.QUIET, dashes=DASHED),
        *_curve(levels, certified, palette.DONE, width=4),
        *_curve(levels, errors, palette.GOOD),
    ]
    values = (max(y, 1e-9) for y in (allowed, *certified.values(), *errors.values()) if y)
    y = powers("change in a probability", [1, 1e-3, *values], ticks=height // 45)
    legend = [
        ("dashed", "poster's bound"),
        ("done thick", f"certified bound {OURS}"),
        ("good", "measured error"),
    ]
    description = "The poster's bound, the certified bound and the measured error at each level"
    return Chart("Accuracy", _level_axis(levels), y, marks, height, legend, description)


def _level_axis(levels: Hierarchy) -> Axis:
    """The last level gets half a step, so that it can be seen."""
    return linear("level", 0, len(levels.epsilons) - 0.5, ticks=10, whole=True)


def _curve(
    levels: Hierarchy,
    by_level: dict[int, float],
    colour: str,
    width: float = 2.5,
    dashes: Sequence[int] = (),
) -> list[Mark]:
    """Stairs; or with gaps between the measured levels, points joined by straight lines."""
    points = list(by_level.items())
    if len(points) < len(levels.epsilons):
        return [Lines([points], colour, width, dashes), Dots(points, colour, 4)] if points else []
    end = len(points) - 0.5, points[-1][1]
    return [Lines([[*points, end]], colour, width, dashes, stepped=True)]


def method(levels: Hierarchy, reports: Reports) -> Text:
    meter, obstacle = ladder.meter(levels)
    if obstacle:
        text = "The error was not measured, and the certificate is the looser sum over factors. "
        text += literal(obstacle)
    else:
        given = series(equations(meter.evidences[-1]))
        evidence = f"no evidence and given {given}" if given else "no evidence"
        text = (
            "The measured error is the largest change in any single variable's marginal, by exact "
            f"inference on both models, with {evidence}. Both bounds cover every query under any "
            "evidence; the poster's also covers any model of this size."
        )
    if len(reports) < (total := len(levels.epsilons)):
        text += f" This model is large, so {len(reports)} of its {total:,} levels are measured."
    return note(text)


def table(s: Settings, levels: Hierarchy, reports: Reports, now: LevelReport) -> Blocks:
    """It opens on the page of the current level."""

    def row(report: LevelReport) -> Line:
        cells: list[Value] = ["" if x is None else Number(x) for x in vars(report).values()]
        digits = epsilons.digits(levels.epsilons, report.level, least=4)
        cells[1] = Number(report.epsilon, digits=digits)
        return Line(cells, "now" if report == now else "")

    listed = sorted({*reports, now}, key=lambda report: report.level)
    page, pager = s.paged(len(listed), ROWS, "levels", listed.index(now))
    return [pager, listing(list(COLUMNS.values()), listed, row, page, "The levels")]


def as_csv(levels: Hierarchy, reports: Sequence[LevelReport]) -> str:
    """Every level. One that was not measured has only its first columns."""
    file, known = io.StringIO(), {report.level: vars(report) for report in reports}
    writer = csv.DictWriter(file, COLUMNS)
    writer.writeheader()
    for k, epsilon in enumerate(levels.epsilons):
        bound = pgm.max_deviation(epsilon, levels.m)
        row = {"level": k, "epsilon": epsilon, "groups": levels.group_count(k), "bound": bound}
        figures = known.get(k, row).items()
        writer.writerow({c: f"{x:.{DIGITS}g}" for c, x in figures if x is not None})
    return file.getvalue()
