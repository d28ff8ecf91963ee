"""Parfactor models for tests, and the oracle: the joint distribution of the grounding."""

import itertools
import math
import random
import re

import numpy as np

import pgm_core as pgm
from pgm_core.formats import parfactors_from
from pgm_core.parfactors.grounding import ground_factors
from tests.models import ROOT

DECLARATIONS = """
type Person; type Drug; type Level;
guaranteed Person p[{people}]; guaranteed Drug d[{drugs}]; guaranteed Level low, mid, high;
random Boolean E; random Level L;
random Boolean A(Person); random Boolean B(Person); random Level C(Person); random Boolean H(Drug);
random Boolean F(Person, Person); random Boolean T(Person, Drug);
"""
KINDS = {"E": "", "L": "", "A": "p", "B": "p", "C": "p", "H": "d", "F": "pp", "T": "pd"}
TYPES = {"X": "Person", "Y": "Person", "Z": "Person", "M": "Drug"}


def sample_text(stem):
    return (ROOT / "sample_networks" / "parfactors" / f"{stem}.blog").read_text(encoding="utf-8")


def sample(stem, *tables, **sizes):
    """A sample, with its last tables replaced by these."""
    parts = re.split(r"(?<=\[\[).*?(?=\]\])", sample_text(stem))
    old = re.findall(r"\[\[(.*?)\]\]", sample_text(stem))
    new = old[: len(old) - len(tables)] + [t.replace(" ", ", ") for t in tables]
    text = "".join(itertools.chain(*zip(parts, [*new, ""], strict=True)))
    return parfactors_from(text).resized(sizes)


def text_of(*parfactors, people=3, drugs=2, seed=0, zeros=0.0):
    """Each parfactor is written as 'A(X) #Y[B(Y)] | X != p1', and gets a random table."""
    rng, lines = random.Random(seed), [DECLARATIONS.format(people=people, drugs=drugs)]
    for written in parfactors:
        arguments, _, constraints = written.partition(" | ")
        rows, free, words = 1, [], []
        for word in arguments.split():
            x, less, atom = re.fullmatch(r"(?:#(\w)(?:!(\w+))?\[)?(.*?)\]?", word).groups()
            k = 3 if atom[0] in "LC" else 2
            n = ((drugs if x == "M" else people) - bool(less)) if x else 1
            rows *= math.comb(n + k - 1, n)
            free += [y for y in re.findall("[XYZM]", atom) if y != x]
            where = f" : {x} != {less}" if less else ""
            words.append(f"#({TYPES[x]} {x}{where})[{atom}]" if x else atom)
        free = dict.fromkeys(free + re.findall("[XYZM]", constraints))
        table = [0 if rng.random() < zeros else round(rng.uniform(0.3, 3), 2) for _ in range(rows)]
        table[rng.randrange(rows)] = 1.5
        head = ", ".join(f"{TYPES[x]} {x}" for x in free) + (constraints and f" : {constraints}")
        potential = f"MultiArrayPotential[{table}] ({', '.join(words)});"
        lines.append(f"parfactor {head}. {potential}" if free else f"factor {potential}")
    return "\n".join(lines)


def model_of(*parfactors, **settings):
    return parfactors_from(text_of(*parfactors, **settings))


def random_case(seed, most_logvars=2, counts=True):
    """A small model with constants, constraints, zeros and three states; evidence; and a query."""
    rng = random.Random(seed)
    while True:
        sizes = {"p": rng.choice([1, 2, 3, 3, 4, 4, 5]), "d": rng.randint(1, 3)}
        relations = rng.sample(sorted(KINDS), rng.randint(2, 4))
        parfactors = [
            _random_parfactor(rng, relations, sizes, most_logvars, counts)
            for _ in range(rng.randint(1, 4))
        ]
        zeros = rng.choice([0, 0, 0.1])
        model = model_of(*parfactors, people=sizes["p"], drugs=sizes["d"], seed=seed, zeros=zeros)
        if any(g.groundings for g in model.parfactors):
            try:
                variables = list(model.ground().variables.values())
            except pgm.PgmError:  # no variable at all, or a count that is too large
                continue
            if math.prod(len(v.states) for v in variables) <= 2**17:
                break
    observed = rng.sample(variables, min(len(variables), rng.choice([0, 0, 1, 2, 4])))
    return model, {v.name: rng.choice(v.states) for v in observed}, rng.choice(variables).name


def _random_parfactor(rng, relations, sizes, most_logvars, counts):
    logvars = rng.choice(["", "X", "X", "XY", "XY", "XY", "XM", "XYZ", "XYM"])[:most_logvars]

    def term(kind):
        own = [x for x in logvars if TYPES[x][0].lower() == kind]
        constant = f"{kind}{rng.randint(1, sizes[kind])}"
        return rng.choice(own) if own and rng.random() < 0.9 else constant

    words = []
    for name in rng.choices(relations, k=rng.randint(1, 3)):
        terms = [term(kind) for kind in KINDS[name]]
        if counts and terms and name != "H" and rng.random() < 0.12:
            terms[0] = "Z"
            less = rng.choice(["", "", "!p1", "!X" if terms[1:] == ["X"] else ""])
            words.append(f"#Z{less}[{name}({','.join(terms)})]")
        else:
            words.append(f"{name}({','.join(terms)})" if terms else name)
    people = [x for x in logvars if x != "M"]
    constraints = [
        f"{x} != {y}" for x, y in itertools.combinations(people, 2) if rng.random() < 0.6
    ]
    constraints += [f"{x} != p{rng.randint(1, sizes['p'])}" for x in people if rng.random() < 0.15]
    return " ".join(words) + (f" | {' & '.join(constraints)}" if constraints else "")


def enumerated(factors, variables, evidence=None):
    """P̃(x, e) for every assignment, with an axis for each of these variables."""
    variables = list(variables)
    state = np.indices([len(v.states) for v in variables], sparse=True)
    at = {v.name: s for v, s in zip(variables, state, strict=True)}
    joint = np.ones([len(v.states) for v in variables])
    for f in factors:
        joint = joint * f.values[tuple(at[x] for x in f.scope)]
    for v in variables:
        if isinstance(finding := (evidence or {}).get(v.name), str):
            joint = joint * (at[v.name] == v.states.index(finding))
        elif finding is not None:
            joint = joint * np.array(finding)[at[v.name]]
    return joint


def marginal(joint, variables, name):
    return np.einsum(joint, range(joint.ndim), [list(variables).index(name)])


def assert_keeps_the_distribution(before, after, evidence=None):
    """The grounding of `after` is that of `before` with the evidence, summed over what has left."""
    (old, variables), (new, left) = (_grounded(parfactors) for parfactors in (before, after))
    assert set(left) <= set(variables)
    gone = tuple(k for k, v in enumerate(variables) if v not in left)
    expected = enumerated(old, variables, evidence).sum(axis=gone)
    found = enumerated(new, [v for v in variables if v in left])
    np.testing.assert_allclose(found, expected, rtol=1e-9)


def _grounded(parfactors):
    if not any(g.arguments and g.groundings for g in parfactors):
        return [pgm.Factor([], g.table.values) for g in parfactors if g.groundings], []
    factors, variables = ground_factors(parfactors, pgm.Limits())
    return factors, list(variables.values())
