"""What a tree costs. Each number appears once a step has explained it."""

from collections.abc import Sequence
from typing import NamedTuple

from pgm_blocks.content import Row, Text
from pgm_blocks.text import Rich, plural
from pgm_core.factors.factor import table_size
from pgm_core.inference.structure.construction import Construction
from pgm_core.limits import count


class Cost(NamedTuple):
    value: int
    meaning: Rich
    is_new: bool = False  # whether this step brought or changed it


def joint(built: Construction, is_new: bool = False) -> Cost:
    size = table_size(built.tree.model.variables.values())
    return Cost(size, "entries in one joint table of all the variables", is_new)


def so_far(built: Construction, k: int) -> list[Cost]:
    """After elimination k."""
    entries = sum(built.tree.sizes[i] for i in set(built.clique_of[: k + 1]))
    costs = [
        joint(built),
        Cost(entries, "entries in the cliques' tables so far", built.is_maximal(k)),
    ]
    if fill := sum(len(step.fill) for step in built.steps[: k + 1]):
        costs.append(Cost(fill, f"{_fill_edges(fill)} so far", bool(built.steps[k].fill)))
    return costs


def in_all(built: Construction, width_is_new: bool = False) -> list[Cost]:
    tree = built.tree
    largest = plural(tree.width + 1, "variable")
    return [
        joint(built),
        Cost(tree.total_size, "entries in all the cliques' tables"),
        Cost(built.fill_count, f"{_fill_edges(built.fill_count)} by the eliminations"),
        Cost(tree.width, f"width: the largest clique's {largest}, less one", width_is_new),
    ]


def tiles(costs: Sequence[Cost]) -> Row:
    return Row(
        [Text(f"**{count(c.value)}** {c.meaning}", "new" if c.is_new else "") for c in costs],
        "costs",
    )


def _fill_edges(n: int) -> str:
    return "fill edge added" if n == 1 else "fill edges added"
