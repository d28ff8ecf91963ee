"""QTI 1.2 as Canvas imports it: a quiz that picks one question from each group.

Canvas has a tolerance only in a question with one box, and counts every numerical answer that it
imports as right. So several boxes are blanks that list the right spellings, and the typical
mistakes are in the general feedback.
"""

from collections.abc import Sequence
from hashlib import sha256
from string import ascii_lowercase
from xml.etree.ElementTree import Element, indent, tostring

import htpy as h

from pgm_blocks.banks import Bank, Box, Boxes, Category, Option, Options, Variant
from pgm_lessons.progress import with_progress
from pgm_ui.output import zipped
from pgm_ui.render.banks.html import Pictures, blocks_html, boxes_html, decimal
from pgm_ui.render.inline import inline

QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
PACKAGE = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
FOLDER = "pgm-lab-figures"
HOW = (
    "Type decimals, such as 0.25, not fractions. Do not round a whole number, "
    "and round others to three significant digits."
)

Blanks = dict[str, Sequence[Option]]  # by the name that stands in square brackets in the text


def qti_zip(bank: Bank) -> bytes:
    pictures: Pictures = {}
    groups = [_group(x, pictures) for x in with_progress(bank.categories, "Writing the bank")]
    ident = _ident(*(group.attrib["ident"] for group in groups))
    root = _tag("section", *groups, ident="root_section")
    quiz = _tag(
        "questestinterop", _tag("assessment", root, ident=ident, title=bank.title), xmlns=QTI
    )
    files = {f"{FOLDER}/{name}": content for name, content in pictures.items()}
    resources = [_resource(_ident(path), "webcontent", path) for path in files]
    resources.insert(0, _resource(ident, "imsqti_xmlv1p2", path := f"{ident}/{ident}.xml"))
    about = _tag("metadata", _tag("schema", "IMS Content"), _tag("schemaversion", "1.1.3"))
    parts = about, _tag("organizations"), _tag("resources", *resources)
    manifest = _tag("manifest", *parts, identifier=f"{ident}_manifest", xmlns=PACKAGE)
    return zipped({"imsmanifest.xml": _xml(manifest), path: _xml(quiz)} | files)


def _group(category: Category, pictures: Pictures) -> Element:
    points = _tag("selection_extension", _tag("points_per_item", "1"))
    pick = _tag("selection_ordering", _tag("selection", _tag("selection_number", "1"), points))
    items = [_item(variant, pictures) for variant in category.variants]
    ident = _ident(*(item.attrib["ident"] for item in items))
    return _tag("section", pick, *items, ident=ident, title=category.title)


def _item(variant: Variant, pictures: Pictures) -> Element:
    notes: dict[str, h.Node] = {}
    first, *others = variant.parts
    asked: h.Node = h.p[inline(first.label), ":"]
    if box := variant.only_box:
        kind, (responses, conditions) = "numerical", _numerical(box)
        asked = h.p["Give ", inline(first.label), "."]
    elif isinstance(first, Options) and not others:
        kind, (responses, conditions) = "multiple_choice", _choice(first.options)
        notes = {f"{k}_fb": inline(x.feedback) for k, x in _numbered(first.options) if x.feedback}
    else:
        is_typed = any(isinstance(part, Boxes) for part in variant.parts)
        kind = "fill_in_multiple_blanks" if is_typed else "multiple_dropdowns"
        blanks: Blanks = {}
        asked = [_with_blanks(part, blanks, is_typed) for part in variant.parts]
        responses, conditions = _several(blanks)
    how = h.p[h.small[HOW]] if any(isinstance(x, Boxes) for x in variant.parts) else None
    given = blocks_html(variant.given, pictures, f"$IMS-CC-FILEBASE$/{FOLDER}")
    text = str(h.div[given, asked, how])
    # Students may be able to browse a course's files, so a solution puts no picture there.
    notes = {"general_fb": blocks_html(variant.solution, None)} | notes
    always = _condition(_tag("other"), _show("general_fb"), go_on=True)
    score = _tag("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    return _tag(
        "item",
        _metadata(question_type=f"{kind}_question", points_possible="1"),
        _tag("presentation", _material(text, "text/html"), *responses),
        _tag("resprocessing", _tag("outcomes", score), always, *conditions),
        *(_feedback(ident, html) for ident, html in notes.items()),
        ident=_ident(variant.name, text),
        title=variant.name,
    )


def _numerical(box: Box) -> tuple[list[Element], list[Element]]:
    field = _tag("render_fib", _tag("response_label", ident="answer1"), fibtype="Decimal")
    conditions = []
    for value, tolerance, _ in box.right:
        least, most = (
            _test("vargte", decimal(value - tolerance)),
            _test("varlte", decimal(value + tolerance)),
        )
        fits = _tag("or", _test("varequal", decimal(value)), _tag("and", least, most))
        conditions.append(_condition(fits, _score("Set", 100)))
    return [_tag("response_str", field, ident="response1", rcardinality="Single")], conditions


