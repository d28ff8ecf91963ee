"""What all readers share."""

from collections.abc import Iterable, Sequence

from charset_normalizer import from_bytes

from pgm_core.errors import PgmError
from pgm_core.factor import Factor, table_size
from pgm_core.limits import MAX_AXES, Limits, check_limit
from pgm_core.variable import Variable


def to_text(data: bytes) -> str:
    """Decode a file. With more encodings to choose from, Fièvre comes out as Fičvre."""
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10).best()
    if match is None:
        raise PgmError("The file is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    text = str(match).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise PgmError("The file is empty.")
    return text


def check_declared(variables: int, scopes: Sequence[Sequence[Variable]], limits: Limits) -> None:
    """Refuse a model for the size that it declares, before any table is allocated."""
    check_limit(variables, limits.variables, "The model has", "variables")
    check_limit(len(scopes), limits.factors, "The model has", "factors")
    check_limit(max(map(len, scopes), default=0), MAX_AXES, "A table has", "variables")
    entries = sum(map(table_size, scopes))
    check_limit(entries, limits.model_entries, "The model's tables have", "entries")


def refuse_zero_tables(factors: Iterable[Factor]) -> None:
    for factor in factors:
        if not factor.values.any():
            raise PgmError(f"The table {factor.name} has only zeros, so nothing is possible.")
