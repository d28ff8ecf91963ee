"""Writing Hugin's NET format."""

import re
from collections.abc import Iterator

from pgm_core.factors.factor import Factor
from pgm_core.factors.model import Info, Model
from pgm_core.factors.variable import Variable
from pgm_core.formats.other_tools import NO_IDENTIFIER
from pgm_core.formats.renaming import with_plain_names
from pgm_core.formats.writing import Adapted, check_bayesian, child_last, left_out, rows_of

_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r"})


def with_identifiers(model: Model) -> Adapted:
    return with_plain_names(model, re.compile(NO_IDENTIFIER).search)


def write(model: Model) -> str:
    """The variables' names must be identifiers already."""
    check_bayesian(model, "NET")
    lines = ["net", "{"]
    if model.info.title:
        lines.append(f"  label = {_string(model.info.title)};")
    if model.info.description:
        lines.append(f"  HR_Desc = {_string(model.info.description)};")
    lines.append("}")
    for variable in model.variables.values():
        lines += _node(variable, model.info)
    for factor in model.factors:
        lines += _potential(child_last(factor))
    return "\n".join(lines) + "\n"


def notices(model: Model) -> list[str]:
    coordinates = (c for position in model.info.positions.values() for c in position)
    more = ["the positions' decimals"] if any(c % 1 for c in coordinates) else []
    return left_out(model, "NET", {"title", "description", "labels", "positions"}, more)


def _node(variable: Variable, info: Info) -> Iterator[str]:
    yield f"node {variable.name}"
    yield "{"
    yield f"  states = ({' '.join(map(_string, variable.states))});"
    if label := info.labels.get(variable.name):
        yield f"  label = {_string(label)};"
    if position := info.positions.get(variable.name):
        yield f"  position = ({round(position[0])} {-round(position[1])});"  # Hugin's y points up
    yield "}"


def _potential(factor: Factor) -> Iterator[str]:
    *parents, child = factor.scope
    yield f"potential ({child} | {' '.join(parents)})" if parents else f"potential ({child})"
    yield "{"
    rows = [f"({row})" for row in rows_of(factor.values, " ")]
    for n in reversed(factor.values.shape[:-1]):  # a pair of brackets for each parent
        rows = ["(" + "\n    ".join(rows[k : k + n]) + ")" for k in range(0, len(rows), n)]
    yield f"  data = {rows[0]};"
    yield "}"


def _string(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'
