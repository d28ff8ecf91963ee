"""A chart, for a column of any width or as a file."""

from collections.abc import Iterator
from threading import Lock

from cachetools import LRUCache, cached
from htpy import Element, div, fragment
from markupsafe import Markup

from pgm_blocks.charts import Axis, Chart, Label, Mark
from pgm_ui.render.svg.elements import element, length, numbers, picture, text
from pgm_ui.render.svg.key import Key, key_svg, legend_entries, mark_entries
from pgm_ui.render.svg.marks import Plot

GAP = 5  # in pixels, between an axis, its labels and its title
WIDTH, HEIGHT, BORDER = 760, 440, 14  # of a file
SCREEN_FONT, FILE_FONT = 12, 14

Margins = tuple[float, float, float, float]  # above, right, below and left of the plot


def chart_on_screen(chart: Chart) -> Markup:
    """Without its title and legend, in the colour of the text around it."""
    plot = Plot(chart.x, chart.y)
    axes, (above, right, below, left) = _axes_on_screen(plot)
    margins = above, right, max(below, _hanging(chart)), left
    drawn = element(
        "svg",
        axes,
        [_mark_on_screen(plot, mark)[0] for mark in chart.marks],
        role="img",
        aria_label=chart.description or chart.title,
    )
    padding = " ".join(f"{margin:.0f}px" for margin in margins)
    return Markup(div(".chart", style=f"height:{chart.height}px;padding:{padding}")[drawn])


# From frame to frame, the axes and most of the marks stay the same.
@cached(LRUCache(64), key=repr, lock=Lock())
def _axes_on_screen(plot: Plot) -> tuple[Markup, Margins]:
    return Markup(fragment[_axes(plot, SCREEN_FONT)]), _margins(plot.x, plot.y, SCREEN_FONT)


@cached(LRUCache(128), key=lambda plot, mark: (repr(plot), id(mark)), lock=Lock())
def _mark_on_screen(plot: Plot, mark: Mark) -> tuple[Markup, Mark]:
    """The cache holds the mark too, so that no other can get its id."""
    return Markup(plot.draw(mark) or ""), mark


def chart_svg(chart: Chart) -> Markup:
    """With its title and its key."""
    key = Key([*legend_entries(chart.legend), *mark_entries(chart.marks)], WIDTH - 2 * BORDER)
    above, right, below, left = (BORDER + m for m in _margins(chart.x, chart.y, FILE_FONT))
    top, below = above + 24 + key.height, max(below, BORDER + _hanging(chart))
    plot = Plot(chart.x, chart.y, (WIDTH - left - right, max(HEIGHT - top - below, HEIGHT / 2)))
    drawn = [*_axes(plot, FILE_FONT), *map(plot.draw, chart.marks)]
    title = chart.title or chart.description
    return picture(
        title,
        [0, 0, WIDTH, max(HEIGHT, top + HEIGHT / 2 + below)],
        text(title, BORDER, BORDER + 9, 17, "start", font_weight=600),
        key_svg(key.at(BORDER, BORDER + 24)),
        element("g", drawn, transform=f"translate({numbers(left, top)})"),
    )


def _margins(x: Axis, y: Axis, font: float) -> Margins:
    line = font + GAP
    widest = max((length(label, font) for label in y.ticks.values()), default=0)
    overhang = max((length(label, font) / 2 for at, label in _ticks(x) if at > 0.95), default=0)
    below = GAP + line * len([part for part in (x.ticks, x.title) if part])
    return 8, max(10, overhang), below, widest + 2 * GAP + (line if y.title else 0)


def _hanging(chart: Chart) -> float:
    """How far upright labels reach below the plot, as the leaves of a dendrogram do."""
    upright = (m for m in chart.marks if isinstance(m, Label) and m.upright and m.anchor == "end")
    low = chart.y.low
    return max((m.shift[1] + length(m.text, m.size) for m in upright if m.at[1] <= low), default=0)


def _ticks(axis: Axis) -> list[tuple[float, str]]:
    shares = ((axis.share(value), label) for value, label in axis.ticks.items())
    return [(share, label) for share, label in shares if -0.001 < share < 1.001]


def _axes(plot: Plot, font: float) -> Iterator[Element]:
    across, down = _ticks(plot.x), [(1 - share, label) for share, label in _ticks(plot.y)]
    grid = [((at, 0.0), (at, 1.0)) for at, _ in across] + [((0, at), (1, at)) for at, _ in down]
    ends = [(*plot.place(*start), *plot.place(*end)) for start, end in grid]
    lines = [element("line", x1=x1, y1=y1, x2=x2, y2=y2) for x1, y1, x2, y2 in ends]
    yield element("g", lines, stroke="currentColor", opacity=0.14, shape_rendering="crispEdges")

    _, _, below, left = _margins(plot.x, plot.y, font)
    under = [plot.text(label, (at, 1), (0, GAP + font / 2 + 1)) for at, label in across]
    beside = [plot.text(label, (0, at), (-GAP - 1, 0), text_anchor="end") for at, label in down]
    size, inset = numbers(font + 1), font / 2 + 3
    titles = [
        plot.text(plot.x.title, (0.5, 1), (0, below - inset), font_size=size),
        plot.text(plot.y.title, (0, 0.5), (inset - left, 0), upright=True, font_size=size),
    ]
    style = {"fill": "currentColor", "opacity": "0.8", "text_anchor": "middle"}
    yield element("g", under, beside, titles, font_size=font, **style)
