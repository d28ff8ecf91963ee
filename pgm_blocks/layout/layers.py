"""Layered layouts, for directed graphs and for trees."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import networkx as nx
import numpy as np
from scipy.optimize import isotonic_regression

from pgm_blocks.layout.geometry import Layout
from pgm_core.factors.model import Point

Layers = list[list[str]]

BESIDE = 12  # the room between two nodes of one layer


def generations(graph: nx.Graph[str], arrows: Sequence[tuple[str, str]]) -> Layers:
    """Parents before children. A node with few parents moves down to just above its children."""
    directed: nx.DiGraph[str] = nx.DiGraph()
    directed.add_nodes_from(graph)
    directed.add_edges_from(arrows)
    depth = {x: k for k, layer in enumerate(nx.topological_generations(directed)) for x in layer}
    for x in reversed(depth):
        if directed.out_degree(x) >= directed.in_degree(x):
            depth[x] = min((depth[child] - 1 for child in directed[x]), default=depth[x])
    return _as_layers({x: depth[x] for x in nx.dfs_preorder_nodes(graph)})


def depths(graph: nx.Graph[str]) -> list[Layers]:
    """Three layerings: from one end, from the centre, and from the centre to both sides."""
    reach = {x: max(lengths.values()) for x, lengths in nx.shortest_path_length(graph)}
    layerings = []
    for pick, both_sides in ((max, False), (min, False), (min, True)):
        depth: dict[str, int] = {}
        for x in graph:
            if x not in depth:
                root = pick(nx.dfs_preorder_nodes(graph, x), key=reach.__getitem__)
                depth |= _from_root(nx.bfs_tree(graph, root), root, both_sides)
        layerings.append(_as_layers(depth))
    return layerings


def _from_root(tree: nx.DiGraph[str], root: str, both_sides: bool) -> dict[str, int]:
    distance = nx.single_source_shortest_path_length(tree, root)
    branches = [list(nx.dfs_preorder_nodes(tree, x)) for x in tree[root]]
    depth, leaves = {root: 0}, {-1: 0, 1: 0}
    for branch in sorted(branches, key=len, reverse=True):
        side = min(leaves, key=leaves.__getitem__) if both_sides else 1
        leaves[side] += sum(not tree[x] for x in branch)
        depth |= {x: side * distance[x] for x in branch}
    return depth


def _as_layers(depth: Mapping[str, int]) -> Layers:
    return [[x for x in depth if depth[x] == k] for k in sorted(set(depth.values()))]


def place(
    layers: Layers,
    graph: nx.Graph[str],
    sizes: Mapping[str, Point],
    gap: Point,
    panel: Point,
    axis: int,
) -> Layout:
    """Each layer runs along `axis`. A node moves toward its neighbours, keeping its distance."""
    along = {x: float(k) for layer in layers for k, x in enumerate(layer)}
    reorder = not nx.is_forest(graph)  # a tree in depth-first order has no crossings already
    for sweep in range(10):
        for layer in layers if sweep % 2 == 0 else layers[::-1]:
            wish = {
                x: sum(along[y] for y in graph[x] or [x]) / max(len(graph[x]), 1) for x in layer
            }
            row = sorted(layer, key=wish.__getitem__) if reorder and sweep else layer
            extents = np.array([sizes[x][axis] + BESIDE for x in row])
            packed = np.cumsum(extents) - extents / 2
            shifts = isotonic_regression([wish[x] for x in row] - packed).x
            along |= dict(zip(row, (packed + shifts).tolist(), strict=True))

    thick = np.array([max(sizes[x][1 - axis] for x in layer) + gap[1 - axis] for layer in layers])
    breadth = np.ptp(list(along.values())) + max(size[axis] for size in sizes.values())
    room = panel[1 - axis] / min(1, panel[axis] / breadth) - 16  # spare room goes between layers
    thick = thick + np.clip((room - thick.sum()) / len(layers), 0, 60)
    across = (np.cumsum(thick) - thick / 2).tolist()
    at = {x: (along[x], across[k]) for k, layer in enumerate(layers) for x in layer}
    return Layout({x: (at[x][axis], at[x][1 - axis]) for x in sizes}, sizes)
