"""Is the graph chordal? Maximum cardinality search, visit by visit."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from pgm_blocks import graph as looks
from pgm_blocks.content import Blocks, Caption, Columns, Indicator, Pseudocode, Sentence, Stack
from pgm_blocks.controls import Link
from pgm_blocks.frames import Frame, View
from pgm_blocks.graph import EdgeLook, Graph, NodeLook
from pgm_blocks.tables import Line, around, listing
from pgm_blocks.text import Rich, bold, capped, literal, plural, series
from pgm_core import Model
from pgm_core.inference.structure.chordality import (
    Chordality,
    chordality,
    graph_of,
    visited_neighbours,
)
from pgm_core.inference.structure.construction import Construction
from pgm_core.inference.structure.moral_graph import Edge
from pgm_lessons.cache import cached
from pgm_lessons.clique_tree import facts, pictures
from pgm_lessons.settings import Settings

ROWS, MOST_LISTED, MOST_IN_A_LINK = 8, 14, 200
CYCLE_LINE = looks.BAD_LINE._replace(width=6, dashes=None)
CHECKED = looks.NEAR._replace(fill=looks.DONE.fill)
RULES = [
    ("1", "Visit the variable with the most visited neighbours."),
    ("2", "If two of those are not joined, stop: the graph is **not chordal**."),
    ("3", "Repeat. Once all are visited, the graph is **chordal**."),
]
Lines = Mapping[frozenset[str], EdgeLook]


class Search(NamedTuple):
    model: Model
    fill: list[Edge]  # added to the moral graph
    neighbours: dict[str, set[str]]
    found: Chordality

    @property
    def visited(self) -> list[str]:
        return [visit.variable for visit in self.found.visits]


def view(s: Settings, model: Model, built: Construction | None) -> View:
    """Of the moral graph, with the fill of `built` if that is given."""
    start = s.select("Start at", "start", {x: x for x in model.variables}, resets=["step"])
    search = _search(model, built, start.chosen)
    last = len(search.found.visits) + 1

    def frame(step: int) -> Frame:
        if step == last:
            sentence, graph, beside = _answer(s, search)
        else:
            sentence, graph = _visit(search, step - 1) if step else _question(search)
            beside = []
        columns = Columns([graph, Stack([*_table(search, step), *beside], "search")])
        return Frame([Sentence(sentence), columns], [start])

    return View(frame, s.steps(last))


@cached
def _search(model: Model, built: Construction | None, start: str) -> Search:
    fill = [edge for step in built.steps for edge in step.fill] if built else []
    graph = graph_of([start, *model.variables], [*facts.moral(model), *fill])
    return Search(model, fill, graph, chordality(graph))


def _question(search: Search) -> tuple[Rich, Graph]:
    which = "this moral graph (parents joined, no arrows)" if search.model.arrows else "this graph"
    text = (
        f"Is {which} **chordal**: has every cycle of four or more a **chord**, an edge across "
        "it? There can be far too many cycles to check. **Maximum cardinality search** decides "
        "with one visit to each variable."
    )
    return text, _numbered(_picture(search, {}, {}, search.visited[:1]), search, 0)


def _visit(search: Search, k: int) -> tuple[Rich, Graph]:
    x, earlier, missing = search.found.visits[k]
    marks = dict.fromkeys(search.visited[:k], looks.DONE) | dict.fromkeys(earlier, CHECKED)
    lines = {frozenset((x, y)): looks.NOW_LINE for y in earlier}
    lines |= {frozenset(pair): looks.GOOD_LINE for pair in combinations(earlier, 2)}
    graph = _picture(search, marks | {x: looks.NOW}, lines, [x, *(missing or earlier)])
    graph.legend = [("node now round", "now"), ("node chosen round", "visited")]
    text = f"Visit {bold(x)}: no other has more visited neighbours. It has {series(earlier)}"
    if missing:
        graph.edge(*missing, looks.BAD_LINE, "no edge")
        text += f", but **{series(missing)} are not joined**. The check fails."
    elif len(earlier) > 1:
        text += ", and they are **all joined**."
    elif earlier:
        text += " alone, so there is no pair to check."
    elif k:
        text = f"No variable that is left has a visited neighbour, so go on at {bold(x)}."
    else:
        text = f"Start anywhere, here at {bold(x)}. Each of its neighbours now counts one visited."
    return text, _numbered(graph, search, k + 1)


def _answer(s: Settings, search: Search) -> tuple[Rich, Graph, Blocks]:
    order, cycle, carried = search.found.order, search.found.cycle, s.carried("model")
    if cycle:
        ring = {frozenset((x, cycle[k - 1])): CYCLE_LINE for k, x in enumerate(cycle)}
        graph = _picture(search, dict.fromkeys(cycle, looks.BAD), ring, cycle)
        graph.legend = [*graph.legend, ("bad thick", "a cycle with no chord")]
        text = (
            f"**Not chordal.** The shortest way from {literal(cycle[1])} to {literal(cycle[-1])} "
            f"that avoids {literal(cycle[0])} and its other neighbours closes a cycle with **no "
            "chord**. So every elimination order will add fill."
        )
        names = literal("–".join([*capped(cycle, MOST_LISTED), cycle[0]]))
        proof = Indicator(False, "Not chordal", f"A chordless cycle of {len(cycle):,}: {names}")
        return text, graph, [proof, Link("Add fill, and build a tree", "clique-tree", carried)]
    graph = _picture(search, dict.fromkeys(order, looks.GOOD), {}, order[:1])
    for k, x in enumerate(order, 1):
        graph.badge(x, _ordinal(k))
    graph.legend = [*graph.legend, ("none", "under each: when it is eliminated")]
    text = (
        "**Chordal.** Every check has passed. Eliminate the variables in the reverse order of "
        "the visits, and each one's remaining neighbours are joined already. That is a **perfect "
        "elimination order**: it adds no fill."
    )
    names = literal(", ".join(capped(order, MOST_LISTED)))
    onward = Link("Eliminate in this order", "clique-tree", {**carried, "order": order, "step": 2})
    can_follow = not search.fill and len(order) <= MOST_IN_A_LINK
    proof = Indicator(True, "Chordal", f"A perfect elimination order: {names}")
    return text, graph, [proof, onward if can_follow else None]


def _picture(
    search: Search, marks: Mapping[str, NodeLook], lines: Lines, focus: Sequence[str]
) -> Graph:
    title = "The moral graph" if search.model.arrows else "The graph"
    title += f" with {plural(len(search.fill), 'fill edge')}" if search.fill else ""
    graph = pictures.nodes(search.model, title, marks, focus)
    graph.badges, graph.legend = {}, [("added dashed", "fill")] if search.fill else []
    for edges, usual in ((facts.moral(search.model), looks.LINE), (search.fill, looks.FILL_LINE)):
        for a, b in edges:
            graph.edge(a, b, lines.get(frozenset((a, b)), usual))
    return graph


def _numbered(graph: Graph, search: Search, done: int) -> Graph:
    """With the counts that the next visit goes by."""
    drawn = {x: search.neighbours[x] for x in graph.nodes}
    for x, n in visited_neighbours(drawn, search.visited[:done]).items():
        graph.badge(x, str(n))
    graph.legend = [*graph.legend, ("none", "number: its visited neighbours")]
    return graph


def _table(search: Search, step: int) -> Blocks:
    visits = search.found.visits[:step]

    def row(k: int) -> Line:
        x, earlier, missing = visits[k]
        check = f"✗ no edge {literal('–'.join(missing))}" if missing else "✓"
        cells = [f"{k + 1:,}. {literal(x)}", series(earlier) or "none", check]
        return Line(cells, "now" if k == step - 1 else "")

    heads = ["Visit", "Its visited neighbours", "All joined?"]
    table = listing(heads, range(len(visits)), row, around(step, len(visits), ROWS), "The search")
    lit = [0] if step else []
    if step and visits[-1].missing:
        lit = [1]
    elif step > len(visits):
        lit = [2]
    return [Caption("Maximum cardinality search"), Pseudocode(RULES, lit), table if step else None]


def _ordinal(n: int) -> str:
    ending = "th" if n % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(n % 10, "th")
    return f"{n}{ending}"
