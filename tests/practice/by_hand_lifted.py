"""As in `by_hand`: the lifted operations, by enumerating the ground model."""

import math
import re
from itertools import permutations, product

from tests.practice.by_hand import tables

STATES = ["true", "false"]


def parfactor(q):
    """Its entries by their states, and the sizes that the question names."""
    table = {tuple(row.values()): entry for row, entry in tables(q)["g"]}
    return table, [int(n) for n in re.findall(r"(\d) (?:people|drugs|topics)", q.prompt)]


def worlds(n):
    return product(STATES, repeat=n)


def exponent(q):
    g, (people, *drugs) = parfactor(q)

    def summed(at, n):
        return sum(math.prod(g[*at, x] for x in world) for world in worlds(n))

    first = [summed(box.split(", "), [people, *drugs][-1]) for box in q.parts[0].fields]
    if len(q.parts) == 1:
        return {None: [first]}
    second = [
        sum(
            math.prod(g[epid, sick[x], treat[x, m]] for x, m in pairs)
            for sick in worlds(people)
            for pairs in [list(product(range(people), range(drugs[0])))]
            for treat in (dict(zip(pairs, world, strict=True)) for world in worlds(len(pairs)))
        )
        for epid in STATES
    ]
    return {None: [first, second]}


def counting(q):
    g, [n] = parfactor(q)
    contexts = [[state] for state in STATES] if "Series" in q.prompt else [[]]

    def weight(context, world):
        if "ordered pair" in q.prompt:
            return math.prod(g[pair] for pair in permutations(world, 2))
        return math.prod(g[*context, x] for x in world)

    def weights(box):
        context, true = re.fullmatch(r"(.*)\[(\d), \d\]", box).groups()
        return [
            weight(context.replace(",", " ").split(), w)
            for w in worlds(n)
            if w.count("true") == int(true)
        ]

    rows = list(map(weights, q.parts[0].fields))
    assert all(len(set(row)) == 1 for row in rows)
    totals = [sum(weight(context, world) for world in worlds(n)) for context in contexts]
    return {
        name: [list(map(by, rows)), totals][: len(q.parts)]
        for name, by in ((None, max), ("weighted", sum))
    }
