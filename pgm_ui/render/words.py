"""Graphs and charts in plain words, for a screen reader.

A look is described by the words of a legend's keys, such as "now" and "dashed", and is read out
as the meaning that the legend gives it.
"""

from collections.abc import Iterable, Iterator, Sequence

from pgm_blocks import palette
from pgm_blocks.charts import Area, Axis, Chart, Dots, Label, Lines, Mark
from pgm_blocks.content import Legend
from pgm_blocks.graph import FADED, FADED_LINE, Edge, Graph, Node, NodeLook
from pgm_blocks.layout.miniatures import Histogram, Values
from pgm_blocks.text import number
from pgm_core.factors.model import Point

MOST_LISTED = 12  # of a chart's points or labels

_HUES = {
    palette.NOW: "now",
    palette.DONE: "done",
    palette.GOOD: "good",
    palette.BAD: "bad",
    palette.ADDED: "added",
}
_SHAPES = {"node", "round", "thick"}  # a key's words that a look need not have
_USUAL = {  # for a look that the legend leaves out; the first that applies
    "faded": "faded",
    "lacking": "lacking",
    "chosen": "chosen",
    "outlined": "outlined",
    "now": "highlighted",
    "done": "done",
    "good": "marked as right",
    "bad": "marked as wrong",
    "added": "added",
    "dashed": "dashed",
}


def graph_in_words(graph: Graph) -> str:
    """
    >>> graph = Graph("g", legend=[("added dashed", "fill")])
    >>> for x in "ABC":
    ...     graph.node(x, x)
    >>> from pgm_blocks.graph import FILL_LINE
    >>> graph.edge("A", "B", to=True)
    >>> graph.edge("B", "C", FILL_LINE)
    >>> graph_in_words(graph)
    'Nodes: A; B; C. Edges: A to B; B and C (fill).'
    """
    buttons = [
        _remarked(f"{a} to {b}", _meaning({"full", _hue(look.colour)}, graph.legend, nodes=True))
        for (a, b), look in graph.buttons.items()
        if look.filled
    ]
    return _sentences(
        _listed("Nodes", [_node(graph, *named) for named in graph.nodes.items()] or ["none"]),
        _listed("Edges", [_edge(graph, edge) for edge in graph.edges] or ["none"]),
        _listed("Arrows to press", buttons),
        *(_card(a, b, card.values) for (a, b), card in graph.cards.items()),
    )


def chart_in_words(chart: Chart) -> str:
    labels = [mark.text for mark in chart.marks if isinstance(mark, Label) and mark.text]
    return _sentences(
        _axis("Across", chart.x),
        _axis("Up", chart.y),
        *_few([text for mark in chart.marks for text in _mark(chart, mark)], 2 * MOST_LISTED),
        _listed("Labels", _few(labels)),
    )


def _node(graph: Graph, name: str, node: Node) -> str:
    label = " ".join(node.label.split())
    return _remarked(
        f"factor {label}" if node.kind == "factor" else label,
        _meaning(_node_words(node.look), graph.legend, nodes=True),
        node.tip.rstrip(".") if set(_terms(node.tip)) - set(_terms(label)) else "",
        (graph.badges or {}).get(name, ""),
        *map(_histogram, () if "bars" in node.tip else node.bars),
        node.foot,
    )


def _called(graph: Graph, name: str) -> str:
    """A node's name, unless that is never shown."""
    label = graph.nodes[name].label
    return name if name in label or not label else label.partition("\n")[0]


def _terms(text: str) -> list[str]:
    return "".join(" " if sign in ",:{}" else sign for sign in text).split()


def _edge(graph: Graph, edge: Edge) -> str:
    a, b = (edge.b, edge.a) if edge.back and not edge.to else (edge.a, edge.b)
    words = (
        {"faded"} if edge.look == FADED_LINE else _line_words(edge.look.colour, edge.look.dashes)
    )
    link = "to and from" if edge.to and edge.back else "to" if edge.to or edge.back else "and"
    return _remarked(
        f"{_called(graph, a)} {link} {_called(graph, b)}",
        edge.label and f"labelled {' '.join(edge.label.split())}",
        _meaning(words, graph.legend),
    )


def _histogram(bars: Histogram) -> str:
    shares = zip(bars.states, bars.shares, strict=False)
    return f"bars of {bars.name}: " + ", ".join(f"{state} {share:.0%}" for state, share in shares)


