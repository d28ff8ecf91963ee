"""A clique tree with bars in its cliques and a message on its edge, at any size."""

from collections.abc import Callable, Sequence

from pgm_blocks.content import Legend
from pgm_blocks.controls import Change
from pgm_blocks.graph import Graph
from pgm_core import CliqueTree
from pgm_lessons.graphs.belief_layout import Feet, belief_layout, pair_layout
from pgm_lessons.graphs.tree_layout import TreeLayout, map_layout
from pgm_lessons.graphs.tree_picture import Marks, draw_tree

MAP_HEIGHT = 170


def draw_beliefs(
    tree: CliqueTree,
    focus: Sequence[int],
    marks: Callable[[TreeLayout], Marks],
    legend: Legend,
    bars_legend: Legend,
    *,
    feet: Feet = (),
    columns: int = 1,
    on_clique: Callable[[int], Change] | None = None,
    on_edge: Callable[[int, int], Change] | None = None,
) -> list[Graph]:
    """The whole tree if that can be read, or else a map of it above a close-up of the focus.

    The focus is a clique, or a sender and its receiver. `marks` need only give bars for the
    layout's `barred` cliques. `columns` is the most that a card of values has.
    """

    def draw(placed: TreeLayout, key: str, keyed: Legend) -> Graph:
        return draw_tree(
            tree,
            placed,
            marks(placed),
            keyed,
            key=key,
            on_clique=on_clique,
            on_edge=on_edge,
            edge_click="send",
        )

    if whole := belief_layout(tree, feet, columns):
        return [draw(whole, "tree", [*legend, *bars_legend])]
    low = map_layout(tree, MAP_HEIGHT, focus)
    as_on_map = tuple(sorted(focus, key=lambda i: low.layout.at[str(i)]))
    close_up = draw(pair_layout(tree, as_on_map, feet, columns), "close-up", bars_legend)
    close_up.title = "Close-up (point at a clique)"
    return [draw(low, "tree", legend), close_up]
