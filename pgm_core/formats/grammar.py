"""Parsing with a Lark grammar, for BIF and NET.

Lark spends some microseconds on each token, so the grammars take a whole list of names or a run
of rows as one token, and comments are blanked out beforehand.
"""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from pgm_core.errors import PgmError
from pgm_core.formats.common import Progress

Block = Tree[Token]


def parse(text: str, grammar: str, words: Mapping[str, str], progress: Progress) -> Block:
    """The words say what each of the grammar's patterns stands for, in a refusal."""
    parser: Any = _parser(grammar).parse_interactive(text)
    try:
        for token in parser.iter_parse():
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
        found = text[start : start + 30].split("\n")[0]
        raise PgmError(
            f"Line {error.line}: expected {' or '.join(sorted(expected))}, but found {found!r}."
        ) from None
    return tree


def blanked(text: str, pattern: re.Pattern[str]) -> str:
    """The text without its comments, on the same lines.

    The pattern matches some text that has no comment, then a comment or the end.
    """
    return pattern.sub(lambda found: found[1] + " " + "\n" * found[2].count("\n"), text)


def blocks(tree: Block, kind: str) -> list[Block]:
    return [part for part in tree.children if isinstance(part, Tree) and part.data == kind]


def tokens(block: Block, *kinds: str) -> list[Token]:
    return [part for part in block.children if isinstance(part, Token) and part.type in kinds]


def line_of(token: Token, offset: int = 0) -> str:
    return f"Line {(token.line or 1) + token.count(chr(10), 0, offset)}"


@cache
def _parser(grammar: str) -> Lark:
    return Lark(grammar, parser="lalr")
