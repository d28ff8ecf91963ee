"""The layouts of a model's graph and of a clique tree, kept so that nodes stay put."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from pgm_core import CliqueTree, Model
from pgm_core.cliquetree.graph import moral_edges
from pgm_core.model import Point
from pgm_ui.graph.geometry import Layout, box, shortened
from pgm_ui.graph.layout import READABLE, arrange, neighbourhood

WHOLE_GRAPH = 45  # nodes; of a larger graph only the neighbourhood of the current step is drawn
NEIGHBOURHOOD = 18


@dataclass(frozen=True)
class TreeLayout:
    layout: Layout
    labels: Mapping[int, str]  # of the cliques that are drawn
    detailed: bool  # whether the labels list the variables, and edges have room for sepsets


def network_layout(model: Model, panel: Point, focus: Sequence[str]) -> Layout:
    whole = len(model.variables) <= WHOLE_GRAPH
    return _network_layout(model, panel, () if whole else tuple(focus))


@lru_cache(maxsize=128)
def _network_layout(model: Model, panel: Point, focus: tuple[str, ...]) -> Layout:
    edges = model.arrows if model.is_bayesian else moral_edges(model)
    names = (
        neighbourhood(model.variables, edges, focus, NEIGHBOURHOOD) if focus else model.variables
    )
    sizes = {x: box(shortened(x)) for x in names}
    edges = [(a, b) for a, b in edges if a in sizes and b in sizes]
    stored = None if focus else model.info.positions
    if stored and (kept := arrange(sizes, edges, panel, stored=stored)).scale(panel) >= READABLE:
        return kept
    return arrange(sizes, edges, panel, directed=model.is_bayesian)


def clique_label(i: int, names: Sequence[str], width: int = 18) -> str:
    """'2: G, I, D', in lines of about this many characters."""
    words = [shortened(x) for x in names]
    if len(words) > 8:
        words[7:] = [f"+{len(words) - 7}"]
    lines = [f"{i}:"]
    for k, word in enumerate(words):
        word += "," * (k < len(words) - 1)
        if k and len(lines[-1]) + len(word) > width:
            lines.append(word)
        else:
            lines[-1] += f" {word}"
    return "\n".join(lines)


def sepset_label(names: Sequence[str]) -> str:
    text = ", ".join(map(shortened, names[:3])) + ", …" * (len(names) > 3)
    return (text if len(text) <= 12 else text.replace(", ", ",\n")) or "∅"


def tree_layout(tree: CliqueTree, panel: Point, focus: Sequence[int]) -> TreeLayout:
    """Cliques with their variables if that stays readable, or else by number alone."""
    return _tree_layout(tree, panel, () if len(tree.cliques) <= WHOLE_GRAPH else tuple(focus))


@lru_cache(maxsize=128)
def _tree_layout(tree: CliqueTree, panel: Point, focus: tuple[int, ...]) -> TreeLayout:
    edges = [(str(i), str(j)) for i, j in tree.edges]
    ids = list(tree.cliques)
    if focus:
        near = neighbourhood(map(str, ids), edges, [str(i) for i in focus], NEIGHBOURHOOD)
        ids, edges = [int(i) for i in near], [(a, b) for a, b in edges if a in near and b in near]
    else:
        labels = {i: clique_label(i, tree.cliques[i]) for i in ids}
        sepsets = [box(sepset_label(tree.sepset(i, j))) for i, j in tree.edges] or [(0, 0)]
        gap = max(w for w, _ in sepsets) + 36, max(h for _, h in sepsets) + 16
        sizes = {str(i): box(label) for i, label in labels.items()}
        layout = arrange(sizes, edges, panel, gap, _stored_positions(tree))
        if layout.scale(panel) >= READABLE:
            return TreeLayout(layout, labels, detailed=True)
    layout = arrange({str(i): box(str(i)) for i in ids}, edges, panel, (26, 14))
    return TreeLayout(layout, {i: str(i) for i in ids}, detailed=False)


def _stored_positions(tree: CliqueTree) -> dict[str, Point]:
    stored = tree.model.info.tree
    if stored is None or {i: tuple(c) for i, c in stored.cliques.items()} != tree.cliques:
        return {}
    return {str(i): at for i, at in stored.positions.items()}
