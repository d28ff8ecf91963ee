"""Reading Hugin's NET format."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from pgm_core.errors import PgmError, listed
from pgm_core.factors.entry_checks import ROW_TOLERANCE, checked_entries
from pgm_core.factors.model import Info, Model
from pgm_core.factors.scaled_arrays import Array
from pgm_core.factors.variable import Variable
from pgm_core.formats import agrum
from pgm_core.formats.attributes import attributes, flattened, items, point, text_of
from pgm_core.formats.grammar import Block, blocks, line_of, parse, tokens
from pgm_core.formats.hugin_syntax import NET
from pgm_core.formats.network import (
    Conditional,
    Node,
    child_fastest,
    network,
    not_discrete,
    several_networks,
)
from pgm_core.formats.reading import Progress, at, stage
from pgm_core.limits import Limits

# What was filled in or changed, and for which variables.
Changes = dict[str, list[str]]
_COUNTS = "The tables of {} hold counts or weights. Each row was divided by its sum."
_UNIFORM = "The file gives no numbers for {}. As in Hugin, all states are equally likely there."


def read(text: str, limits: Limits, progress: Progress) -> Model:
    file = parse(text, NET, limits, stage(progress, 0, 0.4))
    classes = blocks(file, "class")
    for instance in (i for part in (file, *classes) for i in blocks(part, "instance")):
        raise PgmError(
            f"{line_of(tokens(instance, 'INSTANCE')[0])}: the network has an instance of another "
            "class. Have Hugin save it as one flat network."
        )
    headers = [*classes, *blocks(file, "net")]
    if len(headers) > 1:
        raise several_networks()
    changes: Changes = {_COUNTS: [], _UNIFORM: []}
    changes[agrum.CONTRADICTORY] = agrum.contradictory_tables(text)
    parts = (file, *classes)
    nodes = [_node(b) for part in parts for b in blocks(part, "node")]
    tables = [_conditional(b, changes) for part in parts for b in blocks(part, "potential")]
    info = _info(headers[0]) if headers else Info()
    model = network(nodes, tables, info, limits, stage(progress, 0.4, 1), "potential")
    model.notices += tuple(notice.format(listed(x)) for notice, x in changes.items() if x)
    return model


def _info(header: Block) -> Info:
    found = {k: text_of(v) for k, v in attributes(header, "name", "label", "hr_desc").items()}
    title = found.get("label") or found.get("name") or "".join(tokens(header, "NAME"))
    return Info(title=title, description=found.get("hr_desc", ""))


def _node(block: Block) -> Node:
    (head,) = tokens(block, "NODE")
    *keywords, name = items(head[:-1])
    with at(line_of(head)):
        if kinds := [w for w in keywords if w.lower() not in ("discrete", "node")]:
            raise not_discrete(name, " ".join(kinds))
        found = attributes(block, "states", "state_values", "subtype", "label", "position")
    states = items(found.get("states", ""))
    if not any(map(str.strip, states)):
        states = _implied_states(found) or states
    xy = point(found.get("position", ""))
    position = (xy[0], 0 - xy[1]) if xy else None  # Hugin's y points up
    return Node(name, states, text_of(found.get("label", "")), position, line_of(head))


def _implied_states(found: dict[str, str]) -> list[str]:
    """Hugin leaves the states of Boolean, numbered and interval nodes without labels."""
    subtype, values = text_of(found.get("subtype", "")), items(found.get("state_values", ""))
    if subtype == "boolean":
        return ["false", "true"]
    return [f"{a} - {b}" for a, b in pairwise(values)] if subtype == "interval" else values


def _conditional(block: Block, changes: Changes) -> Conditional:
    (head,) = tokens(block, "POTENTIAL")
    children, *given = map(items, head[head.index("(") : -1].split("|"))
    with at(line_of(head)):
        if len(children) != 1:
            raise PgmError(
                f"A potential is for one variable, and this is for {listed(children) or 'none'}. "
                "Put a bar before the parents, as in 'potential (Wet | Rain)'."
            )
        found = attributes(block, "data", "model_data")
        if not items(found.get("data", "")[:1000]) and any(items(found.get("model_data", ""))):
            raise PgmError(
                f"The table of {children[0]} is given by expressions, which cannot be read. "
                "Have Hugin generate the table, and save its numbers."
            )
    entries = partial(_entries, found.get("data"), changes)
    return Conditional(children[0], given[0] if given else [], entries, line_of(head))


def _entries(data: str | None, changes: Changes, scope: Sequence[Variable], name: str) -> Array:
    child = scope[-1]
    if data is None:
        changes[_UNIFORM].append(child.name)
        return np.full([len(v.states) for v in scope], 1 / len(child.states))
    values = child_fastest(flattened(data, len(child.states), f"The table of {name}"), scope, name)
    with np.errstate(over="ignore"):
        sums = checked_entries(scope, values, name, None).sum(axis=-1, keepdims=True)
    if np.all(np.abs(sums - 1) <= ROW_TOLERANCE + 1e-9):
        return values
    changes[_COUNTS].append(child.name)
    return values / np.where(sums > 0, sums, 1)  # a row of zeros stays, to be refused later
