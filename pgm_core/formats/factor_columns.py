"""Which column is which, in a table over known variables."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple
from unicodedata import normalize

from pgm_core.errors import PgmError, listed
from pgm_core.factors.factor import table_size
from pgm_core.factors.variable import Variable
from pgm_core.formats.spreadsheet import Row, is_number, usual_width

_PROBABILITY = re.compile(r"(?:p|pr|prob)\s*+[(\[]([^|]*)(?:\|.*)?[)\]]", re.IGNORECASE)


class Columns(NamedTuple):
    states: list[int]  # for each variable in turn; none if the rows are in table order
    values: list[int]  # one column, or one for each state of the last variable


def columns_of(rows: list[Row], known: Sequence[Variable]) -> tuple[Columns, list[Row]]:
    """The columns, and the rows below the header."""
    (number, first), body = rows[0], rows[1:]
    states = {state for v in known for state in v.states}
    lookup = _state_lookup(known[-1])
    n = len(known[-1].states)
    names_states = {lookup(cell) for cell in first[-n:]} == set(range(n))
    if not body and not is_number(first[-1]) and any(v.name in first for v in known):
        raise PgmError(f"Row {number}: the table has a header, but no rows below it.")
    if not body or (
        is_number(first[-1])
        and not any(v.name in first and v.name not in states for v in known)
        and not (names_states and len(body) == table_size(known[:-1]))
    ):
        return _by_shape(rows, known), rows
    header = first + [""] * (usual_width(body) - len(first))
    if (columns := _by_header(header, known)) is None:
        wide = f", or a column for each state of {known[-1].name} in place of its own and the value"
        raise PgmError(
            f"Row {number}: the header has {listed(map(repr, first))}. It needs "
            f"{listed(v.name for v in known)} and one column of values{wide}."
        )
    return columns, body


def state_finder(variable: Variable) -> Callable[[str], int]:
    """From a cell to the state that it names, or a refusal."""
    lookup = _state_lookup(variable)
    return lambda cell: variable.index(cell) if (k := lookup(cell)) is None else k


def _by_header(header: list[str], known: Sequence[Variable]) -> Columns | None:
    variable_in = _lookup(v.name for v in known)
    state_in = _state_lookup(known[-1])
    named: dict[int, int] = {}
    values: dict[int, int] = {}
    others: list[int] = []
    for c, heading in enumerate(header):
        if (k := variable_in(heading)) is not None and k not in named:
            named[k] = c
        elif (k := state_in(heading)) is not None and k not in values:
            values[k] = c
        else:
            others.append(c)
    if len(named) == len(known) == len(header) - 1:
        return Columns([named[k] for k in range(len(known))], [*values.values(), *others])
    if len(header) == 1 and not values:
        return Columns([], [0])
    if len(values) != len(known[-1].states) or len(known) - 1 in named:
        return None
    if len(known) == 2 and not named and len(others) == 1:
        corner = re.split(r"[\\/|]", header[others[0]])[0].strip()  # blank, or as in 'Rain \ Wet'
        if not corner or variable_in(corner) == 0:
            named[0] = others.pop()
    if others or len(named) not in (0, len(known) - 1):
        return None
    return Columns([named[k] for k in sorted(named)], [values[k] for k in sorted(values)])


def _by_shape(rows: list[Row], known: Sequence[Variable]) -> Columns:
    """Without a header, the numbers of columns and rows tell the layout."""
    n, m, width = len(known), len(known[-1].states), usual_width(rows)
    layouts = [(n, 1), (n - 1, m), (0, m), (0, 1)]  # columns of states, and of values
    fitting = [layout for layout in layouts if sum(layout) == width]
    if not fitting:
        raise PgmError(
            f"Row {rows[0].number}: the rows have {width} cells. They need {n + 1} (the states of "
            f"{listed(v.name for v in known)}, then the value) or {m} (a number for each state of "
            f"{known[-1].name})."
        )
    texts = sum(not is_number(cell) for cell in rows[0].cells)
    labels, _ = min(
        fitting, key=lambda f: (f[0] < texts, abs(table_size(known) / f[1] - len(rows)))
    )
    return Columns(_by_states(rows, known[:labels]), list(range(labels, width)))


def _by_states(rows: list[Row], variables: Sequence[Variable]) -> list[int]:
    """The variables' own order, unless the states in the columns show another."""
    order = list(range(len(variables)))
    cells = [{row.cells[c] for row in rows if c < len(row.cells)} for c in order]
    fits = [
        [c for c in order if set(map(lookup, cells[c])) == set(range(len(v.states)))]
        for v, lookup in zip(variables, map(_state_lookup, variables), strict=True)
    ]
    if not all(fits) or all(c in fit for c, fit in enumerate(fits)):
        return order
    if sorted(c for fit in fits for c in fit) != order:
        raise PgmError("The states do not show which column is which variable. Add a header row.")
    return [fit[0] for fit in fits]


def _state_lookup(variable: Variable) -> Callable[[str], int | None]:
    """A state may also be written as 'Wet = yes' or 'P(Wet = yes | Rain)'."""
    plain = _lookup(variable.states)
    prefix = re.compile(rf"\A\s*+{re.escape(variable.name)}(?:\s*+[=:]|\s)", re.IGNORECASE)

    def lookup(cell: str) -> int | None:
        if (k := plain(cell)) is not None:
            return k
        inner = found[1] if (found := _PROBABILITY.fullmatch(cell)) else cell
        return plain(prefix.sub("", inner).strip())

    return lookup


def _lookup(names: Iterable[str]) -> Callable[[str], int | None]:
    """Letter case counts only where it tells names apart: spreadsheets turn true into TRUE."""
    exact = {name: k for k, name in enumerate(names)}
    counts = Counter(map(_folded, exact))
    loose = {_folded(name): k for name, k in exact.items() if counts[_folded(name)] == 1}
    return lambda cell: exact[cell] if cell in exact else loose.get(_folded(cell))


def _folded(name: str) -> str:
    """Without differences of letter case, of full-width letters, or of the kind of space."""
    return normalize("NFKC", name).strip().casefold()
