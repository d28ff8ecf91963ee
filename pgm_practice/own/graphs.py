"""Questions on a model's own graph and clique tree."""

from collections.abc import Sequence
from itertools import combinations

from pgm_core import CliqueTree, Model
from pgm_core.factors.factor import ones
from pgm_core.factors.model import Info
from pgm_practice.draw import Draw, variable
from pgm_practice.exercise import Question
from pgm_practice.kinds import chordal as chordality
from pgm_practice.kinds import fill as filling
from pgm_practice.kinds.scheduling import ask_ready, ask_schedule
from pgm_practice.kinds.stale import ask_stale
from pgm_practice.kinds.trees import ask_judge, ask_repair
from pgm_practice.own.material import Material, connected, require
from pgm_practice.reading import Pair
from pgm_practice.tree_tools import DESCRIPTION, TITLE

MOST_FILL, MOST_FAMILIES = 6, 12
EDGES_PER_VARIABLE = 2  # a denser graph is hard to draw, and has too many cycles to look at


def fill(draw: Draw, level: int, material: Material) -> Question | None:
    model, (names, edges) = material.model, _subgraph(draw, material, filling.SHAPES[level][0])
    if not edges:
        return None
    info = Info(TITLE, DESCRIPTION, positions=material.positions(names), order=draw.shuffled(names))
    if model.is_bayesian:
        arrows = [(a, b) for a, b in model.arrows if a in names and b in names]
        if len({x for arrow in arrows for x in arrow}) < len(names):
            return None
        part = filling.network_of(names, arrows, info)
    else:
        part = Model([ones(map(variable, edge)) for edge in edges], info=info)
    asked = filling.ask_fill(part, [filling.UNMORALISED, filling.FORGOT_FILL, filling.NOT_MAXIMAL])
    return asked if len(asked.parts[0].key) <= MOST_FILL else None


def chordal(draw: Draw, level: int, material: Material) -> Question | None:
    """About the moral graph."""
    most = chordality.SHAPES[level][0]
    names, edges = _subgraph(draw, material, draw.between(most - 2, most))
    return chordality.ask_chordal(level, names, edges, material.positions(names)) if edges else None


def judge(draw: Draw, level: int, material: Material) -> Question | None:
    tree = _subtree(draw, material, 3 + level)
    if not tree or not 0 < len(families := _families(tree)) <= MOST_FAMILIES:
        return None
    return ask_judge(draw, level, tree, families)


def repair(draw: Draw, level: int, material: Material) -> Question | None:
    tree = _subtree(draw, material, 3 + level)
    if not tree or not (families := _families(tree)):
        return None
    return ask_repair(
        draw, draw.between(1, level), tree, families
    )  # perhaps just one edge can move


def ready(draw: Draw, level: int, material: Material) -> Question | None:
    tree = _subtree(draw, material, 2 + 2 * level)
    return ask_ready(draw, level, tree) if tree else None


def schedule(draw: Draw, level: int, material: Material) -> Question | None:
    tree = _subtree(draw, material, 4 + level)
    return ask_schedule(draw, level, tree) if tree else None


def stale(draw: Draw, level: int, material: Material) -> Question | None:
    tree = _subtree(draw, material, 4 + level)
    return ask_stale(draw, level, tree) if tree else None


def _families(tree: CliqueTree) -> list[tuple[str, ...]]:
    return sorted({f.scope for f in tree.model.factors if f.scope})


def _subtree(draw: Draw, material: Material, most: int) -> CliqueTree | None:
    require(len(material.tree.cliques) > 2, "Its clique tree has fewer than three cliques.")
    return material.subtree(draw, most)


def _subgraph(draw: Draw, material: Material, most: int) -> tuple[list[str], Sequence[Pair]]:
    """Connected variables of the moral graph, and their edges: none if they are of no use."""
    holders = material.holders
    require(len(holders) > 3, "It has fewer than four variables.")

    def around(x: str) -> set[str]:
        return {y for f in holders[x] for y in f.scope if y != x}

    names = sorted(connected(draw, list(holders), around, most), key=lambda x: (x.lower(), x))
    neighbours = {x: around(x) for x in names}
    edges = [(a, b) for a, b in combinations(names, 2) if b in neighbours[a]]
    return names, edges if len(names) > 3 and len(edges) <= EDGES_PER_VARIABLE * len(names) else []
