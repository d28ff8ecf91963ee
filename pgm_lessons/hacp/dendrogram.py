"""The hierarchy as a dendrogram, cut at the current ε."""

from functools import partial
from typing import NamedTuple

from pgm_blocks import palette
from pgm_blocks.charts import Axis, Chart, Dots, Label, Lines, Mark, powers
from pgm_core.factors.model import Point
from pgm_core.lifting.levels import Hierarchy
from pgm_lessons.cache import cached
from pgm_lessons.hacp import epsilons
from pgm_lessons.hacp.pictures import short_names

HEIGHT = 240
MOST_LEAVES = 100  # a larger hierarchy is drawn from the level up where this many groups are left
NAMED_LEAVES = 30
LETTERS_ACROSS = 20  # in all the leaves' names; with more, they stand upright
FONT = 16
MARGIN = 0.7  # in leaves
LEGEND = [("now dashed", "cut at ε"), ("done", "grouped")]


class Bracket(NamedTuple):
    """It joins two groups."""

    level: int
    stroke: list[Point]
    top: Point


def chart(levels: Hierarchy, level: int, height: int = HEIGHT) -> Chart:
    (brackets, x, y, fixed), epsilon = _uncut(levels), levels.epsilons[level]
    merged = Lines([b.stroke for b in brackets if b.level <= level])
    cut = Lines([[(x.low, epsilon), (x.high, epsilon)]], palette.NOW, dashes=(6, 3))
    description = "A dendrogram of the factors, cut at ε"
    return Chart("Hierarchy of tables", x, y, [*fixed, merged, cut], height, LEGEND, description)


@cached
def _uncut(levels: Hierarchy) -> tuple[list[Bracket], Axis, Axis, list[Mark]]:
    """All that is the same at every level."""
    brackets, names = _shape(levels)
    tips = [f"level {b.level}: ε = {epsilons.label(levels, b.level)}" for b in brackets]
    marks: list[Mark] = [
        Lines([b.stroke for b in brackets], palette.QUIET, 1),
        Dots([b.top for b in brackets], palette.QUIET, 1.5, tips),
    ]
    if sum(map(len, names)) <= LETTERS_ACROSS:
        label = partial(Label, anchor="middle", shift=(0, 13), colour="currentColor", size=FONT)
        marks += [label((x, 0), name) for x, name in enumerate(names)]
    elif len(names) <= NAMED_LEAVES:
        label = partial(Label, anchor="end", shift=(0, 4), colour="currentColor", size=FONT)
        marks += [label((x, 0), name, upright=True) for x, name in enumerate(names)]
    leaves = Axis(" ", -MARGIN, len(names) - 1 + MARGIN, {})  # the blank keeps a line for names
    return brackets, leaves, powers("largest relative gap", levels.epsilons), marks


def _shape(levels: Hierarchy) -> tuple[list[Bracket], list[str]]:
    """The brackets, and the leaves' names."""
    first, left = 0, len(levels.leaves)
    while left > MOST_LEAVES and first + 1 < len(levels.epsilons):
        first += 1
        left -= len(levels.merges[first])
    place = {member.factor: k for k, member in enumerate(levels.leaf_order())}
    groups = sorted(levels.groups(first), key=lambda group: place[group[0].factor])
    del groups[4 * MOST_LEAVES :]  # so many are left only if none of them merge
    leaf_of = {leaf[0].factor: k for k, leaf in enumerate(levels.leaves)}
    tops = {leaf_of[g[0].factor]: (float(x), levels.epsilons[first]) for x, g in enumerate(groups)}
    short = list(short_names(levels.model).values())
    names = [short[g[0].factor] + (f"+{len(g) - 1}" if len(g) > 1 else "") for g in groups]

    brackets = []
    for level in range(first + 1, len(levels.epsilons)):
        height = levels.epsilons[level]
        for merge in levels.merges[level]:
            a, b = tops[merge.left], tops.pop(merge.right)
            top = tops[merge.left] = (a[0] + b[0]) / 2, height
            brackets.append(Bracket(level, [a, (a[0], height), (b[0], height), b], top))
    return brackets, names
