"""The controls that change the two factors."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pgm_blocks.content import Sentence, Stack
from pgm_blocks.controls import Change, MultiSelect, WholeNumber
from pgm_blocks.text import Rich, literal, series
from pgm_core import Factor, PgmError, Variable
from pgm_core.editing.tables import rescoped
from pgm_core.explain.cell_division import by_state_names
from pgm_core.factors.factor import check_same
from pgm_core.formats.factor_csv import read_factor
from pgm_core.limits import check_limit
from pgm_lessons.factor_division.operands import MOST_STATES, MOST_VARIABLES, Operands, variable
from pgm_lessons.limits import LIMITS
from pgm_lessons.shared.factor_grid import factor_grid
from pgm_lessons.shared.table_import import table_import

HINT = "A header such as A, B, value, and then a row per assignment"
WAY_BACK = "The browser's Back undoes that."


def factor_editor(operands: Operands, role: str, symbol: str) -> Stack:
    factor, title = operands.factors[role], f"{role.capitalize()} {symbol}"
    known = [*operands.variables.values(), *operands.preset.dividend.variables]

    def rescope(names: list[str]) -> Change:
        check_limit(len(names), MOST_VARIABLES, "That would give the table", "variables")
        scope = [variable(x, known) for x in names if x.strip()]
        change = operands.write(**{role: rescoped(factor, scope)})
        if firsts := [f"{v.name} = {v.states[0]}" for v in factor.variables if v not in scope]:
            return _saying(change, f"{symbol} keeps only its entries for {series(firsts)}.")
        return change

    options = {x: x for x in [*"ABCD", *(v.name for v in known)]}
    label = f"**{title}**, over"
    key = "_".join([role, *(f"{v.name}{len(v.states)}" for v in factor.variables)])
    blocks = [
        MultiSelect(f"{role}_scope", label, options, factor.scope, rescope, "No variable", "typed"),
        factor_grid(key, title, {"value": factor}, lambda new: operands.write(**{role: new[0]})),
        table_import(factor, role, partial(_take, operands, role), HINT),
    ]
    return Stack(blocks, "operand")


def state_counts(operands: Operands) -> list[WholeNumber]:
    def resize(old: Variable, n: int) -> Change:
        new = variable(old.name, [old], n)
        resized = {
            role: rescoped(factor, [new if v == old else v for v in factor.variables])
            for role, factor in operands.factors.items()
        }
        change = operands.write(**resized)
        if removed := [f"{old.name} = {state}" for state in old.states[n:]]:
            return _saying(change, f"The entries for {series(removed)} are removed.")
        if added := [f"{old.name} = {state}" for state in new.states[len(old.states) :]]:
            return _saying(change, f"The entries for {series(added)} start at 1.")
        return change

    def counter(k: int, v: Variable) -> WholeNumber:
        label = f"States of {literal(v.name)}"
        return WholeNumber(f"states_{k}", label, len(v.states), 1, MOST_STATES, partial(resize, v))

    return [counter(k, v) for k, v in enumerate(operands.variables.values())]


def _take(operands: Operands, role: str, source: bytes | str) -> Change:
    """A table from a spreadsheet. The dividend sets the states, and the divisor follows by name."""
    new = _table_in(source, operands.factors[role].variables)
    check_limit(len(new.scope), MOST_VARIABLES, "On this page, the table has", "variables")
    for v in new.variables:
        check_limit(len(v.states), MOST_STATES, f"On this page, {v.name} has", "states")
    dividend, divisor = {**operands.factors, role: new}.values()
    leading = {v.name: v for v in dividend.variables}
    scope = [leading.get(v.name, v) for v in divisor.variables]
    unlisted, dropped = [], []
    for v, wanted in zip(divisor.variables, scope, strict=True):
        if role == "divisor" and set(v.states) != set(wanted.states):
            check_same(wanted, v)
        unlisted += [f"{v.name} = {state}" for state in wanted.states if state not in v.states]
        dropped += [f"{v.name} = {state}" for state in v.states if state not in wanted.states]
    said = []
    if unlisted:
        said.append(f"**φ₂ had no entries for {series(unlisted)}**, so they start at 1.")
    if dropped:
        said.append(f"The entries of φ₂ for {series(dropped)} are removed.")
    change = operands.write(dividend=dividend, divisor=by_state_names(divisor, scope))
    return _saying(change, " ".join(said)) if said else change


def _saying(change: Change, side_effect: Rich) -> Change:
    return replace(change, say=Sentence(f"{side_effect} {WAY_BACK}"))


def _table_in(source: bytes | str, current: Sequence[Variable]) -> Factor:
    """Over the variables in its header. Without one, it must fit the current variables."""
    try:
        return read_factor(source, current, limits=LIMITS)
    except PgmError as misfit:
        try:
            return read_factor(source, limits=LIMITS)
        except PgmError as fault:
            if str(fault) == str(misfit):
                raise
            raise PgmError(f"Over these variables: {misfit} Over new ones: {fault}") from None
