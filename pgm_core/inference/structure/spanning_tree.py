"""From maximal cliques to a clique tree, by a maximum spanning tree (slides 34 to 36)."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from networkx.utils import UnionFind

from pgm_core.inference.structure.tree import Link, link
from pgm_core.inference.structure.tree_checks import holders
from pgm_core.limits import check_limit

MAX_OVERLAPS = 300_000  # n cliques around one variable overlap in n(n-1)/2 pairs


@dataclass(frozen=True)
class Choice:
    """An edge that Kruskal's algorithm takes."""

    edge: Link
    weight: int
    skipped: tuple[Link, ...]  # those passed over just before, as each would close a cycle


def cluster_graph(cliques: Mapping[int, Sequence[str]]) -> dict[Link, int]:
    """The weight |C_i ∩ C_j| of every pair of cliques that share a variable."""
    holding = holders(cliques)
    overlaps = sum(len(ids) * (len(ids) - 1) // 2 for ids in holding.values())
    check_limit(overlaps, MAX_OVERLAPS, "The cluster graph has", "overlaps between cliques")
    return dict(Counter(pair for ids in holding.values() for pair in combinations(ids, 2)))


def maximum_spanning_tree(
    cliques: Mapping[int, Sequence[str]], prefer: Iterable[Link] = ()
) -> list[Choice]:
    """Kruskal's algorithm: take the heaviest edge that closes no cycle, until all are joined.

    Any way of breaking ties gives a clique tree. Here the preferred edges go first, then the
    lowest ids. Edges of weight 0 join the parts of a disconnected model.
    """
    preferred = {link(*edge) for edge in prefer}
    first, *others = sorted(cliques)
    weights = dict.fromkeys([*preferred, *((first, j) for j in others)], 0) | cluster_graph(cliques)
    parts: UnionFind[int] = UnionFind(cliques)
    choices: list[Choice] = []
    skipped: list[Link] = []
    for i, j in sorted(weights, key=lambda e: (-weights[e], e not in preferred, e)):
        if parts[i] != parts[j]:
            parts.union(i, j)
            choices.append(Choice((i, j), weights[i, j], tuple(skipped)))
            skipped.clear()
        elif weights[i, j]:
            skipped.append((i, j))
    return choices
