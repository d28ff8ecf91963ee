"""The layout and labels of a clique tree, kept so that nodes stay put."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from pgm_core import CliqueTree
from pgm_core.cliquetree.tree import Link, link
from pgm_core.model import Point
from pgm_ui.graph.geometry import MARGIN, Layout, box, shortened
from pgm_ui.graph.layout import NEIGHBOURHOOD, READABLE, WHOLE_GRAPH, arrange, neighbourhood

COMFORTABLE = 0.8  # a scale at which a taller panel is not worth its room
LINE_WIDTHS = (28, 13)  # in characters: labels on one line, or on several


@dataclass(frozen=True)
class TreeLayout:
    layout: Layout
    height: int  # of the panel
    labels: Mapping[int, str]  # of the cliques that are drawn
    sepsets: Mapping[Link, str]
    detailed: bool = True  # whether the labels list the variables


def tree_layout(
    tree: CliqueTree, width: int, heights: tuple[int, ...], focus: Sequence[int]
) -> TreeLayout:
    """Cliques with their variables, in the lowest panel that will do; or else by number alone."""
    whole = len(tree.cliques) <= WHOLE_GRAPH
    return _layout(tree, width, heights, () if whole else tuple(focus))


@lru_cache(maxsize=128)
def detailed_layout(tree: CliqueTree, width: int, heights: tuple[int, ...]) -> TreeLayout | None:
    """The whole tree with variables and sepsets, if that can be read."""
    if len(tree.cliques) > WHOLE_GRAPH:
        return None
    area = sum(3 * w * h for w, h in (box(", ".join(c)) for c in tree.cliques.values()))
    for height in heights:
        if area * READABLE**2 > width * height:
            continue
        tries = [_detailed(tree, (width, height), chars) for chars in LINE_WIDTHS]
        best = max(tries, key=lambda placed: min(placed.layout.scale((width, height)), 0.9))
        if best.layout.scale((width, height)) >= (
            COMFORTABLE if height < max(heights) else READABLE
        ):
            return best
    return None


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
        lines[-1] = f"{lines[-1]} {word}{',' * (k < len(words) - 1)}".lstrip()
    return "\n".join(lines) or "∅"


@lru_cache(maxsize=128)
def _layout(
    tree: CliqueTree, width: int, heights: tuple[int, ...], focus: tuple[int, ...]
) -> TreeLayout:
    if placed := detailed_layout(tree, width, heights):
        return placed
    ids, edges = list(map(str, tree.cliques)), [(str(i), str(j)) for i, j in tree.edges]
    if focus:
        ids = neighbourhood(ids, edges, list(map(str, focus)), NEIGHBOURHOOD)
        edges = [(a, b) for a, b in edges if a in ids and b in ids]
    height = heights[(len(heights) - 1) // 2]
    layout = arrange({i: box(i) for i in ids}, edges, (width, height), (30, 20))
    return TreeLayout(
        layout.filling((width, height), 1.6), height, {int(i): i for i in ids}, {}, detailed=False
    )


def _detailed(tree: CliqueTree, panel: tuple[int, int], chars: int) -> TreeLayout:
    labels = {i: wrapped(names, chars, f"{i}:") for i, names in tree.cliques.items()}
    sepsets = {link(*e): wrapped(tree.sepset(*e), chars * 2 // 3, most=4) for e in tree.edges}
    sizes = {str(i): box(f"{label} ★✓") for i, label in labels.items()}  # room for both marks
    on_edges = {
        (str(i), str(j)): (box(text)[0] - 2 * MARGIN, box(text)[1] - 2 * MARGIN)
        for (i, j), text in sepsets.items()
    }
    widest, tallest = (max((size[k] for size in on_edges.values()), default=0) for k in (0, 1))
    gap = widest + 44, tallest + 44  # an arrowhead fits on either side of a sepset
    layout = arrange(sizes, list(on_edges), panel, gap, _stored(tree), edge_labels=on_edges)
    return TreeLayout(layout.filling(panel, 1.6), panel[1], labels, sepsets)


def _stored(tree: CliqueTree) -> dict[str, Point]:
    stored = tree.model.info.tree
    if stored is None or {i: tuple(c) for i, c in stored.cliques.items()} != tree.cliques:
        return {}
    return {str(i): at for i, at in stored.positions.items()}
