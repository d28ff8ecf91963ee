"""A grid in which the entries of factors over one scope are typed or pasted."""

from collections.abc import Callable, Mapping, Sequence

from pgm_blocks.content import Offstage, Stack
from pgm_blocks.controls import Change, Grid
from pgm_blocks.tables import Column, Factors
from pgm_blocks.text import Rich, literal, number
from pgm_core import Factor, PgmError
from pgm_core.editing.entries import parse_entry
from pgm_core.factors.variable import assignments, cell_at, describe
from pgm_lessons.settings import Settings


def factor_grid(
    key: str,
    title: Rich,
    factors: Mapping[str, Factor],
    write: Callable[[Sequence[Factor]], Change],
) -> Stack:
    """A column under each heading, and the same as a download. One bad cell refuses a paste."""
    heads, tables = list(factors), list(factors.values())
    variables = tables[0].variables

    def edit(cells: Mapping[tuple[int, int], str]) -> Change:
        values = [table.values.flatten() for table in tables]
        for (row, column), text in cells.items():
            try:
                values[column][row] = parse_entry(text)
            except PgmError as error:
                place = describe(variables, cell_at(variables, row))
                if len(heads) > 1:
                    place += f" in {heads[column]}"
                kept = f"Still using {number(values[column][row])}."
                outcome = kept if len(cells) == 1 else "Nothing was pasted."
                raise PgmError(f"At {place}: {error} {outcome}") from None
        return write([Factor(variables, entries) for entries in values])

    rows = [
        [*states, *(number(table.values.flat[row], digits=8) for table in tables)]
        for row, states in enumerate(assignments(variables))
    ]
    editable = range(len(variables), len(variables) + len(heads))
    grid = Grid(key, [*tables[0].scope, *heads], rows, editable, edit)
    columns = [Column(literal(head), table) for head, table in factors.items()]
    return Stack([grid, Offstage([Factors(variables, columns, title=title)])])


def entries_text(factor: Factor) -> str:
    """For a parameter: every digit of the entries, parted by spaces."""
    return " ".join(map(repr, factor.values.ravel().tolist()))


def entries_in_address(s: Settings, name: str, factor: Factor) -> Factor:
    """The factor with the entries in this parameter, if it has any that fit."""
    if (text := s.get(name)) is not None:
        try:
            return Factor(factor.variables, [*map(parse_entry, text.split())], factor.name)
        except PgmError as error:
            s.reject(name, str(error))
    return factor
