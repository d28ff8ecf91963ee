"""Moodle XML: a numerical question for one number, and Cloze for all others."""

from base64 import b64encode
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import htpy as h
from markupsafe import Markup, escape

from pgm_blocks.banks import Bank, Box, Boxes, Near, Options, Variant
from pgm_blocks.content import Blocks
from pgm_lessons.progress import with_progress
from pgm_ui.render.banks.html import Pictures, blocks_html, boxes_html, decimal
from pgm_ui.render.inline import inline

HOW = (
    "Type decimals, not fractions. Do not round a whole number; others need two significant digits."
)
_ENTITIES = {"{": "&lbrace;", "}": "&rbrace;", "#": "&num;", "~": "&sim;", "\\": "&bsol;"}


def moodle_xml(bank: Bank) -> bytes:
    quiz = Element("quiz")
    for category in with_progress(bank.categories, "Writing the bank"):
        # A doubled slash is part of a name, and a single one starts a subcategory.
        path = f"$course$/top/{bank.title}/{category.title.replace('/', '//')}"
        _text(SubElement(quiz, "question", type="category"), "category", path)
        quiz.extend([_question(variant) for variant in category.variants])
    indent(quiz)
    return bytes(tostring(quiz, encoding="UTF-8", xml_declaration=True))


def in_cloze(html: str) -> str:
    r"""HTML with none of the signs that mean something in a gap.

    Moodle decodes a gap's entities once, and takes a backslash away only from } and #.

    >>> print(in_cloze("<b>{A}</b> # ~"))
    <b>&amp;lbrace;A&amp;rbrace;<&#47;b> &amp;num; &amp;sim;
    """
    html = str(html).replace("&#39;", "&apos;").replace("&#34;", "&quot;")
    html = html.translate(str.maketrans(_ENTITIES)).replace("&", "&amp;")
    return html.replace("/", "&#47;").replace('"', "&quot;")


def _question(variant: Variant) -> Element:
    box = variant.only_box
    question = Element("question", type="numerical" if box else "cloze")
    _text(question, "name", variant.name)
    how = h.p[h.small[HOW]] if any(isinstance(x, Boxes) for x in variant.parts) else None
    asked = h.p["Give ", inline(variant.parts[0].label), "."] if box else map(_gaps, variant.parts)
    _html(question, "questiontext", variant.given, [asked, how])
    _html(question, "generalfeedback", variant.solution)
    if box:
        SubElement(question, "defaultgrade").text = "1"
        for near in [*box.right, *box.wrong]:
            answer = _text(question, "answer", decimal(near.value))
            answer.set("fraction", "100" if near in box.right else "0")
            _text(answer, "feedback", inline(near.feedback)).set("format", "html")
            SubElement(answer, "tolerance").text = decimal(near.tolerance)
    return question


def _gaps(part: Boxes | Options) -> h.Node:
    if isinstance(part, Boxes):
        return boxes_html(part, _numerical)
    options = [_answer(in_cloze(escape(x.text)), x.is_right, x.feedback) for x in part.options]
    return h.p[inline(part.label), ":"], h.div[Markup(f"{{1:MCV:{'~'.join(options)}}}")]


def _numerical(box: Box) -> str:
    """Moodle takes the first answer that fits, so the right ones come first."""

    def written(near: Near) -> str:
        text = f"{decimal(near.value)}:{decimal(near.tolerance)}"
        return _answer(text, near in box.right, near.feedback)

    return f"{{1:NUMERICAL:{'~'.join(map(written, [*box.right, *box.wrong]))}}}"


def _answer(text: str, is_right: bool, feedback: str) -> str:
    mark = "=" if is_right else "%0%"
    return f"{mark}{text}#{in_cloze(inline(feedback))}" if feedback else mark + text


def _html(question: Element, tag: str, blocks: Blocks, more: h.Node = None) -> None:
    """Its pictures are stored with it."""
    pictures: Pictures = {}
    html = h.fragment[blocks_html(blocks, pictures, "@@PLUGINFILE@@"), more]
    field = _text(question, tag, str(html))
    field.set("format", "html")
    for name, content in pictures.items():
        file = SubElement(field, "file", name=name, path="/", encoding="base64")
        file.text = b64encode(content).decode()


def _text(parent: Element, tag: str, text: str) -> Element:
    field = SubElement(parent, tag)
    SubElement(field, "text").text = str(text)
    return field
