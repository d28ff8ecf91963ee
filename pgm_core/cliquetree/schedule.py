"""The order in which messages are sent."""

from pgm_core.cliquetree.tree import CliqueTree, Link


def default_root(tree: CliqueTree) -> int:
    """The clique with the highest id, which is where variable elimination ended."""
    return max(tree.cliques)


def two_passes(tree: CliqueTree, root: int | None = None) -> list[Link]:
    """Upward to the root, each clique after its children; then downward to the leaves."""
    root = default_root(tree) if root is None else root
    tree.check_id(root)
    upward: list[Link] = []
    downward: list[Link] = []
    stack = [(root, root)]
    while stack:
        i, parent = stack.pop()
        children = [k for k in tree.neighbours[i] if k != parent]
        if i != root:
            upward.append((i, parent))
        downward += [(i, k) for k in children]
        stack += [(k, i) for k in children]
    return upward[::-1] + downward
