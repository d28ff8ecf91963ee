"""Questions on a model's own numbers."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise, permutations

from pgm_core import Factor
from pgm_core.factors.factor import product, table_size
from pgm_core.inference.passing.schedule import upward_pass
from pgm_core.inference.structure.tree import Link
from pgm_practice.content import figure
from pgm_practice.draw import Draw
from pgm_practice.exercise import Question
from pgm_practice.kinds.elimination import ask_rounds
from pgm_practice.kinds.factors import ask_product, ask_sum
from pgm_practice.kinds.marginal import ask_marginal
from pgm_practice.kinds.max_product import ask_most_probable
from pgm_practice.kinds.messages import ask_message, ask_update
from pgm_practice.own.material import (
    LARGEST,
    MOST_ENTRIES,
    SMALLEST,
    Material,
    as_table,
    by_size,
    is_handy,
    require,
)

SMALL = f"at most {MOST_ENTRIES} entries, each 0 or from {SMALLEST:.0e} to {LARGEST:.0e}"
MOST_FACTORS, MOST_VARIABLES = 4, 6  # to eliminate from
MOST_NEIGHBOURS = 3  # of a clique that sends
MOST_OPTIONS = 12  # for the root's choice


def multiply(draw: Draw, level: int, material: Material) -> Question | None:
    f = _factor(draw, level, material)
    g = draw.one_of(material.holders[draw.one_of(f.scope)])
    if g is f or len(g.scope) > len(f.scope) or not (is_handy(g) and is_handy(f * g)):
        return None
    shape = g.values.shape
    others = permutations(f.variables if len(shape) == 1 else g.variables, len(shape))
    alike = [x for x in others if x != g.variables and tuple(len(v.states) for v in x) == shape]
    return ask_product(as_table(f, "f1"), as_table(g, "f2"), alike[0] if alike else g.variables)


def marginalise(draw: Draw, level: int, material: Material) -> Question | None:
    f = _factor(draw, level, material)
    gone = draw.shuffled(f.scope)[: 2 if level == 3 and len(f.scope) > 2 else 1]
    kept = [x for x in f.scope if x not in gone]
    return ask_sum(as_table(f, "f1"), kept) if kept else None


def eliminate(draw: Draw, level: int, material: Material) -> Question | None:
    """A few factors that hang together, as a model of their own."""
    chosen = [_factor(draw, level, material)]
    for _ in range(draw.between(2, 2 * MOST_FACTORS)):
        new = draw.one_of(material.holders[draw.one_of(draw.one_of(chosen).scope)])
        if len(chosen) < MOST_FACTORS and all(new is not f for f in chosen) and is_handy(new):
            chosen.append(new)
    variables = {v.name: v for f in chosen for v in f.variables}
    if len(chosen) < 3 or not level < len(variables) <= (4 if level == 3 else MOST_VARIABLES):
        return None
    tables = [as_table(f, f"φ{k}") for k, f in enumerate(chosen, start=1)]
    for x, y, *rest in permutations(draw.shuffled(variables), min(level + 1, 3)):
        order = [x, *rest] if level == 3 else [x]
        seen = {y: draw.one_of(variables[y].states)} if level > 1 else {}
        if _are_good_rounds(tables, order, seen):
            return ask_rounds(tables, order, seen)
    return None


def _are_good_rounds(
    factors: Sequence[Factor], order: Sequence[str], seen: Collection[str]
) -> bool:
    """The first takes some of the factors, and the evidence. A second takes all that is left."""
    holders = [f for f in factors if order[0] in f.scope]
    near = {v.name: v for f in holders for v in f.variables}
    left = [near, *(f.scope for f in factors if order[0] not in f.scope)]
    return (
        1 < len(holders) < len(factors)
        and all(y in near for y in seen)
        and table_size(v for x, v in near.items() if x not in seen) <= MOST_ENTRIES
        and all(x in scope for x in order[1:] for scope in left)
    )


def message(draw: Draw, level: int, material: Material) -> Question | None:
    (i, j), tree, state = _edge(draw, level, material), material.tree, material.calibrated
    fewest = 2 if level > 1 and len(tree.cliques) > 2 else 1  # a leaf has nothing to multiply
    if not fewest <= len(tree.neighbours[i]) <= MOST_NEIGHBOURS:
        return None
    if not is_handy(state.potentials[i], state.deltas[i, j], *state.incoming(i).values()):
        return None
    return ask_message(state, upward_pass(tree, i), (i, j))


def update(draw: Draw, level: int, material: Material) -> Question | None:
    """The first message of the way back."""
    (i, j), state = _edge(draw, level, material), material.calibrated
    if state.tree.sizes[j] > MOST_ENTRIES:
        return None
    if not is_handy(state.belief(i), state.belief(j), state.summand(j, i)):
        return None
    return ask_update(state.tree, upward_pass(state.tree, i), (i, j))


def marginal(draw: Draw, level: int, material: Material) -> Question | None:
    tree, state = material.tree, material.calibrated
    small = [i for i, size in tree.sizes.items() if size <= MOST_ENTRIES and tree.cliques[i][1:]]
    require(small, f"No clique of two or more variables has at most {MOST_ENTRIES} entries.")
    i = by_size(draw, level, small, tree.sizes.__getitem__)
    around = draw.shuffled(k for k in tree.neighbours[i] if k in small)
    beliefs = {k: state.belief(k) for k in sorted([i, *around[:1]])}
    x, y, *_ = draw.shuffled(tree.cliques[i])
    evidence = {y: draw.one_of(tree.model.variable(y).states)} if level == 3 else {}
    if not is_handy(*beliefs.values(), beliefs[i].reduce(evidence)):
        return None
    return ask_marginal(tree, beliefs, i, x, evidence)


def most_probable(draw: Draw, level: int, material: Material) -> Question | None:
    """A chain whose potentials have taken in the max-product messages from the other cliques."""
    tree, chain = material.tree, list(_edge(draw, level, material))
    onward = [k for k in tree.neighbours[chain[1]] if k != chain[0]]
    if level > 1 and onward:
        chain.append(draw.one_of(onward))
    if any(tree.sizes[i] > MOST_ENTRIES for i in chain) or tree.sizes[chain[-1]] > MOST_OPTIONS:
        return None
    if any(tree.sepset(*e) in ((), tree.cliques[e[0]]) for e in pairwise(chain)):
        return None
    state = material.max_calibrated
    psi = {i: product(state.potentials[i], [*state.incoming(i, but=chain).values()]) for i in chain}
    if not is_handy(*psi.values()):
        return None
    asked = ask_most_probable({i: _as_shown(f) for i, f in psi.items()}, may_tie=True)
    if len(chain) == len(tree.cliques):
        return asked
    return replace(asked, prompt=f"Each ψ has taken in the rest of the tree. {asked.prompt}")


def _factor(draw: Draw, level: int, material: Material) -> Factor:
    require(material.factors, f"None of its factors has {SMALL}.")
    return by_size(draw, level, material.factors, lambda f: f.size)


def _edge(draw: Draw, level: int, material: Material) -> Link:
    """A small clique, and a neighbour with which it shares some of its variables."""
    tree = material.tree
    require(tree.edges, "Its clique tree is a single clique, so no message is sent.")
    messages = [
        (i, j)
        for i, j in tree.messages
        if tree.sizes[i] <= MOST_ENTRIES and 0 < len(tree.sepset(i, j)) < len(tree.cliques[i])
    ]
    require(messages, f"No clique of at most {MOST_ENTRIES} entries sends a table to another.")
    return by_size(draw, level, messages, lambda m: tree.sizes[m[0]])


def _as_shown(f: Factor) -> Factor:
    """Digits that a student cannot see must not decide which entry is the largest."""
    return Factor(f.variables, [float(figure(x)) for x in f.values.flat])
