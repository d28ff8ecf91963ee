"""The poster's plots of its two theorems, with this model's curve and the current point."""

from functools import lru_cache

import numpy as np

import pgm_core as pgm
from pgm_core.lifting.levels import Hierarchy
from pgm_ui import blocks, charts, palette
from pgm_ui.charts import Row, Spec, layer, marker, point

HEIGHT = 205
POSTER_EPSILON = 0.001
# m -> dashes. Grey, because the lesson's colours have other meanings; each curve is labelled.
POSTER_CURVES = {10: [2, 5], 100: [1, 0], 1000: [7, 4]}


def show_against_epsilon(levels: Hierarchy, level: int) -> None:
    epsilon, m = levels.epsilons[level], levels.m
    x = charts.powers("x", "ε", [1e-4, 1, *levels.epsilons[-1:]])
    rows = [*_deviation_curves(m, x["scale"]["domain"][1])]
    rows.append(point("now", epsilon, pgm.max_deviation(epsilon, m)))
    blocks.caption("Bound against ε", ("done thick", f"this model, m = {m:,}"))
    charts.show(rows, _layers(), x, _deviation_axis(), HEIGHT, "The bound against ε")


def show_against_m(levels: Hierarchy, level: int) -> None:
    epsilon, m = levels.epsilons[level], levels.m
    x = charts.powers("x", "m, the number of factors", [1, 1000, m], zero=False)
    sizes = sorted({round(size) for size in np.geomspace(1, x["scale"]["domain"][1], 50)} | {m})
    rows = [point("model", n, pgm.max_deviation(epsilon, n)) for n in sizes]
    rows += [point("m100", n, pgm.max_deviation(POSTER_EPSILON, n)) for n in sizes]
    rows += [point("dots", n, pgm.max_deviation(epsilon, n)) for n in POSTER_CURVES]
    rows.append(point("now", m, pgm.max_deviation(epsilon, m)))
    dots = layer(
        "dots", "point", {"tooltip": {"field": "tip"}}, filled=True, color=palette.DONE, size=70
    )
    blocks.caption("Bound against m", ("done thick", "this ε"), ("", f"ε = {POSTER_EPSILON}"))
    charts.show(rows, [dots, *_layers()], x, _deviation_axis(), HEIGHT, "The bound against m")


def show_safe_epsilon(levels: Hierarchy, level: int, allowed: float | None) -> None:
    epsilon, m = levels.epsilons[level], levels.m
    y = charts.powers("y", "largest safe ε", [1e-4, 1, *levels.epsilons[-1:]])
    rows = [*_epsilon_curves(m), point("now", pgm.max_deviation(epsilon, m), epsilon)]
    rows.append({"layer": "allowed" if allowed is not None else "", "x": allowed})
    limit = layer(
        "allowed",
        "rule",
        {"y": {"value": 0}, "y2": {"value": "height"}},
        color=palette.GOOD,
        strokeWidth=2,
    )
    blocks.caption("Largest safe ε", *[("good", "allowed")] * (allowed is not None))
    x = charts.axis("x", "allowed deviation", [0, 1], tickCount=5)
    charts.show(rows, [limit, *_layers()], x, y, HEIGHT, "The largest safe ε for a deviation")


def _deviation_axis() -> Spec:
    return charts.axis("y", "largest deviation", [0, 1], tickCount=5)


def _layers() -> list[Spec]:
    return [
        *(
            layer(f"m{m}", "line", color=palette.QUIET, strokeDash=dash, strokeWidth=1.8, clip=True)
            for m, dash in POSTER_CURVES.items()
        ),
        layer("model", "line", color=palette.DONE, strokeWidth=3.5, clip=True),
        layer(
            "label",
            "text",
            {"text": {"field": "tip"}},
            color=palette.QUIET,
            align="left",
            dx=4,
            dy=8,
            fontSize=12,
            fontWeight=600,
        ),
        marker(),
    ]


@lru_cache(maxsize=32)
def _deviation_curves(m: int, top: float) -> tuple[Row, ...]:
    epsilons = [0, *np.geomspace(1e-6, top, 70)]
    rows = [point(name, e, pgm.max_deviation(e, n)) for name, n in _curves(m) for e in epsilons]
    for n, p in zip(POSTER_CURVES, (0.3, 0.8, 0.6), strict=True):
        rows.append(
            {**point("label", pgm.max_epsilon(p, n), p), "tip": f"m = {n}" if n == 10 else str(n)}
        )
    return tuple(rows)


@lru_cache(maxsize=32)
def _epsilon_curves(m: int) -> tuple[Row, ...]:
    allowed = [0, *np.geomspace(1e-4, 0.1, 16), *np.linspace(0.12, 0.99, 40)]
    curves = [(name, n) for name, n in _curves(m) if n > 1]  # with one factor, any ε is safe
    rows = [point(name, p, pgm.max_epsilon(p, n)) for name, n in curves for p in allowed]
    for n in POSTER_CURVES:
        rows.append(
            {
                **point("label", 0.6, pgm.max_epsilon(0.6, n) * (2.7 if n == 10 else 0.9)),
                "tip": f"m = {n}",
            }
        )
    return tuple(rows)


def _curves(m: int) -> list[tuple[str, int]]:
    return [("model", m), *((f"m{n}", n) for n in POSTER_CURVES)]
