"""Models: a set of factors Φ, which stands for the measure P̃ = Π φ."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType

import networkx as nx

from pgm_core.drawing import Drawable
from pgm_core.errors import PgmError, listed, refuse_repeats
from pgm_core.factors.evidence import Evidence as Evidence
from pgm_core.factors.evidence import Finding, checked_finding, finding_factor
from pgm_core.factors.evidence import equations as equations
from pgm_core.factors.factor import Factor, check_same
from pgm_core.factors.variable import Variable

Point = tuple[float, float]


@dataclass(frozen=True)
class StoredTree:
    """A clique tree as a file gives it."""

    cliques: Mapping[int, Sequence[str]]
    edges: Sequence[tuple[int, int]]
    assignment: Mapping[str, int] = field(default_factory=dict)
    positions: Mapping[int, Point] = field(default_factory=dict)


@dataclass(frozen=True)
class Info:
    """What a file may say about a model besides its distribution."""

    title: str = ""
    description: str = ""
    credit: str = ""
    labels: Mapping[str, str] = field(default_factory=dict)  # variable -> its name in full
    positions: Mapping[str, Point] = field(default_factory=dict)  # of variables
    factor_positions: Mapping[str, Point] = field(default_factory=dict)
    evidence: Mapping[str, str] = field(default_factory=dict)  # for pages; inference ignores it
    order: Sequence[str] = ()  # an elimination order
    tree: StoredTree | None = None


class Model(Drawable):
    """A Bayesian network, a Markov network or a mixture. Conditional tables give the arrows.

    >>> import pgm_core as pgm
    >>> rain, wet = pgm.Variable("Rain", ["yes", "no"]), pgm.Variable("Wet", ["yes", "no"])
    >>> prior = pgm.Factor([rain], [0.2, 0.8], child="Rain")
    >>> given_rain = pgm.Factor([rain, wet], [[0.9, 0.1], [0.25, 0.75]], child="Wet")
    >>> list(pgm.Model([prior, given_rain]).variables)
    ['Rain', 'Wet']
    """

    def __init__(
        self,
        factors: Iterable[Factor],
        variables: Iterable[Variable] | Mapping[str, Variable] | None = None,
        *,
        info: Info | None = None,
        notices: Iterable[str] = (),
    ) -> None:
        self.factors = _with_names(factors)
        declared = variables.values() if isinstance(variables, Mapping) else variables or ()
        self._variables = _by_name([*declared, *(v for f in self.factors for v in f.variables)])
        self.info = info or Info()
        self.notices = tuple(notices)
        refuse_repeats((f.child for f in self.factors if f.child), "A conditional table for")
        _refuse_cycle(self.arrows)

    @property
    def variables(self) -> Mapping[str, Variable]:
        return MappingProxyType(self._variables)

    @property
    def factor_names(self) -> list[str]:
        return [str(f.name) for f in self.factors]

    @property
    def arrows(self) -> list[tuple[str, str]]:
        """The pairs (parent, child)."""
        return [(x, f.child) for f in self.factors if f.child for x in f.scope if x != f.child]

    @property
    def is_bayesian(self) -> bool:
        """Whether the factors are exactly one conditional table per variable."""
        return len(self.factors) == len(self._variables) and all(f.child for f in self.factors)

    def variable(self, name: str) -> Variable:
        """Look up a variable, or say which there are."""
        try:
            return self._variables[name]
        except (KeyError, TypeError):
            known = listed(self._variables)
            raise PgmError(f"The model has no variable {name!r}. It has {known}.") from None

    def findings(self, evidence: Evidence | None) -> dict[str, Finding]:
        """The evidence, checked: a state's name or a tuple of weights for each variable."""
        if evidence is not None and not isinstance(evidence, Mapping):
            raise PgmError("Give evidence as a mapping from variable to state: {'G': 'g3'}.")
        return {x: checked_finding(self.variable(x), e) for x, e in (evidence or {}).items()}

    def indicators(self, evidence: Evidence | None) -> list[Factor]:
        """One factor per finding: an observed state's indicator, or a likelihood's weights."""
        return [finding_factor(self.variable(x), e) for x, e in self.findings(evidence).items()]

    def __repr__(self) -> str:
        return f"<Model of {len(self._variables)} variables and {len(self.factors)} factors>"


def conditional_name(child: str, parents: Sequence[str]) -> str:
    """The usual name of a conditional table, such as 'P(G | I, D)'."""
    return f"P({child} | {', '.join(parents)})" if parents else f"P({child})"


def _with_names(factors: Iterable[Factor]) -> tuple[Factor, ...]:
    """Call the k-th factor fk if it has no name, skipping the names that are taken."""
    if not isinstance(factors, Iterable):
        raise PgmError("A model takes a list of Factor objects.")
    named = list(factors)
    if not all(isinstance(f, Factor) for f in named):
        raise PgmError("A model takes a list of Factor objects.")
    refuse_repeats((f.name for f in named if f.name), "The factor name")
    taken, number = {f.name for f in named}, 0
    for k, factor in enumerate(named):
        if factor.name is None:
            number = max(number, k) + 1
            while f"f{number}" in taken:
                number += 1
            named[k] = factor.named(f"f{number}")
    return tuple(named)


def _by_name(variables: Iterable[Variable]) -> dict[str, Variable]:
    found: dict[str, Variable] = {}
    for variable in variables:
        if not isinstance(variable, Variable):
            raise PgmError(f"A model's variables are Variable objects, not {variable!r}.")
        check_same(found.setdefault(variable.name, variable), variable)
    if not found:
        raise PgmError("A model needs at least one variable.")
    return found


def _refuse_cycle(arrows: list[tuple[str, str]]) -> None:
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_edges_from(arrows)
    if not nx.is_directed_acyclic_graph(graph):
        cycle = next(nx.simple_cycles(graph))
        first = cycle.index(min(cycle))
        path = " → ".join([*cycle[first:], *cycle[: first + 1]])
        raise PgmError(f"The arrows form a directed cycle: {path}. Remove one of them.")
