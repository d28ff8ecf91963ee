"""What it costs: two guarantees and the measured error, and the level that each permits."""

from dataclasses import replace
from functools import partial

import pgm_core as pgm
from pgm_blocks.charts import Chart, Label, Lines, Mark
from pgm_blocks.content import Caption, Columns, Figures, Formula, Panel, Row, Sentence, Stack, note
from pgm_blocks.controls import Button, Download, File, put
from pgm_blocks.frames import Frame, View
from pgm_blocks.palette import BAD
from pgm_blocks.text import Rich, number, told_apart, verdict
from pgm_core.explain.compression_accuracy import LevelReport
from pgm_core.lifting.distance import within
from pgm_core.lifting.levels import Hierarchy
from pgm_lessons.cache import cached
from pgm_lessons.hacp import averaged_file, epsilons, findings, tradeoff
from pgm_lessons.hacp import levels as ladder
from pgm_lessons.hacp.sections import OURS
from pgm_lessons.hacp.tradeoff import Reports
from pgm_lessons.hacp.waiting import each_level
from pgm_lessons.settings import Settings

ALLOWED = 0.05
HEIGHT = 420
CERTIFIED_PER_MEASURED = 5  # a certificate takes less time than measuring the error

HALVED = note(
    "This model is large, so the lower levels were searched by halving. "
    "A higher one may qualify too."
)
METHOD = Panel(
    [
        Caption(f"{OURS} How the certificate is computed"),
        Formula(
            r"r(x) = \sum_\phi \ln \frac{\phi^*(x)}{\phi(x)}, \qquad D = \max_x r(x) - \min_x r(x),"
            r" \qquad |p - p'| \le \tanh \frac{D}{4}"
        ),
        note(
            "D is Chan and Darwiche's distance between the two models, over the assignments of "
            "positive probability. The poster takes the worst D that any m tables within ε could "
            "have. Once the averaged tables φ\\* are known, two passes over the clique tree find "
            "the true D: sum-product, with + for · and max for Σ. Neither D nor the error has to "
            "grow with ε, so the levels are tried one by one, from the top."
        ),
    ]
)


def view(s: Settings, model: pgm.Model) -> View:
    field = ladder.deviation_field(s, f"{ALLOWED}, or type another")
    entered, levels = ladder.deviation_in_address(s), ladder.hierarchy(model)
    allowed = ALLOWED if entered is None else entered
    exhaustive = s.toggle("Try every level", "exhaustive")
    safe, (best, is_last) = levels.safe_level(allowed), _search(levels, allowed, exhaustive.value)
    reports = tradeoff.measure(levels, safe, best)
    poster, certified = ladder.report(levels, safe), ladder.report(levels, best)
    text = _sentence(levels, allowed, poster, certified, is_last)
    method = tradeoff.method(levels, reports)
    accuracy = tradeoff.accuracy(levels, reports, HEIGHT, allowed)
    accuracy = _with_allowance(accuracy, allowed, {"poster": safe, "certificate": best})

    def frame(level: int) -> Frame:
        def choice(key: str, who: str, report: LevelReport, bound: float) -> Panel:
            figures = [
                (epsilons.label(levels, report.level), "ε"),
                (f"{len(model.factors):,} → {report.factor_classes:,}", "factor classes"),
                (number(bound, digits=3), "guaranteed"),
            ]
            go = None if report.level == level else partial(put, level=report.level)
            button = Button(key, f"Go to level {report.level}", go)
            return Panel([Caption(f"{who} permits level {report.level}"), Figures(figures), button])

        now = tradeoff.current(levels, reports, level)
        chart = tradeoff.marked(accuracy, level, now.bound, now.certified, now.error)
        choices = [
            choice("go_poster", "The poster's bound", poster, poster.bound),
            choice("go_certificate", f"{OURS} The certificate", certified, certified.certified),
            exhaustive if exhaustive.value or not is_last else None,
            None if is_last else HALVED,
            _excess(now, allowed),
        ]
        body = [Sentence(text, _figures(now)), Columns([chart, Stack(choices)], widths=[2.1, 1])]
        details = [
            method,
            _downloads(levels, reports, now),
            METHOD,
            *tradeoff.table(s, levels, reports, now),
            findings.report(levels),
        ]
        return Frame(body, [field], details=details)

    return View(frame, ladder.slider(s, levels, allowed))


@cached
def _search(levels: Hierarchy, allowed: float, exhaustive: bool) -> tuple[int, bool]:
    meter = ladder.meter(levels)[0]
    tries = None if exhaustive else tradeoff.budget(meter, CERTIFIED_PER_MEASURED)
    scan = partial(each_level, doing="Certifying each level, from the top…")
    return meter.certified_level(allowed, tries, scan)


def _sentence(
    levels: Hierarchy, allowed: float, poster: LevelReport, certified: LevelReport, is_last: bool
) -> Rich:
    if findings.is_rigid(levels):
        return f"{findings.why_rigid(levels)} No table changes, so the error is 0."
    start = (
        f"For a deviation of {number(allowed)}, the poster's bound permits "
        f"**level {poster.level}**."
    )
    if certified.factor_classes == poster.factor_classes:
        found = "permits" if is_last else "has so far found"
        return f"{start} Here the certificate {found} no smaller model."
    return (
        f"{start} The certificate, which looks at the tables, permits **level {certified.level}**: "
        f"{certified.factor_classes:,} factor classes in place of {poster.factor_classes:,}."
    )


def _figures(now: LevelReport) -> Figures:
    items = [(now.bound, "poster's bound"), (now.certified, "certified"), (now.error, "measured")]
    known = ((number(x, digits=3), what) for x, what in items if x is not None)
    return Figures([(f"Level {now.level}", "on the slider"), *known])


def _with_allowance(chart: Chart, allowed: float, permitted: dict[str, int]) -> Chart:
    """Add the allowed deviation, and a named line from there down to each permitted level."""
    marks: list[Mark] = [Lines([[(0, allowed), (chart.x.high, allowed)]], BAD, 2, (2, 4))]
    for line, (name, level) in enumerate(permitted.items()):
        anchor, across = ("start", 6) if chart.x.share(level) < 0.7 else ("end", -6)
        shift = across, -14 - 18 * line
        marks.append(Lines([[(level, 0), (level, allowed)]], BAD, 1.5))
        marks.append(Label((level, 0), f"{name}: {level}", anchor, shift, BAD, size=15))
    legend = [*chart.legend, ("bad dotted", "allowed")]
    return replace(chart, marks=[*marks, *chart.marks], legend=legend)


def _downloads(levels: Hierarchy, reports: Reports, now: LevelReport) -> Row:
    def table() -> File:
        return File("levels.csv", tradeoff.as_csv(levels, [*reports, now]))

    write = partial(averaged_file.write, levels, now)
    model = Download("save_model", f"Model at level {now.level}", write)
    return Row([model, Download("save_levels", "Table of levels", table)])


def _excess(now: LevelReport, allowed: float) -> Rich | None:
    if within(bound := min(now.bound, now.certified), allowed):
        return None
    excess = "This level may be off by {}, more than the {} allowed."
    return verdict(False, excess.format(*told_apart([bound, allowed])))
