"""One message, by sum-product or by belief update."""

from collections.abc import Sequence

from pgm_blocks.content import Item
from pgm_blocks.text import sub
from pgm_core import CliqueTree, Factor
from pgm_core.factors.factor import ones
from pgm_core.inference.passing.belief_update import BeliefUpdate, bu_message
from pgm_core.inference.passing.state import initial_potentials
from pgm_core.inference.passing.sum_product import SumProduct, sp_message
from pgm_core.inference.structure.tree import Link
from pgm_practice import working
from pgm_practice.content import joined, over, symbol, whole_tables
from pgm_practice.draw import Draw, variable
from pgm_practice.exercise import Question
from pgm_practice.numeric import Numbers
from pgm_practice.part import Mistake
from pgm_practice.tree_tools import after_sending, excerpt, tree_of

OWN_MESSAGE = "own-message"
# By level: the sender's variables, and what it shares with the receiver and with each other leaf.
STARS = {1: ("BC", ["B", "C"]), 2: ("ABC", ["A", "B", "C"]), 3: ("ABC", ["AB", "C", "B"])}


def message_mistakes(state: SumProduct, i: int, j: int) -> dict[Mistake, Factor]:
    """What the usual slips make of δ_{i→j}, in the state before it is sent."""
    sepset, back = state.tree.sepset(i, j), symbol("δ", j, i)
    own = Mistake(
        OWN_MESSAGE,
        "Counted the receiver's own message",
        f"You multiplied in {back} too, which sums the whole of {symbol('β', i)}. "
        f"Clique {j} knows that already and would count it twice, so leave it out.",
    )
    alone = Mistake(
        "no-incoming",
        "Left out the incoming messages",
        f"You summed {symbol('ψ', i)} alone. First multiply in what clique {i} has heard from "
        "its other neighbours.",
    )
    return {
        own: state.belief(i).marginal(sepset),
        alone: sp_message(state.potentials[i], [], sepset),
        **working.wrong_sums(state.summand(i, j), sepset),
    }


def sum_product(draw: Draw, level: int) -> Question:
    names, shares = STARS[level]
    role = dict(zip(names, draw.shuffled(names), strict=True))
    shares = ["".join(sorted(role[x] for x in shared)) for shared in shares]
    ids, own = ([1, 3], "AD") if level == 1 else ([1, 3, 4], "DEF")
    leaves = dict(zip(ids, zip(sorted(shares), own, strict=True), strict=True))
    psi = {k: _leaf(draw, shared, x) for k, (shared, x) in leaves.items()}
    psi[2] = draw.table(list(map(variable, names)), 9 if level == 1 else 5)
    tree = tree_of(psi, [(k, 2) for k in ids])
    j, inward = ids[sorted(shares).index(shares[0])], [(k, 2) for k in ids]
    state = SumProduct.begin(tree, initial_potentials(tree.model, tree, None)).after(inward)
    return ask_message(state, inward, (2, j), from_leaves=level == 3)


def ask_message(
    state: SumProduct, sent: Sequence[Link], message: Link, from_leaves: bool = False
) -> Question:
    """The sender has heard from everyone. With `from_leaves`, the student finds those too."""
    (i, j), tree, psi = message, state.tree, state.potentials
    delta, name = state.send(i, j).deltas[i, j], symbol("δ", i, j)
    used = {symbol("δ", k, i): d for k, d in state.incoming(i, but=[j]).items()}
    solution: list[Item] = []
    if from_leaves:
        given = {symbol("ψ", k): psi[k] for k in tree.cliques}
        solution.append("Each other leaf sums its own ψ down to the sepset.")
        for k, heard in state.incoming(i, but=[j]).items():
            solution.append(working.sums(symbol("δ", k, i), [psi[k]], heard))
    else:
        given = {symbol("ψ", i): psi[i]} | {
            symbol("δ", k, i): d for k, d in state.incoming(i).items()
        }
    gone = [x for x in tree.cliques[i] if x not in delta.scope]
    formula = f"{name} = {sub('Σ', ','.join(gone))} {' · '.join([symbol('ψ', i), *used])}"
    solution += [
        f"{formula}. The receiver's own message, {symbol('δ', j, i)}, is left out.",
        working.sums(name, [psi[i], *used.values()], delta),
    ]
    start = (
        "No message has been sent yet." if from_leaves else f"Clique {i} has heard from everyone."
    )
    return Question(
        f"{start} Compute the sum-product message **{over(name, delta)}**. You may normalise it.",
        [excerpt(tree, [i, *tree.neighbours[i]], message), *whole_tables(given)],
        [Numbers.of(name, delta, message_mistakes(state, i, j), may_normalise=True)],
        f"Multiply {symbol('ψ', i)} by the messages from every neighbour but the receiver, and "
        f"then sum out {joined(gone)}.",
        solution,
        after_sending(tree, [*sent, message]),
        traps=[OWN_MESSAGE, "wrong-variable", "no-incoming"],
    )


