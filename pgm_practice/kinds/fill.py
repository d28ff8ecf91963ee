"""The fill edges and the maximal cliques of an elimination order."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from pgm_blocks.graph import FILL_LINE, MARRIED_LINE, Edge, Graph, Node
from pgm_blocks.tables import Table
from pgm_blocks.text import literal
from pgm_core import Factor, Model
from pgm_core.factors.factor import ones
from pgm_core.factors.model import Info, conditional_name
from pgm_core.inference.structure.construction import construct
from pgm_core.inference.structure.elimination import Elimination
from pgm_core.inference.structure.fast_elimination import eliminate
from pgm_core.inference.structure.moral_graph import marriages, moral_edges
from pgm_practice.content import commas, pairs_text, sets_text
from pgm_practice.draw import Draw, variable
from pgm_practice.exercise import Lesson, Question
from pgm_practice.part import Mistake
from pgm_practice.structures import Edges, Family, Sets, family
from pgm_practice.tree_tools import DESCRIPTION, TITLE

SHAPES = {1: (5, 3), 2: (6, 3), 3: (8, 4)}  # variables, and how many stand in the upper row
FILL_EDGES = {1: range(1, 2), 2: range(2, 4), 3: range(3, 6)}
KEY = [("done dotted", "married"), ("added dashed", "fill")]

UNMORALISED = Mistake(
    "skipped-moralising",
    "Skipped moralising",
    "Before eliminating, join every two parents of a child. Its table depends on them together, "
    "so they must end up in one clique.",
)
FORGOT_FILL = Mistake(
    "forgot-fill",
    "Forgot the earlier fill edges",
    "A fill edge stays in the graph. Its ends are neighbours when one of them is eliminated later.",
)
MARRIAGES = Mistake(
    "marriages-as-fill",
    "Counted moralising as fill",
    "The edges between parents belong to the moral graph. Fill edges are added by elimination.",
)
NOT_MAXIMAL = Mistake(
    "not-maximal",
    "Listed every cluster",
    "A cluster that lies inside another is not a maximal clique. Leave those out.",
)


def triangulate(draw: Draw, level: int) -> Question | None:
    count, width = SHAPES[level]
    names = "ABCDEFGH"[:count]
    arrows, order = _arrows(draw, names, width), draw.shuffled(names)
    if any(all(x not in arrow for arrow in arrows) for x in names):
        return None
    positions = {x: (130.0 * (k % width), 120.0 * (k // width)) for k, x in enumerate(names)}
    model = network_of(names, arrows, Info(TITLE, DESCRIPTION, positions=positions, order=order))
    added = sum(len(step.fill) for step in eliminate(model, order))
    if not marriages(model) or added not in FILL_EDGES[level]:
        return None
    return ask_fill(model, [UNMORALISED, FORGOT_FILL] if level == 3 else [UNMORALISED])


def network_of(names: Sequence[str], arrows: Sequence[tuple[str, str]], info: Info) -> Model:
    """A Bayesian network whose tables are of no interest."""
    return Model([_conditional(x, [a for a, b in arrows if b == x]) for x in names], info=info)


def ask_fill(model: Model, traps: Sequence[Mistake]) -> Question:
    """About the order that is stored in a connected Bayesian or Markov network."""
    names, order, positions = sorted(model.variables), model.info.order, model.info.positions
    is_directed = model.is_bayesian
    lines = sorted(model.arrows if is_directed else moral_edges(model))
    steps, married = eliminate(model, order), marriages(model)
    fill = [edge for step in steps for edge in step.fill]
    skeleton = Model([ones(map(model.variable, line)) for line in lines])
    unmoralised = eliminate(skeleton, order)
    forgetful = _clusters_without_fill(model, order)
    fills = {
        UNMORALISED: family(edge for step in unmoralised for edge in step.fill),
        FORGOT_FILL: family(e for c in forgetful for e in combinations(c, 2))
        - family(moral_edges(model)),
        MARRIAGES: family([*fill, *married]),
    }
    cliques = {
        UNMORALISED: _cliques(skeleton, unmoralised),
        FORGOT_FILL: family(c for c in forgetful if not any(c < other for other in forgetful)),
        NOT_MAXIMAL: family(step.cluster for step in steps),
    }
    key, nodes = _cliques(model, steps), {x: Node(x) for x in names}
    given = [Edge(a, b, to=is_directed) for a, b in lines]
    chordal = [Edge(a, b) for a, b in lines] + [Edge(a, b, MARRIED_LINE) for a, b in married]
    chordal += [Edge(a, b, FILL_LINE) for a, b in fill]
    rows = [
        [
            literal(step.variable),
            commas(step.neighbours) or "none",
            literal(pairs_text(step.fill)),
            literal(sets_text([step.cluster]))
            + (" **maximal**" if frozenset(step.cluster) in key else ""),
        ]
        for step in steps
    ]
    network = Graph("network", "The network", nodes=nodes, edges=given, positions=positions)
    task, aside, first, moralising = "In this Markov network,", "", "For", "Each"
    if is_directed:
        task, aside = "Moralise this Bayesian network, then", " (marriages are not fill)"
        first = "Moralise first. Then, for"
        added = f"{literal(pairs_text(married))} (dotted)" if married else "no edge"
        moralising = f"Moralising drops the arrowheads and adds {added}. Then each"
    legend = KEY if married else KEY[1:]
    return Question(
        f"{task} eliminate in the order **{commas(order)}**. "
        f"Which fill edges are added{aside}, and what are the maximal cliques?",
        [network],
        [
            Edges("Fill edges", family(fill), fills, names),
            Sets("Maximal cliques", key, cliques, names),
        ],
        f"{first} each variable in turn, join its remaining neighbours to each "
        "other and remove it. The variable and those neighbours form a cluster.",
        [
            f"{moralising} elimination joins the variable's neighbours by fill edges (dashed):",
            Table(["Variable", "Neighbours", "Fill", "Cluster"], rows),
            replace(
                network, key="chordal", title="The chordal graph", edges=chordal, legend=legend
            ),
        ],
        Lesson("clique-tree", {"step": str(len(names) + 2)}, model),
        traps=[mistake.name for mistake in traps],
    )


def _arrows(draw: Draw, names: str, width: int) -> list[tuple[str, str]]:
    """Between neighbours in two rows, rightward or downward, and never crossing."""
    top, bottom = names[:width], names[width:]
    possible = [(row[k], row[k + 1]) for row in (top, bottom) for k in range(len(row) - 1)]
    possible += zip(top, bottom, strict=False)
    for k in range(width - 1):
        slanted = [(top[k + 1], bottom[k])]
        if k + 1 < len(bottom):
            slanted.append((top[k], bottom[k + 1]))
        possible.append(draw.one_of(slanted))
    return sorted(draw.shuffled(possible)[: len(names)])


def _conditional(child: str, parents: list[str]) -> Factor:
    scope, name = [variable(x) for x in (*parents, child)], conditional_name(child, parents)
    return Factor(scope, [0.5] * 2 ** len(scope), name, child)


def _cliques(model: Model, steps: Sequence[Elimination]) -> Family:
    return family(construct(model, steps).tree.cliques.values())


def _clusters_without_fill(model: Model, order: Sequence[str]) -> list[set[str]]:
    """Each variable with its later neighbours in the moral graph alone."""
    moral = family(moral_edges(model))
    return [{x, *(y for y in order[k:] if {x, y} in moral)} for k, x in enumerate(order)]
