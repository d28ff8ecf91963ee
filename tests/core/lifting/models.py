"""Random models that have something to lift."""

import itertools
import random

import numpy as np

import pgm_core as pgm
from tests.models import binary_model, var


def nearly_symmetric(seed):
    """Noisy copies of a few tables around a hub, with turned axes, ties, zeros and mixed shapes."""
    rng = random.Random(seed)
    hub, factors = var("R"), []
    bases = [[1, 2, 3, 5], [1, 2, 2, 3], [0, 1, 4, 2], [1, 2, 3, 4, 5, 6], [1, 2, 3, 4, 5, 6, 7, 9]]
    bases, spare = rng.sample(bases, 2), var("Q")
    for k in range(rng.randint(2, 5)):
        base = rng.choice(bases)
        scope = [var(f"X{k}", 3 if len(base) == 6 else 2), hub, *[spare] * (len(base) == 8)]
        noisy = [x * rng.choice([1, 1, 1, 1.1, 1.21, 1 + rng.random() / 5]) for x in base]
        factors.append(shuffled(scope, noisy, rng))
    return pgm.Model(factors)


def nearly_regular(seed):
    """Rings, paths and ladders of noisy tables: loops, and classes that are no true symmetries."""
    rng = random.Random(seed)
    xs = [var(f"X{k}") for k in range(rng.randint(4, 7))]
    factors, cut = [], rng.choice([0, 2, 3])
    for base in rng.sample([[5, 1, 1, 4], [1, 2, 3, 5], [0, 1, 4, 2], [3, 1, 1, 0]], 2):
        for part in filter(None, (xs[:cut], xs[cut:])):
            shift, noise = rng.randint(1, 2), rng.choice([[1], [1, 1.1], [1, 1.1, 1.21, 1.05]])
            for k in range(len(part) - rng.choice([0, 0, 1])):
                if len(scope := {part[k]: 0, part[(k + shift) % len(part)]: 0}) == 2:
                    factors.append(shuffled([*scope], [x * rng.choice(noise) for x in base], rng))
    return pgm.Model(factors, xs)


def liftable(seed):
    return (nearly_regular if seed % 2 else nearly_symmetric)(seed)


def shuffled(scope, entries, rng):
    """The same factor, with its arguments written in a random order."""
    table = np.reshape(entries, [len(v.states) for v in scope])
    turn = rng.sample(range(len(scope)), len(scope))
    return pgm.Factor([scope[a] for a in turn], table.transpose(turn))


def some_evidence(model, seed):
    rng = random.Random(seed)
    observed = rng.sample(list(model.variables.values()), rng.randint(0, 2))
    return {v.name: rng.choice(v.states) for v in observed}


def rings(*names):
    edges = [a + b for ring in names for a, b in itertools.pairwise(ring + ring[0])]
    return binary_model(*((edge, [5, 1, 1, 4]) for edge in edges))


def star(*firsts):
    """A factor x 200 300 400 over (X, R) for each x."""
    return pgm.Model(
        pgm.Factor([var(f"X{k}"), var("R")], [x, 200, 300, 400]) for k, x in enumerate(firsts, 1)
    )