def belief_update(draw: Draw, level: int) -> Question:
    scopes: Sequence[str] = ("ABC", "BCD") if level == 3 else ("AB", "BC")
    i, j = draw.shuffled([1, 2])
    ternary = scopes[i - 1] if level == 2 else ""
    variables = [[variable(x, 3 if x in ternary else 2) for x in scope] for scope in scopes]
    psi = {k: draw.table(scope, 4) for k, scope in enumerate(variables, start=1)}
    shared = [v for v in variables[0] if v in variables[1]]
    if level > 1:  # one row of the sepset is impossible, as evidence would make it
        allowed = ones(shared).values.flatten()
        allowed[draw.between(0, len(allowed) - 1)] = 0
        psi[j] = psi[j] * Factor(shared, allowed)
    return ask_update(tree_of(psi, [(1, 2)]), [(j, i)], (i, j))


def ask_update(tree: CliqueTree, sent: Sequence[Link], message: Link) -> Question:
    """After some updates, among them the one in the other direction."""
    (i, j), (low, high) = message, sorted(message)
    state = BeliefUpdate.begin(tree, initial_potentials(tree.model, tree, None)).after(sent)
    sender, receiver, mu = state.belief(i), state.belief(j), state.mu(i, j)
    update = bu_message(sender, receiver, mu, tree.sepset(i, j))

    sigma, beta_i, beta_j = symbol("σ", i, j), symbol("β", i), symbol("β", j)
    mu_name = sub("μ", f"{low},{high}")
    given = {
        symbol("β", low): state.belief(low),
        mu_name: mu,
        symbol("β", high): state.belief(high),
    }
    undivided = Mistake(
        OWN_MESSAGE,
        "Counted the receiver's own message",
        f"You used σ without dividing by μ. {beta_i} already holds what clique {j} sent, and μ "
        f"takes that out again, so that {beta_j} does not count it twice.",
    )
    ratios = {
        undivided: update.sigma,
        working.ZERO_OVER_ZERO: working.with_ones_for_zero_over_zero(update.ratio, mu),
    }
    beliefs = {undivided: receiver * update.sigma, working.NORMALISED: update.beta.normalized()}
    ratio = Numbers.of(f"{sigma} / {mu_name} ", update.ratio, ratios)
    traps, zero_rule = [OWN_MESSAGE, "wrong-variable"], ""
    if not mu.values.all():
        traps.append(working.ZERO_OVER_ZERO.name)
        zero_rule = " with 0/0 = 0"
    return Question(
        f"Clique {j} has sent to clique {i}. Now do the belief update **{i}→{j}**, "
        "without normalising.",
        [excerpt(tree, message, message), *whole_tables(given)],
        [
            Numbers.of(sigma, update.sigma, working.wrong_sums(sender, mu.scope)),
            ratio,
            Numbers.of(f"The new {beta_j}", update.beta, beliefs),
        ],
        f"σ is {beta_i} summed down to the sepset. Dividing by μ leaves what is news to clique "
        f"{j}, and that is multiplied into {beta_j}.",
        [
            f"Sum {beta_i} down to {joined(mu.scope)}, divide by μ{zero_rule}, "
            f"and multiply into {beta_j}. σ is the new μ.",
            working.sums(sigma, [sender], update.sigma),
            working.cellwise("σ / μ", update.sigma, "/", mu, update.ratio),
            working.cellwise(f"{beta_j} · σ / μ", receiver, "·", update.ratio, update.beta),
        ],
        after_sending(tree, [*sent, message]),
        traps=traps,
    )


def _leaf(draw: Draw, shared: str, own: str) -> Factor:
    """A potential whose message is small and lopsided, so that using it or not shows."""
    sums = draw.shuffled([draw.between(1, 2), draw.between(3, 5)] * len(shared))
    entries = [(first := draw.between(0, total), total - first) for total in sums]
    psi = Factor(list(map(variable, shared + own)), [x for pair in entries for x in pair])
    return psi.marginal(sorted(psi.scope))
