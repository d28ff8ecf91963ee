"""What it costs: two guarantees and the measured error, and the level that each permits."""

from dataclasses import replace
from functools import partial

import pgm_core as pgm
from pgm_blocks.content import Caption, Columns, Figures, Formula, Panel, Row, Sentence, Stack, note
from pgm_blocks.controls import Button, Download, File, put
from pgm_blocks.frames import Frame, View
from pgm_blocks.text import Rich, number
from pgm_core.explain.compression_accuracy import LevelReport
from pgm_core.formats import lab_json
from pgm_core.lifting.distance import within
from pgm_core.lifting.levels import Hierarchy
from pgm_lessons.cache import cached
from pgm_lessons.hacp import findings, tradeoff
from pgm_lessons.hacp import levels as ladder
from pgm_lessons.hacp.sections import OURS
from pgm_lessons.progress import with_progress
from pgm_lessons.settings import Settings

ALLOWED = 0.05
HEIGHT = 385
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
    best, is_last = _search(levels, allowed, exhaustive.value)
    permitted = {"poster": levels.safe_level(allowed), "certificate": best}
    measured = tradeoff.measure(levels, *permitted.values())
    poster, certified = (ladder.report(levels, level) for level in permitted.values())
    text = _sentence(levels, allowed, poster, certified)

    def frame(level: int) -> Frame:
        now = ladder.report(levels, level)
        sweep = measured.including(now)
        chart = tradeoff.accuracy(sweep, now, HEIGHT, allowed)
        left = [tradeoff.with_allowance(chart, allowed, permitted), tradeoff.method(sweep)]
        right = [
            choice("go_poster", "The poster's bound", poster, poster.bound, level),
            choice(
                "go_certificate", f"{OURS} The certificate", certified, certified.certified, level
            ),
            exhaustive if exhaustive.value or not is_last else None,
            None if is_last else HALVED,
            _downloads(sweep, now, allowed),
        ]
        body = [
            Sentence(text, _figures(now)),
            Columns([Stack(left), Stack(right, "choices")], widths=[2.1, 1]),
            METHOD,
            *tradeoff.table(s, sweep, now),
            findings.report(levels),
        ]
        return Frame(body, [field])

    def choice(key: str, title: str, report: LevelReport, bound: float, level: int) -> Panel:
        figures = [
            (number(report.epsilon, digits=3), "ε"),
            (f"{len(model.factors):,} → {report.factor_classes:,}", "factor classes"),
            (number(bound, digits=3), "guaranteed"),
        ]
        go = None if report.level == level else partial(put, level=report.level)
        button = Button(key, f"Go to level {report.level}", go)
        return Panel([Caption(f"{title} permits level {report.level}"), Figures(figures), button])

    return View(frame, ladder.slider(s, levels))


@cached
def _search(levels: Hierarchy, allowed: float, exhaustive: bool) -> tuple[int, bool]:
    meter = ladder.meter(levels)[0]
    tries = None if exhaustive else CERTIFIED_PER_MEASURED * tradeoff.budget(meter)
    scan = partial(with_progress, doing="Certifying each level, from the top…")
    return meter.certified_level(allowed, tries, scan)


def _sentence(
    levels: Hierarchy, allowed: float, poster: LevelReport, certified: LevelReport
) -> Rich:
    if findings.is_rigid(levels):
        return f"{findings.why_rigid(levels)} No table changes, so the error is 0."
    start = (
        f"For a deviation of {number(allowed)}, the poster's bound permits "
        f"**level {poster.level}**."
    )
    if certified.factor_classes == poster.factor_classes:
        return f"{start} Here the certificate permits no smaller model."
    return (
        f"{start} The certificate, which looks at the tables, permits **level {certified.level}**: "
        f"{certified.factor_classes:,} factor classes in place of {poster.factor_classes:,}."
    )


def _figures(now: LevelReport) -> Figures:
    items = [(now.bound, "poster's bound"), (now.certified, "certified"), (now.error, "measured")]
    known = ((number(x, digits=3), what) for x, what in items if x is not None)
    return Figures([(f"Level {now.level}", "on the slider"), *known])


def _downloads(sweep: tradeoff.Sweep, now: LevelReport, allowed: float) -> Panel:
    buttons = [
        Download("save_model", f"Model at level {now.level}", partial(_model, sweep.levels, now)),
        Download(
            "save_levels", "Table of levels", lambda: File("levels.csv", tradeoff.as_csv(sweep))
        ),
    ]
    guaranteed = min(now.bound, now.certified)
    warning = note(
        f"This level may be off by {number(guaranteed, digits=3)}, "
        f"more than the {number(allowed)} allowed."
    )
    is_allowed = within(guaranteed, allowed)
    return Panel([Caption("Download"), Row(buttons), None if is_allowed else warning])


def _model(levels: Hierarchy, now: LevelReport) -> File:
    model = ladder.lifted(levels, now.level).model
    info = replace(
        model.info,
        title=f"{model.info.title or 'Model'}, compressed",
        description=f"Averaged by HACP at ε = {number(now.epsilon)}. No probability differs from "
        f"the original's by more than about {number(now.certified)}.",
    )
    text = lab_json.write(pgm.Model(model.factors, model.variables, info=info))
    return File(f"compressed-level-{now.level}.json", text)