def _choice(options: Sequence[Option]) -> tuple[list[Element], list[Element]]:
    numbered = _numbered(options)
    response = _tag("response_lid", _labels(numbered), ident="response1", rcardinality="Single")
    told = [
        _condition(_test("varequal", k), _show(f"{k}_fb"), go_on=True)
        for k, option in numbered
        if option.feedback
    ]
    scored = [
        _condition(_test("varequal", k), _score("Set", 100)) for k, x in numbered if x.is_right
    ]
    return [response], told + scored


def _with_blanks(part: Boxes | Options, blanks: Blanks, is_typed: bool) -> h.Node:
    """Canvas cannot mix menus and boxes, so beside boxes an option is chosen by its letter."""

    def blank(options: Sequence[Option]) -> str:
        blanks[name := f"blank{len(blanks) + 1}"] = options
        return f"[{name}]"

    if isinstance(part, Boxes):
        return boxes_html(part, lambda box: blank([Option(x, True) for x in _spellings(box)]))
    if not is_typed:
        return h.p[inline(part.label), ": ", blank(part.options)]
    lettered = list(zip(ascii_lowercase, part.options, strict=False))
    key = [Option(letter, True) for letter, option in lettered if option.is_right]
    listed = [[f"({letter}) {option.text}", h.br] for letter, option in lettered]
    return h.p[inline(part.label), ":", h.br, listed, "Type its letter: ", blank(key)]


def _spellings(box: Box) -> list[str]:
    """Also with no zeros at the end, and with a decimal comma."""
    texts = [*box.spellings, *(decimal(float(text)) for text in box.spellings)]
    return list(dict.fromkeys([*texts, *(text.replace(".", ",") for text in texts)]))


def _several(blanks: Blanks) -> tuple[list[Element], list[Element]]:
    responses, conditions = [], []
    for n, (name, options) in enumerate(blanks.items(), start=1):
        ident, numbered = f"response_{name}", _numbered(options, n)
        responses.append(_tag("response_lid", _material(name), _labels(numbered), ident=ident))
        key = next(k for k, option in numbered if option.is_right)
        score = _score("Add", 100 / len(blanks))
        conditions.append(_condition(_test("varequal", key, ident), score, go_on=True))
    return responses, conditions


def _numbered(options: Sequence[Option], blank: int = 1) -> list[tuple[str, Option]]:
    return [(str(1000 * blank + k), option) for k, option in enumerate(options)]


def _labels(numbered: Sequence[tuple[str, Option]]) -> Element:
    labels = (_tag("response_label", _material(x.text), ident=k) for k, x in numbered)
    return _tag("render_choice", *labels)


def _metadata(**fields: str) -> Element:
    entries = [
        _tag("qtimetadatafield", _tag("fieldlabel", label), _tag("fieldentry", entry))
        for label, entry in fields.items()
    ]
    return _tag("itemmetadata", _tag("qtimetadata", *entries))


def _condition(test: Element, then: Element, go_on: bool = False) -> Element:
    attributes = {"continue": "Yes" if go_on else "No"}
    return _tag("respcondition", _tag("conditionvar", test), then, **attributes)


def _test(name: str, value: str, response: str = "response1") -> Element:
    return _tag(name, value, respident=response)


def _score(action: str, percent: float) -> Element:
    return _tag("setvar", decimal(round(percent, 2)), action=action, varname="SCORE")


def _show(ident: str) -> Element:
    return _tag("displayfeedback", feedbacktype="Response", linkrefid=ident)


def _feedback(ident: str, html: h.Node) -> Element:
    material = _material(str(h.div[html]), "text/html")
    return _tag("itemfeedback", _tag("flow_mat", material), ident=ident)


def _material(text: str, texttype: str = "text/plain") -> Element:
    return _tag("material", _tag("mattext", text, texttype=texttype))


def _resource(ident: str, kind: str, path: str) -> Element:
    return _tag("resource", _tag("file", href=path), identifier=ident, type=kind, href=path)


def _ident(*texts: str) -> str:
    """From the content, so that importing another bank replaces nothing."""
    return "g" + sha256(repr(texts).encode()).hexdigest()[:32]


def _tag(name: str, /, *inside: Element | str, **attributes: str) -> Element:
    element = Element(name, attributes)
    element.text = "".join(x for x in inside if isinstance(x, str))
    element.extend([x for x in inside if not isinstance(x, str)])
    return element


def _xml(root: Element) -> bytes:
    indent(root, " ")
    return bytes(tostring(root, encoding="UTF-8", xml_declaration=True))
