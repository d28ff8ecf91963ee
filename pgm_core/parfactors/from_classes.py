"""The parfactor model of a compressed model: a relation for each class of variables.

Each variable's objects are guessed from how the classes are linked. The guess is then checked:
factors become a parfactor only if they are all of its groundings, equally often.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain, combinations, count, permutations, product
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from pgm_core.errors import PgmError, listed
from pgm_core.factors.scaled_arrays import Array
from pgm_core.lifting.compression import Lifted
from pgm_core.lifting.parfactors import parfactor_graph
from pgm_core.lifting.symmetry import Group, aligned, commutative_blocks
from pgm_core.parfactors.atoms import Argument, Atom, Constant, LogVar, Relation
from pgm_core.parfactors.domains import Domain, Run
from pgm_core.parfactors.histograms import histograms
from pgm_core.parfactors.model import ParfactorModel
from pgm_core.parfactors.parfactor import MAX_LOGVARS, Distinct, Parfactor, given, groundings

MAX_ORDERS = 24  # in which one factor's commutative arguments are tried

Objects = dict[str, tuple[Constant, ...]]  # the objects that each variable stands for
Column = dict[str, Constant]  # one object for each variable of a class
Slots = list[list[str]]  # a factor's arguments; those in one slot commute and are of one class


class Reading(NamedTuple):
    """One factor as a grounding: its arguments with logical variables, and their objects."""

    arguments: tuple[Argument, ...]
    objects: tuple[Constant, ...]


def parfactor_model(lifted: Lifted) -> ParfactorModel:
    classes = [_slots(lifted, group) for group in lifted.members]
    objects = _objects(lifted, [slots for _, slots in classes])
    relations, atoms = dict[str, Relation](), dict[str, Atom]()
    for names in lifted.variable_classes:
        name = _unused(_stem(names), relations)
        domains = tuple(c.domain for c in objects[names[0]])
        relations[name] = Relation(name, domains, lifted.original.variable(names[0]).states)
        atoms |= {x: Atom(relations[name], objects[x]) for x in names}

    alone = lifted.original.variables.keys() - {x for f in lifted.original.factors for x in f.scope}
    for names in (names for names in lifted.variable_classes if names[0] in alone):
        classes.append((np.ones(len(atoms[names[0]].relation.states)), [[[x]] for x in names]))
    parfactors: list[Parfactor] = []
    class_of = {}
    for c, (table, factors) in enumerate(classes):
        try:
            for arguments, values in _forms(table, factors, atoms):
                parfactors.append(given(f"g{len(parfactors) + 1}", *_over(arguments), values))
                class_of[parfactors[-1].name] = c
        except PgmError as reason:
            members = listed(lifted.factor_classes[c], most=3)
            raise PgmError(f"The class of {members} has no parfactor form: {reason}") from None
    types = {d.name: d for r in relations.values() for d in r.domains}
    atom_of = {x: atoms[x].variable.name for x in lifted.original.variables}
    return ParfactorModel(types, relations, tuple(parfactors), atom_of=atom_of, class_of=class_of)


def _slots(lifted: Lifted, group: Group) -> tuple[Array, list[Slots]]:
    """A class's table, and the arguments of each of its factors, in the table's order."""
    factors, table = lifted.model.factors, aligned(lifted.model.factors, group[0])
    blocks = commutative_blocks(aligned(lifted.original.factors, group[0]))
    found = []
    for k, axes in group:
        slots = defaultdict(list)
        for place, axis in sorted(enumerate(axes), key=lambda pair: pair[1]):
            x = factors[k].scope[axis]
            slots[blocks[place], lifted.class_of[x]].append((x, place))
        found.append(slots)
    order = [place for slot in found[0].values() for _, place in slot]
    return table.transpose(order), [[[x for x, _ in f[key]] for key in found[0]] for f in found]


def _objects(lifted: Lifted, classes: Sequence[list[Slots]]) -> Objects:
    """The naming that HACP's pictures use, mended for pairs. Its domains are A, B and so on."""
    namings = parfactor_graph(lifted).namings
    first = {v: Domain("", [Run("", v.size)]) for naming in namings for v in min(naming.items())[1]}
    objects = {
        x: tuple(Constant(first[v], k) for v, k in sorted(chosen.items()))
        for naming in namings
        for x, chosen in naming.items()
    }
    objects = _with_pairs(lifted, objects, classes)
    used = dict.fromkeys(c.domain for chosen in objects.values() for c in chosen)
    letters = ("".join(word) for n in count(1) for word in product(ascii_uppercase, repeat=n))
    named = {d: Domain(x, [Run(x.lower(), d.size)]) for d, x in zip(used, letters, strict=False)}
    return {x: tuple(Constant(named[d], k) for d, k in chosen) for x, chosen in objects.items()}


