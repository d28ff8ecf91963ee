"""Names, pairs and sets as people type them.

The readers work on short names: a letter, a digit, or f and a digit. Any others are first replaced
by one sign each.
"""

import re
import unicodedata
from collections.abc import Sequence

from pgm_core import PgmError
from pgm_core.errors import listed

Pair = tuple[str, str]
_BRACKETS = r"[{(\[]([^{}()\[\]]*)[})\]]"
_NOTHING = ("none", "no", "nothing", "∅", "0")
_FIRST_SIGN = 0x4E00  # from here on, thousands of letters have no case and no other form


def are_short(names: Sequence[str]) -> bool:
    """Whether they can be told apart with nothing between them, in any case."""
    forms = r"[A-Za-z0-9]", r"f\d"
    is_alike = any(all(re.fullmatch(form, x) for x in names) for form in forms)
    return is_alike and len({x.lower() for x in names}) == len(names) and "0" not in names


def read_names(text: str, known: Sequence[str]) -> list[str]:
    """The names in a text, in any case and with anything between them. f2 may be written 2.

    >>> read_names("a, C and b", "ABC"), read_names("φ₁ 2", ["f1", "f2"])
    (['A', 'C', 'B'], ['f1', 'f2'])
    >>> read_names("φ2, φ₃", "123")
    ['2', '3']
    >>> read_names("wet, GRASS; wet", ["wet", "wet, grass"])
    ['wet, grass', 'wet']
    """
    text, signs = _shortened(text, known)
    return [signs[x] for x in _names(text, list(signs))]


def _names(text: str, known: Sequence[str]) -> list[str]:
    spellings = {spelling: x for x in known for spelling in (x.lower(), x[-1].lower())}
    text = _plain(text)
    if text.strip(" .") in _NOTHING:
        return []
    if all(x.isdigit() for x in known):
        text = re.sub(r"f(?=\d)", "", text)  # φ2, where factors go by their numbers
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
    text, signs = _shortened(text, known)
    text = _plain(text).replace("δ", " ")
    if re.search("[<←↔]", text):
        raise PgmError("Write each pair from left to right, with a dash between its two ends.")
    text = re.sub(r"(?:\s*(?:[-–—−→>]|\bto\b))+\s*", "-", text)
    text = re.sub(r"(?<=\w-)(\w)(?=-\w)", r"\1 \1", text)
    names = [signs[x] for x in _names(text, list(signs))]
    pairs = list(zip(names[::2], names[1::2], strict=False))
    if len(names) % 2 or any(a == b for a, b in pairs):
        raise PgmError("Each pair needs two different ends. Put a comma between pairs.")
    return pairs


def read_sets(text: str, known: Sequence[str]) -> list[frozenset[str]]:
    """Sets in brackets, or parted by the strongest of semicolon, bar, comma and space.

    >>> [[sorted(s) for s in read_sets(text, "ABC")] for text in ("{A, B} C", "a b, c", "AB C")]
    [[['A', 'B'], ['C']], [['A', 'B'], ['C']], [['A', 'B'], ['C']]]
    """
    text, signs = _shortened(text, known)
    text = _plain(text).strip()
    if re.fullmatch(rf"[{{(\[](?:[\s,;]*{_BRACKETS})+\s*[}})\]]", text):
        text = text[1:-1]  # a set of sets
    pieces, rest = re.findall(_BRACKETS, text), re.sub(_BRACKETS, " ", text)
    if re.search(r"[{}()\[\]]", rest):
        raise PgmError("Give each set one pair of brackets, with no set inside another.")
    strong = next((sign for sign in ";|/" if sign in rest and not pieces), None)
    pieces += rest.split(strong or ("," if "," in rest else None))
    named = (_names(piece, list(signs)) for piece in pieces)
    sets = [frozenset(signs[x] for x in names) for names in named if names]
    if rest == text and not strong and len(sets) > 1 and all(len(s) == 1 for s in sets):
        raise PgmError("That could be one set or several. Put braces around each set.")
    return sets


def _shortened(text: str, known: Sequence[str]) -> tuple[str, dict[str, str]]:
    """The text with a sign for each name, and what the signs stand for. Longer names go first."""
    if are_short(known):
        return text, {x: x for x in known}
    signs = {x: chr(_FIRST_SIGN + k) for k, x in enumerate(known)}
    spellings = {x.lower(): x for x in known} | {x: x for x in known}
    longest_first = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))

    def sign(found: re.Match[str]) -> str:
        if name := spellings.get(found[0]) or spellings.get(found[0].lower()):
            return signs[name]
        if found[0].lower() in (*_NOTHING, "and", "to", "δ"):
            return found[0]
        raise PgmError(f"There is no {found[0][:40]} here. Use {listed(known, 12)}.")

    words = rf"(?:{longest_first})(?![^\W_])|δ(?=\d)|[^\W_]+"
    return re.sub(words, sign, text, flags=re.IGNORECASE), {s: x for x, s in signs.items()}


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).lower()
    return re.sub(r"\band\b", " ", text).replace("φ", "f").replace("_", "")
