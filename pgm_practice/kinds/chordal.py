"""Is a graph chordal? With a chordless cycle, or maximum cardinality search."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import networkx as nx

from pgm_blocks.content import Item
from pgm_blocks.graph import Edge, Graph, Node
from pgm_blocks.tables import Table
from pgm_blocks.text import literal
from pgm_core import Model
from pgm_core.factors.factor import ones
from pgm_core.factors.model import Info, Point
from pgm_core.inference.structure import elimination
from pgm_core.inference.structure.chordality import chordality, graph_of
from pgm_practice.content import commas, joined, pairs_text
from pgm_practice.draw import Draw, variable
from pgm_practice.exercise import Lesson, Question
from pgm_practice.part import Mistake, Part
from pgm_practice.reading import Pair, are_short
from pgm_practice.structures import Choice, Names
from pgm_practice.tree_tools import DESCRIPTION, TITLE

YES, NO = "Chordal", "Not chordal"
SHAPES = {1: (6, 3), 2: (8, 4), 3: (9, 3)}  # variables, and how many stand in a row
VISITS = 4  # that level 3 asks for

HAS_A_CHORD = Mistake(
    "missed-chord",
    "Overlooked a chord",
    "A chordal graph may have long cycles. Each needs just one edge across it, anywhere.",
)
ONLY_SQUARES = Mistake(
    "only-four",
    "Looked only at cycles of four",
    "A longer cycle needs a chord too, and one of them has none.",
)
OVERLOOKED = Mistake(
    "missed-cycle", "Overlooked a cycle", "Four variables form a cycle with no edge across it."
)
TRIANGLES = Mistake(
    "triangles",
    "Trusted the triangles",
    "Triangles do not make a graph chordal. A chord must join two variables of the cycle itself.",
)
FEWEST = Mistake(
    "fewest-neighbours",
    "Took those with the fewest neighbours",
    "Their number does not matter. Eliminating a variable adds no fill if they are all joined.",
)
BY_DEGREE = Mistake(
    "all-neighbours",
    "Counted all the neighbours",
    "The search counts only the neighbours that are visited already.",
)


def chordal(draw: Draw, level: int) -> Question:
    # The answer is drawn first and never refused, so that neither is rarer than the other.
    is_chordal = draw.one_of([True, False])
    while True:
        asked = _question(draw, level, is_chordal)
        if asked and asked.is_telling:
            return asked


def _question(draw: Draw, level: int, is_chordal: bool) -> Question | None:
    count, width = SHAPES[level]
    names = "ABCDEFGHI"[:count]
    placed = draw.shuffled(names)
    edges = _edges(draw, placed, width)
    graph = graph_of(names, edges)
    if (level == 3 and _bare(graph, edges)) or chordality(graph).is_chordal != is_chordal:
        return None
    positions = {x: (130.0 * (k % width), 110.0 * (k // width)) for k, x in enumerate(placed)}
    return ask_chordal(level, names, edges, positions)


def ask_chordal(
    level: int, names: Sequence[str], edges: Sequence[Pair], positions: Mapping[str, Point]
) -> Question | None:
    """If the graph is connected and has a long cycle, and at most one of those has no chord."""
    graph = graph_of(names, edges)
    found = chordality(graph)
    is_chordal = found.is_chordal
    if len(found.visits) < VISITS:
        return None
    drawn: nx.Graph[str] = nx.Graph(edges)
    chordless = nx.chordless_cycles(drawn)  # type: ignore[call-overload]
    holes = [cycle for cycle in chordless if len(cycle) > 3]
    long = sorted(sorted(cycle) for cycle in nx.simple_cycles(drawn) if len(cycle) > 3)
    if len(drawn) < len(names) or not nx.is_connected(drawn) or len(holes) > 1 or not long:
        return None

    hole, slip = frozenset(found.cycle), HAS_A_CHORD if is_chordal else TRIANGLES
    if any(edge <= hole for edge in _bare(graph, edges)):
        slip = ONLY_SQUARES if len(hole) > 4 else OVERLOOKED
    suspected = frozenset(max(long, key=len) if is_chordal else ())
    verdict, other = (YES, NO) if is_chordal else (NO, YES)
    parts: list[Part[Any]] = [
        Choice("Verdict", verdict, {slip: other}, [YES, NO]),
        Names("The variables of a cycle with no chord, if any", hole, {slip: suspected}, names),
    ]
    rows = [
        [literal(x), joined(earlier), f"**no edge {literal(pairs_text([gap]))}**" if gap else "yes"]
        for x, earlier, gap in found.visits
    ]
    cycle = literal("–".join([*found.cycle, *found.cycle[:1]]))
    solution: list[Item] = [
        "Always visit a variable with the most visited neighbours, and check those:",
        Table(["Visit", "Visited neighbours", "All joined?"], rows),
        f"Every check passes, so the order {commas(found.order)} adds no fill."
        if is_chordal
        else f"A check fails. The cycle {cycle} has no chord.",
    ]
    more, traps = "", [slip.name]
    if level == 2:
        parts.append(_without_fill(graph))
        more, traps = " Which variables could be eliminated first with no fill?", [FEWEST.name]
        solution.append("A variable adds no fill if its neighbours are all joined.")
    elif level == 3:
        first = frozenset(visit.variable for visit in found.visits[:VISITS])
        by_degree = sorted(names[1:], key=lambda x: -len(graph[x]))
        busiest = frozenset([names[0], *by_degree[: VISITS - 1]])
        parts.append(Names("The first four that are visited", first, {BY_DEGREE: busiest}, names))
        ties = "alphabetically" if are_short(names) else f"in the order {commas(names)}"
        more = f" Use maximum cardinality search from {literal(names[0])}, and break ties {ties}."
        traps = [BY_DEGREE.name]
    nodes, lines = {x: Node(x) for x in names}, [Edge(a, b) for a, b in edges]
    info = Info(TITLE, DESCRIPTION, positions=positions)
    model = Model([ones(map(variable, edge)) for edge in edges], map(variable, names), info=info)
    return Question(
        f"Is this graph **chordal**? If not, name a cycle of four or more with no chord.{more}",
        [Graph("network", "The graph", nodes=nodes, edges=lines, positions=positions)],
        parts,
        "A chord joins two variables of a cycle that are not next to each other on it. A variable "
        "whose neighbours are all joined is on no chordless cycle: cross it out, and repeat.",
        solution,
        Lesson("clique-tree", {"view": "chordal", "step": "last"}, model),
        traps=traps,
    )


def _edges(draw: Draw, placed: Sequence[str], width: int) -> list[Pair]:
    """Most of the edges of a grid that has one diagonal in each square."""
    count = len(placed)
    possible = [(k, k + 1) for k in range(count) if (k + 1) % width]
    for k in range(count - width):
        possible.append((k, k + width))
        if (k + 1) % width:
            possible.append(draw.one_of([(k, k + width + 1), (k + 1, k + width)]))
    kept = draw.shuffled(possible)[draw.between(1, 3) :]
    return sorted((min(placed[i], placed[j]), max(placed[i], placed[j])) for i, j in kept)


def _bare(graph: elimination.Graph, edges: Sequence[Pair]) -> list[set[str]]:
    """The edges that are in no triangle."""
    return [{a, b} for a, b in edges if not graph[a] & graph[b]]


def _without_fill(graph: elimination.Graph) -> Names:
    free = [x for x in graph if all(b in graph[a] for a, b in combinations(graph[x], 2))]
    fewest = frozenset(x for x in graph if len(graph[x]) == min(map(len, graph.values())))
    return Names("Those that add no fill", frozenset(free), {FEWEST: fewest}, list(graph))
