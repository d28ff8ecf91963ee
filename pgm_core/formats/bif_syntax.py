"""The syntax of BIF, in the dialects of JavaBayes, bnlearn, aGrUM and pgmpy."""

from functools import cache

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from pgm_core.errors import PgmError

GRAMMAR = r"""
start: (network | variable | probability)*

network: "network"i [names] "{" PROPERTY* "}" ";"?
variable: VARIABLE names "{" (states | other_type | PROPERTY)* "}" ";"?
states: "type"i DISCRETE "{" names "}" ";"?
other_type: "type"i NAME ";"?
probability: PROBABILITY "(" names ["|" [names]] ")" "{" (_entry | PROPERTY)* "}" ";"?

_entry: table | default | row
table: "table"i numbers ";"
default: "default"i numbers ";"
row: "(" names ")" numbers ";"
names: (NAME | QUOTED) (NAME | QUOTED | COMMA)*
numbers: NUMBERS+

VARIABLE: "variable"i
PROBABILITY: "probability"i
DISCRETE.2: /discrete\s*\[\s*\d{1,9}\s*\]/i
// A property ends at its semicolon or, lacking one, at the end of the line.
PROPERTY.2: /property\b(?:"[^"\n]*"|"[^"]*"(?=\s*;)|\{[^{}\n]*\}|[^;\n{}])*+;?/i
// One token for a whole run of numbers: a token for each would be several times slower.
NUMBERS: /[-+.\d,][-+.\deE,\s]*/
NAME: /(?:[^\s,;(){}|"\/]|\/(?![\/*]))++/
QUOTED: /"[^"\n]*"/
COMMA: ","

%ignore /\s+/
%ignore /\/\/[^\n]*/
%ignore /\/\*.*?\*\//s
"""

_WORDS = {
    "NUMBERS": "a number",
    "NAME": "a name",
    "QUOTED": "a name",
    "DISCRETE": "'discrete [n]'",
    "PROPERTY": "'property'",
}


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr")


def parse(text: str) -> Tree[Token]:
    try:
        return _parser().parse(text)
    except UnexpectedInput as error:
        raise PgmError(_explain(error, text)) from None


def _explain(error: UnexpectedInput, text: str) -> str:
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        return f"Line {error.line}: the file ends in the middle of a block. Was it cut short?"
    assert isinstance(error, UnexpectedToken | UnexpectedCharacters)
    allowed = error.accepts if isinstance(error, UnexpectedToken) else error.allowed
    expected = {
        _WORDS.get(name) or f"'{_parser().get_terminal(name).pattern.value}'"
        for name in allowed
        if not name.startswith(("$", "__IGNORE"))
    }
    start = error.pos_in_stream or 0
    found = text[start : start + 20].split("\n")[0]
    return f"Line {error.line}: expected {' or '.join(sorted(expected))}, but found {found!r}."
