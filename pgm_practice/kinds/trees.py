"""Judging whether cliques and edges are a clique tree, and repairing those that are not."""

from collections.abc import Sequence
from itertools import combinations

import networkx as nx

from pgm_blocks.content import Item
from pgm_blocks.tables import Table
from pgm_blocks.text import literal
from pgm_core import CliqueTree, Model
from pgm_core.factors.factor import ones
from pgm_core.factors.model import Info
from pgm_core.formats.typed_tree import write_cliques, write_edges
from pgm_core.inference.structure.spanning_tree import cluster_graph, maximum_spanning_tree
from pgm_core.inference.structure.tree import Link
from pgm_core.inference.structure.tree_checks import find_fault, holders
from pgm_practice.content import commas, joined, pairs_text
from pgm_practice.draw import Draw
from pgm_practice.exercise import Lesson, Question
from pgm_practice.part import Mistake
from pgm_practice.structures import Choice, Links, Names
from pgm_practice.tree_tools import DESCRIPTION, TITLE, as_parameter, picture, random_tree

VALID = "It is a clique tree"
CYCLE = "It is not a tree"
BROKEN = "Running intersection fails"
HOMELESS = "Family preservation fails"
CASES = {  # by level; what is listed twice comes up twice as often
    1: [VALID, BROKEN],
    2: [VALID, BROKEN, VALID, BROKEN, HOMELESS],
    3: [VALID, BROKEN, VALID, BROKEN, HOMELESS, CYCLE],
}

OVERLAP_ONLY = Mistake(
    "overlap-only",
    "Checked only that neighbours overlap",
    "That is not enough. A variable in two cliques must be in every clique on the path between.",
)
OVERLOOKED = {
    CYCLE: Mistake(
        "missed-cycle", "Overlooked a cycle", "A tree has one edge fewer than it has cliques."
    ),
    BROKEN: OVERLAP_ONLY,
    HOMELESS: Mistake(
        "missed-family",
        "Did not check the factors",
        "Every factor needs one clique that holds all of its variables.",
    ),
}


def judge(draw: Draw, level: int) -> Question | None:
    return ask_judge(draw, level, random_tree(draw, 3 + level))


def ask_judge(
    draw: Draw, level: int, tree: CliqueTree, families: Sequence[tuple[str, ...]] = ()
) -> Question | None:
    """About this tree or a spoilt one. The factors' scopes are drawn, unless they are given."""
    # The case is drawn last and never refused, so that none is rarer than the others.
    broken, names = _rewired(draw, tree, 1), sorted(tree.model.variables)
    strangers = [pair for pair in combinations(names, 2) if tree.home(pair) is None]
    if broken is None or not strangers:
        return None
    case = draw.one_of(CASES[level])
    edges = list(tree.edges)
    if case == BROKEN:
        edges = broken
    elif case == CYCLE:
        edges = sorted({*edges, *broken})
    scopes = list(families) or [
        tuple(sorted(draw.shuffled(scope)[: draw.between(2, 3)])) for scope in tree.cliques.values()
    ]
    stranger = draw.one_of(strangers)  # in every case, or the seeds would name other questions
    if case == HOMELESS:
        scopes.append(stranger)
    scopes += [(x,) for x in names if all(x not in scope for scope in scopes)]
    factors = ", ".join(f"φ({commas(scope)})" for scope in sorted(set(scopes)))

    cut_off, rows = _coverage(tree, edges)
    fault = find_fault(tree.cliques, edges)
    homeless = [commas(scope) for scope in scopes if tree.home(scope) is None]
    reason = "The edges form a tree, and every factor fits into a clique."
    if fault or homeless:
        reason = literal(fault.message) if fault else f"No clique can take φ({homeless[0]})."
    slips = [OVERLOOKED[case]] if case != VALID else []
    return Question(
        f"A model has the factors {factors}. Is this a clique tree for it?",
        [picture(tree.cliques, edges, "The cliques and their edges")],
        [
            Choice("Verdict", case, dict.fromkeys(slips, VALID), [VALID, CYCLE, BROKEN, HOMELESS]),
            Names(
                "Variables that break running intersection, if any",
                frozenset(cut_off),
                dict.fromkeys(slips, frozenset()),
                names,
            ),
        ],
        "Check three things: the edges form a tree, each factor fits into some clique, and for "
        "each variable the cliques that hold it are connected among themselves.",
        [reason, Table(["Variable", "In cliques", "Connected?"], rows)],
        _judging(tree, scopes, edges) if homeless or families else _joining(tree, edges),
        traps=[mistake.name for mistake in slips],
    )


