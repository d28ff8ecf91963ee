"""One factor as CSV, or as cells pasted from a spreadsheet."""

import re
from collections.abc import Sequence
from unicodedata import normalize

import numpy as np

from pgm_core.editing.entries import parse_entry
from pgm_core.errors import PgmError, listed, refuse_repeats
from pgm_core.factors.factor import Factor
from pgm_core.factors.variable import Variable, assignments, describe
from pgm_core.formats.factor_columns import Columns, columns_of, state_finder
from pgm_core.formats.reading import at, check_declared, check_size, refuse_missing_rows, to_text
from pgm_core.formats.spreadsheet import Row, csv_text, is_number, readings, usual_width
from pgm_core.limits import DEFAULT_LIMITS, Limits, check_limit

_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_VALUE_HEADING = re.compile(r"values?|p|prob|probability|phi|φ", re.IGNORECASE)


def write_factor(factor: Factor) -> str:
    """A header, then a row per assignment with the value last."""
    rows = zip(assignments(factor.variables), factor.values.ravel().tolist(), strict=True)
    body: list[list[str | float]] = [[*states, value] for states, value in rows]
    return csv_text([[*factor.scope, "value"], *body])


def read_factor(
    source: bytes | str, known: Sequence[Variable] = (), *, limits: Limits = DEFAULT_LIMITS
) -> Factor:
    """The factor in a table: over the known variables, or else over those in its header.

    >>> read_factor("A;value\\na0;0,25\\na1;3/4")
    <Factor (A) [0.25 0.75]>
    """
    check_size(source, "The table", limits)
    text = to_text(source)
    cells = max(sum(map(text.count, "\n\t;,")), len(text.split()))
    check_limit(cells, limits.sheet_cells, "The table has about", "cells")
    tables = [_without_title(rows) for rows in readings(text)]
    if not known:
        return _from_header(tables[0], limits)
    check_declared(known, [known], limits)
    factors, faults = [], []
    for rows in tables:
        try:
            factors.append(_factor(known, *columns_of(rows, known)))
        except PgmError as fault:
            faults.append(fault)
    if not factors:
        raise faults[0]
    if not all(factors[0].is_close(other) for other in factors):
        raise PgmError("The commas could separate columns or mark decimals. Add a header row.")
    return factors[0]


def _without_title(rows: list[Row]) -> list[Row]:
    """A title is text above the table that fills a single cell, or more cells than a row."""
    width = usual_width(rows)
    for k, (_, cells) in enumerate(rows[:-1]):
        below = rows[k + 1].cells
        lone = sum(map(bool, cells)) == 1
        heads_numbers = width <= 2 and is_number(below[-1]) and len(below) == width
        above_header = len(cells) != width and not any(map(is_number, cells + below))
        if is_number(cells[-1]) or not (above_header or (lone and not heads_numbers)):
            return rows[k:]
    return rows[-1:]


def _from_header(rows: list[Row], limits: Limits) -> Factor:
    (number, header), *body = rows
    if not body or is_number(header[-1]):
        raise PgmError(
            f"Row {number}: a table needs a header, such as 'A, B, value', and below it a row "
            "for each assignment with its value last."
        )
    n = usual_width(body) - 1
    with at(f"Row {number}"):
        if len(header) not in (n, n + 1) or not all(header[:n]):
            raise PgmError(
                f"The header has {listed(filter(None, header))}, but the rows have {n + 1} cells. "
                "Name every column, and put decimals with a comma in quotation marks."
            )
    for row in body:
        _check_width(row, n + 1)
    columns = list(zip(*(row.cells for row in body), strict=True))
    values = _value_column(header, columns)
    others = [k for k in range(n + 1) if k != values]
    with at(f"Row {number}"):
        refuse_repeats([header[k] for k in others], "The column")
    if not any(map(is_number, columns[values])):
        raise PgmError(
            f"Row {body[0].number}: the last column has no numbers. Remove it if it holds remarks, "
            "or else head the column of values 'value'."
        )
    variables = [Variable(header[k], _states(columns[k])) for k in others]
    check_declared(variables, [variables], limits)
    return _factor(variables, Columns(others, [values]), body)


def _value_column(header: list[str], columns: Sequence[Sequence[str]]) -> int:
    """The last column, unless another is headed like 'value' and the last looks like states."""
    last = len(columns) - 1
    if len(header) < len(columns) or header[last].lower() == "value":
        return last
    # Text that is the same in every row is more likely a remark than a variable's one state.
    varies = len(set(columns[last])) > 1
    has_text = varies and not any(map(is_number, columns[last]))
    heading = header[last].lower()
    has_rival = heading in ("count", "weight") or _VALUE_HEADING.fullmatch(heading)
    has_integers = all(map(str.isdecimal, columns[last]))
    for k in range(last):
        if _VALUE_HEADING.fullmatch(header[k]) and all(map(is_number, columns[k])):
            has_fractions = not all(map(str.isdecimal, columns[k]))
            is_named = header[k].lower() == "value" and not has_rival and varies
            if has_text or is_named or (has_integers and has_fractions):
                return k
    return last


def _states(cells: Sequence[str]) -> list[str]:
    """A column's different cells. How an accent or a space is encoded makes no difference."""
    return list({normalize("NFC", cell).replace("\xa0", " "): cell for cell in cells}.values())


def _factor(variables: Sequence[Variable], columns: Columns, body: list[Row]) -> Factor:
    values = np.zeros([len(v.states) for v in variables]).reshape(-1, len(columns.values))
    labelled = variables[: len(columns.states)]
    if not labelled and len(body) != len(values):
        raise PgmError(f"The table has {len(body):,} rows of numbers but needs {len(values):,}.")
    finders = [state_finder(v) for v in labelled]
    given = np.zeros([len(v.states) for v in labelled] or len(values), dtype=int)
    values = values.reshape(*given.shape, -1)
    typed = [cells[c] for _, cells in body for c in columns.values if c < len(cells)]
    commas = any("," in cell and not _THOUSANDS.fullmatch(cell) for cell in typed)
    for k, row in enumerate(body):
        _check_width(row, len(columns.states) + len(columns.values))
        with at(f"Row {row.number}"):
            states = zip(finders, columns.states, strict=True)
            cell = tuple(find(row.cells[c]) for find, c in states) or (k,)
            if given[cell]:
                raise PgmError(f"{describe(labelled, cell)} is already in row {given[cell]}.")
            given[cell] = row.number
            values[cell] = [_entry(row.cells[c], commas) for c in columns.values]
    refuse_missing_rows("The table", labelled, given > 0)
    if not values.any():
        raise PgmError("The table has only zeros, so nothing is possible.")
    return Factor(variables, values.ravel())


def _entry(cell: str, decimal_commas: bool) -> float:
    """Where other cells have a decimal comma, 1,250 is clear and 1.250 is not."""
    if decimal_commas and _THOUSANDS.fullmatch(cell):
        if "." in cell:
            raise PgmError(f"In {cell}, the point could mark thousands or decimals. Remove it.")
        cell = cell.replace(",", ".")
    return parse_entry(cell)


def _check_width(row: Row, width: int) -> None:
    filled = sum(map(bool, row.cells))
    if filled != width or len(row.cells) != width:
        hint = " Write decimals with a point, as in 0.25." if filled > width else ""
        raise PgmError(f"Row {row.number}: it needs {width} cells, and has {filled} filled.{hint}")
