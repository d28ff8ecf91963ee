"""Cliques and the edges between them, as a student types them: `{A, B}, {B, C}` and `1-2`."""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise

from pgm_core.errors import PgmError, listed
from pgm_core.formats.typed_graph import NAME, tidied
from pgm_core.inference.structure.tree import Link, link
from pgm_core.inference.structure.tree_checks import Cliques
from pgm_core.limits import check_limit

MOST_CLIQUES, MOST_CHARACTERS = 60, 3_000

_NUMBER = r"(?:[Cc]lique ?|[Cc]_?)?(\d{1,6})"  # of a clique: 2, C2 or clique 2
_LETTER = r"[^\W\d_](?:_?\d++)?'*+"


def read_cliques(text: str, known: Collection[str] = ()) -> dict[int, tuple[str, ...]]:
    """A clique is in brackets, on a line of its own, or after its number and a colon.

    Single letters may run together, unless that is one of the known names.

    >>> read_cliques("{A, B}, {B, C}") == read_cliques("AB, BC") == read_cliques("1: A B 2: B C")
    True
    """
    check_length(text, "cliques")
    cliques: dict[int, tuple[str, ...]] = {}
    for number, words in _groups(text, known):
        names = [_names(word, known) for word in words]
        is_list = number is None and any(len(run) > 1 for run in names)  # as in AB, BC
        for clique in names if is_list else [[x for run in names for x in run]]:
            i = max(cliques, default=0) + 1 if number is None else number
            if i in cliques:
                raise PgmError(f"Two cliques have the number {i}.")
            if not clique:
                raise PgmError(f"Clique {i} has no variable.")
            cliques[i] = tuple(dict.fromkeys(clique))
    if not cliques:
        raise PgmError("There is no clique. Type one on each line, such as A, B, C.")
    check_limit(len(cliques), MOST_CLIQUES, "There are", "cliques")
    return cliques


def read_edges(text: str, cliques: Cliques) -> list[Link]:
    """An end is a clique's number, or its letters run together.

    >>> read_edges("1-2, BC – CD", read_cliques("AB, BC, CD"))
    [(1, 2), (2, 3)]
    """
    check_length(text, "edges")
    edges = []
    for chain in re.findall(r"[^\s,;]+", re.sub(r"\s*-+\s*", "-", tidied(text))):
        if not re.fullmatch(rf"{NAME}(?:-{NAME})+", chain):
            raise PgmError(f"“{chain[:40]}” is no edge. Write two cliques' numbers, such as 1-2.")
        for i, j in pairwise(_clique(end, cliques) for end in chain.split("-")):
            if i == j:
                raise PgmError(f"The edge {i}-{j} joins a clique to itself.")
            edges.append(link(i, j))
    return list(dict.fromkeys(edges))


def write_cliques(cliques: Cliques, separator: str = "\n", comma: str = ", ") -> str:
    after = comma[1:]
    return separator.join(f"{i}:{after}{comma.join(names)}" for i, names in cliques.items())


def write_edges(edges: Collection[Link], comma: str = ", ") -> str:
    return comma.join(f"{i}-{j}" for i, j in edges)


def check_length(text: str, what: str) -> None:
    check_limit(len(text), MOST_CHARACTERS, f"The {what} take", "characters")


def _groups(text: str, known: Collection[str]) -> Iterator[tuple[int | None, list[str]]]:
    """Each clique's words, and its number if it has one. A known name may hold any sign."""
    odd = sorted((x for x in known if not re.fullmatch(NAME, x) and x in text), key=len)
    name = "|".join([*(rf"{re.escape(x)}(?!\w)" for x in reversed(odd)), NAME])
    tokens = rf"{_NUMBER}[ \t]*+[:=]|({name})|([;\n{{}}()\[\]])|([^\s,])"
    number, words = None, list[str]()
    for label, word, _, other in re.findall(tokens, f"{text if odd else tidied(text)};"):
        if other:
            raise PgmError(
                f"The sign {other} is not understood among the cliques. Type one on each line, "
                "such as 1: A, B, C. The edges have a box of their own."
            )
        if word:
            words.append(word)
        elif words or (label and number is not None):
            yield number, words
            number, words = None, []
        number = int(label) if label else number
    if number is not None:
        yield number, []


def _names(word: str, known: Collection[str]) -> list[str]:
    letters = re.findall(_LETTER, word)
    runs_together = "".join(letters) == word and (word.isupper() or {*letters} <= {*known})
    return letters if runs_together and word not in known else [word]


def _clique(end: str, cliques: Cliques) -> int:
    if (number := re.fullmatch(_NUMBER, end)) and int(number[1]) in cliques:
        return int(number[1])
    for i, names in cliques.items():
        if {*names} in ({end}, {*_names(end, names)}):
            return i
    raise PgmError(f"An edge ends at {end[:40]}, but the cliques are {listed(cliques)}.")
