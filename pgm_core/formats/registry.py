"""The formats, by extension."""

import re
from collections.abc import Callable
from types import MappingProxyType
from typing import NamedTuple

from pgm_core.factors.model import Model
from pgm_core.formats import (
    bif,
    bif_writer,
    blog,
    hugin,
    hugin_writer,
    lab_json,
    libdai,
    netica,
    other_tools,
    uai,
    xdsl,
    xmlbif,
    xmlbif_writer,
)
from pgm_core.formats.reading import Progress, to_text
from pgm_core.formats.writing import Adapted
from pgm_core.formats.xml_tree import xml_text
from pgm_core.limits import Limits


class Format(NamedTuple):
    name: str
    start: str  # a pattern for how a file starts, after any comments
    read: Callable[[str, Limits, Progress], Model]
    write: Callable[[Model], str] | None = None
    notices: Callable[[Model], list[str]] = lambda _: []  # what writing leaves out
    tools: other_tools.Tools = MappingProxyType({})  # those that a written file is tested in
    fit: Callable[[Model], Adapted] = lambda model: (model, [])  # what comes before writing
    decode: Callable[[bytes], str] = to_text


_XMLBIF = Format(
    "XMLBIF",
    r"<(?:!doctype\s++)?(?:bif|network)\b",
    xmlbif.read,
    xmlbif_writer.write,
    xmlbif_writer.notices,
    other_tools.XMLBIF,
    decode=xml_text,
)

FORMATS = {
    ".json": Format("PGM Lab JSON", r"\{", lab_json.read, lab_json.write),
    ".bif": Format(
        "BIF",
        r"(?:network|variable|probability)\b",
        bif.read,
        bif_writer.write,
        bif_writer.notices,
        other_tools.BIF,
    ),
    **dict.fromkeys((".xml", ".xmlbif", ".bifxml", ".xbif"), _XMLBIF),
    ".net": Format(
        "Hugin NET",
        r"(?:net|class|node|discrete|continuous|potential)\b",
        hugin.read,
        hugin_writer.write,
        hugin_writer.notices,
        other_tools.NET,
        hugin_writer.with_identifiers,
    ),
    ".xdsl": Format("GeNIe XDSL", r"<smile\b", xdsl.read, decode=xml_text),
    ".uai": Format("UAI", r"(?:markov|bayes)\b", uai.read, uai.write, uai.notices, other_tools.UAI),
    **dict.fromkeys((".dne", ".dnet"), Format("Netica", r"bnet\b", netica.read)),
    ".fg": Format("libDAI", r"\d++[ \t]*+\n[ \t]*+\n\s*+\d++[ \t]*+\n", libdai.read),
    ".blog": Format("BLOG", r"(?:type|guaranteed|random)\s", blog.read_ground),
}

_COMMENTS = r"(?>\s++|(?://|[%#])[^\n]*+|/\*.*?\*/|<!--.*?-->|<\?[^>]*+>)*+"


def recognised(text: str) -> Format | None:
    """The format that starts as this text does."""
    flags = re.IGNORECASE | re.DOTALL
    head = text[:100_000]
    return next((f for f in FORMATS.values() if re.match(_COMMENTS + f.start, head, flags)), None)
