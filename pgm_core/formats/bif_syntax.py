"""The syntax of BIF, in the dialects of JavaBayes, bnlearn, aGrUM and pgmpy."""

import re

from pgm_core.formats.grammar import Syntax

# A line of a property, and how a line starts that is no part of one.
_TEXT = r'(?>"[^"\n]*+"|"[^"]*+"(?=\s*+;)|\{[^{}\n]*+\}|[^;\n{}])*+'
_STATEMENT = (
    r"property\b|type\s++(?:discrete|\w++\s*+;)|(?:table|default)\b\s*+[^;\n]*\d"
    r"|\((?![^;\n]*\))|\([^;\n]*\)\s*+[^;\n)]*\d"
)

GRAMMAR = r"""
start: (network | variable | probability)*

network: NETWORK PROPERTIES* "}" ";"?
variable: VARIABLE (STATES | OTHER_TYPE | PROPERTIES)* "}" ";"?
probability: PROBABILITY _entry* "}" ";"?
_entry: TABLE | DEFAULT | ROWS | PROPERTIES

NETWORK: /network\b/i NAMES "{"
VARIABLE: /variable\b/i NAMES "{"
PROBABILITY: /probability\s*+\(/i NAMES ["|" NAMES] /\)\s*+\{/
NAMES: /(?>"[^"\n]*+"|[^;(){}|"]++)*+/
STATES.2: /type\s++discrete\s*+\[\s*+\d{1,18}\s*+\]\s*+\{(?>"[^"\n]*+"|[^;{}"]++)*+\}\s*+;?/i
OTHER_TYPE: /type\s++(?!discrete)\w++\s*+;?/i
TABLE: /table\b[^;(){}]*+;/i
DEFAULT: /default\b[^;(){}]*+;/i
// A row's label ends at its last bracket, since states may be intervals such as (0_1].
ROWS: /(?>\((?>"[^"\n]*+"|[^;{}")]++|\)(?=[^;\n)]*+\)))*+\)[^;(){}]*+;\s*+){1,1000}+/
// A property ends at its semicolon. If another statement comes first, it ends with its line.
PROPERTIES: /(?>property\b<text>(?>(?>\n\s*+(?!<statement>)<text>)++(?=;))?;?\s*+)++/i

%ignore /\s+/
""".replace("<text>", _TEXT).replace("<statement>", _STATEMENT)

_WORDS = {
    "NETWORK": "'network Name {'",
    "VARIABLE": "'variable Name {'",
    "PROBABILITY": "'probability (Child | Parents) {'",
    "STATES": "'type discrete [2] {yes, no};'",
    "OTHER_TYPE": "'type discrete [2] {yes, no};'",
    "TABLE": "'table 0.2, 0.8;'",
    "DEFAULT": "'default 0.2, 0.8;'",
    "ROWS": "a row such as '(yes) 0.2, 0.8;'",
    "PROPERTIES": "'property'",
}

# The slashes in 'http://' start no comment. An unclosed comment is left for the parser to refuse.
_COMMENT = re.compile(
    r'((?>[^"/]++|"[^"\n]*+"|"|(?<=:)//|/(?![/*])|/\*(?!.*?\*/).*+)*+)'
    r"(//[^\n]*+|/\*.*?\*/|\Z)",
    re.DOTALL,
)


BIF = Syntax(GRAMMAR, _WORDS, _COMMENT, (r"discrete\s*+\[", r"probability\s*+\([^(){};]*+\)\s*+\{"))
