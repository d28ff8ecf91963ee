"""One entry of a lifted step's result, worked out from the entries of its inputs."""

import math
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from pgm_core.parfactors.atoms import Argument
from pgm_core.parfactors.histograms import histogram_at
from pgm_core.parfactors.operations.step import Step
from pgm_core.parfactors.parfactor import Parfactor

MOST_TERMS = 4  # of a sum; of a longer one only the first few are given


class Entry(NamedTuple):
    parfactor: Parfactor
    rows: tuple[int, ...]  # one for each argument

    @property
    def log(self) -> float:
        return float(self.parfactor.table.logs[self.rows]) + self.parfactor.table.scale

    @property
    def value(self) -> float:
        return math.inf if self.log > 700 else math.exp(self.log)


class Term(NamedTuple):
    weight: int | None  # the assignments that have its histogram, if it has one
    powers: list[tuple[Entry, Fraction]]


class Working(NamedTuple):
    """result = (Σ weight · Π entry ^ exponent) ^ power."""

    result: Entry
    terms: list[Term]
    left_out: int = 0  # terms
    power: int = 1


def working(step: Step) -> Working | None:
    """None for an operation that only copies entries."""
    match step.kind:
        case "multiply":
            return _product(step)
        case "sum out":
            return _sum(step)
        case "count" | "count a pair":
            return _count(step)
    return None


def _entry(g: Parfactor, rows: dict[Argument, int]) -> Entry:
    """Arguments that are not listed are in their first row."""
    return Entry(g, tuple(rows.get(a, 0) for a in g.arguments))


def _product(step: Step) -> Working:
    (result,) = step.outputs
    powers = [(_entry(g, {}), Fraction(g.groundings, result.groundings)) for g in step.inputs]
    return Working(_entry(result, {}), [Term(None, powers)])


def _sum(step: Step) -> Working:
    (g,), (result,) = step.inputs, step.outputs
    (atom,) = (a for a in g.arguments if a.group == step.group)
    shown = atom.rows if atom.rows <= MOST_TERMS else MOST_TERMS - 1
    terms = [
        Term(_ways(atom, k) if atom.counted else None, [(_entry(g, {atom: k}), Fraction(1))])
        for k in range(shown)
    ]
    return Working(_entry(result, {}), terms, atom.rows - shown, g.groundings // result.groundings)


def _ways(count: Argument, row: int) -> int:
    """n! / (n_1! ⋯ n_k!)."""
    ways, left = 1, count.population
    for n in histogram_at(count.population, count.states, row):
        ways, left = ways * math.comb(left, n), left - n
    return ways


def _count(step: Step) -> Working | None:
    """For the second histogram, which is the first to have objects in two states."""
    (g,), (result,) = step.inputs, step.outputs
    gone = [x for x in g.logvars if x not in result.logvars]
    atoms = [g.holding(x)[0] for x in gone]
    apart = [y for x in gone for y in g.apart_from(x) if y not in gone]
    count = atoms[0].counting(gone[0], apart)
    if count.rows < 2 or count.states ** len(atoms) > 9:
        return None
    n = histogram_at(count.population, count.states, 1)
    differ = gone[-1] in g.apart_from(gone[0])
    powers = []
    for states in product(range(count.states), repeat=len(atoms)):
        exponent = math.prod(n[a] for a in states)
        if differ and states[0] == states[1]:
            exponent -= n[states[0]]  # nobody is paired with themselves
        rows = {count: 1, **dict(zip(atoms, states, strict=True))}
        powers.append((_entry(g, rows), Fraction(exponent)))
    return Working(_entry(result, {count: 1}), [Term(None, powers)])