def _card(a: str, b: str, values: Values) -> str:
    names = " and ".join(f"{column.symbol} {column.subscript}".strip() for column in values.columns)
    rows = [
        f"{' '.join(states)} {' and '.join(column.texts[k] for column in values.columns)}".strip()
        for k, states in enumerate(values.rows)
    ]
    return _listed(f"{names}, on the edge of {a} and {b}", [*rows, values.foot])


def _axis(way: str, axis: Axis) -> str:
    ticks = [label for _, label in sorted(axis.ticks.items()) if label.strip()]
    ends = f"from {ticks[0]} to {ticks[-1]}" if ticks else ""
    scale = "" if axis.linear_below is None else "logarithmic"
    return _listed(way, [axis.title.strip(), ends, scale], ", ")


def _mark(chart: Chart, mark: Mark) -> Iterator[str]:
    def at(point: Point) -> str:
        return f"({_value(chart.x, point[0])}, {_value(chart.y, point[1])})"

    def course(points: Sequence[Point]) -> str:
        heights = [y for _, y in points]
        turns = [
            f"{word} at {at(points[heights.index(y)])}"
            for word, y in (("lowest", min(heights)), ("highest", max(heights)))
            if y not in (heights[0], heights[-1])
        ]
        return ", ".join([f"from {at(points[0])} to {at(points[-1])}", *turns])

    if isinstance(mark, Area):
        yield f"A shaded area from {at(mark.corner)} to {at(mark.opposite)}"
    elif isinstance(mark, Lines) and (
        strokes := [stroke for stroke in mark.strokes if len(stroke)]
    ):
        name = mark.name or _meaning(
            _line_words(mark.colour, mark.dashes), chart.legend, usual=False
        )
        what = "A line" if len(strokes) == 1 else f"{len(strokes):,} lines"
        yield _listed(_remarked(what, name), _few([*map(course, strokes)], 3))
    elif isinstance(mark, Dots) and len(mark.points):
        name = mark.name or ("current" if mark.colour == palette.NOW else "")
        what = "A point" if len(mark.points) == 1 else f"{len(mark.points):,} points"
        if len(mark.points) > MOST_LISTED:
            yield _listed(_remarked(what, name), [course(sorted(mark.points))])
        else:
            yield _listed(_remarked(what, name), mark.tips or map(at, mark.points))


def _value(axis: Axis, value: float) -> str:
    return axis.ticks.get(value) or number(value, digits=3)


def _node_words(look: NodeLook) -> set[str]:
    hue = _hue(look.border)
    also = {
        "faded": look == FADED,
        "dashed": look.dashed,
        "lacking": hue == "bad" and look.dashed,
        "chosen": hue == "done" and look.width > 3,
        "outlined": hue == "now" and look.fill != palette.NOW_FILL,
    }
    words = {word for word, applies in also.items() if applies}
    return words if words & {"lacking", "chosen", "outlined"} else {hue, *words}


def _line_words(colour: str, dashes: Sequence[int] | None) -> set[str]:
    return {_hue(colour), "" if not dashes else "dotted" if dashes[0] <= 3 else "dashed"}


def _hue(colour: str) -> str:
    return _HUES.get(colour, "")


def _meaning(words: set[str], legend: Legend, *, usual: bool = True, nodes: bool = False) -> str:
    """That of the legend's most exact key for a node or a line with this look."""
    keys = [(set(key.split()), meaning) for key, meaning in legend]
    fitting = [
        (len(key - _SHAPES), meaning)
        for key, meaning in keys
        if ("node" in key) == nodes and key - _SHAPES and key - _SHAPES <= words
    ]
    if fitting:
        return max(fitting, key=lambda found: found[0])[1]
    return next((said for word, said in _USUAL.items() if usual and word in words), "")


def _few(items: Sequence[str], most: int = MOST_LISTED) -> list[str]:
    more = [f"and {len(items) - most:,} more"] if len(items) > most else []
    return [*items[:most], *more]


def _remarked(text: str, *remarks: str) -> str:
    said = "; ".join(filter(None, remarks))
    return f"{text} ({said})" if said else text


def _listed(title: str, items: Iterable[str], separator: str = "; ") -> str:
    said = separator.join(filter(None, items))
    return said and f"{title}: {said}"


def _sentences(*texts: str) -> str:
    return " ".join(f"{text}." for text in texts if text)
