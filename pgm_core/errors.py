"""Every refusal is a PgmError whose message says what to change."""

from collections.abc import Iterable, Sequence


class PgmError(ValueError):
    """Input that PGM Lab refuses.

    >>> import pgm_core as pgm
    >>> try:
    ...     pgm.Variable("A", [])
    ... except pgm.PgmError as error:
    ...     print(error)
    Variable A needs at least one state.
    """


class LimitError(PgmError):
    """Input that is valid, but past one of the limits."""


def listed(items: Iterable[object], most: int = 8) -> str:
    """A list short enough for a message.

    >>> listed("ABCDE", most=3)
    'A, B, C and 2 more'
    """
    words = [str(item) for item in items]
    rest = f" and {len(words) - most:,} more" if len(words) > most else ""
    return ", ".join(words[:most]) + rest


def joined(words: Sequence[str]) -> str:
    """All of them, as a sentence has them.

    >>> joined("ABC")
    'A, B and C'
    """
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def refuse_repeats(items: Iterable[object], what: str) -> None:
    """Name the first item that comes twice."""
    seen = set()
    for item in items:
        if item in seen:
            raise PgmError(f"{what} {item} appears twice; each may appear only once.")
        seen.add(item)
