"""The size limits, in one place. Each is checked before the memory is allocated."""

from dataclasses import dataclass
from decimal import Decimal

from pgm_core.errors import LimitError

MAX_AXES = 32  # the most variables in one table: NumPy cannot broadcast over more
MAX_DEPTH = 100  # of brackets or elements inside each other, in a file


@dataclass(frozen=True)
class Limits:
    """Pass one as `limits=` to raise or lower a limit.

    >>> import pgm_core as pgm
    >>> model = pgm.Model([pgm.Factor([pgm.Variable("A", ["a0", "a1", "a2"])], [1, 2, 3])])
    >>> try:
    ...     pgm.calibrate(model, limits=pgm.Limits(tree_entries=2))
    ... except pgm.PgmError as error:
    ...     print(error)
    The clique tree needs at least 3 table entries; the limit is 2.
    """

    file_bytes: int = 20_000_000
    variables: int = 20_000
    factors: int = 50_000
    model_entries: int = 20_000_000
    tree_entries: int = 100_000_000
    factors_per_shape: int = 12_000
    states: int = 500_000  # of all variables together
    sheet_cells: int = 500_000  # in one factor's CSV
    comparisons: int = 10**18  # of two entries, to group the tables: see lifting/levels.py


DEFAULT_LIMITS = Limits()


def check_limit(figure: int, limit: int, subject: str, unit: str) -> None:
    """Refuse with the figure and the limit: '<subject> <figure> <unit>; the limit is ...'."""
    if figure > limit:
        raise LimitError(f"{subject} {count(figure)} {unit}; the limit is {count(limit)}.")


def count(n: int) -> str:
    """A count of any size, written for reading.

    >>> count(12000), count(10**400)
    ('12,000', '1.0e+400')
    """
    return f"{n:,}" if n < 10**13 else f"{Decimal(n):.1e}"
