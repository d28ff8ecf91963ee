"""Attributes of the form 'name = value;', as Hugin and Netica write them."""

import re

import numpy as np

from pgm_core.errors import PgmError
from pgm_core.factors.model import Point
from pgm_core.formats.grammar import Block, tokens
from pgm_core.formats.network import COORDINATE
from pgm_core.limits import MAX_DEPTH, check_limit

STRING = r'"(?>[^"\\]++|\\.)*+"'
# For a grammar: a run of attributes, as one token.
ATTRIBUTES = r"""
ATTRIBUTES.2: /(?>[\w.-]++\s*+=(?>"(?>[^"\\]++|\\.)*+"|\([^(){}"]*+\)|[^;{}"(]++|\(++)*+;\s*+)++/s
"""

_LIST = r'\([^(){}"]*+\)'  # aGrUM leaves states such as [0;1[ unquoted
_ATTRIBUTE = re.compile(rf'([\w.-]++)\s*+=((?>{STRING}|{_LIST}|[^;"(]++|\(++)*+);', re.DOTALL)
_ITEM = re.compile(rf'{STRING}|[^\s(),"]++', re.DOTALL)
_ROW = re.compile(r"\(([^()]*+)\)")
_POINT = re.compile(rf"\s*+\(\s*+({COORDINATE})[\s,]++({COORDINATE})\s*+\)\s*+")
_ESCAPE = re.compile(r"\\(\n)\t*+|\\(.)")  # Netica breaks a long string with a backslash
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", '"': '"', "\\": "\\", "\n": ""}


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


def text_of(value: str) -> str:
    return " ".join(items(value)).strip()


def point(value: str) -> Point | None:
    found = _POINT.fullmatch(value)
    return (float(found[1]), float(found[2])) if found else None


def _unquoted(item: str) -> str:
    if not item.startswith('"'):
        return item
    if "\\" not in item:
        return item[1:-1]
    return _ESCAPE.sub(lambda found: _ESCAPES.get(found[1] or found[2], found[0]), item[1:-1])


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
    return re.sub(f"{STRING}|{_LIST}", " ", value, flags=re.DOTALL)
