"""The layout and labels of a clique tree, kept so that nodes stay put."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from pgm_blocks.layout.arranging import NEIGHBOURHOOD, READABLE, WHOLE_GRAPH, arrange, neighbourhood
from pgm_blocks.layout.geometry import MARGIN, Layout, box, shortened
from pgm_core import CliqueTree
from pgm_core.factors.model import Point
from pgm_core.inference.structure.tree import Link, link
from pgm_lessons.cache import cached

COMFORTABLE = 0.8  # a scale at which a taller panel is not worth its room
TAGS = "★✓▶"  # the most that a clique's label is followed by
STRIP_WIDTH, STRIP_HEIGHTS = 1300, (156, 200)  # of a tree drawn above a step's tables
BESIDE = 3  # how many other neighbours of its two cliques a close-up shows
RING = 8  # cliques
LINE_WIDTHS = (28, 13)  # in characters: labels on one line, or on several


@dataclass(frozen=True)
class TreeLayout:
    layout: Layout
    height: int  # of the panel
    labels: Mapping[int, str]  # of the cliques that are drawn
    sepsets: Mapping[Link, str]
    detailed: bool = True  # whether the labels list the variables
    feet: Mapping[int, str] = field(default_factory=dict)  # below a clique's bars
    barred: Collection[int] = ()  # the cliques with room for bars


def tree_layout(
    tree: CliqueTree, width: int, heights: tuple[int, ...], focus: Sequence[int]
) -> TreeLayout:
    """In the lowest panel that will do. For want of room the sepsets go, and then the variables."""
    return (
        detailed_layout(tree, width, heights)
        or detailed_layout(tree, width, heights, with_sepsets=False, tags=TAGS[0])
        or _by_number(tree, width, heights[(len(heights) - 1) // 2], focus)
    )


@cached
def detailed_layout(
    tree: CliqueTree,
    width: int,
    heights: tuple[int, ...],
    with_sepsets: bool = True,
    tags: str = TAGS,
) -> TreeLayout | None:
    """The whole tree with its variables and room for such tags, if that can be read."""
    if len(tree.cliques) > WHOLE_GRAPH:
        return None
    area = sum(3 * w * h for w, h in (box(", ".join(c)) for c in tree.cliques.values()))
    for height in heights:
        if area * READABLE**2 > width * height:
            continue
        tries = [
            _detailed(tree, (width, height), chars, with_sepsets, tags) for chars in LINE_WIDTHS
        ]
        best = max(tries, key=lambda placed: min(placed.layout.scale((width, height)), 0.9))
        if best.layout.scale((width, height)) >= (
            COMFORTABLE if height < max(heights) else READABLE
        ):
            return best
    return None


def strip_layout(tree: CliqueTree, edge: Sequence[int]) -> TreeLayout:
    """A low picture: of the whole tree if that is readable, or else of an edge's surroundings."""
    placed = detailed_layout(tree, STRIP_WIDTH, STRIP_HEIGHTS)
    if placed is None and len(edge) == 2:
        return _close_up(tree, *edge)
    return placed or tree_layout(tree, STRIP_WIDTH, STRIP_HEIGHTS, edge)


def overview_layout(tree: CliqueTree, focus: Sequence[int]) -> TreeLayout:
    """A low picture with as much of the tree as possible, by number if need be."""
    placed = detailed_layout(tree, STRIP_WIDTH, STRIP_HEIGHTS)
    return placed or _by_number(tree, STRIP_WIDTH, STRIP_HEIGHTS[1], focus)


@cached
def ring_layout(tree: CliqueTree, width: int, height: int) -> TreeLayout | None:
    """A few cliques in a ring, where any two can be joined and nothing gives the tree away."""
    labels = {i: wrapped(names, LINE_WIDTHS[1] + 5, f"{i}:") for i, names in tree.cliques.items()}
    if (n := len(labels)) > RING:
        return None
    turns = {str(i): 2 * math.pi * (k / n + 0.5) for k, i in enumerate(labels)}
    at = {i: (0.3 * width * math.cos(t), 0.35 * height * math.sin(t)) for i, t in turns.items()}
    layout = Layout(at, {str(i): box(f"{label} ✘") for i, label in labels.items()})
    layout = layout.spread(max(1, layout.crowding((70, 50)))).filling((width, height), 1.3)
    readable = layout.scale((width, height)) >= READABLE
    sepsets = {link(*edge): wrapped(tree.sepset(*edge), 12, most=4) for edge in tree.edges}
    return TreeLayout(layout, height, labels, sepsets) if readable else None


