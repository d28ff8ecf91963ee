"""Queries and evidence: from text to atoms, and from atoms to cells."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from pgm_core.errors import PgmError, listed
from pgm_core.factors.evidence import Finding
from pgm_core.parfactors.atoms import (
    Argument,
    Atom,
    Constant,
    Group,
    LogVar,
    Relation,
    Term,
    term_for,
)
from pgm_core.parfactors.domains import Cell, Domain, Span, cell_of, cut
from pgm_core.parfactors.operations.split import Cells
from pgm_core.parfactors.parfactor import Parfactor

_ATOM = re.compile(r"\s*+(\w++)\s*+(?:\(([^()]*+)\)\s*+)?")


class Observation(NamedTuple):
    atom: Atom  # its first term may be a logical variable over all who are observed alike
    finding: Finding


def relation_for(relations: Mapping[str, Relation], name: str, terms: int) -> Relation:
    """Look up a relation that is used with this many terms."""
    if name not in relations:
        raise PgmError(f"There is no random variable {name}. The model has {listed(relations)}.")
    if terms != len(domains := relations[name].domains):
        takes = f"({', '.join(d.name for d in domains)})" if domains else "no objects"
        raise PgmError(f"{name} takes {takes}, but is given {terms}.")
    return relations[name]


def read_atom(relations: Mapping[str, Relation], text: str, *, several: bool = False) -> Atom:
    """'Treat(p1, d2)' as an atom. If `several`, the first object may be a range: 'Sick(p2..p9)'."""
    if not isinstance(text, str) or not (found := _ATOM.fullmatch(text)):
        raise PgmError(f"Write a random variable as Epid or Sick(p1), not as {text!r}.")
    words = [word.strip() for word in found[2].split(",")] if (found[2] or "").strip() else []
    relation = relation_for(relations, found[1], len(words))
    terms: list[Term] = []
    for domain, word in zip(relation.domains, words, strict=True):
        if several and not terms and ".." in word:
            first, last = (domain.index(end.strip()) for end in word.split("..", 1))
            if last < first:
                raise PgmError(f"The range {word} runs backwards.")
            terms.append(term_for("X", cell_of(domain, [(first, last + 1)])))
        else:
            terms.append(Constant(domain, domain.index(word)))
    return Atom(relation, tuple(terms))


def gathered(observations: Iterable[Observation]) -> list[Observation]:
    """Sick(p1) = true and Sick(p2) = true become one observation, on Sick(X) for X ∈ {p1, p2}."""
    spans: dict[tuple[Relation, tuple[Term, ...], Finding], list[Span]] = defaultdict(list)
    for (relation, terms), finding in observations:
        spans[relation, terms[1:], finding] += terms[0].cell.spans if terms else ()
    result = []
    for (relation, rest, finding), own in spans.items():
        first = [term_for("X", cell_of(domain, own)) for domain in relation.domains[:1]]
        result.append(Observation(Atom(relation, (*first, *rest)), finding))
    return result


def cells_for(parfactors: Iterable[Parfactor], atoms: Iterable[Atom]) -> Cells:
    """Cut each domain into cells whose members neither the parfactors nor the atoms tell apart."""
    terms = [term for atom in atoms for term in atom.terms]
    for g in parfactors:
        terms += [*g.logvars, *(term for a in g.arguments for term in a.terms)]
    marked: dict[Domain, list[Cell]] = defaultdict(list)
    for cell in dict.fromkeys(term.cell for term in dict.fromkeys(terms)):
        marked[cell.domain].append(cell)
    return {domain: cut(domain, cells) for domain, cells in marked.items()}


def by_group(observations: Sequence[Observation], cells: Cells) -> dict[Group, Finding]:
    """The evidence on the groups that splitting into these cells gives."""
    found: dict[Group, Finding] = {}
    for atom, finding in observations:
        pieces = [atom]
        if atom.terms and isinstance(x := atom.terms[0], LogVar):
            inside = [cell for cell in cells[x.cell.domain] if cell.spans[0][0] in x.cell]
            pieces = [atom.substituted({x: term_for(x.name, cell)}) for cell in inside]
        for piece in (Argument((piece,)) for piece in pieces):
            if found.setdefault(piece.group, finding) != finding:
                raise PgmError(f"The evidence gives two findings for {piece.described}.")
    return found
