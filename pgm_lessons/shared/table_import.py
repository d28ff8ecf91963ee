"""A whole table from a spreadsheet: pasted, or uploaded as CSV."""

from collections.abc import Callable

from pgm_blocks.controls import Change, Field, Form, Popover, Upload
from pgm_blocks.text import Rich, capped
from pgm_core import Factor, PgmError
from pgm_core.formats.factor_csv import read_factor, write_factor
from pgm_core.formats.reading import to_text
from pgm_core.formats.spreadsheet import csv_text, readings

EXAMPLE_LINES = 4
MOST_TURNED = 100_000  # characters of a refused table that is tried the other way round
TURNED = "Its rows and columns are swapped. Transpose it, and paste it again."


def table_import(
    factor: Factor, name: str, take: Callable[[bytes | str], Change], hint: Rich
) -> Popover:
    """`take` gets the file or the text. The keys are `name` with _pasted, _use and _csv."""

    def attempt(source: bytes | str) -> Change:
        try:
            return take(source)
        except PgmError as error:
            cause = TURNED if _is_turned(source, factor) else error
            raise PgmError(f"The table is unchanged. {cause}") from None

    text = Field(f"{name}_pasted", hint, placeholder=_example(factor), lines=6)
    form = Form(f"{name}_use", [text], "Use this table", lambda typed: attempt(typed[text.key]))
    upload = Upload(
        f"{name}_csv", "Or upload a CSV file", lambda files: attempt(next(iter(files.values())))
    )
    return Popover("Paste or CSV", [form, upload], "table")


def _is_turned(source: bytes | str, factor: Factor) -> bool:
    """Whether it fits the factor only once its columns are taken as rows."""
    variables = sorted(factor.variables, key=lambda v: v.name == factor.child)

    def fits(table: bytes | str) -> bool:
        try:
            read_factor(table, variables)
        except PgmError:
            return False
        return True

    if len(source) > MOST_TURNED or fits(source):
        return False
    try:
        rows = [row.cells for row in readings(to_text(source))[0]]
    except PgmError:
        return False
    width = max(map(len, rows))
    rows[0] = [""] * (width - len(rows[0])) + rows[0]  # a header may lack its corner
    return all(len(row) == width for row in rows) and fits(csv_text(zip(*rows, strict=True)))


def _example(factor: Factor) -> str:
    """The first lines of the table as it is now."""
    if factor.size >= 1000:
        return ""
    lines = write_factor(factor).lstrip("\ufeff").replace('"', "").splitlines()
    return "\n".join(capped(lines, EXAMPLE_LINES))
