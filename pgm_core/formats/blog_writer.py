"""Writing parfactor models in BLOG."""

import re
from collections.abc import Sequence
from itertools import combinations, count

from pgm_core.errors import listed
from pgm_core.formats.blog import POTENTIAL
from pgm_core.formats.renaming import replacements
from pgm_core.parfactors.atoms import BOOLEAN, Argument, LogVar
from pgm_core.parfactors.domains import Domain
from pgm_core.parfactors.model import ParfactorModel
from pgm_core.parfactors.parfactor import Parfactor


def write(model: ParfactorModel) -> tuple[str, tuple[str, ...]]:
    """The text, and a notice if states had to get other names."""
    types, kinds, changes = dict(model.types), {BOOLEAN: "Boolean"}, list[str]()
    for states in dict.fromkeys(r.states for r in model.relations.values() if r.states != BOOLEAN):
        same = (d for d in types.values() if d.lists(states))
        if (domain := next(same, None)) is None:
            plain = replacements(states, lambda s: not re.fullmatch(r"[^\W\d]\w*", s), "s")
            changes += [f"{old!r} to {new}" for old, new in plain.items() if old != new]
            name = next(f"States{k}" for k in count(1) if f"States{k}" not in types)
            domain = types[name] = Domain(name, plain.values())
        kinds[states] = domain.name

    sections = [
        [f"type {name};" for name in types],
        [_guaranteed(domain) for domain in types.values() if domain.size],
        [
            f"random {kinds[r.states]} {r.name}{_bracketed([d.name for d in r.domains])};"
            for r in model.relations.values()
        ],
        [_parfactor(g) for g in model.parfactors],
        [f"obs {x} = {state};" for x, state in model.evidence.items()],
        [f"query {x};" for x in model.queries],
    ]
    notices = (f"Names are changed: {listed(changes, most=3)}.",) if changes else ()
    return "\n\n".join("\n".join(lines) for lines in sections if lines) + "\n", notices


def _bracketed(words: Sequence[str]) -> str:
    return f"({', '.join(words)})" if words else ""


def _guaranteed(domain: Domain) -> str:
    parts = (p if isinstance(p, str) else f"{p.prefix}[{p.size}]" for p in domain.parts)
    return f"guaranteed {domain.name} {', '.join(parts)};"


def _parfactor(g: Parfactor) -> str:
    numbers = ", ".join(repr(x).removesuffix(".0") for x in g.table.values.ravel().tolist())
    arguments = ", ".join(_argument(a, g) for a in g.arguments)
    potential = f"{POTENTIAL}[[{numbers}]] ({arguments});"
    pairs = [(x, y) for x, y in combinations(g.logvars, 2) if frozenset((x, y)) in g.distinct]
    if not g.logvars:
        return f"factor {potential}"
    return f"parfactor {_declared(g.logvars, pairs)}.\n  {potential}"


def _argument(a: Argument, g: Parfactor) -> str:
    if not a.counted:
        return str(a)
    x = a.written_variable(g.logvars)
    return f"#({_declared([x], [(x, y) for y in g.logvars if y in a.apart])})[{a.instance(x)}]"


def _declared(logvars: Sequence[LogVar], pairs: Sequence[tuple[LogVar, LogVar]]) -> str:
    """As in 'Person X, Person Y : X != Y & X != p1'."""
    unequal = [f"{x} != {y}" for x, y in pairs]
    unequal += [f"{x} != {x.cell.domain.object(k)}" for x in logvars for k in x.cell.others]
    names = ", ".join(f"{x.cell.domain.name} {x}" for x in logvars)
    return f"{names} : {' & '.join(unequal)}" if unequal else names
