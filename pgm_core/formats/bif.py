"""Reading BIF, the Bayesian Interchange Format."""

import re
from collections.abc import Mapping, Sequence, Set
from functools import partial
from string import ascii_letters

import numpy as np

from pgm_core.errors import PgmError
from pgm_core.factors.model import Info, Model
from pgm_core.factors.scaled_arrays import Array
from pgm_core.factors.variable import Variable, cell_at, describe
from pgm_core.formats.bif_syntax import BIF
from pgm_core.formats.grammar import Block, blocks, line_of, parse, tokens
from pgm_core.formats.network import (
    Conditional,
    Node,
    child_slowest,
    network,
    not_discrete,
    position_in,
    several_networks,
)
from pgm_core.formats.reading import Progress, at, check_counts, numbers, refuse_missing_rows, stage
from pgm_core.limits import Limits

_WORD = re.compile(r'"[^"]*+"|[^\s,"]++')
_PHRASE = re.compile(r'(?>"[^"]*+"|[^,"]++)++')
_SIDE = re.compile(r'(?>"[^"]*+"|[^|"]++)++')  # either side of the bar in 'Child | Parents'
_ROW = re.compile(r'\(((?>"[^"]*+"|[^")]++|\)(?=[^;\n)]*+\)))*+)\)([^;]*+);')


def read(text: str, limits: Limits, progress: Progress) -> Model:
    file = parse(text, BIF, limits, stage(progress, 0, 0.3))
    networks = blocks(file, "network")
    if len(networks) > 1:
        raise several_networks()
    title = "".join(_name(head) for block in networks for head in tokens(block, "NETWORK"))
    nodes = [_node(block, limits) for block in blocks(file, "variable")]
    names = {node.name for node in nodes}

    def reached(position: float) -> None:
        progress(0.3 + 0.7 * position / len(text))

    tables = [_conditional(block, names, reached) for block in blocks(file, "probability")]
    return network(nodes, tables, Info(title=title), limits, lambda _: None, "probability block")


def _node(block: Block, limits: Limits) -> Node:
    (head,) = tokens(block, "VARIABLE")
    name, types = _name(head), tokens(block, "STATES")
    with at(line_of(head)):
        for other in tokens(block, "OTHER_TYPE"):
            raise not_discrete(name, other.rstrip(";").split()[1])
        if len(types) != 1:
            raise PgmError(f"{name} needs exactly one 'type discrete' line, and has {len(types)}.")
        size, _, listing = types[0].partition("{")
        declared = int(re.sub(r"\D", "", size))
        check_counts(limits, states=declared)
        states = _names(listing.rpartition("}")[0], declared)
        if len(states) != declared:
            raise PgmError(f"{name} declares {declared:,} states but lists {len(states):,}.")
    return Node(name, states, "", position_in(tokens(block, "PROPERTIES")), line_of(head))


def _conditional(block: Block, declared: Set[str], reached: Progress) -> Conditional:
    """The header lists the child first."""
    (head,) = tokens(block, "PROBABILITY")
    names = []
    for part in _SIDE.findall(head[head.index("(") + 1 : head.rindex(")")]):
        phrases = _phrases(part)
        names += phrases if declared >= set(phrases) else _words(part)
    if not names:
        raise PgmError(f"{line_of(head)}: this probability block names no variable.")
    child, *parents = names
    return Conditional(child, parents, partial(_entries, block, reached), line_of(head))


def _entries(block: Block, reached: Progress, scope: Sequence[Variable], name: str) -> Array:
    *parents, child = scope
    n = len(child.states)
    given = np.zeros([len(v.states) for v in parents], dtype=bool).ravel()
    values = np.zeros((given.size, n))
    runs = tokens(block, "ROWS")
    indices = [{state: k for k, state in enumerate(v.states)} for v in parents] if runs else []
    for run in runs:
        for found in _ROW.finditer(run):
            try:  # `with at(...)` would work out a line number for every row, which is slow
                row = _row(found[1], parents, indices, name)
                if given[row]:
                    states = describe(parents, cell_at(parents, row))
                    raise PgmError(f"{name} has the row for {states} twice.")
                words = found[2].replace(",", " ").split()
                values[row], given[row] = numbers(words, n, f"This row of {name}"), True
            except PgmError as error:
                raise PgmError(f"{line_of(run, found.start())}: {error}") from None
        reached(run.end_pos or 0)
    for entry in tokens(block, "TABLE"):
        with at(line_of(entry)):
            if given.any():
                raise PgmError(f"{name} has rows that are given twice.")
            values[:], given[:] = child_slowest(_listed(entry), scope, name).reshape(-1, n), True
        reached(entry.end_pos or 0)
    for k, entry in enumerate(tokens(block, "DEFAULT")):
        with at(line_of(entry)):
            if k:
                raise PgmError(f"{name} has two default rows.")
            values[~given] = numbers(_listed(entry).split(), n, f"The default row of {name}")
            given[:] = True
    refuse_missing_rows(name, parents, given)
    return values


def _row(
    label: str, parents: Sequence[Variable], indices: Sequence[Mapping[str, int]], name: str
) -> int:
    """Where the row with this label belongs."""
    states = _names(label, len(parents))
    if len(states) != len(parents):
        raise PgmError(f"This row of {name} names {len(states)} states for {len(parents)} parents.")
    row = 0
    for parent, index, state in zip(parents, indices, states, strict=True):
        row = row * len(index) + (index[state] if state in index else parent.index(state))
    return row


def _listed(entry: str) -> str:
    """The numbers after 'table' or 'default'."""
    return _inside(entry).replace(",", " ")


def _names(text: str, expected: int) -> list[str]:
    """Commas are optional, so {very low, high} is two names or three: the count decides."""
    words = _words(text)
    if len(words) != expected and len(phrases := _phrases(text)) == expected:
        return phrases
    return words


def _words(text: str) -> list[str]:
    if '"' not in text:
        return text.replace(",", " ").split()
    return [word.strip('"') for word in _WORD.findall(text)]


def _phrases(text: str) -> list[str]:
    """The names, when only commas separate them."""
    return [" ".join(words) for words in map(_words, _PHRASE.findall(text)) if words]


def _name(head: str) -> str:
    return ", ".join(_phrases(_inside(head)))


def _inside(token: str) -> str:
    """What stands between the keyword and the closing sign."""
    return token.lstrip(ascii_letters)[:-1]
