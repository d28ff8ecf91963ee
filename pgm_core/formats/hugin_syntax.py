"""The syntax of Hugin's NET, as Hugin, SamIam, Netica, GeNIe, bnlearn and aGrUM write it."""

import re

from pgm_core.formats.attributes import ATTRIBUTES, STRING
from pgm_core.formats.grammar import Syntax

GRAMMAR = r"""
start: (net | class | _part)*

net: "net"i NAME? "{" ATTRIBUTES? "}"
class: "class"i NAME "{" (ATTRIBUTES | _part)* "}"
_part: node | potential | instance
node: NODE ATTRIBUTES? "}"
potential: POTENTIAL ATTRIBUTES? "}"
instance: INSTANCE "{" ATTRIBUTES? "}"

NODE: KIND /\s++/ NAME /\s*+\{/
POTENTIAL: /potential\s*+\([^;(){}|]*+(?:\|[^;(){}|]*+)?\)\s*+\{/i
KIND: /(?:(?:discrete|continuous)\s++)?(?:node|decision|utility|function)/i
INSTANCE: /instance\s[^{}]*+/i
NAME: /(?:"[^"\n]*+"|[^\s;(){}|="]++)/

%ignore /\s+/
"""

_WORDS = {
    "NODE": "'node Name {'",
    "INSTANCE": "'node Name {'",
    "NAME": "a name",
    "POTENTIAL": "'potential (Child | Parents) {'",
    "ATTRIBUTES": "'name = value;'",
}
_COMMENT = re.compile(rf'((?>[^"%]++|{STRING}|".*+)*+)(%[^\n]*+|\Z)', re.DOTALL)
_COUNTED = r"node\s++[^\s{}]++\s*+\{", r"potential\s*+\([^(){}]*+\)\s*+\{"

NET = Syntax(GRAMMAR + ATTRIBUTES, _WORDS, _COMMENT, _COUNTED)
