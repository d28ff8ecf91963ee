"""From an elimination order to a clique tree, by way of variable elimination (slide 33)."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from pgm_core.factors.model import Model
from pgm_core.inference.structure.elimination import DEFAULT_HEURISTIC, Elimination
from pgm_core.inference.structure.fast_elimination import check_tree_entries, eliminations
from pgm_core.inference.structure.tree import CliqueTree, Link
from pgm_core.limits import DEFAULT_LIMITS, Limits

SHORT_RUN = 1000  # up to this many eliminations are finished, so that a refusal has the exact size


@dataclass(frozen=True, eq=False)
class Construction:
    """A clique tree and how it came about. The tuples have one item per elimination."""

    steps: tuple[Elimination, ...]
    used_by: tuple[int | None, ...]  # the later step that multiplies in this step's τ
    clique_of: tuple[int, ...]  # the maximal clique that holds this step's cluster
    tree: CliqueTree

    @property
    def fill_count(self) -> int:
        return sum(len(step.fill) for step in self.steps)

    def is_maximal(self, k: int) -> bool:
        """Whether step k's cluster is a clique of the tree, and not just part of one."""
        return len(self.steps[k].cluster) == len(self.tree.cliques[self.clique_of[k]])

    def factors_used(self) -> list[list[str]]:
        """For each step, the model's factors that variable elimination multiplies in there."""
        turn = {step.variable: k for k, step in enumerate(self.steps)}
        used: list[list[str]] = [[] for _ in self.steps]
        for f in self.tree.model.factors:
            used[min((turn[x] for x in f.scope), default=0)].append(str(f.name))
        return used


def clique_tree(
    model: Model,
    order: Iterable[str] | None = None,
    *,
    heuristic: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> CliqueTree:
    """A clique tree for the model. The heuristic picks whatever the order leaves open.

    With neither, the tree or the order stored with the model is used.

    >>> import pgm_core as pgm
    >>> a, b, c = (pgm.Variable(x, ["yes", "no"]) for x in "ABC")
    >>> model = pgm.Model([pgm.Factor([a, b], [1, 2, 3, 4]), pgm.Factor([b, c], [5, 6, 7, 8])])
    >>> pgm.clique_tree(model)
    <CliqueTree 1{A,B}, 2{B,C}>
    >>> pgm.clique_tree(model, order=["B"])
    <CliqueTree 1{A,B,C}>
    """
    stored = model.info.tree
    if order is None and heuristic is None and stored:
        tree = CliqueTree(model, stored.cliques, stored.edges, stored.assignment)
    else:
        if order is None:
            order = () if heuristic else model.info.order
        steps = eliminations(model, order, heuristic or DEFAULT_HEURISTIC, limits)
        tree = construct(model, _within(limits, steps)).tree
    tree.check_size(limits)
    return tree


def _within(limits: Limits, steps: Iterable[Elimination]) -> list[Elimination]:
    """The steps. A long run is refused as soon as its maximal clusters so far are too large."""
    taken: list[Elimination] = []
    taus, entries = set(), 0
    for step in steps:
        taken.append(step)
        entries += 0 if step.cluster in taus else step.size
        taus.add(step.neighbours)
        if len(taken) > SHORT_RUN:
            check_tree_entries(entries, limits)
    return taken


def construct(model: Model, steps: Sequence[Elimination]) -> Construction:
    """Join each cluster to the one that uses its τ, and keep only the maximal clusters."""
    used_by = tau_users(steps)
    holder = maximal_holders(steps, used_by)
    maximal = [k for k, h in enumerate(holder) if h == k]
    cliques = _numbered(model, [steps[k].cluster for k in maximal])
    ids = dict(zip(maximal, cliques, strict=True))
    clique_of = [ids[h] for h in holder]
    links: list[Link] = [
        (clique_of[k], clique_of[user])
        for k, user in enumerate(used_by)
        if user is not None and clique_of[k] != clique_of[user]
    ]
    # Each connected part of the model ends in a τ over no variable. Empty sepsets join the parts.
    links += pairwise(clique_of[k] for k, user in enumerate(used_by) if user is None)
    tree = CliqueTree(model, cliques, links)
    return Construction(tuple(steps), tuple(used_by), tuple(clique_of), tree)


def tau_users(steps: Sequence[Elimination]) -> list[int | None]:
    """For each step, the step that uses its τ: the first to eliminate one of τ's variables."""
    turn = {step.variable: k for k, step in enumerate(steps)}
    return [min(map(turn.__getitem__, step.neighbours), default=None) for step in steps]


def maximal_holders(steps: Sequence[Elimination], used_by: Sequence[int | None]) -> list[int]:
    """For each step, the step whose cluster is the maximal clique around its own.

    A cluster is not maximal exactly when it adds no variable to some τ that it uses.
    """
    holder = list(range(len(steps)))
    for k, user in enumerate(used_by):
        if user is not None and steps[user].cluster == steps[k].neighbours:
            holder[user] = holder[k]
    return holder


def _numbered(model: Model, cliques: list[tuple[str, ...]]) -> Mapping[int, Sequence[str]]:
    """Number the cliques as they arose, or as the stored tree does if it has the same ones."""
    stored = model.info.tree.cliques if model.info.tree else {}
    ids = {frozenset(names): i for i, names in stored.items()}
    if ids and ids.keys() == set(map(frozenset, cliques)):
        return {ids[frozenset(c)]: stored[ids[frozenset(c)]] for c in cliques}
    return dict(enumerate(cliques, start=1))
