"""Placing nodes: as stored, in layers or by distances, whichever reads best. Always the same."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

import networkx as nx
import numpy as np
from scipy.optimize import isotonic_regression

from pgm_core.model import Point
from pgm_ui.graph.geometry import Layout

Edges = Sequence[tuple[str, str]]
Sizes = Mapping[str, Point]

READABLE = 0.68  # the smallest scale at which labels are still easy to read


def arrange(
    sizes: Sizes,
    edges: Edges,
    panel: Point,
    gap: Point = (16, 26),
    stored: Mapping[str, Point] | None = None,
    directed: bool = False,
) -> Layout:
    """Positions for nodes of these sizes, at least `gap` apart, to be shown in a panel."""
    if stored and all(x in stored for x in sizes):
        kept = Layout({x: stored[x] for x in sizes}, sizes)
        if (crowding := kept.crowding((2, 2))) < 3:  # more means that some lie on top of others
            squeeze = min(1, max(0.9 * kept.scale(panel), kept.crowding(gap)))
            return _scaled(kept, max(crowding, squeeze))  # shorter edges before smaller labels
    graph = _graph(sizes, edges)
    candidates = []
    for layers in [_generations(sizes, edges)] if directed else _depths(graph):
        candidates += [_layered(layers, graph, sizes, gap, panel, axis) for axis in (0, 1)]
    if not directed and len(sizes) > 2:
        candidates.append(_by_distances(graph, sizes, gap, panel))

    def merit(layout: Layout) -> float:
        routes = [layout.bend(*edge) for edge in edges[:80]]
        clutter = sum(hits + 0.25 * bool(bend) for bend, hits in routes) / max(len(routes), 1)
        return min(layout.scale(panel), 1) / (1 + 2 * clutter)

    return max(candidates, key=merit)


def neighbourhood(nodes: Iterable[str], edges: Edges, focus: Sequence[str], most: int) -> list[str]:
    """The focus and the nodes nearest to it."""
    layers = nx.bfs_layers(_graph(nodes, edges), list(focus))
    nearest = (x for k, layer in enumerate(layers) for x in (sorted(layer) if k else focus))
    return list(islice(nearest, most))


def _graph(nodes: Iterable[str], edges: Edges) -> "nx.Graph[str]":
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(nodes)
    graph.add_edges_from(edges)
    return graph


def _scaled(layout: Layout, factor: float) -> Layout:
    return Layout({x: (a * factor, b * factor) for x, (a, b) in layout.at.items()}, layout.sizes)


def _generations(nodes: Iterable[str], arrows: Edges) -> list[list[str]]:
    """Layers of a directed graph, with each parent just above its first child."""
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_nodes_from(nodes)
    graph.add_edges_from(arrows)
    depth = {x: k for k, layer in enumerate(nx.topological_generations(graph)) for x in layer}
    for x in reversed(depth):
        if graph.out_degree(x) >= graph.in_degree(x):
            depth[x] = min((depth[child] - 1 for child in graph[x]), default=depth[x])
    return _as_layers({x: depth[x] for x in nx.dfs_preorder_nodes(_graph(graph, arrows))})


def _depths(graph: "nx.Graph[str]") -> list[list[list[str]]]:
    """Two layerings of an undirected graph: by distance from its centre, and from one end."""
    layerings = []
    for pick in (min, max):
        depth: dict[str, int] = {}
        for x in graph:
            if x not in depth:
                part = list(nx.dfs_preorder_nodes(graph, x))
                reach = {y: max(nx.shortest_path_length(graph, y).values()) for y in part}
                root = pick(part, key=reach.__getitem__)
                distance = nx.single_source_shortest_path_length(graph, root)
                depth |= {y: distance[y] for y in nx.dfs_preorder_nodes(graph, root)}
        layerings.append(_as_layers(depth))
    return layerings


def _as_layers(depth: Mapping[str, int]) -> list[list[str]]:
    return [[x for x in depth if depth[x] == k] for k in sorted(set(depth.values()))]


def _layered(
    layers: list[list[str]],
    graph: "nx.Graph[str]",
    sizes: Sizes,
    gap: Point,
    panel: Point,
    axis: int,
) -> Layout:
    """Layers run along `axis`. Each node moves toward its neighbours, keeping its distance."""
    along = {x: float(k) for layer in layers for k, x in enumerate(layer)}
    reorder = not nx.is_forest(graph)  # a tree in depth-first order has no crossings already
    for sweep in range(12):
        for layer in layers if sweep % 2 == 0 else layers[::-1]:
            wish = {x: np.mean([along[y] for y in graph[x]] or [along[x]]) for x in layer}
            row = sorted(layer, key=wish.__getitem__) if reorder and sweep else layer
            extents = np.array([sizes[x][axis] + gap[axis] for x in row])
            packed = np.cumsum(extents) - extents / 2
            shifts = isotonic_regression([wish[x] for x in row] - packed).x
            along |= dict(zip(row, (packed + shifts).tolist(), strict=True))

    depths = np.array([max(sizes[x][1 - axis] for x in layer) + gap[1 - axis] for layer in layers])
    breadth = np.ptp(list(along.values())) + max(size[axis] for size in sizes.values())
    room = panel[1 - axis] / min(1, panel[axis] / breadth) - 16  # spare room goes between layers
    depths = depths + np.clip((room - depths.sum()) / len(layers), 0, 60)
    across = (np.cumsum(depths) - depths / 2).tolist()
    at = {x: (along[x], across[k]) for k, layer in enumerate(layers) for x in layer}
    return Layout({x: (at[x][axis], at[x][1 - axis]) for x in sizes}, sizes)


def _by_distances(graph: "nx.Graph[str]", sizes: Sizes, gap: Point, panel: Point) -> Layout:
    """Kamada–Kawai, stretched to the panel's shape and spread until no two nodes are too near."""
    steps = dict(nx.shortest_path_length(graph))
    apart = max(max(row.values()) for row in steps.values()) + 1  # for separate parts
    distances = {a: {b: float(steps[a].get(b, apart)) for b in graph} for a in graph}
    points = np.array(list(nx.kamada_kawai_layout(graph, dist=distances).values()))
    points = (points - points.mean(axis=0)) @ np.linalg.svd(points - points.mean(axis=0))[2].T
    spans = np.ptp(points, axis=0)
    points *= panel / np.maximum(spans, spans.max() / 3)
    layout = Layout({x: (a, b) for x, (a, b) in zip(graph, points.tolist(), strict=True)}, sizes)
    return _scaled(layout, max(layout.crowding(gap), 0.7))
