"""Models for tests, and the oracle: the joint distribution, enumerated without Factor's algebra."""

import itertools
import math
import random
from pathlib import Path

import numpy as np

import pgm_core as pgm

ROOT = Path(__file__).parents[1]
SAMPLES = sorted(path.stem for path in (ROOT / "sample_networks").glob("*.json"))


def sample(stem):
    return pgm.load(ROOT / "sample_networks" / f"{stem}.json")


def var(name, n=2):
    return pgm.Variable(name, [f"s{k}" for k in range(n)])


def binary_model(*factors):
    """Each factor is (scope, values), as in ("AB", [1, 2, 3, 4])."""
    return pgm.Model([pgm.Factor([var(x) for x in scope], values) for scope, values in factors])


def joint(model, evidence=None):
    """P̃(x, e) for every assignment, with axes in the model's order."""
    names = list(model.variables)
    shape = [len(v.states) for v in model.variables.values()]
    observed = {x: model.variables[x].states.index(s) for x, s in (evidence or {}).items()}
    tables = [(f.values, f.scope) for f in model.factors]
    result = np.zeros(shape)
    for cell in itertools.product(*map(range, shape)):
        at = dict(zip(names, cell, strict=True))
        if all(at[x] == k for x, k in observed.items()):
            result[cell] = math.prod(t[tuple(at[x] for x in scope)] for t, scope in tables)
    return result


def summed(model, table, keep):
    names = list(model.variables)
    return np.einsum(table, range(len(names)), [names.index(x) for x in keep])


def random_model(seed):
    """Asymmetric tables over unequal cardinalities, Bayesian for odd seeds, with evidence."""
    rng = random.Random(seed)
    variables = [var(f"V{k}", rng.choice([1, 2, 2, 3, 4])) for k in range(rng.randint(1, 6))]

    def table(scope):
        shape = [len(v.states) for v in scope]
        entries = [0 if rng.random() < 0.12 else rng.uniform(0.1, 9) for _ in np.ndindex(*shape)]
        return np.reshape(entries, shape)

    factors = []
    if seed % 2:
        for k, child in enumerate(variables):
            scope = [*rng.sample(variables[:k], rng.randint(0, min(k, 3))), child]
            rows = table(scope)
            rows[..., 0] += rows.sum(-1) == 0
            factors.append(pgm.Factor(scope, rows / rows.sum(-1, keepdims=True), child=child.name))
    else:
        for _ in range(rng.randint(0, 8)):
            scope = rng.sample(variables, rng.randint(0, min(len(variables), 3)))
            factors += [pgm.Factor(scope, table(scope))] * rng.choice([1, 1, 1, 2])
    observed = rng.sample(variables, rng.randint(0, min(2, len(variables))))
    rng.shuffle(variables)
    return pgm.Model(factors, variables), {v.name: rng.choice(v.states) for v in observed}


def loopy_model(seed, n=6, density=0.35):
    """Pairwise tables on a random graph, with a few zeros: several cliques, often with fill."""
    rng = random.Random(seed)
    variables = [var(f"V{k}", rng.choice([2, 2, 3])) for k in range(n)]
    factors = []
    for a, b in itertools.combinations(variables, 2):
        if rng.random() < density:
            rest = range(len(a.states) * len(b.states) - 1)
            entries = [0 if rng.random() < 0.1 else rng.uniform(0.1, 9) for _ in rest]
            factors.append(pgm.Factor([b, a], [rng.uniform(0.1, 9), *entries]))
    return pgm.Model(factors, variables)


def grid(n):
    cells = {(r, c): var(f"X{r}_{c}") for r in range(n) for c in range(n)}
    pairs = [((r, c), o) for r, c in cells for o in ((r + 1, c), (r, c + 1)) if o in cells]
    return pgm.Model([pgm.Factor([cells[a], cells[b]], [3, 1, 2, 4]) for a, b in pairs])


def chain(n, table):
    variables = [var(f"X{k}") for k in range(n)]
    return pgm.Model([pgm.Factor(pair, table) for pair in itertools.pairwise(variables)])
