"""What can be chosen in a frame, and the frame without the controls that were not recorded."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from html import unescape
from typing import Literal, NamedTuple

from pgm_blocks import controls as c
from pgm_blocks.content import Blocks, Item, Offstage, Stack, Text, walk
from pgm_blocks.graph import Graph
from pgm_blocks.tables import Factors, Table
from pgm_blocks.text import literal, plain
from pgm_ui.render.html import render

MOST_NUMBERS = 24  # a box for a whole number becomes a menu of up to so many
PICK = re.compile(r' data-pick="([^"]*)"')


class Chooser(NamedTuple):
    """A control with a finite list of values. A graph is two: its nodes, and its edges."""

    name: str  # the same in every frame
    kind: Literal["menu", "graph", "cell"]
    control: c.Control
    values: list[object]

    def is_named_in(self, caption: str) -> bool:
        """By its label, or by a word for clicking."""
        label = plain(getattr(self.control, "label", "")).lower()
        return any(word in caption.lower() for word in ([label] if label else ["click", "pick"]))


def choosers(blocks: Blocks) -> Iterator[Chooser]:
    for block in walk(rebuilt(blocks, _as_menu)):
        if isinstance(block, c.Picks):
            tables = (x for x in walk(blocks) if isinstance(x, Table | Factors))
            picks = dict.fromkeys(x for table in tables for x in PICK.findall(render(table)))
            yield Chooser(block.key, "cell", block, [*map(unescape, picks)])
        elif isinstance(block, c.Control):
            yield from _choosers(block)


def rebuilt(blocks: Blocks, new: Callable[[Item], Item]) -> list[Item]:
    """With each block that is no container replaced. What is only for Download goes."""
    return [
        replace(x, blocks=rebuilt(x.blocks, new)) if isinstance(x, Stack) else new(x)
        for x in blocks
        if not isinstance(x, Offstage | c.Handout)
    ]


def cut_down(
    block: Item, works: Callable[[c.Control, list[object]], bool], lacks: Callable[[str], None]
) -> Item:
    """With only what `works`. A setting that cannot be changed stays, as text."""
    block = _as_menu(block)
    match block:
        case c.Picks():
            return block
        case Graph():
            return _graph(block, works, lacks)
        case c.Select():
            kept = {x: t for x, t in block.options.items() if x == block.value or works(block, [x])}
            if kept.keys() - {block.value} or len(block.options) == 1:
                return replace(block, options=kept)
        case c.Toggle() | c.Button():
            values = [value for chooser in _choosers(block) for value in chooser.values]
            if not isinstance(block, c.Download) and works(block, values):
                return block
        case c.Grid():
            lacks("typing in a table")
            rows = [[*map(literal, row)] for row in block.rows]
            return Table([*map(literal, block.heads)], rows, "", "factor", block.editable.start)
    if not isinstance(block, c.Control | c.Popover):
        return block
    label, value = getattr(block, "label", ""), _value(block)
    lacks(f"{'changing ' if value else ''}“{plain(label)}”")
    return Text(f"{label}: **{literal(value)}**", "fixed") if value else None


def _choosers(control: c.Control) -> Iterator[Chooser]:
    key = control.key
    match control:
        case c.Select():
            others: list[object] = [x for x in control.options if x != control.value]
            yield Chooser(key, "cell" if key.endswith("_page") else "menu", control, others)
        case c.Toggle():
            yield Chooser(key, "menu", control, [not control.value])
        case c.Button() if control.on_click and not isinstance(control, c.Download):
            yield Chooser(key, "menu", control, [None])
        case Graph():
            if control.on_node:
                yield Chooser(f"{key} nodes", "graph", control, _nodes(control))
            if control.on_edge:
                yield Chooser(f"{key} edges", "graph", control, _edges(control))


def _nodes(graph: Graph) -> list[object]:
    return [[name] for name in graph.nodes]


def _edges(graph: Graph) -> list[object]:
    return [ends for edge in graph.edges for ends in ([edge.a, edge.b], [edge.b, edge.a])]


def _graph(
    graph: Graph, works: Callable[[c.Control, list[object]], bool], lacks: Callable[[str], None]
) -> Graph:
    if graph.on_node and not works(graph, _nodes(graph)):
        lacks("clicking a node")
        graph = replace(graph, on_node=None)
    if graph.on_edge and not works(graph, _edges(graph)):
        lacks("clicking an arrow" if graph.edge_click == "send" else "clicking an edge")
        graph = replace(graph, on_edge=None)
    return graph


def _as_menu(block: Item) -> Item:
    if not isinstance(block, c.WholeNumber) or block.high - block.low >= MOST_NUMBERS * block.step:
        return block
    numbers = {str(n): str(n) for n in range(block.low, block.high + 1, block.step)}
    return c.Select(
        block.key, block.label, numbers, str(block.value), lambda n: block.on_change(int(n))
    )


def _value(block: Item) -> str:
    match block:
        case c.Select():
            return block.options.get(block.chosen, "")
        case c.MultiSelect():
            return ", ".join(block.options.get(x, x) for x in block.values) or "none"
        case c.Toggle():
            return "on" if block.value else ""
        case c.Field() | c.WholeNumber():
            return str(block.value)
    return ""
