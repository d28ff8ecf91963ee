"""A chart, for a column of any width or as a file."""

from collections.abc import Iterator

from htpy import Element, div
from markupsafe import Markup

from pgm_blocks.charts import Axis, Chart
from pgm_ui.render.svg.elements import element, length, numbers
from pgm_ui.render.svg.marks import Plot

GAP = 5  # in pixels, between an axis, its labels and its title


def chart_on_screen(chart: Chart) -> Markup:
    """Without its title and legend, in the colour of the text around it."""
    margins = _margins(chart, 12)
    drawn = element(
        "svg",
        _drawn(chart, Plot(chart.x, chart.y), 12),
        role="img",
        aria_label=chart.description or chart.title,
    )
    padding = " ".join(f"{margin:.0f}px" for margin in margins)
    return Markup(div(".chart", style=f"height:{chart.height}px;padding:{padding}")[drawn])


def _margins(chart: Chart, font: float) -> tuple[float, float, float, float]:
    """Above, right, below and left of the area between the axes."""
    x, y, line = chart.x, chart.y, font + GAP
    widest = max((length(label, font) for label in y.ticks.values()), default=0)
    overhang = max((length(label, font) / 2 for at, label in _ticks(x) if at > 0.95), default=0)
    below = GAP + line * len([part for part in (x.ticks, x.title) if part])
    return 8, max(10, overhang), below, widest + 2 * GAP + (line if y.title else 0)


def _ticks(axis: Axis) -> list[tuple[float, str]]:
    shares = ((axis.share(value), label) for value, label in axis.ticks.items())
    return [(share, label) for share, label in shares if -0.001 < share < 1.001]


def _drawn(chart: Chart, plot: Plot, font: float) -> Iterator[Element | None]:
    across, down = _ticks(chart.x), [(1 - share, label) for share, label in _ticks(chart.y)]
    grid = [((at, 0.0), (at, 1.0)) for at, _ in across] + [((0, at), (1, at)) for at, _ in down]
    ends = [(*plot.place(*start), *plot.place(*end)) for start, end in grid]
    lines = [element("line", x1=x1, y1=y1, x2=x2, y2=y2) for x1, y1, x2, y2 in ends]
    yield element("g", lines, stroke="currentColor", opacity=0.14, shape_rendering="crispEdges")

    _, _, below, left = _margins(chart, font)
    under = [plot.text(label, (at, 1), (0, GAP + font / 2 + 1)) for at, label in across]
    beside = [plot.text(label, (0, at), (-GAP - 1, 0), text_anchor="end") for at, label in down]
    size, inset = numbers(font + 1), font / 2 + 3
    titles = [
        plot.text(chart.x.title, (0.5, 1), (0, below - inset), font_size=size),
        plot.text(chart.y.title, (0, 0.5), (inset - left, 0), upright=True, font_size=size),
    ]
    style = {"fill": "currentColor", "opacity": "0.8", "text_anchor": "middle"}
    yield element("g", under, beside, titles, font_size=font, **style)
    yield from map(plot.draw, chart.marks)
