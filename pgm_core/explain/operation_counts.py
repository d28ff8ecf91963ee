"""The work of getting every variable's marginal by sum-product, in three ways (slides 4 and 5).

Every multiplication and addition of two entries counts. Making the potentials ψ does not: all
three ways need them once.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pgm_core.factors.factor import table_size
from pgm_core.inference.passing.schedule import default_root, upward_pass
from pgm_core.inference.structure.tree import CliqueTree, Link


class Cost(NamedTuple):
    messages: int
    multiplications: int
    additions: int


def query_roots(tree: CliqueTree) -> dict[str, int]:
    """For each variable, the root of a run that answers it: the smallest clique that holds it."""
    return {x: tree.holding(x)[0] for x in tree.model.variables}


def costs(tree: CliqueTree) -> dict[str, Cost]:
    """A run per variable, a run per clique, and the two passes."""
    per_variable, per_clique = list(query_roots(tree).values()), list(tree.cliques)
    return {
        "variable": _cost(tree, times_sent(tree, per_variable), per_variable),
        "clique": _cost(tree, times_sent(tree, per_clique), per_clique),
        "passes": _cost(tree, Counter(tree.messages), per_clique),
    }


def times_sent(tree: CliqueTree, roots: Sequence[int]) -> Counter[Link]:
    """With one upward pass per root, i→j is sent for every root on j's side (slide 6)."""
    below = Counter(roots)
    times: Counter[Link] = Counter()
    for i, j in upward_pass(tree, default_root(tree)):
        times[j, i], times[i, j] = below[i], len(roots) - below[i]
        below[j] += below[i]
    return times


def _cost(tree: CliqueTree, sent: Counter[Link], beliefs: Sequence[int]) -> Cost:
    """Of these messages and beliefs, and of summing one belief down to each variable."""
    multiplications = sum(tree.sizes[i] * len(tree.neighbours[i]) for i in beliefs)
    additions = sum(_additions(tree, i, [x]) for x, i in query_roots(tree).items())
    for (i, j), times in sent.items():
        multiplications += times * tree.sizes[i] * (len(tree.neighbours[i]) - 1)
        additions += times * _additions(tree, i, tree.sepset(i, j))
    return Cost(sent.total(), multiplications, additions)


def _additions(tree: CliqueTree, i: int, keep: Sequence[str]) -> int:
    """Each addition leaves one entry fewer."""
    return tree.sizes[i] - table_size(tree.variables(keep))
