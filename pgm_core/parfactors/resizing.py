"""The same relations and parfactors over domains of other sizes."""

from collections.abc import Mapping
from dataclasses import replace

from pgm_core.errors import PgmError
from pgm_core.parfactors.atoms import Argument, Atom, Constant, LogVar, Relation, Term
from pgm_core.parfactors.domains import Domain, cell_of
from pgm_core.parfactors.parfactor import Parfactor


class Resizing:
    def __init__(self, types: Mapping[str, Domain], relations: Mapping[str, Relation]) -> None:
        self.types = types
        self.relations = {
            name: replace(r, domains=tuple(types[d.name] for d in r.domains))
            for name, r in relations.items()
        }

    def keeps(self, atom: Atom) -> bool:
        """Whether all its objects are still there."""
        constants = (t for t in atom.terms if isinstance(t, Constant))
        return all(c.number < self.types[c.domain.name].size for c in constants)

    def parfactor(self, g: Parfactor) -> Parfactor:
        distinct = frozenset(frozenset(map(self._logvar, pair)) for pair in g.distinct)
        arguments, logvars = map(self._argument, g.arguments), map(self._logvar, g.logvars)
        return Parfactor(g.name, tuple(arguments), tuple(logvars), distinct, g.compute)

    def atom(self, atom: Atom) -> Atom:
        if not self.keeps(atom):
            raise PgmError(f"The model names {atom}, which would be gone at this size.")
        return Atom(self.relations[atom.relation.name], tuple(map(self._term, atom.terms)))

    def _argument(self, old: Argument) -> Argument:
        counted = self._logvar(old.counted) if old.counted else None
        apart = frozenset(map(self._term, old.apart))
        new = Argument(tuple(map(self.atom, old.atoms)), counted, apart, old.letter)
        if new.population != old.population:
            raise PgmError(
                f"The table over {old} has a row for each histogram of {old.population:,} "
                f"objects, so it says nothing about {new.population:,}."
            )
        return new

    def _term(self, term: Term) -> Term:
        if isinstance(term, LogVar):
            return self._logvar(term)
        return Constant(self.types[term.domain.name], term.number)

    def _logvar(self, x: LogVar) -> LogVar:
        """It leaves out the same objects as before."""
        domain = self.types[x.cell.domain.name]
        left_out = ((start, min(stop, domain.size)) for start, stop in x.cell.others.spans)
        return LogVar(x.name, cell_of(domain, left_out).others)
