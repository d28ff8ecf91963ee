"""The best elimination order of a small model, by dynamic programming.

What is left after some eliminations depends on which variables are gone, but not on their order.
So there are 2^n situations to search instead of n! orders.
"""

from functools import cache

from pgm_core.factors.factor import table_size
from pgm_core.factors.model import Model
from pgm_core.limits import check_limit

MAX_VARIABLES = 12

Scope = frozenset[str]


def best_order(model: Model) -> tuple[str, ...]:
    """An order whose maximal cliques have the fewest entries in all, then the least fill."""
    check_limit(len(model.variables), MAX_VARIABLES, "To try every order, there are", "variables")
    variables, scopes = model.variables, {frozenset(f.scope) for f in model.factors}
    around = {x: frozenset([x]).union(*(s for s in scopes if x in s)) for x in variables}

    @cache
    def best(left: tuple[str, ...], taus: frozenset[Scope]) -> tuple[int, int, tuple[str, ...]]:
        """The entries, the edges and the order, for eliminating what is left."""
        options = []
        for x in left:
            used = {tau for tau in taus if x in tau}
            cluster = around[x].intersection(left).union(*used)
            is_maximal = cluster not in used
            size = table_size(variables[y] for y in cluster) if is_maximal else 0
            rest = tuple(y for y in left if y != x)
            entries, edges, order = best(rest, (taus - used) | {cluster - {x}})
            options.append((entries + size, edges + len(cluster) - 1, (x, *order)))
        return min(options, key=lambda option: option[:2], default=(0, 0, ()))

    return best(tuple(variables), frozenset())[2]
