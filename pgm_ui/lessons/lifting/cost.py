"""What it costs: two guarantees and the measured error, and the level that each permits."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import pgm_core as pgm
from pgm_core.explain.compression_accuracy import LevelReport, Meter
from pgm_core.formats import lab_json
from pgm_core.lifting.compression import Lifted
from pgm_core.lifting.levels import Hierarchy
from pgm_ui import blocks, url
from pgm_ui.lessons.lifting import findings, tradeoff
from pgm_ui.lessons.lifting import levels as ladder
from pgm_ui.lessons.lifting.sections import OURS
from pgm_ui.text import number

ALLOWED = 0.05
HEIGHT = 385
CERTIFIED_PER_MEASURED = 5  # a certificate takes less time than measuring the error


def show(model: pgm.Model, corner: DeltaGenerator) -> None:
    with corner:
        entered = ladder.enter_deviation(f"{ALLOWED}, or type another")
    allowed, levels = ALLOWED if entered is None else entered, ladder.hierarchy(model)
    level = ladder.select_level(levels, entered)
    sentence = st.container()
    left, right = st.columns([2.1, 1])
    with left:
        meter = ladder.meter(levels)[0]
        best, is_last = _search(meter, allowed)
        permitted = levels.safe_level(allowed), best
        reports = tradeoff.measure(levels, level, *permitted)
        poster, certified, now = map(meter.report, (*permitted, level))
        tradeoff.show_accuracy(levels, reports, now, HEIGHT, allowed, (poster, certified))
        blocks.note(tradeoff.method(levels, reports))
    with sentence:
        blocks.sentence(_sentence(levels, allowed, poster, certified), _figures(now))
    with right:
        _show_choice(levels, "poster", "The poster's bound", poster, poster.bound, level)
        _show_choice(
            levels, "certificate", f"{OURS} The certificate", certified, certified.certified, level
        )
        if not is_last or url.get("exhaustive"):
            url.toggle("Try every level", "exhaustive")
            blocks.note(
                "This model is large, so the lower levels were searched by halving. "
                "A higher one may qualify too." * (not is_last)
            )
        _show_downloads(levels, reports, now)
    _show_method()
    tradeoff.show_table(reports, level)
    findings.show(levels)


def _search(meter: Meter, allowed: float) -> tuple[int, bool]:
    tries = None if url.is_on("exhaustive") else CERTIFIED_PER_MEASURED * tradeoff.budget(meter)
    scan = partial(blocks.with_progress, text="Certifying each level, from the top…")
    with (progress := st.empty()).container():
        found = meter.certified_level(allowed, tries, scan)
    progress.empty()  # the scan stops at its answer, before its bar is full
    return found


def _sentence(
    levels: Hierarchy, allowed: float, poster: LevelReport, certified: LevelReport
) -> str:
    if findings.is_rigid(levels):
        return f"{findings.why_rigid(levels)} No table changes, so the error is 0."
    start = f"For a deviation of {number(allowed)}, the poster's bound permits"
    if certified.factor_classes == poster.factor_classes:
        return (
            f"{start} <b>level {poster.level}</b>. Here the certificate permits no smaller model."
        )
    return (
        f"{start} <b>level {poster.level}</b>. The certificate, which looks at the tables, "
        f"permits <b>level {certified.level}</b>: {certified.factor_classes:,} factor classes in "
        f"place of {poster.factor_classes:,}."
    )


def _figures(now: LevelReport) -> str:
    items = [(now.bound, "poster's bound"), (now.certified, "certified"), (now.error, "measured")]
    known = ((number(x, digits=3), what) for x, what in items if x is not None)
    return blocks.figures((f"Level {now.level}", "on the slider"), *known)


def _show_choice(
    levels: Hierarchy, key: str, title: str, report: LevelReport, bound: float, level: int
) -> None:
    with st.container(border=True, key=f"panel_{key}"):
        blocks.caption(f"{title} permits level {report.level}")
        st.html(
            blocks.figures(
                (number(report.epsilon, digits=3), "ε"),
                (f"{len(levels.model.factors):,} → {report.factor_classes:,}", "factor classes"),
                (number(bound, digits=3), "guaranteed"),
            )
        )
        st.button(
            f"Go to level {report.level}",
            key=f"go_{key}",
            disabled=report.level == level,
            on_click=url.put,
            kwargs={"level": report.level},
        )


def _show_downloads(levels: Hierarchy, reports: Sequence[LevelReport], now: LevelReport) -> None:
    model = partial(model_file, ladder.lifted(levels, now.level), now)
    table = partial(tradeoff.as_csv, levels, reports)
    with st.container(border=True, key="panel_downloads"):
        blocks.caption("Download")
        with st.container(horizontal=True, gap="xsmall"):
            _download(
                f"Model at level {now.level}",
                model,
                f"compressed-level-{now.level}.json",
                "application/json",
            )
            _download("Table of levels", table, "levels.csv", "text/csv")


def _download(label: str, text: Callable[[], str], name: str, kind: str) -> None:
    """The text is written only when it is asked for."""
    st.download_button(label, text, name, kind, icon=":material/download:", on_click="ignore")


def model_file(lifted: Lifted, now: LevelReport) -> str:
    model = lifted.model
    info = replace(
        model.info,
        title=f"{model.info.title or 'Model'}, compressed",
        description=f"Averaged by HACP at ε = {number(now.epsilon)}. No probability differs from "
        f"the original's by more than about {number(now.certified)}.",
    )
    return lab_json.write(pgm.Model(model.factors, model.variables, info=info))


def _show_method() -> None:
    with st.container(border=True, key="panel_method"):
        blocks.caption(f"{OURS} How the certificate is computed")
        st.latex(
            r"r(x) = \sum_\phi \ln \frac{\phi^*(x)}{\phi(x)}, \qquad D = \max_x r(x) - \min_x r(x),"
            r" \qquad |p - p'| \le \tanh \frac{D}{4}"
        )
        blocks.note(
            "D is Chan and Darwiche's distance between the two models, over the assignments of "
            "positive probability. The poster takes the worst D that any m tables within ε could "
            "have. Once the averaged tables φ* are known, two passes over the clique tree find the "
            "true D: sum-product, with + for · and max for Σ. Neither D nor the error has to grow "
            "with ε, so the levels are tried one by one, from the top."
        )
