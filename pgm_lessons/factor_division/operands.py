"""The two factors, as the address has them: a preset, and the edits made to it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import count, islice

from pgm_blocks.controls import Change, Value
from pgm_core import Factor, PgmError, Variable
from pgm_core.editing.names import join_names, split_names
from pgm_core.editing.tables import rescoped
from pgm_lessons.factor_division.presets import Preset
from pgm_lessons.settings import Settings
from pgm_lessons.shared.factor_grid import entries_in_address, entries_text

MOST_VARIABLES, MOST_STATES = 4, 5
EDITS = ["states", "named", "dividend", "divisor", "dividend_values", "divisor_values"]


@dataclass(frozen=True)
class Operands:
    preset: Preset
    factors: Mapping[str, Factor]  # "dividend" and "divisor"

    @property
    def variables(self) -> dict[str, Variable]:
        return {v.name: v for factor in self.factors.values() for v in factor.variables}

    def write(self, **changed: Factor) -> Change:
        """All that the address must hold, once these factors have changed."""
        new = Operands(self.preset, {**self.factors, **changed})
        variables, usual = new.variables.values(), self.preset.dividend.variables
        own = [v for v in variables if v != variable(v.name, usual, len(v.states))]
        params: dict[str, Value] = {
            "states": [f"{v.name}:{len(v.states)}" for v in variables],
            "named": [join_names([v.name, *v.states]) for v in own] or None,
        }
        for role, factor in new.factors.items():
            params[role] = factor.scope
            params[f"{role}_values"] = entries_text(factor)
        return Change(params)


def variable(name: str, known: Iterable[Variable], n: int | None = None) -> Variable:
    """The first known variable of this name, cut down to n states or filled up with numbered ones.

    >>> variable("Rain", [Variable("Rain", ["no", "yes"])], 3).states, variable("C", []).states
    (('no', 'yes', 'r2'), ('c0', 'c1'))
    """
    states = next((v.states for v in known if v.name == name), ())
    n = n or len(states) or 2
    numbered = (f"{name[:1].lower()}{k}" for k in count(len(states)))
    unused = (state for state in numbered if state not in states)
    return Variable(name, [*states, *islice(unused, n)][:n])


def read(s: Settings, preset: Preset) -> Operands:
    """Edits that make no sense are dropped, with a notice."""
    known, counts = [*_named(s), *preset.dividend.variables], _counts(s)
    factors = {}
    for role, factor in {"dividend": preset.dividend, "divisor": preset.divisor}.items():
        names = s.get_list(role)
        if names and (len(set(names)) < len(names) or len(names) > MOST_VARIABLES):
            s.reject(role, f"it takes up to {MOST_VARIABLES} different variables.")
            names = None
        scope = factor.scope if names is None else filter(str.strip, names)
        factor = rescoped(factor, [variable(x, known, counts.get(x)) for x in scope])
        factors[role] = entries_in_address(s, f"{role}_values", factor)
    return Operands(preset, factors)


def _counts(s: Settings) -> dict[str, int]:
    given = [text.rpartition(":") for text in s.get_list("states") or []]
    if all(n in map(str, range(1, MOST_STATES + 1)) for *_, n in given):
        return {name: int(n) for name, _, n in given}
    s.reject("states", f"write it as A:3, with 1 to {MOST_STATES} states.")
    return {}


def _named(s: Settings) -> list[Variable]:
    """One is named=Rain,no,yes. Of two with one name, the later counts."""
    try:
        rows = [split_names(text) for text in s.get_list("named") or []]
        if not all(1 < len(row) <= 1 + MOST_STATES for row in rows):
            raise PgmError(f"write a variable and 1 to {MOST_STATES} states, as in A,no,yes.")
        return [Variable(name, states) for name, *states in reversed(rows)]
    except PgmError as error:
        s.reject("named", str(error))
        return []
