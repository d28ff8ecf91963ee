"""The syntax of Hugin's NET, as Hugin, SamIam, Netica, GeNIe, bnlearn and aGrUM write it."""

import re

import numpy as np

from pgm_core.errors import PgmError
from pgm_core.formats.grammar import Block, Syntax, tokens
from pgm_core.limits import MAX_DEPTH, check_limit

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
ATTRIBUTES.2: /(?>[\w.-]++\s*+=(?>"(?>[^"\\]++|\\.)*+"|\([^(){}"]*+\)|[^;{}"(]++|\(++)*+;\s*+)++/s

%ignore /\s+/
"""

_WORDS = {
    "NODE": "'node Name {'",
    "INSTANCE": "'node Name {'",
    "NAME": "a name",
    "POTENTIAL": "'potential (Child | Parents) {'",
    "ATTRIBUTES": "'name = value;'",
}
_STRING = r'"(?>[^"\\]++|\\.)*+"'
_LIST = r'\([^(){}"]*+\)'  # aGrUM leaves states such as [0;1[ unquoted
_COMMENT = re.compile(rf'((?>[^"%]++|{_STRING}|".*+)*+)(%[^\n]*+|\Z)', re.DOTALL)
_ATTRIBUTE = re.compile(rf'([\w.-]++)\s*+=((?>{_STRING}|{_LIST}|[^;"(]++|\(++)*+);', re.DOTALL)
_ITEM = re.compile(rf'{_STRING}|[^\s(),"]++', re.DOTALL)
_ROW = re.compile(r"\(([^()]*+)\)")
_ESCAPES = {"n": "\n", "t": "\t", '"': '"', "\\": "\\"}
_COUNTED = r"node\s++[^\s{}]++\s*+\{", r"potential\s*+\([^(){}]*+\)\s*+\{"

NET = Syntax(GRAMMAR, _WORDS, _COMMENT, _COUNTED)


def attributes(block: Block, *wanted: str) -> dict[str, str]:
    """The values of these attributes, as written. Files have many others, for their programs."""
    found: dict[str, str] = {}
    for run in tokens(block, "ATTRIBUTES"):
        for attribute in _ATTRIBUTE.finditer(run):
            key, value = attribute[1].lower(), attribute[2]
            if "=" in value and key != "model_data" and "=" in _bare(value):
                raise PgmError(f"The attribute {key} lacks its semicolon.")
            if key in wanted and found.setdefault(key, value) != value:
                raise PgmError(f"The attribute {key} appears twice.")
    return found


def items(value: str) -> list[str]:
    """The strings and words in a value, without its brackets."""
    found = _ITEM.findall(value)
    return list(map(_unquoted, found)) if '"' in value else found


def _unquoted(item: str) -> str:
    if not item.startswith('"'):
        return item
    if "\\" not in item:
        return item[1:-1]
    return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[0]), item[1:-1])


def flattened(data: str, states: int, what: str) -> str:
    """The numbers in nested brackets, the innermost of which hold whole rows."""
    characters = np.frombuffer(data.encode(), dtype=np.uint8)
    brackets = characters[(characters == ord("(")) | (characters == ord(")"))]
    depths = np.where(brackets == ord("("), np.int8(1), np.int8(-1)).cumsum(dtype=np.int32)
    check_limit(int(depths.max(initial=0)), MAX_DEPTH, f"{what} has brackets nested", "deep")
    if depths.min(initial=0) < 0 or depths[-1:].any():
        raise PgmError(f"{what} has brackets that do not match.")
    for length in sorted(set(map(len, map(str.split, _ROW.findall(data))))):
        if length % states:
            raise PgmError(f"{what} has a row of {length:,} numbers, but needs {states:,}.")
    return data.replace("(", " ").replace(")", " ")


def _bare(value: str) -> str:
    return re.sub(f"{_STRING}|{_LIST}", " ", value, flags=re.DOTALL)
