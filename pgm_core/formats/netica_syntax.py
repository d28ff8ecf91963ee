"""The syntax of Netica's DNET: blocks inside blocks, with attributes."""

import re

from pgm_core.formats.attributes import ATTRIBUTES, STRING
from pgm_core.formats.grammar import Syntax

GRAMMAR = r"""
start: block*

block: HEAD (ATTRIBUTES | block | ";")* _END

// As in 'node Rain {', 'node Rain (Weather) {' and 'nodefont = font {'.
HEAD: /[^\s;(){}"][^;(){}"\n]*+(?:\([^;(){}"]*+\))?\s*+\{/
_END: /\}\s*+;?/

%ignore /\s+/
"""

_WORDS = {
    "HEAD": "a block such as 'node Name {'",
    "ATTRIBUTES": "'name = value;'",
    "SEMICOLON": "'name = value;'",
    "_END": "'};'",
}
# An unclosed string or comment is left for the parser to refuse.
_COMMENT = re.compile(
    rf'((?>[^"/]++|{STRING}|".*+|/(?![/*])|/\*(?!.*?\*/).*+)*+)(//[^\n]*+|/\*.*?\*/|\Z)', re.DOTALL
)

DNET = Syntax(GRAMMAR + ATTRIBUTES, _WORDS, _COMMENT, (r"node\s++\w++\s*+\{", r"probs\s*+="))
