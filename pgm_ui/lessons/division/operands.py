"""The two factors, as the URL has them: a preset, and the edits made to it."""

from collections.abc import Mapping, Sequence

import pgm_core as pgm
from pgm_core.editing import parse_entry, rescoped
from pgm_ui import url
from pgm_ui.lessons.division.presets import Preset

Operands = Mapping[str, pgm.Factor]  # "dividend" and "divisor"

MOST_VARIABLES, MOST_STATES = 4, 5
EDITS = ["states", "dividend", "divisor", "dividend_values", "divisor_values"]


def variable(name: str, n: int, preset: Preset) -> pgm.Variable:
    """The preset's variable of this name if it has n states, or one with numbered states."""
    for known in preset.dividend.variables:
        if known.name == name and len(known.states) == n:
            return known
    return pgm.Variable(name, [f"{name[:1].lower()}{k}" for k in range(n)])


def read(preset: Preset) -> Operands:
    """Edits that make no sense are dropped, with a notice."""
    counts = {v.name: len(v.states) for v in preset.dividend.variables}
    given = [text.rpartition(":") for text in url.get_list("states") or []]
    if all(n in map(str, range(1, MOST_STATES + 1)) for *_, n in given):
        counts |= {name: int(n) for name, _, n in given}
    else:
        url.reject("states", f"write it as A:3, with 1 to {MOST_STATES} states.")

    operands = {"dividend": preset.dividend, "divisor": preset.divisor}
    for role, factor in operands.items():
        names = url.get_list(role)
        if names and (len(set(names)) < len(names) or len(names) > MOST_VARIABLES):
            url.reject(role, f"it takes up to {MOST_VARIABLES} different variables.")
            names = None
        names = list(factor.scope) if names is None else [x for x in names if x.strip()]
        factor = rescoped(factor, [variable(x, counts.get(x, 2), preset) for x in names])
        if (values := url.get(f"{role}_values")) is not None:
            try:
                factor = pgm.Factor(factor.variables, [parse_entry(v) for v in values.split()])
            except pgm.PgmError as error:
                url.reject(f"{role}_values", str(error))
        operands[role] = factor
    return operands


def write(operands: Operands) -> None:
    changes: dict[str, url.Value] = {"states": [f"{x}:{n}" for x, n in counts(operands).items()]}
    for role, factor in operands.items():
        changes[role] = factor.scope
        changes[f"{role}_values"] = " ".join(repr(float(v)) for v in factor.values.flat)
    url.put(**changes)


def counts(operands: Operands) -> dict[str, int]:
    """Each variable's number of states."""
    return {v.name: len(v.states) for factor in operands.values() for v in factor.variables}


def restructure(
    operands: Operands,
    preset: Preset,
    scopes: Mapping[str, Sequence[str]],
    states: Mapping[str, int],
) -> None:
    """Give some factors new scopes, or some variables new numbers of states."""
    n = {**counts(operands), **states}
    write(
        {
            role: rescoped(
                f,
                [variable(x, n.get(x, 2), preset) for x in scopes.get(role, f.scope) if x.strip()],
            )
            for role, f in operands.items()
        }
    )
