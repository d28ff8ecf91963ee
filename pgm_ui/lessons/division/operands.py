"""The two factors, as the URL has them: a preset, and the edits made to it."""

from collections.abc import Mapping, Sequence

import pgm_core as pgm
from pgm_core.editing.entries import parse_entry
from pgm_core.editing.names import join_names, split_names
from pgm_core.editing.tables import rescoped, with_variable
from pgm_core.factors.factor import check_same
from pgm_core.formats.factor_csv import read_factor
from pgm_core.limits import check_limit
from pgm_ui import url
from pgm_ui.lessons.division.presets import Preset
from pgm_ui.limits import LIMITS

Operands = Mapping[str, pgm.Factor]  # "dividend" and "divisor"

MOST_VARIABLES, MOST_STATES = 4, 5
EDITS = ["states", "named", "dividend", "divisor", "dividend_values", "divisor_values"]


def variable(name: str, n: int, preset: Preset, named: Sequence[pgm.Variable] = ()) -> pgm.Variable:
    """A named or preset variable of this name if it has n states, or one with numbered states."""
    for known in (*named, *preset.dividend.variables):
        if known.name == name and len(known.states) == n:
            return known
    return pgm.Variable(name, [f"{name[:1].lower()}{k}" for k in range(n)])


def read(preset: Preset) -> Operands:
    """Edits that make no sense are dropped, with a notice."""
    named = _named_in_url()
    counts = {v.name: len(v.states) for v in (*preset.dividend.variables, *named)}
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
        factor = rescoped(factor, [variable(x, counts.get(x, 2), preset, named) for x in names])
        if (values := url.get(f"{role}_values")) is not None:
            try:
                factor = pgm.Factor(factor.variables, [parse_entry(v) for v in values.split()])
            except pgm.PgmError as error:
                url.reject(f"{role}_values", str(error))
        operands[role] = factor
    return operands


def write(operands: Operands, preset: Preset) -> None:
    changes: dict[str, url.Value] = {"states": [f"{x}:{n}" for x, n in counts(operands).items()]}
    own = [v for v in _variables(operands) if v != variable(v.name, len(v.states), preset)]
    changes["named"] = [join_names([v.name, *v.states]) for v in own] or None
    for role, factor in operands.items():
        changes[role] = factor.scope
        changes[f"{role}_values"] = " ".join(repr(float(v)) for v in factor.values.flat)
    url.put(**changes)


def counts(operands: Operands) -> dict[str, int]:
    """Each variable's number of states."""
    return {v.name: len(v.states) for v in _variables(operands)}


def restructure(
    operands: Operands,
    preset: Preset,
    scopes: Mapping[str, Sequence[str]],
    states: Mapping[str, int],
) -> None:
    """Give some factors new scopes, or some variables new numbers of states."""
    n, named = {**counts(operands), **states}, _variables(operands)

    def changed(role: str) -> pgm.Factor:
        names = filter(str.strip, scopes.get(role, operands[role].scope))
        return rescoped(operands[role], [variable(x, n.get(x, 2), preset, named) for x in names])

    write({role: changed(role) for role in operands}, preset)


def take(operands: Operands, preset: Preset, role: str, source: bytes | str) -> None:
    """A table from a spreadsheet. The dividend sets the states, and the divisor must match."""
    new = _table_in(source, operands[role].variables)
    check_limit(len(new.scope), MOST_VARIABLES, "On this page, the table has", "variables")
    for v in new.variables:
        check_limit(len(v.states), MOST_STATES, f"On this page, {v.name} has", "states")
    dividend, divisor = {**operands, role: new}.values()
    leading = {v.name: v for v in dividend.variables}
    scope = [leading.get(v.name, v) for v in divisor.variables]
    for v, wanted in zip(divisor.variables, scope, strict=True):
        if set(v.states) == set(wanted.states):
            divisor = with_variable(divisor, v, wanted)
        elif role == "divisor":
            check_same(wanted, v)
    write({"dividend": dividend, "divisor": rescoped(divisor, scope)}, preset)


def _table_in(source: bytes | str, current: Sequence[pgm.Variable]) -> pgm.Factor:
    """Over the variables in its header. Without one, it must fit the current variables."""
    try:
        return read_factor(source, current, limits=LIMITS)
    except pgm.PgmError as misfit:
        try:
            return read_factor(source, limits=LIMITS)
        except pgm.PgmError as fault:
            if str(fault) == str(misfit):
                raise
            raise pgm.PgmError(f"Over these variables: {misfit} Over new ones: {fault}") from None


def _variables(operands: Operands) -> list[pgm.Variable]:
    return list(dict.fromkeys(v for factor in operands.values() for v in factor.variables))


def _named_in_url() -> list[pgm.Variable]:
    """One is named=Rain,no,yes."""
    try:
        rows = [split_names(text) for text in url.get_list("named") or []]
        if not all(1 < len(row) <= 1 + MOST_STATES for row in rows):
            raise pgm.PgmError(f"write a variable and 1 to {MOST_STATES} states, as in A,no,yes.")
        return list({name: pgm.Variable(name, states) for name, *states in rows}.values())
    except pgm.PgmError as error:
        url.reject("named", str(error))
        return []
