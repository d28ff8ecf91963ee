"""A query to a parfactor model: what can be asked, the same on the ground, and at other sizes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from pgm_core.factors.factor import Factor
from pgm_core.factors.model import Model
from pgm_core.inference.passing.calibration import calibrate
from pgm_core.inference.variable_elimination import eliminate
from pgm_core.limits import Limits
from pgm_core.parfactors.atoms import Atom, Constant, LogVar, Term, logvars_in
from pgm_core.parfactors.elimination import LiftedState
from pgm_core.parfactors.model import ParfactorModel


@dataclass(frozen=True)
class Question:
    base: ParfactorModel  # as it was written, since resizing forgets the names of those who leave
    sizes: tuple[tuple[str, int], ...]
    query: str  # empty to sum out everything, which gives Z
    observed: tuple[tuple[str, str], ...]
    limits: Limits

    @cached_property
    def model(self) -> ParfactorModel:
        return sized(self.base, dict(self.sizes))

    @property
    def evidence(self) -> dict[str, str]:
        return dict(self.observed)

    def with_size(self, name: str, size: int) -> "Question":
        return replace(self, sizes=tuple((dict(self.sizes) | {name: size}).items()))

    def start(self) -> LiftedState:
        return self.model.start(self.query or None, self.evidence, limits=self.limits)

    def ground(self, limits: Limits) -> Model:
        """The ground model, which has the evidence in its info."""
        model = self.model
        evidence = {
            atom.variable.name: state
            for text, state in self.observed
            for atom in islice(instances(model.atom(text, several=True)), limits.variables)
        }
        return replace(model, evidence=evidence).ground(limits=limits)

    def ground_answer(self, limits: Limits) -> Factor:
        """By ordinary variable elimination, which shares no step with the lifted kind."""
        model, name = self.ground(limits), self.model.atom(self.query).variable.name
        return eliminate(model, [name], model.info.evidence, limits=limits)

    def ground_log_z(self, limits: Limits) -> float:
        model = self.ground(limits)
        return calibrate(model, model.info.evidence, limits=limits).log_z


def sized(model: ParfactorModel, sizes: Mapping[str, int]) -> ParfactorModel:
    """Unlike in `resized`, objects may go that only the file's queries and evidence name."""
    bare = replace(model, evidence={}, queries=(), atom_of={})
    return bare.resized(sizes) if sizes else bare


def instances(atom: Atom) -> Iterator[Atom]:
    """The ground atoms in which different logical variables stand for different objects."""

    def extended(theta: dict[LogVar, Term], waiting: tuple[LogVar, ...]) -> Iterator[Atom]:
        if not waiting:
            yield atom.substituted(theta)
            return
        x = waiting[0]
        for one in (Constant(x.cell.domain, k) for k in x.cell):
            if one not in theta.values():
                yield from extended(theta | {x: one}, waiting[1:])

    return extended({}, logvars_in(atom.terms))


def examples(model: ParfactorModel, each: int) -> list[Atom]:
    """The first few random variables of each relation."""
    found: dict[str, dict[Atom, None]] = {name: {} for name in model.relations}
    for g in (g for g in model.parfactors if g.groundings):
        for atom in (atom for a in g.arguments for atom in a.uncounted.atoms):
            found[atom.relation.name] |= dict.fromkeys(islice(instances(atom), each))
    return [atom for atoms in found.values() for atom in islice(atoms, each)]
