"""Clique trees for questions: drawing one, picturing it, and opening it in a lesson."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from string import ascii_uppercase

from pgm_blocks.graph import DONE_LINE, LINE, NOW, NOW_LINE, PLAIN, Graph
from pgm_core import CliqueTree, Factor, Model, clique_tree
from pgm_core.factors.model import Info, StoredTree
from pgm_core.inference.structure.tree import Link, link
from pgm_core.inference.structure.tree_checks import Cliques
from pgm_practice.draw import Draw, variable
from pgm_practice.exercise import Lesson

TITLE = "Practice question"
DESCRIPTION = "The model of a question from the Practice page."


def tree_of(
    potentials: Mapping[int, Factor], edges: Iterable[Link], order: Sequence[str] = ()
) -> CliqueTree:
    """The tree with one factor in each clique, which its model carries along to a lesson."""
    ids = sorted(potentials)
    stored = StoredTree(
        {i: potentials[i].scope for i in ids},
        sorted(link(*edge) for edge in edges),
        {f"f{i}": i for i in ids},
    )
    info = Info(TITLE, DESCRIPTION, order=order, tree=stored)
    return clique_tree(Model([potentials[i].named(f"f{i}") for i in ids], info=info))


def random_tree(draw: Draw, size: int, shared: int = 2) -> CliqueTree:
    """Each clique takes some of an earlier one's variables, `shared` at most, and adds one."""
    names = draw.shuffled(ascii_uppercase[: size + shared])
    ids = draw.shuffled(range(1, size + 1))
    cliques, edges = {ids[0]: names[: shared + 1]}, []
    for k in range(1, size):
        parent = draw.one_of(ids[:k])
        kept = draw.between(1, min(shared, len(cliques[parent]) - 1))
        cliques[ids[k]] = [*draw.shuffled(cliques[parent])[:kept], names[shared + k]]
        edges.append((parent, ids[k]))
    potentials = {i: draw.table([variable(x) for x in sorted(c)], 4) for i, c in cliques.items()}
    return tree_of(potentials, edges, names[::-1])  # an order that adds no fill edge


def picture(
    cliques: Cliques,
    edges: Iterable[Link],
    title: str = "The clique tree",
    sent: Collection[Link] = (),
    now: Link | None = None,
    lit: int | None = None,
) -> Graph:
    """With arrows for the messages that were sent, or for the one that is asked for."""
    keys = {("node now", "root"): lit, ("now thick", "asked for"): now, ("done", "sent"): sent}
    graph = Graph("tree", title, legend=[key for key, is_drawn in keys.items() if is_drawn])
    for i, names in cliques.items():
        graph.node(str(i), f"{i}: {', '.join(names)}", NOW if i == lit else PLAIN, "clique")
    for i, j in edges:
        if now in ((i, j), (j, i)):
            graph.edge(str(i), str(j), NOW_LINE, to=now == (i, j), back=now == (j, i))
        else:
            to, back = (i, j) in sent, (j, i) in sent
            graph.edge(str(i), str(j), DONE_LINE if to or back else LINE, to=to, back=back)
    return graph


def excerpt(tree: CliqueTree, ids: Collection[int], now: Link | None = None) -> Graph:
    """The picture of some cliques and the edges among them."""
    cliques = {i: names for i, names in tree.cliques.items() if i in ids}
    edges = [(i, j) for i, j in tree.edges if i in ids and j in ids]
    title = "The clique tree" if len(ids) == len(tree.cliques) else "Part of the clique tree"
    return picture(cliques, edges, title, now=now)


def as_parameter(links: Iterable[Link]) -> list[str]:
    return [f"{i}-{j}" for i, j in links]


def after_sending(tree: CliqueTree, messages: Sequence[Link]) -> Lesson:
    """The message-passing lesson, at the last of these messages."""
    unobserved = {"evidence": ""} if tree.model.info.evidence else {}
    return Lesson("message-passing", {"send": as_parameter(messages), **unobserved}, tree.model)
