"""A whole table from a spreadsheet: pasted, or uploaded as CSV."""

from collections.abc import Callable

from pgm_blocks.controls import Change, Field, Form, Popover, Upload
from pgm_blocks.text import Rich, capped
from pgm_core import Factor, PgmError
from pgm_core.formats.factor_csv import write_factor

EXAMPLE_LINES = 4


def table_import(
    factor: Factor, name: str, take: Callable[[bytes | str], Change], hint: Rich
) -> Popover:
    """`take` gets the file or the text. The keys are `name` with _pasted, _use and _csv."""

    def attempt(source: bytes | str) -> Change:
        try:
            return take(source)
        except PgmError as error:
            raise PgmError(f"The table is unchanged. {error}") from None

    text = Field(f"{name}_pasted", hint, placeholder=_example(factor), lines=6)
    form = Form(f"{name}_use", [text], "Use this table", lambda typed: attempt(typed[text.key]))
    upload = Upload(
        f"{name}_csv", "Or upload a CSV file", lambda files: attempt(next(iter(files.values())))
    )
    return Popover("Paste or CSV", [form, upload], "table")


def _example(factor: Factor) -> str:
    """The first lines of the table as it is now."""
    if factor.size >= 1000:
        return ""
    lines = write_factor(factor).lstrip("\ufeff").replace('"', "").splitlines()
    return "\n".join(capped(lines, EXAMPLE_LINES))
