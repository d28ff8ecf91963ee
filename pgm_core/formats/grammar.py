"""Parsing with a Lark grammar, for BIF, NET and DNET.

Lark spends some microseconds on each token, so the grammars take a whole list of names or a run
of rows as one token, and comments are blanked out beforehand.

In every reader's patterns, a group that is repeated possessively is atomic: `(?>…)*+`. Python
3.11.0 to 3.11.4 mismatch `(?:…)` in its place (CPython gh-106052).
"""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from pgm_core.errors import PgmError
from pgm_core.formats.reading import Progress, check_counts, most_parts
from pgm_core.limits import Limits, check_limit

Block = Tree[Token]


class Syntax(NamedTuple):
    grammar: str
    words: Mapping[str, str]  # what each of the grammar's patterns stands for, in a refusal
    comment: re.Pattern[str]  # group 1 is text up to a comment, and group 2 that comment
    counted: tuple[str, str]  # patterns in lower case, found once per variable and per factor


def parse(text: str, syntax: Syntax, limits: Limits, progress: Progress) -> Block:
    grammar, words, comment, counted = syntax
    text = comment.sub(lambda found: found[1] + " " + "\n" * found[2].count("\n"), text)
    check_counts(limits, *(len(re.findall(pattern, text.lower())) for pattern in counted))
    parser: Any = _parser(grammar).parse_interactive(text)
    most = most_parts(limits)
    try:
        for k, token in enumerate(parser.iter_parse(), start=1):
            check_limit(k, most, "The file has at least", "statements")
            progress((token.end_pos or 0) / len(text))
        tree: Block = parser.feed_eof()
    except (UnexpectedCharacters, UnexpectedToken) as error:
        ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        start = error.pos_in_stream or 0
        if ended or (
            start and "}" not in text[start:] and "{" in text[text.rfind("}") + 1 : start]
        ):
            line = text.rstrip().count("\n") + 1
            raise PgmError(
                f"Line {line}: the file ends in the middle of a block. Was it cut short?"
            ) from None
        expected = {
            words.get(name) or f"'{_parser(grammar).get_terminal(name).pattern.value}'"
            for name in parser.accepts() - {"$END"}
        }
        found = text[start : start + 30].split("\n")[0].rstrip()
        raise PgmError(
            f"Line {error.line}: expected {' or '.join(sorted(expected))}, but found {found!r}."
        ) from None
    return tree


def blocks(tree: Block, kind: str) -> list[Block]:
    return [part for part in tree.children if isinstance(part, Tree) and part.data == kind]


def tokens(block: Block, *kinds: str) -> list[Token]:
    return [part for part in block.children if isinstance(part, Token) and part.type in kinds]


def line_of(token: Token, offset: int = 0) -> str:
    return f"Line {(token.line or 1) + token.count(chr(10), 0, offset)}"


@cache
def _parser(grammar: str) -> Lark:
    return Lark(grammar, parser="lalr")
