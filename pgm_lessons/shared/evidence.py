"""The evidence: its control, and its place in the address.

There an observation is S:s1, and a likelihood has a weight for each state: G:0.1:0.2:0.7.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from urllib.parse import quote

from pgm_blocks.content import Block, Row
from pgm_blocks.controls import Change, Field, MultiSelect, Popover, put
from pgm_blocks.text import capped, literal
from pgm_core import Model, PgmError, Variable
from pgm_core.editing.entries import parse_entry
from pgm_core.errors import listed
from pgm_core.factors.evidence import Finding, Weights, checked_weights
from pgm_lessons.cache import cached
from pgm_lessons.settings import Settings

Findings = Mapping[str, Finding]
Observations = tuple[tuple[str, Finding], ...]  # the same, for the cache
Observed = tuple[tuple[str, str], ...]  # states only

MOST_WEIGHTS = 200  # that the control offers to type
MOST_FIELDS = 2  # beside the menu; more go behind a button


def select_evidence(
    s: Settings, model: Model, default: Findings, name: str = "evidence", label: str = "Evidence"
) -> tuple[Observations, Block]:
    """A menu of states and likelihoods, with a box for the weights of each likelihood."""
    evidence = in_address(s, model, name)
    evidence = default if evidence is None else evidence

    def write(new: Findings) -> Change:
        return Change({name: written(model, new)})

    def change(keys: list[str]) -> Change:
        return write(dict(chosen.get(key) or _offered(model)[key] for key in keys))

    def field(x: str, weights: Weights) -> Field:
        variable = model.variable(x)
        return weights_field(f"{name} {x}", variable, weights, lambda w: write({**evidence, x: w}))

    chosen = {_key(x, e): (x, e) for x, e in evidence.items()}
    soft = {x: e for x, e in evidence.items() if not isinstance(e, str)}
    options = _options(model) | {_key(x, e): f"λ({x})" for x, e in soft.items()}
    menu = MultiSelect(name, label, options, list(chosen), change, "Nothing observed")
    fields = [field(x, weights) for x, weights in soft.items()]
    boxes = [Popover("Weights", fields)] if len(fields) > MOST_FIELDS else fields
    return tuple(evidence.items()), Row([menu, *boxes], "evidence") if soft else menu


def select_observed(s: Settings, model: Model) -> tuple[Observed, MultiSelect]:
    """For a lesson that takes no likelihood."""
    found = in_address(s, model, "evidence") or {}
    evidence = {x: e for x, e in found.items() if isinstance(e, str)}
    if len(evidence) < len(found):
        s.reject("evidence", "this lesson colours variables by observed states, not likelihoods.")
        evidence = {}
    menu = evidence_menu(model, evidence, lambda new: put(evidence=as_texts(new)))
    return tuple(evidence.items()), menu


def evidence_menu(
    model: Model, evidence: Mapping[str, str], write: Callable[[Mapping[str, str]], Change]
) -> MultiSelect:
    """A menu of states only. A second state of a variable replaces the first."""

    def change(texts: list[str]) -> Change:
        return write(dict(states(model)[text] for text in texts))

    options = {text: _options(model)[text] for text in states(model)}
    values = as_texts(evidence)
    return MultiSelect("evidence", "Evidence", options, values, change, "Nothing observed")


def weights_field(
    key: str, variable: Variable, weights: Weights, write: Callable[[Weights], Change]
) -> Field:
    label = literal(f"λ({variable.name}) for {', '.join(capped(variable.states, 3))}")
    shown = " ".join(map(_weight_text, weights))
    return Field(key, label, shown, lambda text: write(typed_weights(variable, text)))


def typed_weights(variable: Variable, text: str) -> Weights:
    """Weights with spaces, colons, semicolons or commas between them.

    >>> [typed_weights(Variable("A", 2), text) for text in ("1 3", "0,5 : 1/4", "0.1,0.9")]
    [(1.0, 3.0), (0.5, 0.25), (0.1, 0.9)]
    """
    words = re.sub(r",\s|[:;]", " ", text.strip("[]() ")).split()
    words = words[0].split(",") if len(words) == 1 else words
    if len(words) != len(variable.states) or not all(words):
        raise PgmError(
            f"Type a weight for each state of {variable.name} ({listed(variable.states)}), "
            "with spaces between them."
        )
    return checked_weights(variable, [parse_entry(word) for word in words])


def written(model: Model, evidence: Findings) -> list[str]:
    """The values of the parameter."""
    texts = []
    for x, finding in evidence.items():
        rest = finding if isinstance(finding, str) else ":".join(map(_weight_text, finding))
        while not isinstance(finding, str) and f"{x}:{rest}" in states(model):
            rest = f"0{rest}"  # or it would be read as the state of that name
        texts.append(f"{x}:{rest}")
    return texts


def as_texts(evidence: Mapping[str, str]) -> list[str]:
    return [f"{x}:{state}" for x, state in evidence.items()]


@cached
def states(model: Model) -> dict[str, tuple[str, str]]:
    """Every variable with each of its states, by the way an address writes the pair."""
    return {f"{x}:{s}": (x, s) for x, v in model.variables.items() for s in v.states}


def in_address(s: Settings, model: Model, name: str) -> Findings | None:
    """None if the parameter is missing, or makes no sense."""
    texts = s.get_list(name)
    try:
        return None if texts is None else dict(_read(model, text) for text in texts)
    except PgmError:
        s.reject(
            name,
            "write each observation as variable:state, with this model's names, and a likelihood "
            "as variable:weight:weight, with a weight of 0 or more for each state, not all 0.",
        )
        return None


def _read(model: Model, text: str) -> tuple[str, Finding]:
    if text in states(model):
        return states(model)[text]
    for colon in re.finditer(":", text):  # a name may have colons of its own
        x, rest = text[: colon.start()], text[colon.end() :]
        if x in model.variables:
            with suppress(PgmError):
                return x, checked_weights(model.variable(x), [*map(parse_entry, rest.split(":"))])
    raise PgmError(f"{text} is neither an observation nor a likelihood.")


@cached
def _offered(model: Model) -> dict[str, tuple[str, Finding]]:
    """What each option of the menu adds. A likelihood starts with equal weights."""
    offered: dict[str, tuple[str, Finding]] = {}
    for x, v in model.variables.items():
        equal = [(1.0,) * len(v.states)] if 1 < len(v.states) <= MOST_WEIGHTS else []
        findings: list[Finding] = [*v.states, *equal]
        offered |= {_key(x, e): (x, e) for e in findings}
    return offered


@cached
def _options(model: Model) -> dict[str, str]:
    return {
        key: f"{x} = {e}" if isinstance(e, str) else f"{x}: a likelihood λ…"
        for key, (x, e) in _offered(model).items()
    }


def _key(x: str, finding: Finding) -> str:
    """Of an option. Only that of a state has a colon."""
    return f"{x}:{finding}" if isinstance(finding, str) else f"λ {quote(x)}"


def _weight_text(weight: float) -> str:
    return repr(weight).removesuffix(".0").replace("e+", "e")