def wrapped(names: Sequence[str], chars: int, start: str = "", most: int = 8) -> str:
    r"""Names in lines of about this many characters.

    >>> wrapped(["Lung", "Bronc", "Either"], 14, "6:")
    '6: Lung, Bronc,\nEither'
    """
    words = [shortened(x) for x in names]
    if len(words) > most:
        words[most - 1 :] = [f"+{len(words) - most + 1}"]
    lines = [start]
    for k, word in enumerate(words):
        if k and len(lines[-1]) + len(word) > chars:
            lines.append("")
        comma = "," if k < len(words) - 1 else ""
        lines[-1] = f"{lines[-1]} {word}{comma}".lstrip()
    return "\n".join(lines) or "∅"


def map_layout(tree: CliqueTree, height: int, focus: Sequence[int]) -> TreeLayout:
    """A very low picture that can be read: if need be, of only the cliques around the focus."""
    placed = detailed_layout(tree, STRIP_WIDTH, (height,))
    placed = placed or _by_number(tree, STRIP_WIDTH, height, focus)
    if placed.layout.scale((STRIP_WIDTH, height)) >= READABLE:
        return placed
    return _numbered(tree, STRIP_WIDTH, height, tuple(focus))


def _by_number(tree: CliqueTree, width: int, height: int, focus: Sequence[int]) -> TreeLayout:
    """The whole tree, or of a large one the cliques around the focus."""
    return _numbered(tree, width, height, tuple(focus) if len(tree.cliques) > WHOLE_GRAPH else ())


@cached
def _numbered(tree: CliqueTree, width: int, height: int, focus: tuple[int, ...]) -> TreeLayout:
    ids, edges = list(map(str, tree.cliques)), [(str(i), str(j)) for i, j in tree.edges]
    if focus:
        ids = neighbourhood(ids, edges, list(map(str, focus)), NEIGHBOURHOOD)
        edges = [(a, b) for a, b in edges if a in ids and b in ids]
    layout = arrange({i: box(f"{i} ✓") for i in ids}, edges, (width, height), (44, 20))
    return TreeLayout(
        layout.filling((width, height), 1.6), height, {int(i): i for i in ids}, {}, detailed=False
    )


def _detailed(
    tree: CliqueTree, panel: tuple[int, int], chars: int, with_sepsets: bool, tags: str
) -> TreeLayout:
    labels = {i: wrapped(names, chars, f"{i}:") for i, names in tree.cliques.items()}
    edges = [link(*edge) for edge in tree.edges]
    sepsets = {e: wrapped(tree.sepset(*e), chars * 2 // 3, most=4) for e in edges if with_sepsets}
    sizes = {str(i): box(f"{label} {tags}") for i, label in labels.items()}
    on_edges = {
        (str(i), str(j)): (box(text)[0] - 2 * MARGIN, box(text)[1] - 2 * MARGIN)
        for (i, j), text in sepsets.items()
    }
    widest, tallest = (max((size[k] for size in on_edges.values()), default=0) for k in (0, 1))
    gap = (widest + 44, tallest + 44) if sepsets else (36, 22)  # with room for the arrowheads
    links = [(str(i), str(j)) for i, j in edges]
    layout = arrange(sizes, links, panel, gap, stored_positions(tree), edge_labels=on_edges)
    return TreeLayout(layout.filling(panel, 1.6), panel[1], labels, sepsets)


def stored_positions(tree: CliqueTree) -> dict[str, Point]:
    stored = tree.model.info.tree
    if stored is None or {i: tuple(c) for i, c in stored.cliques.items()} != tree.cliques:
        return {}
    return {str(i): at for i, at in stored.positions.items()}


def _close_up(tree: CliqueTree, i: int, j: int) -> TreeLayout:
    """The sender and the receiver in the middle, and some of their other neighbours outside."""
    columns = [
        [k for k in tree.neighbours[i] if k != j][:BESIDE],
        [i],
        [j],
        [k for k in tree.neighbours[j] if k != i][:BESIDE],
    ]
    at: dict[str, Point] = {}
    labels = {}
    for x, column in zip((-580, -235, 235, 580), columns, strict=True):
        for row, k in enumerate(column):
            lines = wrapped(tree.cliques[k], 20, f"{k}:").split("\n")
            room = {1: 6, 2: 3}.get(len(column), 2)
            labels[k] = "\n".join(lines[:room]) + (" …" if len(lines) > room else "")
            at[str(k)] = x, (row - (len(column) - 1) / 2) * 168 / len(column)
    sizes = {str(k): box(label) for k, label in labels.items()}
    # Two unseen corners hold the frame still from one step to the next.
    corners = {"top left": (-730.0, -80.0), "bottom right": (730.0, 80.0)}
    layout = Layout(at | corners, sizes | dict.fromkeys(corners, (0, 0)))
    sepsets = {link(i, j): wrapped(tree.sepset(i, j), 12, most=5)}
    return TreeLayout(layout, STRIP_HEIGHTS[0], labels, sepsets)
