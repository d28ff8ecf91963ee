"""What a parfactor is over: atoms such as Sick(X), and counts such as #X[Sick(X)]."""

import math
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import NamedTuple

from pgm_core.factors.variable import Variable
from pgm_core.parfactors.domains import Cell, Domain, cell_of
from pgm_core.parfactors.histograms import histogram_at, number_of_histograms

BOOLEAN: tuple[str, ...] = ("true", "false")
BOUND = "#"  # inside a count, the counted variable has this name, so that equal counts are equal


@dataclass(frozen=True, eq=False)
class Relation:
    """A family of random variables, with one for each choice of objects: Treat(Person, Drug)."""

    name: str
    domains: tuple[Domain, ...]
    states: tuple[str, ...] = BOOLEAN


class LogVar(NamedTuple):
    """A logical variable, which stands for each object of its cell in turn."""

    name: str
    cell: Cell

    def __str__(self) -> str:
        return self.name

    @property
    def constraint(self) -> str:
        """Such as 'X ≠ p1'. Nothing, if it ranges over the whole domain."""
        domain = self.cell.domain
        if domain.size - self.cell.size > 2:
            return f"{self.name} ∈ {self.cell}"
        return ", ".join(f"{self.name} ≠ {domain.object(k)}" for k in self.cell.others)


class Constant(NamedTuple):
    domain: Domain
    number: int  # the object's index

    def __str__(self) -> str:
        return self.domain.object(self.number)

    @property
    def cell(self) -> Cell:
        return cell_of(self.domain, [(self.number, self.number + 1)])


Term = LogVar | Constant
Substitution = Mapping[LogVar, Term]


def term_for(name: str, cell: Cell) -> Term:
    """A logical variable over the cell, or the object itself if it is alone there."""
    return LogVar(name, cell) if cell.size > 1 else Constant(cell.domain, cell.spans[0][0])


def logvars_in(terms: Iterable[Term]) -> tuple[LogVar, ...]:
    """In order of appearance, once each."""
    return tuple(dict.fromkeys(term for term in terms if isinstance(term, LogVar)))


class Atom(NamedTuple):
    relation: Relation
    terms: tuple[Term, ...] = ()

    def substituted(self, theta: Substitution) -> "Atom":
        terms = [theta.get(t, t) if isinstance(t, LogVar) else t for t in self.terms]
        return Atom(self.relation, tuple(terms))

    @property
    def variable(self) -> Variable:
        """The random variable of an atom that has only constants, named as in 'Treat(p1,d2)'."""
        return Variable(str(self).replace(", ", ","), self.relation.states)

    def __str__(self) -> str:
        name = self.relation.name
        return f"{name}({', '.join(map(str, self.terms))})" if self.terms else name


@dataclass(frozen=True)
class Argument:
    """One axis of a parfactor's table.

    It is an atom, or several merged into one, with a row for each state. If it is counted, it has
    a row for each histogram of those states.
    """

    atoms: tuple[Atom, ...]
    counted: LogVar | None = None  # named BOUND
    apart: frozenset[Term] = frozenset()  # the count leaves out these other terms of the atom
    letter: str = field(default="X", compare=False)  # how the counted variable is written

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        return tuple(term for atom in self.atoms for term in atom.terms)

    @cached_property
    def logvars(self) -> tuple[LogVar, ...]:
        """The free ones: all but the counted one."""
        return tuple(x for x in logvars_in(self.terms) if x != self.counted)

    @cached_property
    def states(self) -> int:
        return math.prod(len(atom.relation.states) for atom in self.atoms)

    @property
    def population(self) -> int:
        """How many random variables one row describes."""
        return self.counted.cell.size - len(self.apart) if self.counted else 1

    @cached_property
    def rows(self) -> int:
        return number_of_histograms(self.population, self.states)

    @cached_property
    def group(self) -> "Group":
        """Which random variables it is about: Sick(X), Sick(Y) and #X[Sick(X)] have one group.

        After splitting, two groups are the same or have no random variable in common.
        """
        theta = {x: LogVar(str(k), x.cell) for k, x in enumerate(logvars_in(self.terms))}
        return tuple(atom.substituted(theta) for atom in self.atoms)

    def substituted(self, theta: Substitution) -> "Argument":
        if not self.logvars:
            return self
        atoms = tuple(atom.substituted(theta) for atom in self.atoms)
        apart = frozenset(theta.get(t, t) if isinstance(t, LogVar) else t for t in self.apart)
        return Argument(atoms, self.counted, apart, self.letter)

    def counting(self, x: LogVar, apart: Iterable[Term] = ()) -> "Argument":
        """A(X) becomes #X[A(X)]."""
        bound = LogVar(BOUND, x.cell)
        return Argument(self.substituted({x: bound}).atoms, bound, frozenset(apart), x.name)

    def instance(self, term: Term) -> "Argument":
        """What is counted, for one term: #X[A(X)] becomes A(p1) or A(Y)."""
        theta = {self.counted: term} if self.counted else {}
        return Argument(tuple(atom.substituted(theta) for atom in self.atoms))

    def written_variable(self, taken: Collection[LogVar] = ()) -> LogVar:
        """The counted variable, under a name that no free one has."""
        assert self.counted
        names = {x.name for x in (*taken, *self.logvars)}
        letters = [self.letter, *"XYZ", *(f"X{k}" for k in range(1, len(names) + 2))]
        return LogVar(next(x for x in letters if x not in names), self.counted.cell)

    @property
    def uncounted(self) -> "Argument":
        return self.instance(self.written_variable()) if self.counted else self

    def text(self, taken: Collection[LogVar] = ()) -> str:
        """As in 'Sick(X)' or '#X[Sick(X)]'. A merged atom is 'Sick(X) & Travel(X)'."""
        if not self.counted:
            return " & ".join(map(str, self.atoms))
        x = self.written_variable(taken)
        left_out = [x.constraint, *sorted(f"{x} ≠ {y}" for y in self.apart)]
        where = ", ".join(filter(None, left_out))
        return f"#{x}[{self.instance(x)}{where and ' : ' + where}]"

    @property
    def described(self) -> str:
        """With its cells, as in 'Sick(X) for X ≠ p1', which tells it from every other group."""
        where = ", ".join(filter(None, (x.constraint for x in self.logvars)))
        return f"{self} for {where}" if where else str(self)

    @property
    def state_names(self) -> list[str]:
        return [", ".join(names) for names in product(*(a.relation.states for a in self.atoms))]

    def row_name(self, row: int) -> str:
        """A state such as 'true', or a histogram such as '[2, 1]'."""
        if self.counted:
            return str(list(histogram_at(self.population, self.states, row)))
        return self.state_names[row]

    def __str__(self) -> str:
        return self.text()


Group = tuple[Atom, ...]
