"""Classes written with logical variables, as in Sal(E), and counting variables, as in #E[Com(E)].

The notation is guessed from how the classes are linked, and then checked: a factor class becomes a
parfactor only if grounding the notation gives exactly its factors back. A ring, for one, fails.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, permutations, product
from typing import NamedTuple

from pgm_core.lifting.compression import Lifted
from pgm_core.lifting.symmetry import aligned, commutative_blocks


class LogVar(NamedTuple):
    number: int
    size: int  # of its domain


class Atom(NamedTuple):
    """An argument of a parfactor: a class of variables, counted over some of its logvars."""

    variable_class: int
    counted: tuple[LogVar, ...] = ()


Objects = dict[LogVar, int]  # an object from each logvar's domain
Naming = dict[str, Objects]  # which objects each variable of a class stands for
Slots = dict[tuple[int, int], list[str]]  # a factor's arguments, by (position, variable class)


@dataclass(frozen=True)
class ParfactorGraph:
    namings: Sequence[Naming]  # per variable class
    parfactors: Sequence[tuple[Atom, ...] | None]  # per factor class, if it has such a form

    def logvars(self, variable_class: int) -> list[LogVar]:
        return _logvars(self.namings[variable_class])


def parfactor_graph(lifted: Lifted) -> ParfactorGraph:
    slots = [_slots(lifted, c) for c in range(len(lifted.factor_classes))]
    namings = _name_classes(lifted.variable_classes, slots)
    return ParfactorGraph(namings, [_parfactor(factors, namings) for factors in slots])


def ground(atoms: Sequence[Atom], namings: Sequence[Naming]) -> Iterator[list[list[str]]]:
    """For each choice of objects for the free logvars, the variables that each atom stands for."""
    free, instances = _free(atoms, namings), []
    for c, counted in atoms:
        own = [v for v in _logvars(namings[c]) if v not in counted]
        names = defaultdict(list)
        for x, objects in namings[c].items():
            names[tuple(objects[v] for v in own)].append(x)
        instances.append((own, names))
    for choice in product(*(range(v.size) for v in free)):
        chosen = dict(zip(free, choice, strict=True))
        yield [names[tuple(chosen[v] for v in own)] for own, names in instances]


def _parfactor(factors: Sequence[Slots], namings: Sequence[Naming]) -> tuple[Atom, ...] | None:
    """Read the atoms off the first factor, and see whether they give all the factors back."""
    atoms = []
    for (_, c), names in factors[0].items():
        varying = (v for v in _logvars(namings[c]) if len({namings[c][x][v] for x in names}) > 1)
        atoms.append(Atom(c, tuple(varying)))
    free = _free(atoms, namings)
    if math.prod(v.size for v in free) != len(factors):
        return None
    if any(v in free for atom in atoms for v in atom.counted):
        return None
    found = Counter(tuple(map(frozenset, instance)) for instance in ground(atoms, namings))
    wanted = Counter(tuple(frozenset(slots[key]) for key in factors[0]) for slots in factors)
    return tuple(atoms) if found == wanted else None


def _name_classes(
    classes: Sequence[Sequence[str]], slots: Sequence[Sequence[Slots]]
) -> list[Naming]:
    """Small classes first, so that a larger one can take its logvars from its neighbours."""
    partners: dict[int, list[tuple[int, dict[str, str]]]] = defaultdict(list)
    blocks: dict[int, list[dict[str, int]]] = defaultdict(list)
    for factors in slots:
        crowded = [key for key in factors[0] if len(classes[key[1]]) > 1]
        for a, b in permutations(crowded, 2):
            pairs = {(x, y) for f in factors for x in f[a] for y in f[b]}
            if len(pairs) == len(classes[a[1]]):  # each variable in slot a meets only one in b
                partners[a[1]].append((b[1], dict(pairs)))
        for a in crowded:
            if 1 < len(factors[0][a]) == len(classes[a[1]]) / len(factors):
                blocks[a[1]].append({x: k for k, f in enumerate(factors) for x in f[a]})

    named: dict[int, Naming] = {c: {xs[0]: {}} for c, xs in enumerate(classes) if len(xs) == 1}
    numbers = count()

    def inherited(c: int) -> Naming:
        naming: Naming = {x: {} for x in classes[c]}
        for other, partner in partners[c]:
            if other in named:
                joined = {x: named[other][partner[x]] | naming[x] for x in naming}
                naming = joined if _is_even(joined) else naming
        return naming

    def told_apart(c: int) -> int:
        return math.prod(
            v.size for other, _ in partners[c] if other in named for v in _logvars(named[other])
        )

    for size in sorted({len(names) for names in classes} - {1}):
        waiting = [c for c, names in enumerate(classes) if len(names) == size]
        while waiting:
            waiting.remove(c := max(waiting, key=told_apart))
            naming = inherited(c)
            for block in (*blocks[c], {x: k for k, x in enumerate(naming)}):
                naming = _refined(naming, block, next(numbers))
            named[c] = naming
    return [named[c] for c in range(len(classes))]


def _refined(naming: Naming, block: Mapping[str, int], number: int) -> Naming:
    """With a new logvar for the blocks that the others do not tell apart yet."""
    seen: dict[Hashable, dict[Hashable, int]] = defaultdict(dict)
    index = {}
    for x, objects in naming.items():
        known = seen[frozenset(objects.items())]
        index[x] = known.setdefault(block[x], len(known))
    new = LogVar(number, max(index.values()) + 1)
    refined = {x: objects | {new: index[x]} for x, objects in naming.items()}
    return refined if new.size > 1 and _is_even(refined) else naming


def _is_even(naming: Naming) -> bool:
    """Whether every choice of objects stands for equally many variables."""
    counts = Counter(frozenset(objects.items()) for objects in naming.values())
    return (
        len(counts) == math.prod(v.size for v in _logvars(naming)) and len({*counts.values()}) == 1
    )


def _slots(lifted: Lifted, factor_class: int) -> list[Slots]:
    factors, group = lifted.original.factors, lifted.members[factor_class]
    positions = commutative_blocks(aligned(factors, group[0]))
    result = []
    for k, axes in group:
        slots = defaultdict(list)
        for axis, x in enumerate(factors[k].scope):
            slots[positions[axes.index(axis)], lifted.class_of[x]].append(x)
        result.append(dict(slots))
    return result


def _free(atoms: Sequence[Atom], namings: Sequence[Naming]) -> list[LogVar]:
    return sorted({v for c, counted in atoms for v in _logvars(namings[c]) if v not in counted})


def _logvars(naming: Naming) -> list[LogVar]:
    return sorted(next(iter(naming.values())))
