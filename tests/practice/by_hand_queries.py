"""As in `by_hand`: elimination, chordality, stale messages, max-product and loopy updates."""

import re
from fractions import Fraction
from itertools import combinations

from pgm_blocks.graph import Graph
from tests.practice.by_hand import agreeing, boxes, clusters, parts_of, shown, sums, tables, times


def normalised(entries):
    return [x / sum(entries) for x in entries]


def eliminate(q):
    """A τ is the product of every factor that holds an eliminated variable, with those summed."""
    given, order = list(tables(q).values()), re.findall(r"\*\*(\w+)\*\*", q.prompt)
    evidence = dict(re.findall(r"(\w+) = (\w+)", q.prompt))

    def holders(names):
        return [k for k, table in enumerate(given) if table[0][0].keys() & names]

    def tau(used, part, seen):
        return [sum(agreeing(times(*(given[k] for k in used)), at | seen)) for at in boxes(part)]

    def answer(seen, used):
        if len(order) == 1:
            return [{str(k + 1) for k in used}, tau(used, q.parts[1], seen)]
        last = tau(range(len(given)), q.parts[1], seen)
        return [tau(used, q.parts[0], seen), last, normalised(last)]

    return {
        None: answer(evidence, holders(order[:1])),
        "ignored-evidence": answer({}, holders(order[:1])),
        "every-factor": answer(evidence, range(len(given))),
    }


def chordal(q):
    """Every set of four or more is tried for being a cycle and nothing else."""
    graph = shown(q, Graph)
    names, edges = sorted(graph.nodes, key=str.lower), [{line.a, line.b} for line in graph.edges]
    around = {x: {y for y in names if {x, y} in edges} for x in names}
    holes = [
        set(s)
        for n in range(4, len(names) + 1)
        for s in combinations(names, n)
        if all(len(around[x] & set(s)) == 2 for x in s) and len(parts_of(s, edges)) == 1
    ]
    [hole] = holes or [set()]
    answer = ["Not chordal" if hole else "Chordal", hole]
    if "no fill" in q.prompt:
        answer.append({x for x in names if all({*e} in edges for e in combinations(around[x], 2))})
    if "search" in q.prompt:
        seen = set()
        for _ in range(4):
            seen.add(max((x for x in names if x not in seen), key=lambda x: len(around[x] & seen)))
        answer.append(seen)
    return {None: answer}


def stale(q):
    cliques, edges = clusters(q)
    changes = re.findall(r"(\w+) = \w+ \w+ clique \*\*(\d+)", q.prompt)
    assert all(x in cliques[int(k)] for x, k in changes)

    def behind(ids):
        """The messages that have one of these cliques on the sender's side."""
        return {
            (str(i), str(j))
            for edge in edges
            for i, j in (edge, edge[::-1])
            for side in parts_of(cliques, [other for other in edges if other != edge])
            if i in side and side & set(map(int, ids))
        }

    def answer(changed):
        asked = re.findall(r"belief of clique \*\*(\d+)", q.prompt)
        return [behind(changed), *(behind(changed) - behind([k]) for k in asked)]

    changed = [k for _, k in changes]
    return {None: answer(changed), "ignored-retraction": answer(changed[:1])}


def max_product(q):
    """From the enumerated joint. A tie goes to the root's first entry."""
    psi = list(tables(q).values())
    sent, chosen = q.parts[: len(psi) - 1], q.parts[len(psi) - 1 :]

    def messages(by):
        return [
            [by(agreeing(times(*psi[: k + 1]), at)) for at in boxes(part)]
            for k, part in enumerate(sent)
        ]

    joint = times(*psi)
    best = [row for row, weight in joint if weight == max(agreeing(joint, {}))]
    assert len(best) == 1 or "In a tie" in q.prompt
    [row] = [r for r in best if [*r.values()][-2:] == min([*r.values()][-2:] for r in best)]
    states = [" ".join(row[state[0].upper()] for state in part.names[0].split()) for part in chosen]
    return {None: messages(max) + states, "summed": messages(sum) + states}


def loopy(q):
    given = tables(q)
    damping = [Fraction(d) for d in re.findall(r"d = (0\.\d+)", q.prompt)]

    def answer(heard):
        inward = normalised(sums(times(*heard), q.parts[0]))
        weights = list(zip(boxes(q.parts[0]), inward, strict=True))
        new = normalised(sums(times(given["φ1"], weights), q.parts[1]))
        olds = [zip(new, sums(given["δ_{φ1→B}"], q.parts[1]), strict=True) for _ in damping]
        mixed = [[a + d * (b - a) for a, b in old] for d, old in zip(damping, olds, strict=True)]
        return [inward, new, *mixed]

    own, *others = (table for name, table in given.items() if name.endswith("→A}"))
    assert own is given["δ_{φ1→A}"]
    return {None: answer(others), "own-message": answer([own, *others])}
