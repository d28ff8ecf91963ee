"""Plain names in place of those that a format or a tool cannot take."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from itertools import count
from unicodedata import normalize

from pgm_core.errors import listed
from pgm_core.factors.factor import Factor
from pgm_core.factors.model import Model, conditional_name
from pgm_core.factors.variable import Variable
from pgm_core.formats.writing import Adapted, check_writable, has_own_name

IsAwkward = Callable[[str], object]

_SIGNS = {"<=": "le", ">=": "ge", "≤": "le", "≥": "ge", "<": "lt", ">": "gt", "+": "plus"}


def with_plain_names(
    model: Model, awkward_variable: IsAwkward, awkward_state: IsAwkward = lambda _: False
) -> Adapted:
    """The model, and a notice of the changes. A variable's old name becomes its label."""
    names = replacements(model.variables, awkward_variable, "X")
    states = {x: replacements(v.states, awkward_state, "s") for x, v in model.variables.items()}
    pairs = [pair for new in (names, *states.values()) for pair in new.items()]
    changes = dict.fromkeys(f"{old!r} to {new}" for old, new in pairs if old != new)
    if not changes:
        return model, []
    check_writable(model)
    variables = {x: Variable(names[x], states[x].values()) for x in names}
    factors = [_renamed(f, k, variables) for k, f in enumerate(model.factors, start=1)]
    old = model.info
    labels = {x: x for x in names if names[x] != x} | dict(old.labels)
    info = replace(  # the order and the tree stay as they are: only JSON holds them
        old,
        labels={names[x]: label for x, label in labels.items()},
        positions={names[x]: point for x, point in old.positions.items()},
        evidence={names[x]: states[x][state] for x, state in old.evidence.items()},
    )
    return Model(factors, variables, info=info), [f"Names are changed: {listed(changes, most=3)}."]


def replacements(names: Collection[str], is_awkward: IsAwkward, letter: str) -> dict[str, str]:
    """Each name's new one, which differs from the others in more than letter case."""
    found = {name: name for name in names}
    taken = {name.lower() for name in names if not is_awkward(name)}
    numbers = count(1)
    for name in filter(is_awkward, names):
        word = _word(name)
        candidates = (word, f"{word}_", f"{letter}{word}") if word else ()
        new = next((w for w in candidates if not is_awkward(w) and w.lower() not in taken), "")
        while not new or new.lower() in taken or is_awkward(new):
            new = f"{letter}_{next(numbers)}"
        found[name] = new
        taken.add(new.lower())
    return found


def _word(name: str) -> str:
    """As near to the name as ASCII letters, digits and underscores come.

    >>> _word("Fièvre >= 38.5"), _word("-1")
    ('Fievre_ge_38_5', 'minus_1')
    """
    text = re.sub(r"\A[-−]", "minus ", name)
    for sign, word in _SIGNS.items():
        text = text.replace(sign, f" {word} ")
    letters = normalize("NFKD", text).encode("ascii", "ignore").decode()
    return "_".join(re.findall(r"\w+", letters))


def _renamed(factor: Factor, number: int, variables: Mapping[str, Variable]) -> Factor:
    scope = [variables[x] for x in factor.scope]
    child = variables[factor.child].name if factor.child else None
    name = factor.name
    if child and not has_own_name(factor, number):
        name = conditional_name(child, [v.name for v in scope if v.name != child])
    return Factor(scope, factor.values, name, child)
