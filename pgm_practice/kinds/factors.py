"""Multiplying, marginalising and dividing factors."""

from collections.abc import Sequence

import numpy as np

from pgm_blocks.text import sub
from pgm_core import Factor, Model, Variable
from pgm_core.factors.factor import ones, renamed
from pgm_core.factors.model import Info, StoredTree
from pgm_practice import working
from pgm_practice.content import figure, joined, over, whole_tables
from pgm_practice.draw import Draw, variable
from pgm_practice.exercise import Lesson, Question
from pgm_practice.numeric import Numbers
from pgm_practice.part import Mistake
from pgm_practice.tree_tools import DESCRIPTION, TITLE, after_sending, tree_of

F1, F2 = "φ_{1}", "φ_{2}"
ADDED = Mistake("added", "Added the entries", "A factor product multiplies the matching entries.")
MISALIGNED = Mistake(
    "misaligned",
    "Matched entries by place",
    f"You read {F2} along the wrong variable. Two entries belong together if they agree on the "
    "states of the shared variables, wherever they stand in their tables.",
)
MAXIMISED = Mistake(
    "maximised", "Took the largest entry", "Marginalising adds up all the entries that agree."
)
AVERAGED = Mistake(
    "averaged", "Averaged the entries", "Marginalising only adds. Do not divide by their number."
)
UPSIDE_DOWN = Mistake(
    "upside-down", "Divided the wrong way round", f"Each entry of {F1} is divided by one of {F2}."
)


def multiply(draw: Draw, level: int) -> Question:
    a, b, c = variable("A", 3 if level == 3 else 2), variable("B"), variable("C")
    if level == 1:
        scope, misread = draw.shuffled([[a], [b]])
    else:
        scope, misread = ([b, c], [c, b]) if level == 2 else ([c, b], [b, c])
    f = draw.table([a, b], 9, "f1", over=10 if level == 3 else 1)
    return ask_product(f, draw.table(scope, 9, "f2"), misread)


def ask_product(f: Factor, g: Factor, misread: Sequence[Variable]) -> Question:
    """`misread` are the variables along which g may be read by mistake."""
    result = f * g
    spread = ones(result.variables)
    mistakes = {
        MISALIGNED: f * renamed(g, misread),
        ADDED: Factor(result.variables, (spread * f).values + (spread * g).values),
        working.NORMALISED: result.normalized(),
    }
    shared = joined(x for x in f.scope if x in g.scope)
    info = Info(TITLE, DESCRIPTION, tree=StoredTree({1: result.scope}, []))
    return Question(
        f"Compute the product {over('ψ', result)} = {over(F1, f)} · {over(F2, g)}.",
        whole_tables({F1: f, F2: g}),
        [Numbers.of("ψ", result, mistakes)],
        f"For each box, look up one entry in each table. The two must agree on {shared}.",
        [
            f"Multiply the two entries that agree on {shared}.",
            working.cellwise(f"{F1} · {F2}", f, "·", g, result),
        ],
        Lesson("message-passing", {"step": "0"}, Model([f, g], info=info)),
        traps=[MISALIGNED.name, ADDED.name],
    )


def marginalise(draw: Draw, level: int) -> Question:
    states = {1: (2, 2), 2: (2, 2, 2), 3: (3, 2, 3)}[level]
    scope = [variable(x, n) for x, n in zip("ABC", states, strict=False)]
    f = draw.table(scope, 9, over=10 if level == 3 else 1)
    kept = sorted(draw.shuffled(f.scope)[1:]) if level < 3 else [draw.one_of("AC")]
    return ask_sum(f, kept)


def ask_sum(f: Factor, kept: Sequence[str]) -> Question:
    """The kept variables are in the factor's order."""
    result, gone = f.marginal(kept), [x for x in f.scope if x not in kept]
    axes = tuple(f.scope.index(x) for x in gone)
    mistakes = working.wrong_sums(f, kept) | {
        MAXIMISED: Factor(result.variables, f.values.max(axis=axes)),
        AVERAGED: Factor(result.variables, f.values.mean(axis=axes)),
        working.NORMALISED: result.normalized(),
    }
    tree = tree_of({1: f, 2: ones(result.variables)}, [(1, 2)])
    return Question(
        f"Sum out {joined(gone)}: compute {over('τ', result)} = "
        f"{sub('Σ', ','.join(gone))} {over('φ', f)}.",
        whole_tables({"φ": f}),
        [Numbers.of("τ", result, mistakes)],
        f"Each box fixes {joined(kept)}. Add the {f.size // result.size} entries of φ that "
        "agree with it.",
        [
            f"Keep {joined(kept)} fixed, and add over {joined(gone)}.",
            working.sums("τ", [f], result),
        ],
        after_sending(tree, [(1, 2)]),
        traps=["wrong-variable"],
    )


def divide(draw: Draw, level: int) -> Question:
    a, b, c = variable("A", 3 if level == 2 else 2), variable("B"), variable("C")
    scope = [a, b, c] if level == 3 else [a, b]
    below = {1: [draw.one_of(scope)], 2: [a], 3: [c, draw.one_of([a, b])]}[level]
    entries = draw.table(below, 8 if level > 1 else 5, over=10 if level > 1 else 1).values.flatten()
    entries[draw.between(0, len(entries) - 1)] = 0
    g = Factor(below, entries)
    multiples = draw.table(scope, 9, over=(1, 2, 4)[level - 1])
    f = Factor(scope, np.round((multiples * g).values, 6))
    result = f / g
    mistakes = {
        working.ZERO_OVER_ZERO: working.with_ones_for_zero_over_zero(result, g),
        UPSIDE_DOWN: (ones(scope) * g) / f,
        working.NORMALISED: result.normalized(),
    }
    parameters: dict[str, str | list[str]] = {
        "states": [f"{v.name}:{len(v.states)}" for v in scope]
    }
    for role, factor in (("dividend", f), ("divisor", g)):
        parameters[role] = list(factor.scope)
        parameters[f"{role}_values"] = " ".join(map(figure, factor.values.flat))
    return Question(
        f"Compute the quotient {over('ψ', result)} = {over(F1, f)} / {over(F2, g)}.",
        whole_tables({F1: f, F2: g}),
        [Numbers.of("ψ", result, mistakes)],
        f"Divide each entry of {F1} by the entry of {F2} that agrees with it on "
        f"{joined(g.scope)}. One case has a rule of its own.",
        [
            f"Divide the entries that agree on {joined(g.scope)}. By definition, 0/0 = 0.",
            working.cellwise(f"{F1} / {F2}", f, "/", g, result),
        ],
        Lesson("factor-division", parameters),
        traps=[working.ZERO_OVER_ZERO.name, UPSIDE_DOWN.name],
    )
