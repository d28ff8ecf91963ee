"""A list of names on one line, as a person types it."""

import csv
from collections.abc import Sequence

from pgm_core.errors import PgmError

_SEPARATORS = " ;/|，、"  # what people use in place of a comma


def split_names(text: str) -> list[str]:
    """Commas separate the names. One that holds a comma stands in double quotes.

    >>> split_names(' low , "1,5", very high,')
    ['low', '1,5', 'very high']
    """
    try:
        cells = next(csv.reader([text], skipinitialspace=True, strict=True))
    except csv.Error:
        raise PgmError("A quotation mark must open and close a whole name.") from None
    return [cell.strip() for cell in cells if cell.strip()]


def split_states(text: str) -> list[str]:
    """Like `split_names`, but refuses 'yes no', which most likely lacks a comma."""
    states = split_names(text)
    if len(states) == 1 and '"' not in text and any(c in states[0] for c in _SEPARATORS):
        raise PgmError(f"“{states[0]}” would be one state. Put commas between the states.")
    return states


def join_names(names: Sequence[str]) -> str:
    special = ',"\r\n'
    if len(names) == 1:  # unquoted, `split_states` would take 'very high' for a missing comma
        special += _SEPARATORS
    quoted = {x: '"' + x.replace('"', '""') + '"' for x in names if any(c in x for c in special)}
    return ", ".join(quoted.get(x, x) for x in names)
