"""Each kind solved from what a student is shown, with plain loops and fractions.

A solver returns the answer under None, and what some mistakes give, under their names.
"""

import math
import re
from fractions import Fraction
from itertools import chain, combinations, permutations, product

from pgm_blocks.graph import Graph
from pgm_blocks.tables import Factors, Table
from pgm_practice.content import figure


def shown(question, kind):
    return next(block for block in question.given if isinstance(block, kind))


def rows_of(factor):
    """As (assignment, entry), rounded as on the page."""
    states = product(*(v.states for v in factor.variables))
    return [
        (dict(zip(factor.scope, row, strict=True)), Fraction(figure(entry)))
        for row, entry in zip(states, factor.values.flat, strict=True)
    ]


def factors(question):
    given = (block for block in question.given if isinstance(block, Factors))
    return {column.head: column.factor for block in given for column in block.columns}


def tables(question):
    return {name: rows_of(factor) for name, factor in factors(question).items()}


def agreeing(table, at):
    return [entry for row, entry in table if all(at.get(x, s) == s for x, s in row.items())]


def boxes(part):
    """The assignment that each box is labelled with."""
    scope = re.search(r"\(([^(|]*?)( \|.*)?\)$", part.label)[1].split(", ")
    return [dict(zip(scope, re.split(",? ", name), strict=True)) for name in part.fields]


def times(*operands):
    rows = [({}, Fraction(1))]
    for table in operands:
        rows = [
            (a | b, x * y)
            for a, x in rows
            for b, y in table
            if all(a.get(name, s) == s for name, s in b.items())
        ]
    return rows


def sums(table, part):
    return [sum(agreeing(table, at)) for at in boxes(part)]


def quotient(top, bottom, zero=0):
    assert bottom or not top
    return top / bottom if bottom else zero


def multiply(q):
    return {None: [sums(times(*tables(q).values()), q.parts[0])]}


def marginalise(q):
    [table] = tables(q).values()
    return {None: [sums(table, q.parts[0])]}


def divide(q):
    top, bottom = (sums(table, q.parts[0]) for table in tables(q).values())
    return {
        name: [[quotient(a, b, zero) for a, b in zip(top, bottom, strict=True)]]
        for name, zero in ((None, 0), ("zero-over-zero", 1))
    }


def message(q):
    (i, j), given = re.search(r"δ_\{(\d+)→(\d+)", q.prompt).groups(), tables(q)
    others = [t for name, t in given.items() if name not in (f"ψ_{{{j}}}", f"δ_{{{j}→{i}}}")]
    return {
        None: [sums(times(*others), q.parts[0])],
        "no-incoming": [sums(given[f"ψ_{{{i}}}"], q.parts[0])],
        "own-message": [sums(times(*given.values()), q.parts[0])],
    }


def update(q):
    (i, j), given = re.search(r"(\d+)→(\d+)", q.prompt).groups(), tables(q)
    sender, receiver, (_, mu, _) = given[f"β_{{{i}}}"], given[f"β_{{{j}}}"], given.values()
    sigma, old = sums(sender, q.parts[0]), sums(mu, q.parts[0])

    def answer(ratio):
        news = list(zip(boxes(q.parts[0]), ratio, strict=True))
        return [sigma, ratio, sums(times(receiver, news), q.parts[2])]

    return {None: answer(list(map(quotient, sigma, old))), "own-message": answer(sigma)}


def marginal(q):
    """From the enumerated joint, which the beliefs must be marginals of."""
    joint = times(*map(rows_of, q.lesson.model.factors))
    for belief in tables(q).values():
        assert all(sum(agreeing(joint, row)) == entry for row, entry in belief)
    evidence = dict(re.findall(r"(\w) = (\w\d)", q.prompt))
    mass = [sum(agreeing(joint, at | evidence)) for at in boxes(q.parts[0])]
    return {None: [[x / sum(mass) for x in mass]], "unnormalised": [mass]}


