"""Files in which aGrUM, and so pyAgrum, orders tables differently than the format does.

Its XDSL and UAI files have the first parent changing fastest, as written by pyAgrum 1.13, 2.1 and
3.3. Every row still sums to 1, so only the marks that aGrUM leaves in a file can tell.
"""

import re

REORDERED = (
    "This file has the marks of pyAgrum, which orders a table's entries differently than {} does. "
    "The tables were read in pyAgrum's order."
)
CONTRADICTORY = (
    "The comments in the table of {} list its rows in another order than the NET format does, as "
    "early versions of aGrUM did. The format's order was used. Check the table, or use a BIF file."
)

_BAYES = re.compile(r"BAYES\s++\d++\n[\d ]++\n\d++\n((?>(?>\d++ )++  # [^\n]++\n)++)\n")
_MARKOV = re.compile(r"MARKOV\s++\d++ # nbr Nodes")
_TABLE_HEAD = re.compile(r"^\d++ # \{([\d, ]*+)\}", re.MULTILINE)
# A NET table with several parents, whose comments give the first parent one state in row 1 and
# another in row 2. In the format's order, the last parent would change fastest.
_FIRST_PARENT_FASTEST = re.compile(
    r"potential\s*+\(\s*+(\w++)\s*+\|\s*+(\w++)\s++\w[^(){}]*+\)\s*+\{"
    r"[^%{}]*+%\s*+\2=(\S++) ++\w++=[^%{}]*+%\s*+\2=(?!\3\s)"
)


def uai_axes(text: str, scopes: list[list[int]]) -> list[list[int]]:
    """Each table's variables from the slowest to the fastest: its scope, unless aGrUM wrote it."""
    text = text.lstrip()
    if (bayes := _BAYES.match(text)) and bayes[1].count("\n") == len(scopes):
        return [scope[-2::-1] + scope[-1:] for scope in scopes]
    if _MARKOV.match(text):  # a comment above each table lists its variables, the fastest first
        heads = [re.findall(r"\d{1,9}", head) for head in _TABLE_HEAD.findall(text)]
        axes = [list(map(int, reversed(head))) for head in heads]
        if list(map(sorted, axes)) == list(map(sorted, scopes)):
            return axes
    return scopes


def contradictory_tables(net: str) -> list[str]:
    """The variables in a NET file whose row comments are not in the format's order."""
    return [found[1] for found in _FIRST_PARENT_FASTEST.finditer(net)] if "aGrUM" in net else []
