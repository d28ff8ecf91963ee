"""The hierarchy as a dendrogram, cut at the current ε."""

from pgm_core.lifting.levels import Hierarchy
from pgm_ui import blocks, charts, palette
from pgm_ui.cache import cached
from pgm_ui.charts import Chart, Row, layer
from pgm_ui.lessons.lifting.bound_plots import HEIGHT
from pgm_ui.lessons.lifting.pictures import short_names
from pgm_ui.text import number

MOST_LEAVES = 100  # a larger hierarchy is drawn from the level up where this many groups are left
NAMED_LEAVES = 30
MARGIN = 0.7  # in leaves


def show(levels: Hierarchy, level: int) -> None:
    (segments, names), epsilon = _shape(levels), levels.epsilons[level]
    blocks.caption("Hierarchy of tables", ("now dashed", "cut at ε"), ("done", "grouped"))
    _chart(levels).show(
        merged=[row for k, row in segments if k <= level],
        cut=[{"x": -MARGIN, "x2": len(names) - 1 + MARGIN, "y": epsilon, "y2": epsilon}],
    )


@cached
def _chart(levels: Hierarchy) -> Chart:
    segments, names = _shape(levels)
    rows: list[Row] = [{**row, "layer": "all"} for _, row in segments]
    rows += [
        {"layer": "name" * (len(names) <= NAMED_LEAVES), "x": float(x), "y": 0.0, "tip": name}
        for x, name in enumerate(names)
    ]
    ends = {"x2": {"field": "x2"}, "y2": {"field": "y2"}, "tooltip": {"field": "tip"}}
    text = {"text": {"field": "tip"}}
    layers = [
        layer("all", "rule", ends, color=palette.QUIET, strokeWidth=1),
        layer("merged", "rule", ends, color=palette.DONE, strokeWidth=2.5),
        layer("cut", "rule", ends, color=palette.NOW, strokeWidth=2.5, strokeDash=[6, 3]),
        layer(
            "name", "text", text, angle=270, align="right", dx=-4, color=palette.QUIET, fontSize=12
        ),
    ]
    x = charts.axis("x", None, [-MARGIN, len(names) - 1 + MARGIN]) | {"axis": None}
    y = charts.powers("y", "distance (1DEED)", levels.epsilons)
    return Chart(rows, layers, x, y, HEIGHT, "A dendrogram of the factors, cut at ε")


@cached
def _shape(levels: Hierarchy) -> tuple[list[tuple[int, Row]], list[str]]:
    """The line segments, each with the level that draws it, and the leaves' names."""
    first, left = 0, len(levels.leaves)
    while left > MOST_LEAVES and first + 1 < len(levels.epsilons):
        first += 1
        left -= len(levels.merges[first])
    place = {member.factor: k for k, member in enumerate(levels.leaf_order())}
    groups = sorted(levels.groups(first), key=lambda group: place[group[0].factor])[
        : 4 * MOST_LEAVES
    ]
    leaf_of = {leaf[0].factor: k for k, leaf in enumerate(levels.leaves)}
    tops = {leaf_of[g[0].factor]: (float(x), levels.epsilons[first]) for x, g in enumerate(groups)}
    factor_names = list(short_names(levels.model).values())
    names = [factor_names[g[0].factor] + f"+{len(g) - 1}" * (len(g) > 1) for g in groups]

    segments: list[tuple[int, Row]] = []
    for level in range(first + 1, len(levels.epsilons)):
        height = levels.epsilons[level]
        for merge in levels.merges[level]:
            (a, below_a), (b, below_b) = tops[merge.left], tops.pop(merge.right)
            tops[merge.left] = (a + b) / 2, height
            tip = f"level {level}: ε = {number(height)}"
            for x, y, x2 in ((a, below_a, a), (b, below_b, b), (a, height, b)):
                segments.append((level, {"x": x, "y": y, "x2": x2, "y2": height, "tip": tip}))
    return segments, names