def fill(q):
    graph, order = shown(q, Graph), re.search(r"\*\*(.*)\*\*", q.prompt)[1].split(", ")
    arrows = [(line.a, line.b) for line in graph.edges]
    skeleton = set(map(frozenset, arrows))
    parents = {frozenset([a, c]) for (a, b), (c, d) in combinations(arrows, 2) if b == d}
    if not graph.edges[0].to:
        parents = set()

    def triangulated(start):
        edges = set(start)
        for k, x in enumerate(order):
            around = [y for y in order[k:] if {x, y} in edges]
            edges |= set(map(frozenset, combinations(around, 2)))
        subsets = (frozenset(s) for n in range(1, 9) for s in combinations(order, n))
        complete = [s for s in subsets if all({a, b} in edges for a, b in combinations(s, 2))]
        return [edges - start, {c for c in complete if not any(c < other for other in complete)}]

    return {None: triangulated(skeleton | parents), "skipped-moralising": triangulated(skeleton)}


def clusters(q):
    graph = shown(q, Graph)
    cliques = {int(i): set(re.split("[:,] ", node.label)[1:]) for i, node in graph.nodes.items()}
    return cliques, [(int(line.a), int(line.b)) for line in graph.edges]


def parts_of(nodes, edges):
    parts = [{x} for x in nodes]
    for edge in edges:
        if set(edge) <= set(nodes):
            touched = [part for part in parts if part & set(edge)]
            parts = [part for part in parts if part not in touched] + [set().union(*touched)]
    return set(map(frozenset, parts))


def cut_off(cliques, edges):
    holding = {x: [i for i in cliques if x in cliques[i]] for x in set().union(*cliques.values())}
    return {x for x, ids in holding.items() if len(parts_of(ids, edges)) > 1}


def is_tree(cliques, edges):
    return len(edges) == len(cliques) - 1 and len(parts_of(cliques, edges)) == 1


def is_clique_tree(cliques, edges):
    return is_tree(cliques, edges) and not cut_off(cliques, edges)


def judge(q):
    cliques, edges = clusters(q)
    scopes = [set(scope.split(", ")) for scope in re.findall(r"φ\((.*?)\)", q.prompt)]
    faults = {
        "It is not a tree": not is_tree(cliques, edges),
        "Running intersection fails": cut_off(cliques, edges),
        "Family preservation fails": any(all(s - c for c in cliques.values()) for s in scopes),
    }
    [verdict] = [text for text, found in faults.items() if found] or ["It is a clique tree"]
    return {None: [verdict, cut_off(cliques, edges)]}


def repair(q):
    cliques, edges = clusters(q)
    assert is_tree(cliques, edges)
    assert cut_off(cliques, edges)
    assert is_clique_tree(cliques, q.parts[0].key)
    return {None: [q.parts[0].key], "overlap-only": [edges]}


def sendable(edges, sent):
    both = [*edges, *(edge[::-1] for edge in edges)]
    return [(i, j) for i, j in both if all((k, i) in sent for k, to in both if to == i and k != j)]


def sent_before(q):
    return [(int(i), int(j)) for i, j in re.findall(r"(\d+)→(\d+)", q.prompt)]


def is_schedule(q, messages):
    (cliques, edges), sent = clusters(q), sent_before(q)
    for message in messages:
        if message not in sendable(edges, sent):
            return False
        sent.append(message)
    wanted = [int(i) for i in re.findall(r"\*\*(\d+)\*\*", q.prompt)] or cliques
    return all(m in sent for edge in edges for m in (edge, edge[::-1]) if m[1] in wanted)


def ready(q):
    (_, edges), sent = clusters(q), sent_before(q)
    assert all(m in sendable(edges, sent[:k]) for k, m in enumerate(sent))
    return {None: [{(str(i), str(j)) for i, j in sendable(edges, sent) if (i, j) not in sent}]}


