"""The poster's plots of its two theorems, with this model's curve and the current point."""

from collections.abc import Iterable

import numpy as np

import pgm_core as pgm
from pgm_core.lifting.levels import Hierarchy
from pgm_ui import blocks, charts, palette
from pgm_ui.cache import cached
from pgm_ui.charts import Chart, Row, Spec, layer, marker, point

HEIGHT = 200
POSTER_EPSILON = 0.001
# m -> dashes. Grey, because the lesson's colours have other meanings; each curve is labelled.
POSTER_CURVES = {10: [2, 5], 100: [1, 0], 1000: [7, 4]}


def show_against_epsilon(levels: Hierarchy, level: int) -> None:
    epsilon, m = levels.epsilons[level], levels.m
    blocks.caption("Bound against ε", ("done thick", f"this model, m = {m:,}"))
    _against_epsilon(levels).show(now=[point("now", epsilon, pgm.max_deviation(epsilon, m))])


def show_against_m(levels: Hierarchy, level: int) -> None:
    def points(name: str, sizes: Iterable[int]) -> list[Row]:
        return [point(name, n, pgm.max_deviation(levels.epsilons[level], n)) for n in sizes]

    blocks.caption("Bound against m", ("done thick", "this ε"), ("", f"ε = {POSTER_EPSILON}"))
    chart, sizes = _against_m(levels.m)
    chart.show(
        model=points("model", sizes),
        dots=points("dots", POSTER_CURVES),
        now=points("now", [levels.m]),
    )


def show_safe_epsilon(levels: Hierarchy, level: int, allowed: float | None) -> None:
    epsilon = levels.epsilons[level]
    blocks.caption("Largest safe ε", *[("bad dotted", "allowed")] * (allowed is not None))
    _safe_epsilon(levels).show(
        now=[point("now", pgm.max_deviation(epsilon, levels.m), epsilon)],
        allowed=[] if allowed is None else [{"x": allowed}],
    )


@cached
def _against_epsilon(levels: Hierarchy) -> Chart:
    x = charts.powers("x", "ε", [1e-4, 1, *levels.epsilons[-1:]])
    rows = [point(name, e, p) for name, e, p in _curves(levels.m, x["scale"]["domain"][1])]
    rows.append(_label("below", pgm.max_epsilon(0.2, 10), 0.2, 10))
    rows.append(_label("above", pgm.max_epsilon(0.6, 1000), 0.6, 1000))
    rows.append({**point("above", pgm.max_epsilon(0.85, 100), 0.85), "tip": "100"})
    return Chart(rows, _layers(), x, _deviation_axis(), HEIGHT, "The bound against ε")


@cached
def _against_m(m: int) -> tuple[Chart, list[int]]:
    """With the values of m that its curves go through."""
    x = charts.powers("x", "m, the number of factors", [1, 1000, m], zero=False)
    sizes = sorted({round(size) for size in np.geomspace(1, x["scale"]["domain"][1], 50)} | {m})
    rows = [point("m100", n, pgm.max_deviation(POSTER_EPSILON, n)) for n in sizes]
    dots = layer(
        "dots", "point", {"tooltip": {"field": "tip"}}, filled=True, color=palette.DONE, size=70
    )
    layers = [dots, _poster_curve(100), _model_curve(), marker()]
    return Chart(rows, layers, x, _deviation_axis(), HEIGHT, "The bound against m"), sizes


@cached
def _safe_epsilon(levels: Hierarchy) -> Chart:
    y = charts.powers("y", "largest safe ε", [1e-4, 1, *levels.epsilons[-1:]])
    rows = [point(name, p, e) for name, e, p in _curves(levels.m, y["scale"]["domain"][1])]
    rows.append(_label("above", 0.7, pgm.max_epsilon(0.7, 10), 10))
    rows += [_label("below", 0.55, pgm.max_epsilon(0.55, n), n) for n in (100, 1000)]
    limit = layer(
        "allowed",
        "rule",
        {"y": {"value": 0}, "y2": {"value": "height"}},
        color=palette.BAD,
        strokeDash=[2, 4],
        strokeWidth=2,
    )
    x = charts.axis("x", "allowed deviation", [0, 1], tickCount=5)
    return Chart(rows, [limit, *_layers()], x, y, HEIGHT, "The largest safe ε for a deviation")


def _deviation_axis() -> Spec:
    return charts.axis("y", "largest deviation", [0, 1], tickCount=5)


def _layers() -> list[Spec]:
    text = {"text": {"field": "tip"}}
    return [
        *map(_poster_curve, POSTER_CURVES),
        _model_curve(),
        layer("below", "text", text, color=palette.QUIET, align="left", dx=5, dy=7, fontSize=12),
        layer("above", "text", text, color=palette.QUIET, align="right", dx=-4, dy=-7, fontSize=12),
        marker(),
    ]


def _poster_curve(m: int) -> Spec:
    dash = POSTER_CURVES[m]
    return layer(f"m{m}", "line", color=palette.QUIET, strokeDash=dash, strokeWidth=1.8, clip=True)


def _model_curve() -> Spec:
    return layer("model", "line", color=palette.DONE, strokeWidth=3.5, clip=True)


def _curves(m: int, top: float) -> list[tuple[str, float, float]]:
    """(layer, ε, bound). The two theorems are inverse, so both plots draw these points."""
    epsilons = [0, *np.geomspace(1e-6, min(top, 10), 80), top]
    sizes = [("model", m), *((f"m{n}", n) for n in POSTER_CURVES)]
    return [(name, e, pgm.max_deviation(e, n)) for name, n in sizes for e in epsilons]


def _label(name: str, x: float, y: float, m: int) -> Row:
    return {**point(name, x, y), "tip": f"m = {m}"}
