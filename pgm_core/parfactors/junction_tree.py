"""The lifted junction tree: a clique tree over relations, whose messages are sets of parfactors."""

import math
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from pgm_core.errors import LimitError
from pgm_core.factors.factor import Factor, ones
from pgm_core.factors.model import Model
from pgm_core.factors.variable import Variable
from pgm_core.inference.passing.schedule import default_root, two_passes, upward_pass
from pgm_core.inference.structure.construction import clique_tree
from pgm_core.inference.structure.tree import CliqueTree, Link
from pgm_core.parfactors.atoms import Argument, Atom, LogVar, Relation
from pgm_core.parfactors.elimination import LiftedState, Trace, refuse_zero, start
from pgm_core.parfactors.operations.step import Step
from pgm_core.parfactors.parfactor import Parfactor, holders_of
from pgm_core.parfactors.planning import check_total, eliminating


class Message(NamedTuple):
    steps: tuple[Step, ...]  # that sum out what is not in the sepset
    parfactors: tuple[Parfactor, ...]  # over the sepset
    constants: tuple[Parfactor, ...]  # which are not sent, since only Z needs them


class Fusion(NamedTuple):
    """Two cliques that became one, since the message between them could not be lifted."""

    sender: tuple[str, ...]
    receiver: tuple[str, ...]
    reason: str


class LiftedTree:
    """Calibrated for some evidence. Every query reuses the messages, each computed at most once."""

    def __init__(self, state: LiftedState) -> None:
        self.names = _names(state.parfactors)  # each relation's variable in the tree: 'Sick(X)'
        self.limits = state.limits
        self.entered = Trace(state, tuple(state.entering()))  # the split and the evidence
        check_total(self.entered.entries, self.limits)
        self.fusions: list[Fusion] = []
        self.local: dict[int, list[Parfactor]] = {}  # each clique's own parfactors
        self.messages: dict[Link, Message] = {}  # in the order of sending
        self._start = state

        variables = {r: Variable(name, r.states) for r, name in self.names.items()}
        scopes = [ones(map(variables.__getitem__, _relations(g))) for g in state.parfactors]
        self.tree = clique_tree(Model(scopes), limits=self.limits)
        while blocked := self._send_all():
            self.tree = _fused(self.tree, *blocked)

    def gathered(self, i: int, without: int | None = None) -> list[Parfactor]:
        """A clique's own parfactors and its messages. Their product is its belief."""
        senders = [k for k in self.tree.neighbours[i] if k != without]
        return self.local[i] + [g for k in senders for g in self.messages[k, i].parfactors]

    def home(self, query: Atom) -> int | None:
        """The clique that answers a query."""
        name = self.names.get(query.relation)
        return self.tree.home([name]) if name else None

    def trace(self, query: Atom) -> Trace:
        """The steps from one clique to the answer. If those would ground, from the whole model."""
        if (i := self.home(query)) is not None:
            try:
                return start(self.gathered(i), query, [], self.limits).trace(may_ground=False)
            except LimitError:
                pass  # a count in a message can block what the whole model allows
        return start(self.entered.end.parfactors, query, [], self.limits).trace()

    def marginal(self, query: Atom) -> Factor:
        refuse_zero(self.log_z)
        for (atom, *_), finding in self._start.observed.items():
            if isinstance(finding, str) and _covers(atom, query):
                return Factor([query.variable], [s == finding for s in query.relation.states])
        return self.trace(query).end.answer

    @cached_property
    def log_z(self) -> float:
        root, entered = default_root(self.tree), self.entered.end
        try:
            rest = start(self.gathered(root), None, [], self.limits).trace(may_ground=False)
        except LimitError:
            return entered.trace().end.log_z
        upward = [g for link in upward_pass(self.tree, root) for g in self.messages[link].constants]
        return math.fsum([rest.end.log_z, *(g.table.scale for g in (*entered.constants, *upward))])

    def _send_all(self) -> Link | None:
        """Plan both passes. Returns the first message that would ground or be too large."""
        self.local, self.messages = {i: [] for i in self.tree.cliques}, {}
        for g in self.entered.end.parfactors:
            self.local[next(self.tree.homes([self.names[r] for r in _relations(g)]))].append(g)
        entries = self.entered.entries
        for i, j in two_passes(self.tree):
            try:
                self.messages[i, j] = self._message(i, j)
                entries += sum(step.entries for step in self.messages[i, j].steps)
                check_total(entries, self.limits)
            except LimitError as error:
                self.fusions.append(Fusion(self.tree.cliques[i], self.tree.cliques[j], str(error)))
                return i, j
        return None

    def _message(self, i: int, j: int) -> Message:
        parfactors, sepset = self.gathered(i, without=j), self.tree.sepset(i, j)
        kept = {g for g in holders_of(parfactors) if self.names[g[0].relation] in sepset}
        steps = tuple(eliminating(parfactors, kept, self.limits, may_ground=False))
        end = LiftedState(tuple(parfactors), (), None, {}, None, self.limits).after_all(steps)
        return Message(steps, end.parfactors, end.constants)


def _relations(g: Parfactor) -> list[Relation]:
    return list(dict.fromkeys(atom.relation for a in g.arguments for atom in a.atoms))


def _names(parfactors: Iterable[Parfactor]) -> Mapping[Relation, str]:
    """Each relation as it is written with the most logical variables."""
    best: dict[Relation, Argument] = {}
    for atom in (a.uncounted for g in parfactors for a in g.arguments):
        relation = atom.atoms[0].relation
        best[relation] = max(best.get(relation, atom), atom, key=lambda a: len(a.logvars))
    return {
        r: str(atom if len(atom.logvars) == len(r.domains) else _with_types(r))
        for r, atom in best.items()
    }


def _with_types(relation: Relation) -> Atom:
    return Atom(relation, tuple(LogVar(d.name, d.everyone) for d in relation.domains))


def _covers(observed: Atom, query: Atom) -> bool:
    if observed.relation is not query.relation:
        return False
    pairs = zip(observed.terms, query.terms, strict=True)
    return all(own.cell.spans[0][0] in term.cell for term, own in pairs)


def _fused(tree: CliqueTree, i: int, j: int) -> CliqueTree:
    """Clique j takes in its neighbour i."""
    cliques = {k: names for k, names in tree.cliques.items() if k != i}
    cliques[j] = tuple(dict.fromkeys(tree.cliques[j] + tree.cliques[i]))
    edges = [[j if k == i else k for k in edge] for edge in tree.edges if set(edge) != {i, j}]
    return CliqueTree(tree.model, cliques, edges)