def _with_pairs(lifted: Lifted, objects: Objects, classes: Sequence[list[Slots]]) -> Objects:
    """A variable that links two objects of one domain is named after both, as Friends(X, Y) is."""
    sizes = [len(names) for names in lifted.variable_classes]
    places = defaultdict(list)
    for factors in classes:
        for k, (x, *_) in enumerate(factors[0]):
            places[lifted.class_of[x]].append((factors, k))
    objects, renamed, done = dict(objects), set[int](), -1
    while done < len(renamed):  # a class that is renamed may pass its names on
        done = len(renamed)
        for c in [c for c in places if c not in renamed and sizes[c] > 1]:
            columns: list[Column] = []
            for factors, k in places[c]:
                for j, (y, *_) in enumerate(factors[0]):
                    if sizes[lifted.class_of[y]] < sizes[c] or lifted.class_of[y] in renamed:
                        columns += _columns(factors, k, j, objects)
            if new := _pairs(lifted.variable_classes[c], columns):
                objects |= new
                renamed.add(c)
    return objects


def _columns(factors: list[Slots], k: int, j: int, objects: Objects) -> Iterator[Column]:
    """The objects of slot j that are the same in all the factors of a variable in slot k."""
    met = [[c for y in slots[j] for c in objects[y]] for slots in factors]
    for column in zip(*met, strict=True):
        pairs = {(x, c) for slots, c in zip(factors, column, strict=True) for x in slots[k]}
        if len(pairs) == len(dict(pairs)):
            yield dict(pairs)


def _pairs(names: Sequence[str], columns: Sequence[Column]) -> Objects | None:
    """The variables by the objects that they meet, if that gives each pair exactly once."""
    met: Objects = dict.fromkeys(names, ())
    for column in columns:
        longer = {x: (*met[x], column[x]) for x in names}
        met = longer if len(set(longer.values())) > len(set(met.values())) else met
    domains = Counter(c.domain for c in met[names[0]])
    if len(domains) == domains.total():
        return None
    taken = set()
    for x in names:  # arguments that commute may have come in either order
        met[x] = met[x][::-1] if met[x] in taken and len(domains) == 1 else met[x]
        taken.add(met[x])
    differing = math.prod(math.perm(domain.size, n) for domain, n in domains.items())
    every = math.prod(domain.size**n for domain, n in domains.items())
    return met if len(taken) == len(names) and len(names) in (differing, every) else None


def _forms(
    table: Array, factors: list[Slots], atoms: dict[str, Atom]
) -> Iterator[tuple[tuple[Argument, ...], Array]]:
    """The parfactors of one class: one for each way in which its factors repeat objects."""
    times: dict[tuple[Argument, ...], dict[object, Fraction]] = {}
    for slots in factors:
        readings = _readings([[atoms[x] for x in slot] for slot in slots])
        for arguments, objects in readings:
            own = times.setdefault(arguments, defaultdict(Fraction))
            own[objects] += Fraction(1, len(readings))
    for arguments, own in times.items():
        _, logvars, distinct = _over(arguments)
        needed = groundings(logvars, distinct)
        if len(logvars) > MAX_LOGVARS:
            raise PgmError(f"it would need more than {MAX_LOGVARS} logical variables.")
        if len(own) != needed or len(set(own.values())) > 1:
            raise PgmError(
                f"its {len(factors):,} factors link only some of the objects, or some more often "
                f"than others, as a ring or a chain does. A parfactor would link all, in "
                f"{needed:,} ways."
            )
        # A symmetric factor for each unordered pair is its square root for each ordered pair.
        copies, root = next(iter(own.values())).as_integer_ratio()
        values = _by_histogram(table, arguments)
        yield from [(arguments, values if root == 1 else values ** (1 / root))] * copies


