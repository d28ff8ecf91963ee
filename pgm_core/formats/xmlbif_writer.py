"""Writing XMLBIF 0.3."""

from collections.abc import Iterator
from xml.sax.saxutils import escape

from pgm_core.errors import PgmError
from pgm_core.factors.factor import Factor
from pgm_core.factors.model import Info, Model
from pgm_core.factors.variable import Variable
from pgm_core.formats.writing import (
    NOT_XML,
    check_bayesian,
    child_last,
    left_out,
    position_property,
    rows_of,
)


def write(model: Model) -> str:
    check_bayesian(model, "XMLBIF")
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', '<BIF VERSION="0.3">', "<NETWORK>"]
    lines.append(_element("NAME", model.info.title or "unknown"))
    if model.info.description:
        lines.append(_element("PROPERTY", f"detailed = {model.info.description}"))
    for variable in model.variables.values():
        lines += _variable(variable, model.info)
    for factor in model.factors:
        lines += _definition(child_last(factor))
    return "\n".join([*lines, "</NETWORK>", "</BIF>", ""])


def notices(model: Model) -> list[str]:
    return left_out(model, "XMLBIF", {"title", "description", "labels", "positions"})


def _variable(variable: Variable, info: Info) -> Iterator[str]:
    yield '<VARIABLE TYPE="nature">'
    yield _name("NAME", variable.name)
    yield from (_name("OUTCOME", state) for state in variable.states)
    if position := info.positions.get(variable.name):
        yield _element("PROPERTY", position_property(position))
    if label := info.labels.get(variable.name):
        yield _element("PROPERTY", f"description = {label}")
    yield "</VARIABLE>"


def _definition(factor: Factor) -> Iterator[str]:
    *parents, child = factor.scope
    yield "<DEFINITION>"
    yield _name("FOR", child)
    yield from (_name("GIVEN", parent) for parent in parents)
    yield "  <TABLE>"
    yield from (f"    {row}" for row in rows_of(factor.values, " "))
    yield "  </TABLE>"
    yield "</DEFINITION>"


def _name(tag: str, name: str) -> str:
    if name != name.strip():
        raise PgmError(
            f"XMLBIF cannot hold the name {name!r}, which starts or ends with a space. "
            "Rename it, or use PGM Lab JSON."
        )
    return _element(tag, name)


def _element(tag: str, text: str) -> str:
    if found := NOT_XML.search(text):
        raise PgmError(
            f"XMLBIF cannot hold the character {found[0]!r} in {text[:40]!r}. "
            "Remove it, or use PGM Lab JSON."
        )
    escaped = escape(text, {"\r": "&#13;"})
    return f"  <{tag}>{escaped}</{tag}>"
