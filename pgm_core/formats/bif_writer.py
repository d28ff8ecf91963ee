"""Writing BIF, in the dialect that the bnlearn repository publishes."""

import re
from collections.abc import Iterable, Iterator
from itertools import product

from pgm_core.errors import PgmError
from pgm_core.factors.factor import Factor
from pgm_core.factors.model import Model, Point
from pgm_core.factors.variable import Variable
from pgm_core.formats.writing import (
    check_bayesian,
    child_last,
    left_out,
    position_property,
    rows_of,
)

_KEYWORDS = {
    "network",
    "variable",
    "probability",
    "property",
    "type",
    "discrete",
    "table",
    "default",
}
_UNQUOTABLE = re.compile(r'["\r\n]')


def write(model: Model) -> str:
    check_bayesian(model, "BIF")
    title = model.info.title if _keeps_title(model) else "unknown"
    lines = [f"network {_name(title)} {{", "}"]
    for x, variable in model.variables.items():
        lines += _variable(variable, model.info.positions.get(x))
    for factor in model.factors:
        lines += _probability(child_last(factor))
    return "\n".join(lines) + "\n"


def notices(model: Model) -> list[str]:
    return left_out(model, "BIF", {"positions", "title"} if _keeps_title(model) else {"positions"})


def _keeps_title(model: Model) -> bool:
    return bool(model.info.title) and not _UNQUOTABLE.search(model.info.title)


def _variable(variable: Variable, position: Point | None) -> Iterator[str]:
    yield f"variable {_name(variable.name)} {{"
    yield f"  type discrete [ {len(variable.states)} ] {{ {_names(variable.states)} }};"
    if position:
        yield f"  property {position_property(position)};"
    yield "}"


def _probability(factor: Factor) -> Iterator[str]:
    *parents, child = factor.scope
    rows = rows_of(factor.values, ", ")
    if parents:
        yield f"probability ( {_name(child)} | {_names(parents)} ) {{"
        labels = product(*(map(_name, v.states) for v in factor.variables[:-1]))
        for states, row in zip(labels, rows, strict=True):
            yield f"  ({', '.join(states)}) {row};"
    else:
        yield f"probability ( {_name(child)} ) {{"
        yield f"  table {rows[0]};"
    yield "}"


def _names(names: Iterable[str]) -> str:
    return ", ".join(map(_name, names))


def _name(name: str) -> str:
    if re.fullmatch(r"[\w.-]+", name) and name not in _KEYWORDS:
        return name
    if _UNQUOTABLE.search(name):
        raise PgmError(
            f"BIF cannot hold the name {name!r}, which has a double quotation mark or a line "
            "break. Rename it, or use PGM Lab JSON."
        )
    return f'"{name}"'
