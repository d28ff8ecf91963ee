"""The populations, the query and the evidence in the address, and the controls that change them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from pgm_blocks.controls import Change, MultiSelect, Select, put
from pgm_blocks.text import literal
from pgm_core import ParfactorModel, PgmError
from pgm_core.errors import listed
from pgm_core.explain.lifted_query import Question, examples, sized
from pgm_lessons import limits
from pgm_lessons.settings import Settings

# The library allows five times as much, which takes several seconds.
LIMITS = replace(limits.LIMITS, model_entries=4_100_000, tree_entries=17_000_000)
SIZES = [2, 3, 4, 5, *(k * 10**e for e in range(1, 4) for k in (1, 2, 5)), 10**4, 10**5, 10**6]
MOST_OFFERED = 200
ANEW = {"step": None, "do": None}  # another question has other steps


def in_address(s: Settings, base: ParfactorModel, offers_z: bool) -> Question:
    """In a view that offers it, an empty query asks for Z."""
    sizes = _sizes(s, base)
    model = sized(base, sizes)
    asked = _known(model, [s.get("query") or ""])
    if s.get("query") and not asked:
        s.reject("query", "the model has no such random variable.")
    queries = asked or _known(model, base.queries) or [a.variable.name for a in examples(model, 1)]
    given = s.get_list("evidence")
    try:
        observed = dict(base.evidence) if given is None else _findings(given, model, check=False)
    except PgmError as error:
        s.reject("evidence", str(error))
        observed = {}
    query = "" if not queries or (offers_z and s.get("query") == "") else queries[0]
    return Question(base, tuple(sizes.items()), query, tuple(observed.items()), LIMITS)


def size_menus(question: Question) -> dict[str, Select]:
    """One for each of the first few types."""

    def resize(name: str, size: str) -> Change:
        new = question.with_size(name, int(size))
        sized(new.base, dict(new.sizes))  # refuses a size that the model does not allow
        return put(size=[f"{x}:{n}" for x, n in new.sizes], **ANEW)

    menus = {}
    for name, size in islice(question.model.populations.items(), 6):
        options = {str(n): f"{n:,}" for n in sorted({*SIZES, size})}
        label = literal(name)
        menus[name] = Select(f"size_{name}", label, options, str(size), partial(resize, name))
    return menus


def query_menu(question: Question, offers_z: bool) -> Select:
    model = question.model
    offered = [a.variable.name for a in examples(model, 2)[:MOST_OFFERED]]
    names = [*offered, *_known(model, question.base.queries), question.query]
    options = {x: x for x in names if x} | ({"": "None: the total weight Z"} if offers_z else {})
    return Select("query", "Query", options, question.query, _ask)


def evidence_menu(question: Question) -> MultiSelect:
    """It suggests single atoms and half of a population, and takes any other that is typed."""
    model, offered = question.model, list[tuple[str, str]]()
    for atom in examples(model, 2)[:MOST_OFFERED]:
        offered += [(atom.variable.name, state) for state in atom.relation.states[:4]]
    for r in model.relations.values():
        if len(r.domains) == 1 and (people := r.domains[0]).size > 2:
            several = f"{r.name}({people.object(1)}..{people.object(max(2, people.size // 2))})"
            offered += [(several, state) for state in r.states[:4]]
    chosen = [f"{x} = {state}" for x, state in question.observed]
    options = [*chosen, *(f"{x} = {state}" for x, state in offered[:MOST_OFFERED])]

    def observe(texts: list[str]) -> Change:
        added = _findings([x for x in texts if x not in chosen], model, check=True)
        found = _findings(texts, model, check=False) | added
        return put(evidence=[f"{x}:{state}" for x, state in found.items()], **ANEW)

    prompt = f"such as {options[-2]}" if options[1:] else ""
    menu = {x: x for x in options}
    return MultiSelect("evidence", "Evidence", menu, chosen, observe, prompt, "typed")


def asked(question: Question, state: str = "") -> str:
    """As in P(Sick(p1) = true | evidence)."""
    if not question.query:
        return "the total weight Z" + (" of the evidence" if question.observed else "")
    event = f"{question.query} = {state}" if state else question.query
    return f"P({event}{' | evidence' if question.observed else ''})"


def _ask(name: str) -> Change:
    return put(query=name, **ANEW)


def _sizes(s: Settings, base: ParfactorModel) -> dict[str, int]:
    pairs = [text.rpartition(":") for text in s.get_list("size") or ()]
    try:
        if not all(n.isdecimal() and len(n) <= 10 for _, _, n in pairs):
            raise PgmError("write it as Person:1000.")
        sizes = {name: int(n) for name, _, n in pairs}
        sized(base, sizes)
    except PgmError as error:
        s.reject("size", str(error))
        return {}
    return sizes


def _known(model: ParfactorModel, names: Sequence[str]) -> list[str]:
    found = []
    for name in names[:MOST_OFFERED]:
        with suppress(PgmError):
            found.append(model.atom(name).variable.name)
    return found


def _findings(texts: Sequence[str], model: ParfactorModel, check: bool) -> dict[str, str]:
    """Unchecked, evidence outlasts a population that is too small for it, and can be removed."""
    found = {}
    for text in texts:
        atom, sign, state = "".join(text.split()).replace("=", ":").rpartition(":")
        if not sign:
            raise PgmError("Write evidence as Sick(p2) = true, or as Sick(p2..p9) = true.")
        if check and state not in (states := model.atom(atom, several=True).relation.states):
            raise PgmError(f"{atom} has no state {state}. It has {listed(states)}.")
        found[atom] = state
    return found
