"""A joint query whose variables share no clique: elimination on a part of the calibrated tree.

The beliefs of a subtree give the joint distribution of its variables: the root's marginal, times
the conditional β_i / μ_ij of every other clique given its sepset towards the root.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from pgm_core.errors import refuse_repeats
from pgm_core.factors.factor import Factor, product, table_size
from pgm_core.inference.structure.tree import CliqueTree
from pgm_core.limits import MAX_AXES, Limits, check_limit

Subtree = Mapping[int, Sequence[int]]  # each clique's neighbours within it


class Step(NamedTuple):
    """What one clique of the subtree does. It is planned before any table exists."""

    clique: int
    parent: int | None  # its neighbour towards the root
    children: tuple[int, ...]
    given: tuple[str, ...]  # its sepset with the parent
    own: tuple[str, ...]  # its other variables that the query or a child needs
    carried: tuple[str, ...]  # the query's variables that it does not hold, from its children
    keep: tuple[str, ...]  # the scope of its τ
    size: int  # the entries of its product


class Worked(NamedTuple):
    """The tables of a step."""

    conditional: Factor  # P(own | given) = β / μ
    tau: Factor  # that times each child's τ, summed down to `keep`; at the root, the answer


def covering_subtree(tree: CliqueTree, query: Iterable[str]) -> Subtree:
    """The smallest subtree that holds the query. A leaf goes if it adds no variable of it."""
    wanted, around = set(query), {i: set(ids) for i, ids in tree.neighbours.items()}
    leaves = [i for i in around if len(around[i]) == 1]
    for i in leaves:
        for j in list(around[i]):  # its one neighbour, unless it is the last clique
            if wanted.intersection(tree.cliques[i]).issubset(tree.cliques[j]):
                del around[i]
                around[j].remove(i)
                leaves += [j] if len(around[j]) == 1 else []
    return {i: sorted(ids) for i, ids in around.items()}


def plan_query(tree: CliqueTree, query: Sequence[str], limits: Limits) -> list[Step]:
    """The steps, towards whichever end of the subtree needs the fewest entries."""
    refuse_repeats((v.name for v in tree.variables(query)), "In the query, the variable")
    check_limit(len(query), MAX_AXES, "The query has", "variables")
    home = tree.home(query)
    subtree = covering_subtree(tree, query) if home is None else {home: []}
    ends = [i for i in sorted(subtree, reverse=True) if len(subtree[i]) <= 1]
    steps = min((steps_towards(tree, subtree, query, root) for root in ends), key=entries)
    check_limit(entries(steps), limits.tree_entries, "The query needs", "table entries")
    return steps


def steps_towards(
    tree: CliqueTree, subtree: Subtree, query: Sequence[str], root: int
) -> list[Step]:
    """A step for each clique, after those of its children."""
    outwards: list[tuple[int, int | None]] = [(root, None)]
    for i, parent in outwards:
        outwards += [(k, i) for k in subtree[i] if k != parent]
    steps: dict[int, Step] = {}
    for i, parent in reversed(outwards):
        children = tuple(k for k in subtree[i] if k != parent)
        given = () if parent is None else tree.sepset(i, parent)
        received = {x for k in children for x in steps[k].keep}
        own = tuple(x for x in tree.cliques[i] if x not in given and (x in query or x in received))
        carried = tuple(x for x in query if x in received and x not in tree.cliques[i])
        keep = (*given, *(x for x in query if x in own or x in carried))
        size = table_size(tree.variables([*given, *own, *carried]))
        steps[i] = Step(i, parent, children, given, own, carried, keep, size)
    return list(steps.values())


def entries(steps: Iterable[Step]) -> int:
    return sum(step.size for step in steps)


def work_out(beliefs: Mapping[int, Factor], steps: Iterable[Step]) -> Iterator[Worked]:
    """Each step's tables. The last τ is the query's posterior."""
    taus: dict[int, Factor] = {}
    for step in steps:
        beta = beliefs[step.clique].marginal([*step.given, *step.own])
        conditional = beta / beta.marginal(step.given)
        received = [taus.pop(k) for k in step.children]
        taus[step.clique] = product(conditional, received).marginal(step.keep)
        yield Worked(conditional, taus[step.clique])