def schedule(q):
    assert is_schedule(q, q.parts[0].key)
    return {None: [q.parts[0].key]}


def columns(listing):
    return [[Fraction(row[k]) for row in listing.rows] for k in range(1, len(listing.heads))]


def distance(f, g, by=min):
    return max(abs(a - b) / by(a, b) for a, b in zip(f, g, strict=True))


def deed(q):
    pairs = list(combinations(columns(shown(q, Table)), 2))
    return {
        name: [[distance(f, g, by)] for f, g in pairs]
        for name, by in ((None, min), ("larger-entry", max))
    }


def groups(q):
    listing, epsilon = shown(q, Table), Fraction(re.search(r"ε = ([\d.]+)", q.prompt)[1])
    if listing.heads[0] == "Row":
        named = dict(zip(listing.heads[1:], columns(listing), strict=True))
        d = {frozenset([a, b]): distance(named[a], named[b]) for a, b in combinations(named, 2)}
    else:
        cells = ((row[0], b, row[k]) for row in listing.rows for k, b in enumerate(listing.heads))
        d = {frozenset([a, b]): Fraction(x) for a, b, x in cells if "." in x}

    def linked(by):
        found = {frozenset([x]) for pair in d for x in pair}
        while len(found) > 1:
            gaps = {
                (a, b): by(d[frozenset(pair)] for pair in product(a, b))
                for a, b in combinations(found, 2)
            }
            a, b = min(gaps, key=gaps.get)
            if gaps[a, b] > epsilon:
                break
            found = found - {a, b} | {a | b}
        return [found]

    return {None: linked(max), "single-linkage": linked(min)}


def colours(q):
    """On a tree, the classes are the orbits of the symmetries, which are found by trying all."""
    factors = {}
    for head, *entries in shown(q, Table).rows:
        name, a, b = re.findall(r"\w+", head)
        factors[name] = a, b, tuple(entries)
    table = {(a, b): (name, t) for name, (a, b, t) in factors.items()}
    table |= {(b, a): (name, (t[0], t[2], t[1], t[3])) for name, (a, b, t) in factors.items()}
    names, observed = sorted({a for a, _ in table}), re.findall(r"\*\*(\w) = 1", q.prompt)
    degree = {x: sum(a == x for a, _ in table) for x in names}
    alike = [[x for x in names if degree[x] == n] for n in set(degree.values())]
    variable_pairs, factor_pairs = [], []
    for images in product(*map(permutations, alike)):
        to = dict(zip(chain(*alike), chain(*images), strict=True))
        moved = {edge: table.get((to[edge[0]], to[edge[1]]), (0, 0)) for edge in table}
        if all(to[x] == x for x in observed) and all(table[e][1] == moved[e][1] for e in table):
            variable_pairs += to.items()
            factor_pairs += [(table[e][0], moved[e][0]) for e in table]
    return {None: [parts_of(names, variable_pairs), parts_of(factors, factor_pairs)]}


def poster(epsilon, m):
    d = math.log(((1 + (m - 1) / m * epsilon) * (1 + epsilon) / (1 + epsilon / m)) ** m)
    return d, (math.sqrt(math.e**d) - 1) / (math.sqrt(math.e**d) + 1)


def bound(q):
    numbers = [float(x) for x in re.findall(r"\d+(?:\.\d+)?", q.prompt)]
    if "highest level" in q.prompt:
        m, allowed = numbers
        bounds = [poster(float(e), m)[1] for [e] in columns(shown(q, Table))]
        level = max(k for k, found in enumerate(bounds) if found <= allowed)
        return {None: [f"Level {level}", [bounds[level]]]}
    if "groups" in q.prompt:
        epsilon, m, count, p = numbers
        return {
            name: [[poster(epsilon, n)[1]], [p + poster(epsilon, n)[1]]]
            for name, n in ((None, m), ("counted-groups", count))
        }
    return {None: [[x] for x in poster(*numbers[::-1])]}
