"""Reading a marginal from a calibrated tree."""

from collections.abc import Mapping
from itertools import pairwise

from pgm_blocks.text import literal
from pgm_core import CliqueTree, Factor, calibrate
from pgm_core.factors.factor import product
from pgm_practice import working
from pgm_practice.content import figure, joined, symbol, whole_tables
from pgm_practice.draw import Draw, variable
from pgm_practice.exercise import Lesson, Question
from pgm_practice.numeric import Numbers
from pgm_practice.part import Mistake
from pgm_practice.tree_tools import excerpt, tree_of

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
    return ask_marginal(tree, beliefs, i, x, evidence)


def ask_marginal(
    tree: CliqueTree, beliefs: Mapping[int, Factor], i: int, x: str, evidence: Mapping[str, str]
) -> Question:
    """These beliefs are shown. Clique i holds x, and the one variable that may be observed."""
    observed = "".join(literal(f"{y} = {state}") for y, state in evidence.items())
    condition = f" | {observed}" if evidence else ""
    table = product(beliefs[i], tree.model.indicators(evidence))
    total = table.marginal([x])
    key = total.normalized()
    mistakes = {UNNORMALISED: total}
    if evidence:
        mistakes[NO_EVIDENCE] = beliefs[i].marginal([x]).normalized()
    else:
        mistakes |= {m: f.normalized() for m, f in working.wrong_sums(table, [x]).items()}
        if sum(x in belief.scope for belief in beliefs.values()) > 1:
            mistakes[BOTH_BELIEFS] = (total * total).normalized()
    part = Numbers.of("P", key, mistakes)
    name, beta = f"P({literal(x)}{condition})", symbol("β", i)
    z = figure(total.marginal([]).values.item())
    needed = f"both {joined([x, *evidence])}" if evidence else literal(x)
    keep = f"Keep the entries with {observed}. " if evidence else ""
    zeros = f"Entries that do not have {observed} count as 0. " if evidence else ""
    quotients = [
        f"{figure(a)} / {z} = **{figure(p)}**" for a, p in zip(total.values, part.key, strict=True)
    ]
    return Question(
        f"This tree is calibrated. Read **{name}** from its beliefs.",
        [
            excerpt(tree, beliefs),
            *whole_tables({symbol("β", k): belief for k, belief in beliefs.items()}),
        ],
        [Numbers(name, part.key, part.mistakes, part.names)],
        f"Any one clique that holds {needed} will do. {keep}"
        "Sum out the other variables, and normalise.",
        [
            f"Clique {i} holds {needed}. {zeros}Sum {beta} down to {literal(x)}:",
            working.sums(f"Σ {beta}", [table], total),
            f"Divide by the total, {z}: {' and '.join(quotients)}.",
        ],
        Lesson(
            "message-passing",
            {"step": "last", "evidence": [f"{y}:{state}" for y, state in evidence.items()] or ""},
            tree.model,
        ),
        traps=[UNNORMALISED.name, NO_EVIDENCE.name if evidence else "wrong-variable"],
    )
