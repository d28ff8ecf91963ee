"""Placing nodes: as stored, in layers or by distances, whichever reads best. Always the same."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

import networkx as nx
import numpy as np

from pgm_blocks.layout import layers
from pgm_blocks.layout.geometry import Layout
from pgm_core.factors.model import Point

Edges = Sequence[tuple[str, str]]
Sizes = Mapping[str, Point]

READABLE = 0.66  # the smallest scale at which labels are still easy to read
WHOLE_GRAPH = 48  # nodes; of a larger graph only a neighbourhood is drawn
NEIGHBOURHOOD = 16
CLEARANCE = (10, 8)  # between any two nodes


def arrange(
    sizes: Sizes,
    edges: Edges,
    panel: Point,
    gap: Point = (24, 24),
    stored: Mapping[str, Point] | None = None,
    directed: bool = False,
    edge_labels: Mapping[tuple[str, str], Point] | None = None,
) -> Layout:
    """Positions for nodes of these sizes. `gap` is the room that an edge needs between two."""
    if stored and all(x in stored for x in sizes):
        kept = Layout({x: stored[x] for x in sizes}, sizes)
        if (crowding := kept.crowding((2, 2))) < 3:  # more means that some lie on top of others
            squeeze = min(1, max(0.9 * kept.scale(panel), kept.crowding(gap)))
            return kept.spread(max(crowding, squeeze))  # shorter edges before smaller labels
    graph = _graph(sizes, edges)
    candidates = [
        layers.place(layering, graph, sizes, gap, panel, axis)
        for layering in ([layers.generations(graph, edges)] if directed else layers.depths(graph))
        for axis in (1, 0)
    ]
    if not directed and len(sizes) > 2:
        candidates.append(_by_distances(graph, sizes, panel))
    if edge_labels:
        candidates = [_with_room_for(edge_labels, layout) for layout in candidates]

    best, best_merit = candidates[0], 0.0
    for layout in candidates:
        if (size := min(layout.scale(panel), 1)) > best_merit:
            routes = [layout.route(*edge) for edge in edges[:80]]
            clutter = sum(hits + 0.4 * bool(curve.roundness) for curve, hits in routes)
            if (merit := size / (1 + 2 * clutter / max(len(routes), 1))) > best_merit:
                best, best_merit = layout, merit
    return best


def neighbourhood(nodes: Iterable[str], edges: Edges, focus: Sequence[str], most: int) -> list[str]:
    """The focus and the nodes nearest to it."""
    rings = nx.bfs_layers(_graph(nodes, edges), list(focus))
    nearest = (x for k, ring in enumerate(rings) for x in (sorted(ring) if k else focus))
    return list(islice(nearest, most))


def _graph(nodes: Iterable[str], edges: Edges) -> "nx.Graph[str]":
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(nodes)
    graph.add_edges_from(edges)
    return graph


def _with_room_for(labels: Mapping[tuple[str, str], Point], layout: Layout) -> Layout:
    """Spread the layout until the labels halfway along the edges touch nothing."""
    at, sizes = dict(layout.at), dict(layout.sizes)
    for (a, b), size in labels.items():
        at[repr((a, b))] = (at[a][0] + at[b][0]) / 2, (at[a][1] + at[b][1]) / 2
        sizes[repr((a, b))] = size
    return layout.spread(max(1, Layout(at, sizes).crowding((2, 2))))


def _by_distances(graph: "nx.Graph[str]", sizes: Sizes, panel: Point) -> Layout:
    """Kamada–Kawai, stretched to the panel's shape and spread until no two nodes are too near."""
    steps = dict(nx.shortest_path_length(graph))
    apart = max(max(row.values()) for row in steps.values()) + 1  # for separate parts
    distances = {a: {b: float(steps[a].get(b, apart)) for b in graph} for a in graph}
    points = np.array(list(nx.kamada_kawai_layout(graph, dist=distances).values()))
    points = points @ np.linalg.svd(points)[2].T  # the longest direction across
    spans = np.ptp(points, axis=0)
    points *= panel / np.maximum(spans, spans.max() / 3)
    layout = Layout({x: (a, b) for x, (a, b) in zip(graph, points.tolist(), strict=True)}, sizes)
    return layout.spread(max(layout.crowding(CLEARANCE), 0.75))