def repair(draw: Draw, level: int) -> Question | None:
    return ask_repair(draw, level, random_tree(draw, 3 + level))


def ask_repair(
    draw: Draw, level: int, tree: CliqueTree, families: Sequence[tuple[str, ...]] = ()
) -> Question | None:
    if (broken := _rewired(draw, tree, 2 if level == 3 else 1)) is None:
        return None

    def fault(edges: Sequence[Link]) -> str | None:
        found = find_fault(tree.cliques, edges)
        return found.message if found else None

    weights, key = cluster_graph(tree.cliques), list(tree.edges)
    taken = [choice.edge for choice in maximum_spanning_tree(tree.cliques, prefer=key)]
    rows = [[pairs_text([e]), commas(tree.sepset(*e)), str(weights[e])] for e in taken]
    solution: list[Item] = [
        f"{literal(fault(broken))} The clique trees are the spanning trees with the largest "
        "sepsets in all. So take the heaviest edges that close no cycle. Any way of breaking ties "
        "is right.",
        Table(["Edge", "Sepset", "Weight"], rows),
        picture(tree.cliques, key, "One clique tree"),
    ]
    return Question(
        "This tree is not a clique tree. Keep the cliques, and join them so that running "
        "intersection holds. Give **all** the edges of your tree.",
        [picture(tree.cliques, broken, "The broken tree")],
        [
            Links(
                "Edges",
                key,
                {OVERLAP_ONLY: broken},
                list(map(str, tree.cliques)),
                judge=fault,
                directed=False,
            )
        ],
        f"The cliques that hold {joined(_coverage(tree, broken)[0])} are cut apart. Join first "
        "the cliques that share the most variables.",
        solution,
        _judging(tree, families, broken) if families else _joining(tree, broken),
        traps=[OVERLAP_ONLY.name],
    )


def _rewired(draw: Draw, tree: CliqueTree, moves: int) -> list[Link] | None:
    """A tree with some edges moved. Neighbours still overlap, but running intersection fails."""
    spare = [e for e in combinations(tree.cliques, 2) if e not in tree.edges and tree.shared(*e)]
    edges = sorted(draw.shuffled(tree.edges)[moves:] + draw.shuffled(spare)[:moves])
    graph: nx.Graph[int] = nx.Graph(edges)
    graph.add_nodes_from(tree.cliques)
    return edges if nx.is_tree(graph) and find_fault(tree.cliques, edges) else None


def _coverage(tree: CliqueTree, edges: Sequence[Link]) -> tuple[list[str], list[list[str]]]:
    """The variables whose cliques are not connected, and a row for each that has several."""
    graph: nx.Graph[int] = nx.Graph(edges)
    holding = {x: ids for x, ids in sorted(holders(tree.cliques).items()) if len(ids) > 1}
    cut_off = [x for x, ids in holding.items() if not nx.is_connected(graph.subgraph(ids))]
    rows = [
        [literal(x), joined(ids), "**no**" if x in cut_off else "yes"] for x, ids in holding.items()
    ]
    return cut_off, rows


def _joining(tree: CliqueTree, edges: Sequence[Link]) -> Lesson:
    return Lesson("clique-tree", {"view": "join", "edge": as_parameter(edges)}, tree.model)


def _judging(tree: CliqueTree, scopes: Sequence[tuple[str, ...]], edges: Sequence[Link]) -> Lesson:
    """The one view that takes any cliques, even if a factor fits into none of them."""
    factors = [ones(tree.variables(x)).named(f"φ({', '.join(x)})") for x in sorted(set(scopes))]
    typed = {
        "cliques": write_cliques(tree.cliques, " ", ","),
        "edges": write_edges(edges, ","),
    }
    model = Model(factors, tree.model.variables.values(), info=Info(TITLE, DESCRIPTION))
    return Lesson("clique-tree", {"view": "judge", **typed}, model)
