"""What makes clusters and edges a clique tree. Each check names what is wrong."""

from collections import Counter
from collections.abc import Mapping, Sequence

import networkx as nx

from pgm_core.errors import PgmError, listed


def check_is_tree(ids: Sequence[int], edges: Sequence[tuple[int, int]]) -> None:
    """Connected, and without a cycle."""
    graph: nx.Graph[int] = nx.Graph()
    graph.add_nodes_from(ids)
    for i, j in edges:
        if graph.has_edge(i, j):
            raise PgmError(f"The edge {i}–{j} is given twice.")
        graph.add_edge(i, j)
    if nx.is_tree(graph):
        return
    if not nx.is_forest(graph):
        cycle = nx.cycle_basis(graph)[0]
        path = "–".join(map(str, [*cycle, cycle[0]]))
        raise PgmError(f"The edges {path} form a cycle, so this is not a tree. Remove one.")
    apart = sorted(set(ids) - nx.node_connected_component(graph, ids[0]))
    raise PgmError(
        f"The tree is not connected: no path leads from clique {ids[0]} to {listed(apart)}. "
        "Add an edge; its sepset may be empty."
    )


def check_running_intersection(
    cliques: Mapping[int, Sequence[str]], sepsets: Mapping[tuple[int, int], Sequence[str]]
) -> None:
    """The cliques that hold a variable are connected: in a tree, n of them have n - 1 edges."""
    edge_count = Counter(x for names in sepsets.values() for x in names)
    for x, n in Counter(x for names in cliques.values() for x in names).items():
        if edge_count[x] != n - 1:
            path = _broken_path(x, cliques, list(sepsets))
            gaps = [i for i in path if x not in cliques[i]]
            raise PgmError(
                f"Running intersection fails for {x}: it is in cliques {path[0]} and {path[-1]}, "
                f"but not in {listed(gaps)} on the path {'–'.join(map(str, path))} between them."
            )


def _broken_path(
    x: str, cliques: Mapping[int, Sequence[str]], edges: list[tuple[int, int]]
) -> list[int]:
    """A path between two cliques that hold x, through one that does not."""
    graph: nx.Graph[int] = nx.Graph()
    graph.add_edges_from(edges)
    holders = [i for i in cliques if x in cliques[i]]
    reached = nx.node_connected_component(graph.subgraph(holders), holders[0])
    return list(nx.shortest_path(graph, holders[0], next(i for i in holders if i not in reached)))
