"""The formats, by extension."""

import re
from collections.abc import Callable
from typing import NamedTuple

from pgm_core.factors.model import Model
from pgm_core.formats import bif, bif_writer, hugin, lab_json, uai, xdsl, xmlbif
from pgm_core.formats.reading import Progress, to_text
from pgm_core.formats.xml_tree import xml_text
from pgm_core.limits import Limits


class Format(NamedTuple):
    name: str
    start: str  # a pattern for how a file starts, after any comments
    read: Callable[[str, Limits, Progress], Model]
    write: Callable[[Model], str] | None = None
    notices: Callable[[Model], list[str]] = lambda _: []  # what writing leaves out
    decode: Callable[[bytes], str] = to_text


_XMLBIF = Format("XMLBIF", r"<(?:!doctype\s++)?(?:bif|network)\b", xmlbif.read, decode=xml_text)

FORMATS = {
    ".json": Format("PGM Lab JSON", r"\{", lab_json.read, lab_json.write),
    ".bif": Format(
        "BIF", r"(?:network|variable|probability)\b", bif.read, bif_writer.write, bif_writer.notices
    ),
    **dict.fromkeys((".xml", ".xmlbif", ".bifxml", ".xbif"), _XMLBIF),
    ".net": Format("Hugin NET", r"(?:net|class|node|discrete|continuous|potential)\b", hugin.read),
    ".xdsl": Format("GeNIe XDSL", r"<smile\b", xdsl.read, decode=xml_text),
    ".uai": Format("UAI", r"(?:markov|bayes)\b", uai.read, uai.write, uai.notices),
}

_COMMENTS = r"(?>\s++|(?://|[%#])[^\n]*+|/\*.*?\*/|<!--.*?-->|<\?[^>]*+>)*+"


def recognised(text: str) -> Format | None:
    """The format that starts as this text does."""
    flags = re.IGNORECASE | re.DOTALL
    head = text[:100_000]
    return next((f for f in FORMATS.values() if re.match(_COMMENTS + f.start, head, flags)), None)
