"""The clique tree that a URL describes. Two lessons share it, so a link can carry a tree."""

from collections.abc import Sequence
from functools import lru_cache

import pgm_core as pgm
from pgm_core.cliquetree.construction import Construction, construct
from pgm_core.cliquetree.triangulation import (
    DEFAULT_HEURISTIC,
    HEURISTICS,
    checked_order,
    eliminate,
)
from pgm_ui import url
from pgm_ui.limits import LIMITS, STRUCTURE_LIMITS

STORED = "stored"


def heuristics(model: pgm.Model) -> dict[str, str]:
    """The URL's values for `heuristic`, with their wording."""
    stored = {STORED: "The model's own order"} if model.info.order else {}
    return stored | {name: name.replace("d-m", "d m").capitalize() for name in HEURISTICS}


def default_heuristic(model: pgm.Model) -> str:
    return STORED if model.info.order else DEFAULT_HEURISTIC


def order_in_url(model: pgm.Model) -> tuple[str, ...]:
    """The variables to eliminate first."""
    try:
        return tuple(checked_order(model, url.get_list("order") or ()))
    except pgm.PgmError as error:
        url.reject("order", str(error))
        return ()


@lru_cache(maxsize=64)
def construction(model: pgm.Model, heuristic: str, first: Sequence[str] = ()) -> Construction:
    if heuristic == STORED:
        heuristic, first = DEFAULT_HEURISTIC, list(dict.fromkeys([*first, *model.info.order]))
    return construct(model, eliminate(model, first, heuristic, STRUCTURE_LIMITS))


@lru_cache(maxsize=32)
def default_tree(model: pgm.Model) -> pgm.CliqueTree:
    return pgm.clique_tree(model, limits=LIMITS)


def tree_in_url(model: pgm.Model) -> pgm.CliqueTree:
    """A tree that is small enough to be given tables."""
    heuristic, first = url.one_of("heuristic", list(heuristics(model)), ""), order_in_url(model)
    if not heuristic and not first:
        return default_tree(model)
    tree = construction(model, heuristic or default_heuristic(model), first).tree
    tree.check_size(LIMITS)
    return tree