def _readings(slots: Sequence[Sequence[Atom]]) -> list[Reading]:
    """A slot is a count if it can be. If not, its atoms take the orders that read the best."""
    choices: list[Iterable[Sequence[Argument]]] = []
    orders = 1
    for slot in slots:
        if counted := _as_count(slot):
            choices.append([[counted]])
        else:
            orders *= math.factorial(len(slot))
            choices.append(permutations(Argument((atom,)) for atom in slot))
    if orders > MAX_ORDERS:
        raise PgmError("its interchangeable arguments are not a count over one logical variable.")
    readings = [_reading(list(chain(*chosen))) for chosen in product(*choices)]
    if len(readings) == 1:
        return readings
    best = min((r.arguments for r in readings), key=lambda arguments: list(map(str, arguments)))
    return [r for r in readings if r.arguments == best]


def _as_count(slot: Sequence[Atom]) -> Argument | None:
    """#X[A(X, c)], if the atoms differ in one term, and that goes through its whole domain."""
    varying = [k for k, term in enumerate(slot[0].terms) if any(a.terms[k] != term for a in slot)]
    if len(varying) != 1:
        return None
    (k,), (relation, terms) = varying, slot[0]
    x, met = LogVar("X", relation.domains[k].everyone), {atom.terms[k] for atom in slot}
    apart = {t for t in terms if t not in met and t.cell.domain is x.cell.domain}
    if len(met) + len(apart) != x.cell.size:
        return None
    return Argument((Atom(relation, (*terms[:k], x, *terms[k + 1 :])),)).counting(x, apart)


def _reading(ground: Sequence[Argument]) -> Reading:
    objects = tuple(dict.fromkeys(t for a in ground for t in a.terms if isinstance(t, Constant)))
    letters = chain("XYZ", (f"X{k}" for k in count(1)))
    logvar: dict[object, LogVar] = {c: LogVar(next(letters), c.domain.everyone) for c in objects}
    arguments = []
    for a in ground:
        atom = Atom(a.atoms[0].relation, tuple(logvar.get(t, t) for t in a.terms))
        arguments.append(Argument((atom,), a.counted, frozenset(logvar[t] for t in a.apart)))
    return Reading(tuple(arguments), objects)


def _over(arguments: Sequence[Argument]) -> tuple[Sequence[Argument], list[LogVar], Distinct]:
    """With the logical variables. Two of one domain stood for different objects, so X ≠ Y."""
    logvars = list(dict.fromkeys(x for a in arguments for x in a.logvars))
    pairs = (frozenset((x, y)) for x, y in combinations(logvars, 2) if x.cell == y.cell)
    return arguments, logvars, frozenset(pairs)


def _by_histogram(table: Array, arguments: Sequence[Argument]) -> Array:
    """The axes of a count become one, which has an assignment for each histogram."""
    table = table.reshape([a.states**a.population for a in arguments])
    for axis, a in enumerate(arguments):
        counts = np.transpose(histograms(a.population, a.states))
        states = np.array([np.repeat(np.arange(a.states), row) for row in counts])
        table = table.take(np.ravel_multi_index(tuple(states.T), [a.states] * a.population), axis)
    return table


def _stem(names: Sequence[str]) -> str:
    """What the names share once their numbers are gone, or else the first, as a name in BLOG."""
    stem, *others = {re.sub(r"(\(.*\)|[\d._ ]{1,20})$", "", name) for name in names}
    word = "_".join(re.findall(r"\w+", stem if stem and names[1:] and not others else names[0]))
    return word if re.match(r"[^\W\d]", word) else f"V{word}"


def _unused(name: str, taken: dict[str, Relation]) -> str:
    return next(new for new in chain([name], (f"{name}_{k}" for k in count(2))) if new not in taken)
