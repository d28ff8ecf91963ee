"""What all readers share."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from charset_normalizer import from_bytes
from numpy.typing import NDArray

from pgm_core.errors import PgmError
from pgm_core.factors.factor import Factor, table_size
from pgm_core.factors.scaled_arrays import Array
from pgm_core.factors.variable import Variable, cell_at, describe
from pgm_core.limits import MAX_AXES, Limits, check_limit

Progress = Callable[[float], None]  # gets the fraction that is done

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # in order of preference
_FOREIGN = re.compile(r"[^-+.\deE\s]")
_TINY = re.compile(r"-\d{3}")
_CODE_FENCE = re.compile(r"(\s*+)```[\w-]*+ *+(\n.*\n) *+```\s*+", re.DOTALL)


def to_text(source: bytes | str) -> str:
    """Decode a file. Only three encodings are tried: with more, Fièvre may be read as Fičvre."""
    if isinstance(source, bytes):
        matches = from_bytes(
            source, cp_isolation=_ENCODINGS, threshold=10, preemptive_behaviour=False
        )
        match = min(matches, key=lambda m: _ENCODINGS.index(m.encoding), default=None)
        if match is None:
            raise PgmError(
                "The file is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."
            )
        source = str(match)
    text = source.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if fenced := _CODE_FENCE.fullmatch(text):  # copied from Markdown; the line numbers stay
        text = fenced[1] + fenced[2]
    if not text or text.isspace():
        raise PgmError("The file is empty.")
    return text


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put the place, such as 'Line 7', in front of any refusal."""
    try:
        yield
    except PgmError as error:
        if not place or str(error).startswith("Line "):  # a closer place is already named
            raise
        text = str(error)
        if len(text) >= 800:  # it quotes a long stretch of the file
            text = f"{text[:300]} … {text[-300:]}"
        raise type(error)(f"{place}: {text}") from None


def stage(progress: Progress, start: float, end: float) -> Progress:
    """The progress of one part of the work."""
    return lambda done: progress(start + done * (end - start))


def numbers(words: Sequence[str], needed: int, what: str) -> Array:
    """The words as decimal numbers, of which there must be exactly `needed`."""
    text = " ".join(words)
    try:
        if _FOREIGN.search(text):  # Python would read 1_0 and nan as numbers
            raise ValueError
        values = np.array(words, dtype=np.float64)
    except ValueError:
        word = next(
            w for w in words if not re.fullmatch(r"[-+]?(?=\.?\d)\d*+\.?\d*+(?i:e[-+]?\d++)?", w)
        )
        hint = " Write decimals with a point, as in 0.25." if "," in word else ""
        raise PgmError(f"{what} has {word[:20]!r}, which is not a number.{hint}") from None
    if len(words) != needed:
        hint = " Write decimals with a point, as in 0.25." if len(words) == 2 * needed else ""
        raise PgmError(f"{what} has {len(words):,} numbers but needs {needed:,}.{hint}")
    if _TINY.search(text):
        for k in np.flatnonzero(values == 0).tolist():
            if re.match(r"[^eE]*[1-9]", words[k]):
                raise PgmError(f"{what} has {words[k][:20]}, which is too small to tell from 0.")
    return values


def check_size(source: bytes | str, what: str, limits: Limits) -> None:
    size = len(source if isinstance(source, bytes) else source.encode(errors="replace"))
    check_limit(size, limits.file_bytes, f"{what} has", "bytes")


def check_counts(limits: Limits, variables: int = 0, factors: int = 0, states: int = 0) -> None:
    """Readers call this on a quick count, so that too long a file is never parsed."""
    check_limit(variables, limits.variables, "The model has", "variables")
    check_limit(factors, limits.factors, "The model has", "factors")
    check_limit(states, limits.states, "The model's variables have", "states")


def most_parts(limits: Limits) -> int:
    """The most statements or elements, not counting states, that a file may have."""
    return 10_000 + 5 * (limits.variables + limits.factors)


def check_tables(sizes: Iterable[int], limits: Limits) -> None:
    check_limit(sum(sizes), limits.model_entries, "The model's tables have", "entries")


def check_declared(
    variables: Collection[Variable], scopes: Sequence[Sequence[Variable]], limits: Limits
) -> None:
    """Refuse a model for the size that it declares, before any table is allocated."""
    check_counts(limits, len(variables), len(scopes), sum(len(v.states) for v in variables))
    check_limit(max(map(len, scopes), default=0), MAX_AXES, "A table has", "variables")
    check_tables(map(table_size, scopes), limits)


def refuse_missing_rows(what: str, variables: Sequence[Variable], given: NDArray[np.bool_]) -> None:
    if given.all():
        return
    if not variables:
        raise PgmError(f"{what} has missing rows: it is empty.")
    first = describe(variables, cell_at(variables, int(np.argmin(given))))
    raise PgmError(
        f"{what} has missing rows: {np.sum(~given):,} of {given.size:,}, the first for {first}."
    )


def refuse_zero_tables(factors: Iterable[Factor]) -> None:
    for factor in factors:
        if not factor.values.any():
            raise PgmError(f"The table {factor.name} has only zeros, so nothing is possible.")
