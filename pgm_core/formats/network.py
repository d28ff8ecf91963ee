"""A Bayesian network from a file's nodes and tables, whatever their syntax."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pgm_core.errors import PgmError, listed
from pgm_core.factors.factor import Factor, table_size
from pgm_core.factors.model import Info, Model, Point, conditional_name
from pgm_core.factors.scaled_arrays import Array
from pgm_core.factors.variable import Variable
from pgm_core.formats.reading import Progress, at, check_counts, check_declared, numbers
from pgm_core.limits import Limits

COORDINATE = r"[-+]?\d{1,9}(?:\.\d*+)?(?:[eE][-+]?\d{1,2})?"
_POSITION = re.compile(rf"\bposition\s*+=\s*+\(\s*+({COORDINATE})\s*+,\s*+({COORDINATE})\s*+\)")
_UNTITLED = re.compile(
    r"unknown|unnamed(bn)?|anonymousbn|untitled|bayesiannetwork|network\d+", re.IGNORECASE
)

# A function that reads a table's entries, given its scope (the parents, then the child) and name.
Entries = Callable[[Sequence[Variable], str], Array]


class Node(NamedTuple):
    name: str
    states: Sequence[str]
    label: str = ""
    position: Point | None = None
    place: str = ""


class Conditional(NamedTuple):
    """A table whose numbers are read only once the model is known to be within the limits."""

    child: str
    parents: Sequence[str]
    entries: Entries
    place: str = ""


def network(
    nodes: Sequence[Node],
    tables: Sequence[Conditional],
    info: Info,
    limits: Limits,
    progress: Progress,
    table_word: str = "table",
) -> Model:
    check_counts(limits, len(nodes), len(tables), sum(len(node.states) for node in nodes))
    variables: dict[str, Variable] = {}
    unnamed = {x.name: len(x.states) for x in nodes if not any(map(str.strip, x.states))}
    for node in nodes:
        with at(node.place):
            if node.name in variables:
                raise PgmError(f"The variable {node.name} is declared twice.")
            states = map(str, range(unnamed[node.name])) if node.name in unnamed else node.states
            variables[node.name] = Variable(node.name, states)
    scopes = [_scope(table, variables) for table in tables]
    check_declared(variables.values(), scopes, limits)

    factors: dict[str, Factor] = {}
    for table, scope in zip(tables, scopes, strict=True):
        name = conditional_name(table.child, table.parents)
        with at(table.place):
            if table.child in factors:
                raise PgmError(f"A {table_word} for {table.child} appears twice.")
            factors[table.child] = Factor(scope, table.entries(scope, name), name, table.child)
        progress(len(factors) / len(tables))
    if missing := [name for name in variables if name not in factors]:
        raise PgmError(f"The file has no {table_word} for {listed(missing)}.")
    info = replace(
        info,
        title="" if _UNTITLED.fullmatch(info.title) else info.title,
        labels={node.name: node.label for node in nodes if node.label not in ("", node.name)},
        positions={node.name: node.position for node in nodes if node.position},
    )
    numbered = f"The file does not name the states of {listed(unnamed)}. They are numbered from 0."
    return Model(factors.values(), variables, info=info, notices=[numbered] if unnamed else [])


def child_fastest(text: str, scope: Sequence[Variable], name: str) -> Array:
    """A table that is listed row after row."""
    values = numbers(text.split(), table_size(scope), f"The table of {name}")
    return values.reshape([len(v.states) for v in scope])


def child_slowest(text: str, scope: Sequence[Variable], name: str) -> Array:
    """A table that lists every entry for the child's first state, then for its second, ..."""
    return np.moveaxis(child_fastest(text, [scope[-1], *scope[:-1]], name), 0, -1)


def position_in(properties: Iterable[str]) -> Point | None:
    """The property 'position = (x, y)' of BIF and XMLBIF."""
    found = _POSITION.search("\n".join(properties))
    return (float(found[1]), float(found[2])) if found else None


def not_discrete(name: str, kind: str) -> PgmError:
    return PgmError(
        f"{name} has the type {kind}. Only discrete chance variables with a table can be read: "
        "no continuous, noisy-MAX, decision or utility nodes."
    )


def several_networks() -> PgmError:
    return PgmError("The file holds more than one network. Save each in a file of its own.")


def _scope(table: Conditional, variables: Mapping[str, Variable]) -> list[Variable]:
    names = [*table.parents, table.child]
    with at(table.place):
        if unknown := [x for x in names if x not in variables]:
            raise PgmError(f"The table for {table.child} names the unknown variable {unknown[0]}.")
    return [variables[x] for x in names]
