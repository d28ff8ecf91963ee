"""The layout of a clique tree with room for bars in its cliques, and for a card at any edge."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

import numpy as np

from pgm_blocks.layout.arranging import arrange
from pgm_blocks.layout.geometry import MARGIN, Layout, box
from pgm_blocks.layout.miniatures import card_size, node_size
from pgm_blocks.layout.spots import ARROW, spot
from pgm_blocks.text import capped
from pgm_core import CliqueTree
from pgm_core.factors.factor import table_size
from pgm_core.factors.model import Evidence, Point
from pgm_core.inference.passing.state import evidence_home
from pgm_core.inference.structure.tree import Link, link
from pgm_lessons.cache import cached
from pgm_lessons.graphs.beliefs import MOST_HISTOGRAMS, blank_histogram, cut, widest_values
from pgm_lessons.graphs.tree_layout import STRIP_WIDTH, TAGS, TreeLayout, stored_positions, wrapped

HEIGHT, PAIR_HEIGHT = 400, 205  # of the whole tree, and of a close-up
MOST_CLIQUES = 14
SMALLEST = 0.76  # the scale at which the states under the bars can still be read

Feet = tuple[tuple[int, str], ...]  # cliques, each with a few words below its bars


def evidence_feet(tree: CliqueTree, evidence: Evidence) -> Feet:
    """Which clique takes which finding."""
    taken: dict[int, list[str]] = {}
    for x, state in evidence.items():
        finding = f"{cut(x)} = {cut(state)}" if isinstance(state, str) else f"λ({cut(x)})"
        taken.setdefault(evidence_home(tree, x), []).append(finding)
    return tuple((i, f"takes {', '.join(capped(found, 2))}") for i, found in taken.items())


@cached
def belief_layout(
    tree: CliqueTree, feet: Feet = (), columns: int = 1, height: int = HEIGHT
) -> TreeLayout | None:
    """The whole tree, if that can be read. A card may have so many columns of numbers."""
    if len(tree.cliques) > MOST_CLIQUES:
        return None
    labels, sizes = _cliques(tree, list(tree.cliques), dict(feet))
    sepsets = {link(*edge): wrapped(tree.sepset(*edge), 9, most=4) for edge in tree.edges}
    on_edges = {(str(i), str(j)): box(text) for (i, j), text in sepsets.items()}
    widest, tallest = (max((size[k] for size in on_edges.values()), default=0) for k in (0, 1))
    gap, panel = (widest + 2 * ARROW, tallest + 2 * ARROW - 2 * MARGIN), (STRIP_WIDTH, height)
    if stored := stored_positions(tree):
        layout = _in_rows_and_columns(stored, sizes, gap)
    else:
        with_heads = {ends: (w + ARROW, h + ARROW) for ends, (w, h) in on_edges.items()}
        layout = arrange(sizes, list(on_edges), panel, gap, edge_labels=with_heads)
    cards = {(str(i), str(j)): _card(tree, (i, j), columns) for i, j in sepsets}
    largest = min(layout.scale(panel), 1.15)
    for scale in np.arange(largest, SMALLEST, -0.06).tolist():
        room = STRIP_WIDTH / scale, height / scale
        framed = _framed(layout.filling((room[0], 0.98 * height / largest), 2), room)
        if _has_room(framed, cards, on_edges):
            return TreeLayout(framed, height, labels, sepsets, feet=dict(feet), barred=set(labels))
    return None


@cached
def pair_layout(
    tree: CliqueTree, shown: tuple[int, ...], feet: Feet = (), columns: int = 1
) -> TreeLayout:
    """A close-up of one clique, or of two neighbours with room for a card between them."""
    labels, sizes = _cliques(tree, shown, dict(feet))
    edges = [link(*edge) for edge in pairwise(shown)]
    width, height = _card(tree, edges[0], columns) if edges else (0, 0)
    reach = max(size[0] for size in sizes.values()) / 2 + width / 2 + ARROW + MARGIN
    at = {x: (side * reach if edges else 0, 0.0) for x, side in zip(sizes, (-1, 1), strict=False)}
    layout = _framed(Layout(at, sizes), (0, max(PAIR_HEIGHT, height + 3 * MARGIN)))
    sepsets = {edge: wrapped(tree.sepset(*edge), 12, most=4) for edge in edges}
    return TreeLayout(layout, PAIR_HEIGHT, labels, sepsets, feet=dict(feet), barred=set(labels))


def _cliques(
    tree: CliqueTree, ids: Sequence[int], feet: Mapping[int, str]
) -> tuple[dict[int, str], dict[str, Point]]:
    """Labels and sizes. Long names are left to the bars, which repeat them."""
    labels, sizes = {i: wrapped(tree.cliques[i], 22, f"{i}:") for i in ids}, {}
    are_long = any("\n" in label for label in labels.values())
    for i in ids:
        names = tree.cliques[i]
        if (unseen := len(names) - MOST_HISTOGRAMS) > 0:
            labels[i] = f"Clique {i}: these and {unseen} more"
        elif are_long:
            labels[i] = f"Clique {i}"
        bars = [*map(blank_histogram, tree.variables(names[:MOST_HISTOGRAMS]))]
        sizes[str(i)] = node_size(f"{labels[i]} {TAGS}", bars, feet.get(i, ""))
    return labels, sizes


def _card(tree: CliqueTree, edge: Link, columns: int) -> Point:
    variables = tree.variables(tree.sepset(*edge))
    return card_size(widest_values(variables, table_size(variables), columns))


def _in_rows_and_columns(at: Mapping[str, Point], sizes: Mapping[str, Point], gap: Point) -> Layout:
    """In the same order across and down, as near as these sizes allow."""
    moved = []
    for axis in (0, 1):
        places = sorted({point[axis] for point in at.values()})
        thick = [max(sizes[x][axis] for x in at if at[x][axis] == place) for place in places]
        steps = ((a + b) / 2 + gap[axis] for a, b in pairwise(thick))
        moved.append(dict(zip(places, accumulate(steps, initial=0.0), strict=True)))
    return Layout({name: (moved[0][x], moved[1][y]) for name, (x, y) in at.items()}, sizes)


def _framed(layout: Layout, room: Point) -> Layout:
    """Two unseen corners make the frame at least this large."""
    middle = np.reshape(layout.frame, (2, 2)).mean(axis=0)
    (left, top), (right, bottom) = (middle + side * (np.divide(room, 2) - 8) for side in (-1, 1))
    corners = {"top left": (left, top), "bottom right": (right, bottom)}
    return Layout({**layout.at, **corners}, {**layout.sizes, **dict.fromkeys(corners, (0, 0))})


def _has_room(
    layout: Layout, cards: Mapping[tuple[str, str], Point], labels: Mapping[tuple[str, str], Point]
) -> bool:
    """Whether each card, shown alone, finds a free place near its edge."""
    middles = {ends: tuple(np.mean([layout.at[x] for x in ends], axis=0)) for ends in cards}
    for ends, size in cards.items():
        taken = [(middles[other], labels[other]) for other in labels if other != ends]
        if not spot(layout, ends, size, taken, ()).is_free:
            return False
    return True
