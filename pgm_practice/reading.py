"""Names, pairs and sets as people type them. A name is a letter, a digit, or f and a digit."""

import re
import unicodedata
from collections.abc import Sequence

from pgm_core import PgmError
from pgm_core.errors import listed

Pair = tuple[str, str]
_BRACKETS = r"[{(\[]([^{}()\[\]]*)[})\]]"


def read_names(text: str, known: Sequence[str]) -> list[str]:
    """The names in a text, in any case and with anything between them. f2 may be written 2.

    >>> read_names("a, C and b", "ABC"), read_names("φ₁ 2", ["f1", "f2"])
    (['A', 'C', 'B'], ['f1', 'f2'])
    """
    spellings = {spelling: x for x in known for spelling in (x.lower(), x[-1].lower())}
    text = _plain(text)
    if text.strip(" .") in ("none", "no", "nothing", "∅", "0"):
        return []
    pattern = r"f\d|[^\W_]" if any(len(x) > 1 for x in known) else r"[^\W_]"
    words = re.findall(pattern, text)
    if unknown := [word for word in words if word not in spellings]:
        word = unknown[0] if len(unknown[0]) > 1 else unknown[0].upper()
        raise PgmError(f"There is no {word} here. Use {listed(known, 12)}.")
    return [spellings[word] for word in words]


def read_pairs(text: str, known: Sequence[str]) -> list[Pair]:
    """Edges or messages, in order. A path stands for its steps.

    >>> read_pairs("1->2->3, (4, 3)", "1234")
    [('1', '2'), ('2', '3'), ('4', '3')]
    """
    text = _plain(text).replace("δ", " ")
    if re.search("[<←↔]", text):
        raise PgmError("Write each pair from left to right, with a dash between its two ends.")
    text = re.sub(r"(?:\s*(?:[-–—−→>]|\bto\b))+\s*", "-", text)
    names = read_names(re.sub(r"(?<=\w-)(\w)(?=-\w)", r"\1 \1", text), known)
    pairs = list(zip(names[::2], names[1::2], strict=False))
    if len(names) % 2 or any(a == b for a, b in pairs):
        raise PgmError("Each pair needs two different ends. Put a comma between pairs.")
    return pairs


def read_sets(text: str, known: Sequence[str]) -> list[frozenset[str]]:
    """Sets in brackets, or parted by the strongest of semicolon, bar, comma and space.

    >>> [[sorted(s) for s in read_sets(text, "ABC")] for text in ("{A, B} C", "a b, c", "AB C")]
    [[['A', 'B'], ['C']], [['A', 'B'], ['C']], [['A', 'B'], ['C']]]
    """
    text = _plain(text).strip()
    if re.fullmatch(rf"[{{(\[](?:[\s,;]*{_BRACKETS})+\s*[}})\]]", text):
        text = text[1:-1]  # a set of sets
    pieces, rest = re.findall(_BRACKETS, text), re.sub(_BRACKETS, " ", text)
    if re.search(r"[{}()\[\]]", rest):
        raise PgmError("Give each set one pair of brackets, with no set inside another.")
    strong = next((sign for sign in ";|/" if sign in rest and not pieces), None)
    pieces += rest.split(strong or ("," if "," in rest else None))
    sets = [frozenset(names) for piece in pieces if (names := read_names(piece, known))]
    if rest == text and not strong and len(sets) > 1 and all(len(s) == 1 for s in sets):
        raise PgmError("That could be one set or several. Put braces around each set.")
    return sets


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).lower()
    return re.sub(r"\band\b", " ", text).replace("φ", "f").replace("_", "")
