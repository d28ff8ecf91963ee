"""Compression against accuracy, over all levels."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np

import pgm_core as pgm
from pgm_blocks import palette
from pgm_blocks.charts import Axis, Chart, Dots, Label, Lines, Mark, linear, marker, powers
from pgm_blocks.content import Blocks, Columns, Text, note
from pgm_blocks.tables import Line, Number, Table, Value, Whole
from pgm_blocks.text import literal, plural, series
from pgm_core.explain.compression_accuracy import LevelReport, Meter
from pgm_core.factors.model import equations
from pgm_core.lifting.levels import Hierarchy
from pgm_lessons.cache import cached
from pgm_lessons.hacp import levels as ladder
from pgm_lessons.hacp.sections import OURS
from pgm_lessons.progress import with_progress
from pgm_lessons.settings import Settings

WORK = 3e7  # for measuring all levels, in table entries; a clique or a factor counts as PER_ITEM
PER_ITEM = 2000
ROWS = 24
DASHED, DOTTED = (6, 4), (2, 4)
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


@dataclass(frozen=True, eq=False)
class Sweep:
    """The levels that have been measured, and their curves."""

    levels: Hierarchy
    reports: Sequence[LevelReport]

    def including(self, now: LevelReport) -> "Sweep":
        if any(report.level == now.level for report in self.reports):
            return self
        return Sweep(self.levels, sorted([*self.reports, now], key=lambda report: report.level))

    @property
    def has_gaps(self) -> bool:
        return len(self.reports) < len(self.levels.epsilons)

    @property
    def axis(self) -> Axis:
        """The last level gets half a step, so that it can be seen."""
        return linear("level", 0, len(self.levels.epsilons) - 0.5, ticks=10, whole=True)

    @cached_property
    def compression(self) -> list[Mark]:
        groups = self._curve("groups", palette.QUIET, dashes=DASHED)
        return [*groups, *self._curve("factor_classes", palette.DONE)]

    @cached_property
    def accuracy(self) -> list[Mark]:
        certified = self._curve("certified", palette.DONE, width=4)
        return [_poster_bound(self.levels), *certified, *self._curve("error", palette.GOOD)]

    def _curve(
        self, field: str, colour: str, width: float = 2.5, dashes: Sequence[int] = ()
    ) -> list[Mark]:
        """Stairs; or with gaps between the measured levels, points joined by straight lines."""
        points = [(r.level, y) for r in self.reports if (y := getattr(r, field)) is not None]
        if not points:
            return []
        stroke = [*points, (self.axis.high, points[-1][1])]
        line = Lines([stroke], colour, width, dashes, stepped=not self.has_gaps)
        return [line, Dots(points, colour, 4)] if self.has_gaps else [line]


@cached
def measure(levels: Hierarchy, *wanted: int) -> Sweep:
    """These levels, and as many others as can be measured in a second or two."""
    chosen = sorted({*_affordable(ladder.meter(levels)[0]), *wanted})
    return Sweep(
        levels, [ladder.report(levels, k) for k in with_progress(chosen, "Measuring each level…")]
    )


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


def all_levels(s: Settings, levels: Hierarchy, level: int) -> Blocks:
    now = ladder.report(levels, level)
    sweep = measure(levels).including(now)
    compression = Chart(
        "Compression",
        sweep.axis,
        linear("how many", 0, levels.m, whole=True),
        [*sweep.compression, marker(level, now.factor_classes)],
        legend=[("done", "factor classes"), ("dashed", "table groups")],
        description="Classes and groups at each level",
    )
    return [Columns([compression, accuracy(sweep, now)]), method(sweep), *table(s, sweep, now)]


def accuracy(sweep: Sweep, now: LevelReport, height: int = 240, allowed: float = 0) -> Chart:
    """The y axis reaches down to the allowed deviation."""
    values = [allowed, *(y for r in sweep.reports for y in (r.error, r.certified))]
    least = (max(y, 1e-9) for y in values if y)
    current = [y for y in (now.bound, now.certified, now.error) if y is not None]
    legend = [
        ("dashed", "poster's bound"),
        ("done thick", f"certified bound {OURS}"),
        ("good", "measured error"),
    ]
    return Chart(
        "Accuracy",
        sweep.axis,
        powers("change in a probability", [1, 1e-3, *least], ticks=height // 45),
        [*sweep.accuracy, *(marker(now.level, y) for y in current)],
        height,
        legend,
        "The poster's bound, the certified bound and the measured error at each level",
    )


def with_allowance(chart: Chart, allowed: float, permitted: dict[str, int]) -> Chart:
    """Add the allowed deviation, and a named line from there down to each permitted level."""
    marks: list[Mark] = [Lines([[(0, allowed), (chart.x.high, allowed)]], palette.BAD, 2, DOTTED)]
    for line, (name, level) in enumerate(permitted.items()):
        anchor, across = ("start", 6) if chart.x.share(level) < 0.7 else ("end", -6)
        shift = across, -14 - 18 * line
        marks.append(Lines([[(level, 0), (level, allowed)]], palette.BAD, 1.5))
        marks.append(Label((level, 0), f"{name}: {level}", anchor, shift, palette.BAD, size=15))
    legend = [*chart.legend, ("bad dotted", "allowed")]
    return replace(chart, marks=[*marks, *chart.marks], legend=legend)


@cached
def _poster_bound(levels: Hierarchy) -> Lines:
    points = [(k, pgm.max_deviation(e, levels.m)) for k, e in enumerate(levels.epsilons)]
    stroke = [*points, (len(points) - 0.5, points[-1][1])]
    return Lines([stroke], palette.QUIET, dashes=DASHED, stepped=True)


def method(sweep: Sweep) -> Text:
    meter, obstacle = ladder.meter(sweep.levels)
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
    if sweep.has_gaps:
        total = plural(len(sweep.levels.epsilons), "level")
        text += f" This model is large, so {len(sweep.reports)} of its {total} are measured."
    return note(text)


def table(s: Settings, sweep: Sweep, now: LevelReport) -> Blocks:
    """It opens on the page of the current level."""
    reports, current = sweep.reports, [r.level for r in sweep.reports].index(now.level)
    page, pager = s.paged(len(reports), ROWS, "levels", current)
    rows = [Line(_cells(reports[k], "–"), "now" if k == current else "") for k in page]
    whole = Whole(len(reports), len(HEADS), lambda: Table(HEADS, [*map(_cells, reports)]))
    return [pager, Table(HEADS, rows, "The levels", whole=whole)]


def _cells(report: LevelReport, unmeasured: str = "") -> list[Value]:
    return [unmeasured if x is None else Number(x) for x in vars(report).values()]


def as_csv(sweep: Sweep) -> str:
    """Every level, at full precision. One that was not measured has only its first columns."""
    levels, known = sweep.levels, {report.level: vars(report) for report in sweep.reports}
    file = io.StringIO()
    writer = csv.DictWriter(file, [field.name for field in fields(LevelReport)])
    writer.writeheader()
    for k, epsilon in enumerate(levels.epsilons):
        bound = pgm.max_deviation(epsilon, levels.m)
        row = {"level": k, "epsilon": epsilon, "groups": levels.group_count(k), "bound": bound}
        writer.writerow(known.get(k, row))
    return file.getvalue()
