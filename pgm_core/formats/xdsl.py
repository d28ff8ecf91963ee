"""Reading GeNIe's XDSL. Variables and states are called by their ids."""

import re
from collections.abc import Sequence
from functools import partial
from xml.etree.ElementTree import Element

import numpy as np

from pgm_core.errors import PgmError, listed
from pgm_core.factors.factor import table_size
from pgm_core.factors.model import Info, Model
from pgm_core.factors.scaled_arrays import Array
from pgm_core.factors.variable import Variable
from pgm_core.formats import agrum
from pgm_core.formats.network import (
    COORDINATE,
    Conditional,
    Node,
    child_fastest,
    network,
    not_discrete,
)
from pgm_core.formats.reading import Progress, stage
from pgm_core.formats.xml_tree import only, parse_xml, texts
from pgm_core.limits import Limits

_KINDS = ("cpt", "deterministic")
_BOX = re.compile(r"\s++".join([f"({COORDINATE})"] * 4))


def read(text: str, limits: Limits, progress: Progress) -> Model:
    tags = "|".join(_KINDS)
    root = parse_xml(text, (tags, tags, "state"), limits, stage(progress, 0, 0.6))
    if root.tag != "smile" or len(root.findall("nodes")) != 1:
        raise PgmError("This is not a GeNIe file, which has one <nodes> inside <smile>.")
    elements = root.findall("nodes/*")
    if others := [e for e in elements if e.tag not in _KINDS]:
        kinds = listed(dict.fromkeys(e.tag for e in others))
        names = listed((e.get("id", "?") for e in others), most=3)
        raise not_discrete(f"Each of {names}" if others[1:] else names, kinds)
    if root.findall("dynamic/*") or any(e.get("dynamic") for e in elements):
        raise PgmError("This is a dynamic network. Unroll it in GeNIe, and save the result.")
    genie = next(root.iter("genie"), Element("genie"))
    shown = {e.get("id"): e for e in genie.iter("node")}  # also in submodels
    nodes = [_node(e, shown.get(e.get("id"), Element("node"))) for e in elements]
    info = Info(
        title=genie.get("name") or root.get("id", ""),
        description=" ".join(texts(genie, "comment")),
    )
    by_agrum = genie.get("app", "").startswith("aGrUM")
    tables = [_conditional(e, by_agrum) for e in elements]
    model = network(nodes, tables, info, limits, stage(progress, 0.6, 1))
    if by_agrum and any(len(table.parents) > 1 for table in tables):
        model.notices += (agrum.REORDERED.format("GeNIe"),)
    return model


def _node(element: Element, shown: Element) -> Node:
    states = [state.get("id", "") for state in element.findall("state")]
    position = None
    if box := _BOX.fullmatch(" ".join(texts(shown, "position"))):
        left, top, right, bottom = map(float, box.groups())
        position = (left + right) / 2, (top + bottom) / 2
    return Node(element.get("id", ""), states, " ".join(texts(shown, "name")), position)


def _conditional(element: Element, first_parent_fastest: bool) -> Conditional:
    child = element.get("id", "")
    read, tag = (
        (child_fastest, "probabilities") if element.tag == "cpt" else (_certain, "resultingstates")
    )
    parents = " ".join(texts(element, "parents")).split()
    if first_parent_fastest:
        parents.reverse()
    return Conditional(child, parents, partial(read, only(element, tag, f"The node {child}")))


def _certain(text: str, scope: Sequence[Variable], name: str) -> Array:
    """A deterministic node names the one possible state for each row."""
    *parents, child = scope
    results, needed = text.split(), table_size(parents)
    if len(results) != needed:
        raise PgmError(f"{name} has {len(results):,} resulting states but needs {needed:,}.")
    index = {state: k for k, state in enumerate(child.states)}
    values = np.zeros((needed, len(index)))
    values[range(needed), [index[s] if s in index else child.index(s) for s in results]] = 1
    return values
