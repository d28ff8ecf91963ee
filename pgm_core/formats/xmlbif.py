"""Reading XMLBIF, as JavaBayes, AIspace, SamIam, Weka, aGrUM and pgmpy write it."""

from functools import partial
from xml.etree.ElementTree import Element

from pgm_core.errors import PgmError
from pgm_core.factors.model import Info, Model
from pgm_core.formats.network import (
    Conditional,
    Node,
    child_fastest,
    child_slowest,
    network,
    not_discrete,
    position_in,
    several_networks,
)
from pgm_core.formats.reading import Progress, stage
from pgm_core.formats.xml_tree import only, parse_xml, texts
from pgm_core.limits import Limits

_COUNTED = ("variable", "definition|probability", "outcome|value")


def read(text: str, limits: Limits, progress: Progress) -> Model:
    if text.lstrip().startswith("<?XML"):
        raise PgmError(
            "Line 1: this is not well-formed XML, as in the obsolete XMLBIF 0.2. "
            'Change the line to <?xml version="1.0"?>.'
        )
    root = parse_xml(text, _COUNTED, limits, stage(progress, 0, 0.6))
    networks = list(root.iter("network"))
    if not networks:
        raise PgmError(f"This is not XMLBIF: there is no <NETWORK> in <{root.tag[:30]}>.")
    if len(networks) > 1:
        raise several_networks()
    (net,) = networks
    nodes = [_node(k, element) for k, element in enumerate(net.findall("variable"), start=1)]
    definitions = [element for element in net if element.tag in ("definition", "probability")]
    tables = [_conditional(k, element) for k, element in enumerate(definitions, start=1)]
    info = Info(
        title=" ".join(texts(net, "name")),
        description=_property(net, "short") or _property(net, "detailed"),
    )
    return network(nodes, tables, info, limits, stage(progress, 0.6, 1))


def _node(number: int, element: Element) -> Node:
    name = only(element, "name", f"Variable {number}")
    for kind in [element.get("type", "nature"), *texts(element, "type")]:
        if kind.lower() not in ("nature", "chance", "discrete"):
            raise not_discrete(name, kind)
    states = texts(element, "outcome", "value")
    position = position_in(texts(element, "property"))
    return Node(name, states, _property(element, "description"), position)


def _conditional(number: int, element: Element) -> Conditional:
    """Version 0.3 has <DEFINITION>. Version 0.2 has <PROBABILITY>, in the order of BIF."""
    child = only(element, "for", f"Table {number}")
    owner = f"The definition of {child}"
    if texts(element, "entry", "default"):
        raise PgmError(f"{owner} has <ENTRY> or <DEFAULT> rows. Give it one whole <TABLE>.")
    order = child_fastest if element.tag == "definition" else child_slowest
    entries = partial(order, only(element, "table", owner))
    return Conditional(child, texts(element, "given"), entries)


def _property(element: Element, key: str) -> str:
    pairs = (text.partition("=") for text in texts(element, "property"))
    return next((value.strip() for name, _, value in pairs if name.strip() == key), "")
