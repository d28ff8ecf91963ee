"""Reading Netica's DNET format."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pgm_core.errors import PgmError, listed
from pgm_core.factors.factor import table_size
from pgm_core.factors.model import Info, Model
from pgm_core.factors.scaled_arrays import Array
from pgm_core.factors.variable import Variable
from pgm_core.formats.attributes import attributes, flattened, items, point, text_of
from pgm_core.formats.grammar import Block, blocks, line_of, parse, tokens
from pgm_core.formats.netica_syntax import DNET
from pgm_core.formats.network import (
    Conditional,
    Node,
    child_fastest,
    network,
    not_discrete,
    several_networks,
)
from pgm_core.formats.reading import Progress, at, check_counts, stage
from pgm_core.limits import Limits

_STATES = ("states", "statetitles", "levels", "numstates")
_FINDINGS = ("evidence", "value", "likelihood")
_OTHERS = ("kind", "discrete", "title", "parents", "delays", "probs", "functable", "equation")
_CONSTANTS = "The constants {} were left out: no table depends on them."
_UNUSED = "The findings for {} were left out: only an observed state can be evidence."


class Declared(NamedTuple):
    """A node as the file has it."""

    name: str
    found: Mapping[str, str]  # its attributes
    block: Block
    place: str

    def word(self, key: str) -> str:
        return text_of(self.found.get(key, ""))

    def words(self, key: str) -> list[str]:
        return items(self.found.get(key, ""))


def read(text: str, limits: Limits, progress: Progress) -> Model:
    networks = _inside(parse(text, DNET, limits, stage(progress, 0, 0.4)), "bnet")
    if not networks:
        raise PgmError("This is not a Netica network: there is no 'bnet Name {'.")
    if len(networks) > 1:
        raise several_networks()
    (net,) = networks
    declared = [_declared(block) for block in _inside(net, "node")]
    chance = [x for x in declared if x.word("kind").upper() != "CONSTANT"]
    check_counts(limits, states=sum(map(_declared_size, chance)))
    nodes = [_node(x) for x in chance]
    tables = [_conditional(x) for x in chance if x.found.keys() & {"probs", "functable"}]
    header = {key: text_of(value) for key, value in attributes(net, "title", "comment").items()}
    evidence: dict[str, str] = {}
    info = Info(header.get("title") or _name(net), header.get("comment", ""), evidence=evidence)
    model = network(nodes, tables, info, limits, stage(progress, 0.4, 1))

    for x in (x for x in chance if "evidence" in x.found):
        with at(x.place):
            variable = model.variables[x.name]
            evidence[x.name] = variable.states[_indices(variable, [x.word("evidence")])[0]]
    unused = [x.name for x in chance if x.name not in evidence and x.found.keys() & _FINDINGS]
    valued = [x.name for x in declared if x.name not in model.variables and _has_value(x)]
    notices = {_CONSTANTS: valued, _UNUSED: unused}
    model.notices += tuple(notice.format(listed(x)) for notice, x in notices.items() if x)
    return model


def _head(block: Block) -> list[str]:
    return items(tokens(block, "HEAD")[0][:-1])


def _name(block: Block) -> str:
    return " ".join(_head(block)[1:])


def _inside(block: Block, keyword: str) -> list[Block]:
    return [part for part in blocks(block, "block") if _head(part)[0].lower() == keyword]


def _declared(block: Block) -> Declared:
    (head,) = tokens(block, "HEAD")
    with at(line_of(head)):
        if "(" in head:
            raise PgmError(f"{head[:-1].strip()} inherits from a class. Give it its own fields.")
        found = attributes(block, *_STATES, *_FINDINGS, *_OTHERS)
    return Declared(_name(block), found, block, line_of(head))


def _has_value(constant: Declared) -> bool:
    """Without one, it is a title or a note on the drawing."""
    return bool(constant.found.keys() & _FINDINGS)


def _declared_size(x: Declared) -> int:
    return int(x.word("numstates")) if re.fullmatch(r"\d{1,18}", x.word("numstates")) else 0


def _node(x: Declared) -> Node:
    with at(x.place):
        if (kind := x.word("kind").lower()) not in ("", "nature"):
            raise not_discrete(x.name, kind)
        if any(delay != "0" for delay in x.words("delays")):
            raise PgmError(f"{x.name} has a link with a time delay. Have Netica expand the net.")
        if "equation" in x.found and not x.found.keys() & {"probs", "functable"}:
            raise PgmError(
                f"The table of {x.name} is given by an equation, which cannot be read. "
                "Have Netica turn the equation into a table."
            )
        centres = [attributes(v, "center").get("center", "") for v in _inside(x.block, "visual")]
        position = point(centres[0]) if centres else None
        return Node(x.name, _states(x), x.word("title"), position, x.place)


def _states(x: Declared) -> list[str]:
    """A continuous node is discrete too, once its levels cut it into intervals."""
    levels = x.words("levels")
    if x.word("discrete").upper() == "FALSE":
        if len(levels) < 2:
            raise not_discrete(x.name, "continuous")
        levels = [f"{a} to {b}" for a, b in pairwise(levels)]
    return x.words("states") or x.words("statetitles") or levels or [""] * _declared_size(x)


def _conditional(x: Declared) -> Conditional:
    read, key = (_probabilities, "probs") if "probs" in x.found else (_function, "functable")
    return Conditional(x.name, x.words("parents"), partial(read, x.found[key]), x.place)


def _probabilities(data: str, scope: Sequence[Variable], name: str) -> Array:
    flat = flattened(data.replace(",", " "), len(scope[-1].states), f"The table of {name}")
    return child_fastest(flat, scope, name)


def _function(data: str, scope: Sequence[Variable], name: str) -> Array:
    """A deterministic node lists its state for each row."""
    *parents, child = scope
    results, rows = items(data), table_size(parents)
    if len(results) != rows:
        raise PgmError(f"The table of {name} has {len(results):,} states but needs {rows:,}.")
    values = np.zeros((rows, len(child.states)))
    values[np.arange(rows), _indices(child, results)] = 1
    return values


def _indices(variable: Variable, words: Sequence[str]) -> list[int]:
    """A state goes by its name, or by its place, as in #0."""
    index = {w: k for k, state in enumerate(variable.states) for w in (f"#{k}", state)}
    return [index[w] if w in index else variable.index(w) for w in words]
