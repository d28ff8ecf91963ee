"""Reading a marginal from a calibrated tree."""

from itertools import pairwise

from pgm_core import calibrate
from pgm_core.factors.factor import indicator
from pgm_practice import working
from pgm_practice.content import figure, symbol, whole_tables
from pgm_practice.draw import Draw, variable
from pgm_practice.exercise import Lesson, Question
from pgm_practice.numeric import Numbers
from pgm_practice.part import Mistake
from pgm_practice.tree_tools import picture, tree_of

CHAINS = {1: ["AB", "BC"], 2: ["AB", "BCD", "DE"], 3: ["ABC", "BCD", "DE"]}

UNNORMALISED = Mistake(
    "unnormalised",
    "Did not normalise",
    "A calibrated belief is a marginal of the unnormalised measure. Divide by the sum.",
)
BOTH_BELIEFS = Mistake(
    "both-beliefs",
    "Multiplied two beliefs",
    "Each calibrated belief already holds the whole model, so a product counts everything twice. "
    "One clique is enough.",
)
NO_EVIDENCE = Mistake(
    "ignored-evidence",
    "Ignored the condition",
    "Use only the entries of the belief that agree with the observed state, and normalise those.",
)


def read(draw: Draw, level: int) -> Question:
    scopes = dict(enumerate(CHAINS[level], start=1))
    psi = {i: draw.table(list(map(variable, scope)), 4) for i, scope in scopes.items()}
    tree = tree_of(psi, pairwise(scopes))
    beliefs = calibrate(tree.model, tree=tree).beliefs
    i = draw.between(1, 2)
    x, y, *_ = draw.shuffled(scopes[i])
    evidence = {y: draw.one_of(variable(y).states)} if level == 3 else {}
    condition = "".join(f" | {y} = {state}" for state in evidence.values())

    table = beliefs[i] * indicator(variable(y), evidence[y]) if evidence else beliefs[i]
    total, key = table.marginal([x]), calibrate(tree.model, evidence, tree=tree).marginal(x)
    mistakes = {UNNORMALISED: total}
    if evidence:
        mistakes[NO_EVIDENCE] = beliefs[i].marginal([x]).normalized()
    else:
        mistakes |= {m: f.normalized() for m, f in working.wrong_sums(table, [x]).items()}
        if len(tree.holding(x)) > 1:
            mistakes[BOTH_BELIEFS] = (total * total).normalized()
    part = Numbers.of("P", key, mistakes)
    name, beta, z = f"P({x}{condition})", symbol("β", i), figure(total.marginal([]).values.item())
    needed = f"both {x} and {y}" if evidence else x
    keep = f"Keep the entries with {y} = {evidence[y]}. " if evidence else ""
    zeros = f"Entries that do not have {y} = {evidence[y]} count as 0. " if evidence else ""
    quotients = [
        f"{figure(a)} / {z} = **{figure(p)}**" for a, p in zip(total.values, part.key, strict=True)
    ]
    return Question(
        f"This tree is calibrated. Read **{name}** from its beliefs.",
        [
            picture(tree.cliques, tree.edges),
            *whole_tables({symbol("β", k): belief for k, belief in beliefs.items()}),
        ],
        [Numbers(name, part.key, part.mistakes, part.names)],
        f"Any one clique that holds {needed} will do. {keep}"
        "Sum out the other variables, and normalise.",
        [
            f"Clique {i} holds {needed}. {zeros}Sum {beta} down to {x}:",
            working.sums(f"Σ {beta}", [table], total),
            f"Divide by the total, {z}: {' and '.join(quotients)}.",
        ],
        Lesson(
            "message-passing",
            {"step": "last", "evidence": [f"{y}:{state}" for state in evidence.values()] or ""},
            tree.model,
        ),
        traps=[UNNORMALISED.name, NO_EVIDENCE.name if evidence else "wrong-variable"],
    )
