"""Reading BIF, the Bayesian Interchange Format."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import groupby

import numpy as np
from lark import Token, Tree

from pgm_core.errors import PgmError, listed
from pgm_core.factor import Factor
from pgm_core.formats.bif_syntax import parse
from pgm_core.formats.common import check_declared, to_text
from pgm_core.limits import Limits
from pgm_core.model import Info, Model, Point, conditional_name
from pgm_core.table import Array
from pgm_core.variable import Variable, cell_at, describe

Node = Tree[Token]

_COORDINATE = r"\s*(-?\d{1,9}(?:\.\d+)?)\s*"
_POSITION = re.compile(rf"\bposition\s*=\s*\({_COORDINATE},{_COORDINATE}\)")


def read(data: bytes, limits: Limits) -> Model:
    file = parse(to_text(data))
    networks = _parts(file, "network")
    if len(networks) > 1:
        raise PgmError("The file holds more than one network. Save each in a file of its own.")
    variables: dict[str, Variable] = {}
    positions: dict[str, Point] = {}
    for block in _parts(file, "variable"):
        with _at(block):
            variable = _variable(block)
            if variables.setdefault(variable.name, variable) is not variable:
                raise PgmError(f"The variable {variable.name} is declared twice.")
        if found := _POSITION.search(" ".join(_tokens(block))):
            positions[variable.name] = float(found[1]), float(found[2])

    blocks = _parts(file, "probability")
    scopes = [_scope(block, variables) for block in blocks]
    check_declared(len(variables), scopes, limits)
    factors = [_factor(block, scope) for block, scope in zip(blocks, scopes, strict=True)]
    children = {factor.child for factor in factors}
    if missing := [name for name in variables if name not in children]:
        raise PgmError(f"The file has no probability block for {listed(missing)}.")
    title = " ".join(_words(n) for network in networks for n in _parts(network, "names"))
    info = Info(title="" if title == "unknown" else title, positions=positions)
    return Model(factors, variables, info=info)


def _variable(block: Node) -> Variable:
    name = _words(_parts(block, "names")[0])
    for other in _parts(block, "other_type"):
        raise PgmError(
            f"{name} has the type {_tokens(other)[0]}. Only discrete variables can be read, "
            "declared as in 'type discrete [2] {yes, no};'."
        )
    types = _parts(block, "states")
    if len(types) != 1:
        raise PgmError(f"{name} needs exactly one 'type discrete' line, and has {len(types)}.")
    declared = int(re.sub(r"\D", "", _tokens(types[0])[0]))
    states = _names(_parts(types[0], "names")[0], declared)
    if len(states) != declared:
        raise PgmError(f"{name} declares {declared:,} states but lists {len(states):,}.")
    return Variable(name, states)


def _scope(block: Node, variables: Mapping[str, Variable]) -> list[Variable]:
    """The header lists the child first. The scope has it last, so that rows sum to 1."""
    names: list[str] = []
    for part in _parts(block, "names"):
        phrases = _phrases(part)
        names += phrases if all(x in variables for x in phrases) else _names(part, -1)
    with _at(block):
        if unknown := [x for x in names if x not in variables]:
            raise PgmError(f"The table for {names[0]} names the unknown variable {unknown[0]}.")
    return [variables[x] for x in [*names[1:], names[0]]]


def _factor(block: Node, scope: Sequence[Variable]) -> Factor:
    *parents, child = scope
    name = conditional_name(child.name, [v.name for v in parents])
    shape, n = tuple(len(v.states) for v in parents), len(child.states)
    values, given = np.zeros((*shape, n)), np.zeros(shape, dtype=bool)
    default: Array | None = None
    for entry in _parts(block, "table", "default", "row"):
        with _at(entry):
            if entry.data == "table":  # the child changes slowest
                if given.any():
                    raise PgmError(f"{name} has rows that are given twice.")
                table = _numbers(entry, values.size, f"The table of {name}")
                values[...], given[...] = np.moveaxis(table.reshape(n, *shape), 0, -1), True
            elif entry.data == "default":
                if default is not None:
                    raise PgmError(f"{name} has two default rows.")
                default = _numbers(entry, n, f"The default row of {name}")
            else:
                row = _row(entry, parents, name)
                if given[row]:
                    raise PgmError(f"{name} has the row for {describe(parents, row)} twice.")
                values[row], given[row] = _numbers(entry, n, f"This row of {name}"), True
    with _at(block):
        if default is not None:
            values[~given] = default
        elif not given.all():
            first = describe(parents, cell_at(parents, int(np.argmin(given))))
            absent = f"{np.sum(~given):,} of {given.size:,}, the first for {first}"
            raise PgmError(f"{name} has missing rows: {absent if parents else 'it is empty'}.")
        return Factor(scope, values, name, child.name)


def _row(entry: Node, parents: Sequence[Variable], name: str) -> tuple[int, ...]:
    states = _names(_parts(entry, "names")[0], len(parents))
    if len(states) != len(parents):
        raise PgmError(f"This row of {name} names {len(states)} states for {len(parents)} parents.")
    return tuple(v.index(state) for v, state in zip(parents, states, strict=True))


def _numbers(entry: Node, needed: int, what: str) -> Array:
    words = " ".join(_tokens(_parts(entry, "numbers")[0])).replace(",", " ").split()
    if len(words) != needed:
        hint = " Write decimals with a point, as in 0.25." if len(words) > needed else ""
        raise PgmError(f"{what} has {len(words):,} numbers but needs {needed:,}.{hint}")
    try:
        return np.array(words, dtype=np.float64)
    except ValueError as error:
        raise PgmError(f"{what} has something that is not a number ({error}).") from None


def _names(names: Node, expected: int) -> list[str]:
    """Commas are optional, so {very low, high} is two names or three: the count decides."""
    words = [token.strip('"') for token in _tokens(names) if token.type != "COMMA"]
    phrases = _phrases(names)
    return phrases if len(phrases) == expected != len(words) else words


def _phrases(names: Node) -> list[str]:
    """The names, when only commas part them."""
    runs = groupby(_tokens(names), key=lambda token: token.type == "COMMA")
    return [" ".join(token.strip('"') for token in run) for comma, run in runs if not comma]


def _words(names: Node) -> str:
    return ", ".join(_phrases(names))


def _parts(node: Node, *kinds: str) -> list[Node]:
    return [part for part in node.children if isinstance(part, Tree) and part.data in kinds]


def _tokens(node: Node) -> list[Token]:
    return [part for part in node.children if isinstance(part, Token)]


@contextmanager
def _at(node: Node) -> Iterator[None]:
    """Put the line on which this part of the file starts in front of any refusal."""
    try:
        yield
    except PgmError as error:
        first = next(node.scan_values(lambda value: isinstance(value, Token)))
        raise type(error)(f"Line {first.line}: {error}") from None
