"""Parfactor models."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from pgm_core.errors import PgmError, listed
from pgm_core.factors.evidence import Evidence, checked_finding
from pgm_core.factors.factor import Factor
from pgm_core.factors.model import Info, Model
from pgm_core.factors.variable import Variable, is_whole
from pgm_core.limits import DEFAULT_LIMITS, Limits
from pgm_core.parfactors.atoms import Atom, Relation
from pgm_core.parfactors.domains import Domain
from pgm_core.parfactors.elimination import LiftedState, Trace, refuse_zero, start
from pgm_core.parfactors.evidence import Observation, gathered, read_atom
from pgm_core.parfactors.grounding import ground_factors
from pgm_core.parfactors.junction_tree import LiftedTree
from pgm_core.parfactors.parfactor import Parfactor
from pgm_core.parfactors.resizing import Resizing


@dataclass(frozen=True, eq=False, repr=False)
class ParfactorModel:
    """A model whose factors are written once for a whole population.

    >>> import pgm_core as pgm
    >>> hub, people = pgm.Variable("Epid", ["yes", "no"]), ["Sick1", "Sick2"]
    >>> sick = [pgm.Factor([hub, pgm.Variable(x, ["yes", "no"])], [5, 5, 1, 9]) for x in people]
    >>> model: pgm.ParfactorModel = pgm.acp(pgm.Model(sick)).parfactor_model()
    >>> model.parfactors, model.domains
    ((<Parfactor g1(Epid, Sick(X))>,), {'A': 2})
    >>> model.resized({"A": 10**6}).query("Sick(a1)", {"Sick(a2)": "yes"}).values.round(3).tolist()
    [0.433, 0.567]
    """

    types: Mapping[str, Domain]
    relations: Mapping[str, Relation]
    parfactors: tuple[Parfactor, ...]
    evidence: Mapping[str, str] = field(default_factory=dict)  # for pages; inference ignores it
    queries: tuple[str, ...] = ()  # the same
    atom_of: Mapping[str, str] = field(default_factory=dict)  # by its name before compression
    class_of: Mapping[str, int] = field(default_factory=dict)  # each parfactor's class of factors

    @property
    def domains(self) -> dict[str, int]:
        """Each type's number of objects."""
        return {name: domain.size for name, domain in self.types.items()}

    @property
    def populations(self) -> dict[str, int]:
        """The same, for only the types that atoms range over."""
        return {d.name: d.size for r in self.relations.values() for d in r.domains}

    def resized(self, sizes: Mapping[str, int]) -> "ParfactorModel":
        """The same parfactors over other numbers of objects. Objects come and go at the end."""
        if not isinstance(sizes, Mapping):
            raise PgmError("Give the sizes as a mapping from type to number: {'Person': 1000}.")
        types = dict(self.types)
        for name, size in sizes.items():
            if name not in types:
                raise PgmError(f"There is no type {name!r}. It has {listed(types) or 'none'}.")
            if not is_whole(size) or size < 1:
                raise PgmError(f"The size of {name} is a whole number from 1 up, not {size!r}.")
            valued = [r.name for r in self.relations.values() if types[name].lists(r.states)]
            if valued and size != types[name].size:
                raise PgmError(f"The objects of {name} are the states of {valued[0]}: they stay.")
            types[name] = types[name].resized(int(size))
        resizing = Resizing(types, self.relations)
        for text in (*self.evidence, *self.queries):
            resizing.atom(self.atom(text))
        return replace(
            self,
            types=types,
            relations=resizing.relations,
            parfactors=tuple(map(resizing.parfactor, self.parfactors)),
            atom_of={x: a for x, a in self.atom_of.items() if resizing.keeps(self.atom(x))},
        )

    def ground(self, *, limits: Limits = DEFAULT_LIMITS) -> Model:
        """The same distribution with a variable for each ground atom, such as 'Treat(p1,d2)'."""
        factors, variables = ground_factors(self.parfactors, limits)
        order = {relation: k for k, relation in enumerate(self.relations.values())}
        atoms = sorted(variables, key=lambda a: (order[a.relation], [t[1] for t in a.terms]))
        evidence = {self.atom(x).variable.name: state for x, state in self.evidence.items()}
        return Model(factors, map(variables.__getitem__, atoms), info=Info(evidence=evidence))

    def query(
        self, name: str, evidence: Evidence | None = None, *, limits: Limits = DEFAULT_LIMITS
    ) -> Factor:
        """A ground atom's exact posterior, by lifted variable elimination."""
        return self._start(self.atom(name), evidence, limits).trace().end.answer

    def marginals(
        self,
        names: Iterable[str],
        evidence: Evidence | None = None,
        *,
        limits: Limits = DEFAULT_LIMITS,
    ) -> dict[str, Factor]:
        """Several posteriors, from one lifted junction tree."""
        several = isinstance(names, Iterable) and not isinstance(names, str)
        atoms = [(self.atom(x), x) for x in (names if several else [str(names)])]
        tree = self.junction_tree(evidence, limits=limits)
        return {x: tree.marginal(atom) for atom, x in atoms}

    def log_z(self, evidence: Evidence | None = None, *, limits: Limits = DEFAULT_LIMITS) -> float:
        """ln Z(e), the logarithm of the total weight of what agrees with the evidence."""
        return refuse_zero(self.trace(None, evidence, limits=limits).end.log_z)

    def start(
        self, name: str | None, evidence: Evidence | None = None, *, limits: Limits = DEFAULT_LIMITS
    ) -> LiftedState:
        """The state before the first operation of a query."""
        return self._start(None if name is None else self.atom(name), evidence, limits)

    def trace(
        self, name: str | None, evidence: Evidence | None = None, *, limits: Limits = DEFAULT_LIMITS
    ) -> Trace:
        """All the steps of a query. Their tables are computed when they are looked at."""
        return self.start(name, evidence, limits=limits).trace()

    def junction_tree(
        self, evidence: Evidence | None = None, *, limits: Limits = DEFAULT_LIMITS
    ) -> LiftedTree:
        return LiftedTree(self._start(None, evidence, limits))

    def atom(self, name: str, *, several: bool = False) -> Atom:
        """The ground atom of this name."""
        name = self.atom_of.get(name, name) if isinstance(name, str) else name
        return read_atom(self.relations, name, several=several)

    def _start(self, query: Atom | None, evidence: Evidence | None, limits: Limits) -> LiftedState:
        return start(self.parfactors, query, self._observations(evidence), limits)

    def _observations(self, evidence: Evidence | None) -> Sequence[Observation]:
        if evidence is not None and not isinstance(evidence, Mapping):
            raise PgmError("Give evidence as a mapping from atom to state: {'Sick(p2)': 'true'}.")
        found = []
        for name, given in (evidence or {}).items():
            atom = self.atom(name, several=True)
            finding = checked_finding(Variable(name, atom.relation.states), given)
            found.append(Observation(atom, finding))
        return gathered(found)

    def __repr__(self) -> str:
        sizes = listed(f"{size:,} of {name}" for name, size in self.domains.items())
        return f"<ParfactorModel of {len(self.parfactors)} parfactors{sizes and ', for ' + sizes}>"
