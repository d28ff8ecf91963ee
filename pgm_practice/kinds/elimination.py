"""Rounds of variable elimination, with their tables."""

from collections.abc import Mapping, Sequence
from typing import Any

from pgm_blocks.content import Item
from pgm_blocks.text import bold, literal, sub
from pgm_core import Factor, Model
from pgm_core.factors.factor import ones, product
from pgm_core.factors.model import Info
from pgm_core.inference.variable_elimination import plan_query, run
from pgm_practice import working
from pgm_practice.content import figure, over, symbol, whole_tables
from pgm_practice.draw import Draw, variable
from pgm_practice.exercise import Lesson, Question
from pgm_practice.numeric import Numbers
from pgm_practice.part import Mistake, Part
from pgm_practice.structures import Names
from pgm_practice.tree_tools import DESCRIPTION, TITLE

# By level: the factors' scopes, and the order. Before the names are shuffled, D is observed.
MODELS = {
    1: (["A", "AB", "B"], "A"),
    2: (["AB", "AC", "AD", "BC"], "A"),
    3: (["AB", "AD", "BC"], "AB"),
}

EVERY_FACTOR = Mistake(
    "every-factor",
    "Multiplied every factor",
    "A factor that does not hold the variable stands outside the sum, and waits for a later round.",
)
SUMMED_FIRST = Mistake(
    "summed-first",
    "Summed before multiplying",
    "You summed the variable out of each factor on its own. Its state must be the same in all of "
    "them, so multiply first.",
)
NOT_REDUCED = Mistake(
    "ignored-evidence",
    "Summed out the observed variable",
    "An observed variable has one state. Keep the entries that agree with it, and drop the rest.",
)
KEPT_FACTORS = Mistake(
    "kept-factors",
    "Used a factor twice",
    "τ takes the place of the factors that it was made from. Throw those away after their round.",
)
UNNORMALISED = Mistake(
    "unnormalised", "Did not normalise", "The last table holds weights. Divide them by their sum."
)


def eliminate(draw: Draw, level: int) -> Question | None:
    scopes, turns = MODELS[level]
    letters = sorted(set("".join(scopes)))
    role = dict(zip(letters, draw.shuffled(letters), strict=True))
    factors = [
        draw.table([variable(x) for x in sorted(role[x] for x in scope)], 5, f"φ{k}")
        for k, scope in enumerate(draw.shuffled(scopes), start=1)
    ]
    seen = {role["D"]: draw.one_of(variable(role["D"]).states)} if level > 1 else {}
    return ask_rounds(factors, [role[x] for x in turns], seen)


def ask_rounds(
    factors: Sequence[Factor], order: Sequence[str], seen: Mapping[str, str]
) -> Question | None:
    """One round, or two that leave a single table over a single variable."""
    model = Model(factors, info=Info(TITLE, DESCRIPTION))
    query = sorted(x for x in model.variables if x not in order and x not in seen)
    planned = plan_query(model, query, seen, order)
    rounds = list(run(planned))[:-1]
    taus = [worked.tau.marginal(sorted(worked.tau.scope)) for worked in rounds]
    if any(len(set(map(figure, tau.values.flat))) == 1 for tau in taus):
        return None

    names = [symbol("φ", k + 1) for k in range(len(factors))]
    names += [symbol("τ", k + 1) for k in range(len(order))]
    observed = "".join(literal(f"{x} = {state}") for x, state in seen.items())
    reducing = f"Keep only the entries with {observed}. " if seen else ""
    solution: list[Item] = []
    for k, (x, step, tau) in enumerate(zip(order, planned.steps, taus, strict=False)):
        used, name = [names[i] for i in step.inputs], symbol("τ", k + 1)
        solution += [
            f"{'' if k else reducing}{literal(x)} is in {', '.join(used[:-1])} and {used[-1]}, so "
            f"{name} = {sub('Σ', x)} {' · '.join(used)}.",
            working.sums(name, rounds[k].inputs, tau),
        ]

    slips = _slips(factors, seen, order, taus)
    parts: list[Part[Any]] = [
        Numbers.of(symbol("τ", k + 1), tau, {m: found[k] for m, found in slips.items()})
        for k, tau in enumerate(taus)
    ]
    if len(order) == 1:
        everyone = [str(k + 1) for k in range(len(factors))]
        holders = frozenset(everyone[i] for i in planned.steps[0].inputs)
        wrong = {EVERY_FACTOR: frozenset(everyone)}
        parts.insert(0, Names("The factors to multiply, by number", holders, wrong, everyone))
        task = f"Eliminate {bold(order[0])}: which factors are multiplied, and what is "
        task += f"{over(names[-1], taus[0])}? Do not normalise."
    else:
        asked, posterior = f"P({literal(query[0])} | {observed})", taus[-1].normalized()
        ends = {m: found[-1].normalized() for m, found in slips.items()} | {UNNORMALISED: taus[-1]}
        part = Numbers.of("P", posterior, ends)
        parts.append(Numbers(asked, part.key, part.mistakes, part.names))
        task = f"Find **{asked}** by eliminating {bold(order[0])}, then {bold(order[1])}. "
        task += "Normalise only at the end."
        solution.append(f"Only {names[-1]} is left. Divide it by its sum.")
    evidence = [f"{x}:{state}" for x, state in seen.items()]
    parameters = {"query": query, "evidence": evidence or "", "order": order}
    return Question(
        f"A model is the product of these factors{f', and {observed} is observed' if seen else ''}"
        f". {task}",
        whole_tables(dict(zip(names, factors, strict=False))),
        parts,
        f"{reducing}Multiply just the factors that hold {literal(order[0])}, and then add up over "
        f"its states. {symbol('τ', 1)} takes their place.",
        solution,
        Lesson("variable-elimination", {**parameters, "step": str(len(seen) + len(order))}, model),
        traps=[mistake.name for mistake in slips if mistake != working.NORMALISED],
    )


def _slips(
    factors: Sequence[Factor], seen: Mapping[str, str], order: Sequence[str], taus: Sequence[Factor]
) -> dict[Mistake, list[Factor]]:
    """The τ of each round, under each mistake."""

    def total(tables: Sequence[Factor], like: Factor) -> Factor:
        return product(ones(like.variables), tables).marginal(like.scope)

    def going_on(first: Factor, *kept: Factor) -> list[Factor]:
        return [first, *(total([first, *others, *kept], tau) for tau in taus[1:])]

    x, tau, reduced = order[0], taus[0], [f.reduce(seen) for f in factors]
    holders, others = ([f for f in reduced if (x in f.scope) == holds] for holds in (True, False))
    apart = [f.marginal([y for y in f.scope if y != x]) for f in holders]
    found = {SUMMED_FIRST: going_on(total(apart, tau))}
    if seen:
        found[NOT_REDUCED] = going_on(total([f for f in factors if x in f.scope], tau))
    if taus[1:]:
        found[KEPT_FACTORS] = going_on(tau, *holders)
    else:
        found |= {EVERY_FACTOR: [total(reduced, tau)], working.NORMALISED: [tau.normalized()]}
    return found
