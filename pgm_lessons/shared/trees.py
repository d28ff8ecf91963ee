"""The clique tree that an address describes. The lessons share it, so a link can carry a tree."""

import re
from collections.abc import Sequence
from contextlib import suppress

import pgm_core as pgm
from pgm_core.errors import LimitError
from pgm_core.inference.structure.construction import Construction, construct
from pgm_core.inference.structure.elimination import DEFAULT_HEURISTIC, HEURISTICS, checked_order
from pgm_core.inference.structure.fast_elimination import eliminate
from pgm_core.inference.structure.tree import Link, link
from pgm_lessons.cache import cached, slow
from pgm_lessons.limits import LIMITS, STRUCTURE_LIMITS
from pgm_lessons.routes import TREE
from pgm_lessons.settings import Settings

STORED = "stored"
PARAMETERS = ("model", *TREE)
OF_THE_CLIQUES = ("edge", "assign", "clique")  # these lose their meaning with other cliques

Assigned = tuple[tuple[str, int], ...]


def heuristics(model: pgm.Model) -> dict[str, str]:
    """The address's values for `heuristic`, with their wording."""
    stored = {STORED: "The model's own order"} if model.info.order else {}
    return stored | {name: name.replace("d-m", "d m").capitalize() for name in HEURISTICS}


def default_heuristic(model: pgm.Model) -> str:
    return STORED if model.info.order else DEFAULT_HEURISTIC


def order_in_address(s: Settings, model: pgm.Model) -> tuple[str, ...]:
    """The variables to eliminate first."""
    try:
        return tuple(checked_order(model, s.get_list("order") or ()))
    except pgm.PgmError as error:
        s.reject("order", str(error))
        return ()


@slow("Triangulating…")
def construction(model: pgm.Model, heuristic: str, first: Sequence[str] = ()) -> Construction:
    if heuristic == STORED:
        heuristic, first = DEFAULT_HEURISTIC, list(dict.fromkeys([*first, *model.info.order]))
    return construct(model, eliminate(model, first, heuristic, STRUCTURE_LIMITS))


@slow("Building the clique tree…")
def default_tree(model: pgm.Model) -> pgm.CliqueTree:
    """If the usual tree is too large, min-fill's may fit."""
    try:
        return pgm.clique_tree(model, limits=LIMITS)
    except LimitError:
        with suppress(LimitError):
            return pgm.clique_tree(model, heuristic="min-fill", limits=LIMITS)
        raise


def tree_in_address(s: Settings, model: pgm.Model) -> pgm.CliqueTree:
    """A tree that is small enough to be given tables."""
    heuristic, first = (
        s.one_of("heuristic", list(heuristics(model)), ""),
        order_in_address(s, model),
    )
    if heuristic or first:
        tree = construction(model, heuristic or default_heuristic(model), first).tree
        tree.check_size(LIMITS)
    else:
        tree = default_tree(model)
    assigned = assigned_in_address(s, tree)
    try:
        return rebuilt(tree, tuple(edges_in_address(s, tree)) or tree.edges, assigned)
    except pgm.PgmError as error:
        s.reject("edge", str(error))
        return rebuilt(tree, tree.edges, assigned)


def edges_in_address(s: Settings, tree: pgm.CliqueTree) -> list[Link]:
    """The learner's own edges between this tree's cliques, which need not form a tree."""
    pairs = [parse_pair(text) for text in s.get_list("edge") or ()]
    if not all(pair and pair[0] != pair[1] and {*pair} <= tree.cliques.keys() for pair in pairs):
        s.reject("edge", "write each edge as the numbers of two cliques, such as 1-2.")
        return []
    return list(dict.fromkeys(link(*pair) for pair in pairs if pair))


def assigned_in_address(s: Settings, tree: pgm.CliqueTree) -> Assigned:
    """The factors that the learner has moved. In the address one is assign=P(I):2."""
    ids = {str(i): i for i in tree.cliques}
    parts = [text.rpartition(":") for text in s.get_list("assign") or ()]
    try:
        if not all(i in ids for _, _, i in parts):
            raise pgm.PgmError("write a factor's name, a colon and a clique's number.")
        assigned = tuple({name: ids[i] for name, _, i in parts}.items())
        rebuilt(tree, tree.edges, assigned)
    except pgm.PgmError as error:
        s.reject("assign", str(error))
        return ()
    return assigned


@cached
def rebuilt(tree: pgm.CliqueTree, edges: tuple[Link, ...], assigned: Assigned) -> pgm.CliqueTree:
    """The same cliques with these edges, and with some factors moved."""
    if edges == tree.edges and not assigned:
        return tree
    return pgm.CliqueTree(tree.model, tree.cliques, edges, tree.assignment | dict(assigned))


def pair_text(pair: Link) -> str:
    """An edge or a message, as the address has it."""
    return f"{pair[0]}-{pair[1]}"


def parse_pair(text: str) -> Link | None:
    found = re.fullmatch(r"(-?\d{1,30})-(-?\d{1,30})", text)
    return (int(found[1]), int(found[2])) if found else None


def clique_options(tree: pgm.CliqueTree) -> dict[str, str]:
    """For a select box."""
    return {str(i): f"{i}: {', '.join(names)}" for i, names in tree.cliques.items()}
