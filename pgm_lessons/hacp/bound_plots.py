"""The poster's plots of its two theorems, with this model's curve and the current point."""

from collections.abc import Iterable
from functools import partial

import numpy as np

import pgm_core as pgm
from pgm_blocks import palette
from pgm_blocks.charts import Chart, Dots, Label, Lines, Mark, linear, marker, powers
from pgm_blocks.text import number, plural
from pgm_core.factors.model import Point
from pgm_core.lifting.levels import Hierarchy
from pgm_lessons.cache import cached
from pgm_lessons.hacp.dendrogram import HEIGHT

POSTER_EPSILON = 0.001
# m -> dashes. Grey, because the lesson's colours have other meanings; each curve is labelled.
POSTER_CURVES = {10: (2, 5), 100: (), 1000: (7, 4)}
DEVIATION = linear("largest deviation", 0, 1)

_poster_lines = partial(Lines, colour=palette.QUIET, width=1.8)
_model_lines = partial(Lines, colour=palette.DONE, width=3.5)
_below = partial(Label, anchor="start", shift=(5, 7))
_above = partial(Label, anchor="end", shift=(-4, -7))


def of_this_model(levels: Hierarchy, level: int, height: int, allowed: float | None) -> Chart:
    """One curve, with the level's bound written at its point."""
    epsilon, m = levels.epsilons[level], levels.m
    bound = pgm.max_deviation(epsilon, m)
    x = powers("ε, the largest relative gap allowed in a group", [*levels.epsilons, 1, 0.01])
    y = linear("the most that any probability can move", 0, 1)
    is_left = x.share(epsilon) < 0.2
    shift = (10 if is_left else -12), (16 if bound > 0.9 else -12)
    marks: list[Mark] = [_curves(m, x.high, inverted=False)[-1]]
    legend = [("done thick", f"for {plural(m, 'factor')}")]
    if allowed is not None:
        marks.append(Lines([[(0, allowed), (x.high, allowed)]], palette.BAD, 2, (2, 4)))
        legend.append(("bad dotted", "allowed"))
    value, anchor = number(bound, digits=3), "start" if is_left else "end"
    marks += [Label((epsilon, bound), value, anchor, shift, "currentColor", size=18)]
    return Chart("Error bound", x, y, [*marks, marker(epsilon, bound)], height, legend)


def against_epsilon(levels: Hierarchy, level: int) -> Chart:
    epsilon, m = levels.epsilons[level], levels.m
    x = powers("ε", [1e-4, 1, levels.epsilons[-1]])
    marks = [
        *_curves(m, x.high, inverted=False),
        _below((pgm.max_epsilon(0.2, 10), 0.2), "m = 10"),
        _above((pgm.max_epsilon(0.85, 100), 0.85), "100"),
        _above((pgm.max_epsilon(0.6, 1000), 0.6), "m = 1000"),
        marker(epsilon, pgm.max_deviation(epsilon, m)),
    ]
    legend = [("done thick", f"this model, m = {m:,}")]
    return Chart("Bound against ε", x, DEVIATION, marks, HEIGHT, legend)


def against_m(levels: Hierarchy, level: int) -> Chart:
    def bounds(epsilon: float, sizes: Iterable[int]) -> list[Point]:
        return [(n, pgm.max_deviation(epsilon, n)) for n in sizes]

    epsilon, m = levels.epsilons[level], levels.m
    x = powers("m, the number of factors", [1, 1000, m], zero=False)
    sizes = sorted({round(x.high ** (k / 49)) for k in range(50)} | {m})
    marks: list[Mark] = [
        _poster_lines([bounds(POSTER_EPSILON, sizes)]),
        _model_lines([bounds(epsilon, sizes)]),
        Dots(bounds(epsilon, POSTER_CURVES)),
        marker(m, pgm.max_deviation(epsilon, m)),
    ]
    legend = [("done thick", "this ε"), ("", f"ε = {POSTER_EPSILON}")]
    return Chart("Bound against m", x, DEVIATION, marks, HEIGHT, legend)


def safe_epsilon(levels: Hierarchy, level: int, allowed: float | None) -> Chart:
    epsilon, m = levels.epsilons[level], levels.m
    y = powers("largest safe ε", [1e-4, 1, levels.epsilons[-1]])
    marks = [
        *_curves(m, y.high, inverted=True),
        _above((0.7, pgm.max_epsilon(0.7, 10)), "m = 10"),
        *(_below((0.55, pgm.max_epsilon(0.55, n)), f"m = {n}") for n in (100, 1000)),
        marker(pgm.max_deviation(epsilon, m), epsilon),
    ]
    legend = []
    if allowed is not None:
        marks.insert(0, Lines([[(allowed, 0), (allowed, y.high)]], palette.BAD, 2, (2, 4)))
        legend.append(("bad dotted", "allowed"))
    return Chart("Largest safe ε", linear("allowed deviation", 0, 1), y, marks, HEIGHT, legend)


@cached
def _curves(m: int, top: float, inverted: bool) -> list[Mark]:
    """The bound against ε. The two theorems are inverse, so the other plot only swaps the axes."""

    def curve(size: int) -> list[Point]:
        epsilons = [0, *np.geomspace(1e-6, min(top, 10), 80).tolist(), top]
        points = [(e, pgm.max_deviation(e, size)) for e in epsilons]
        return [(bound, e) for e, bound in points] if inverted else points

    others = [_poster_lines([curve(n)], dashes=dashes) for n, dashes in POSTER_CURVES.items()]
    return [*others, _model_lines([curve(m)])]
