"""QTI 1.2, read back by qti2latex."""

import io
import re
import zipfile
from functools import cache
from xml.etree import ElementTree

import qti2latex as theirs

from pgm_blocks.graph import Graph
from pgm_practice.numeric import Numbers
from pgm_ui.render.banks.qti import qti_zip
from pgm_ui.render.inline import inline
from tests.banks.drawn import assert_agrees, boxes_of, is_right, its_questions, whole_bank

KEPT_BY_CANVAS = {"div", "p", "b", "i", "sub", "sup", "small", "span", "br", "img"} | {
    *("table", "caption", "thead", "tbody", "tr", "th", "td")
}


@cache
def package():
    return zipfile.ZipFile(io.BytesIO(qti_zip(whole_bank())))


def resources():
    manifest = ElementTree.fromstring(package().read("imsmanifest.xml"))
    return theirs.findall_anyns(manifest, "resource")


@cache
def groups():
    (path,) = [x.get("href") for x in resources() if x.get("type") == "imsqti_xmlv1p2"]
    _, *sections = theirs.findall_anyns(ElementTree.fromstring(package().read(path)), "section")
    return list(map(theirs.get_group, sections))


def read(kind=""):
    items = [item for _, _, items in groups() for item in items]
    pairs = zip(items, its_questions(), strict=True)
    found = [x for x in pairs if theirs.get_qti_metadata(x[0])["question_type"].startswith(kind)]
    assert found
    return found


def scoring(item):
    """Without the conditions that only show feedback, which qti2latex would take for right."""
    conditions = [
        x for x in item.iterfind(".//{*}respcondition") if x.find("{*}setvar") is not None
    ]
    ElementTree.SubElement(rest := ElementTree.Element("item"), "resprocessing").extend(conditions)
    return rest


def test_the_quiz_picks_one_question_from_each_group():
    assert {group[:2] for group in groups()} == {(1, 1)}
    assert len({item.get("ident") for item, _ in read()}) == len(its_questions())
    assert {x.get("href") for x in resources()} == set(package().namelist()) - {"imsmanifest.xml"}


def test_one_number_has_a_tolerance_and_no_wrong_answer_is_listed():
    for item, asked in read("numerical"):
        bounds = [theirs.findall_anyns(item, name) for name in ("vargte", "varlte")]
        ranges = [(float(a.text), float(b.text)) for a, b in zip(*bounds, strict=True)]
        accepted = [((a + b) / 2, (b - a) / 2) for a, b in ranges]
        assert_agrees(asked.parts[0], 0, accepted)
        exact = theirs.get_correct_idents(item)
        assert len(exact) == len(ranges)
        assert all(any(a <= float(x) <= b for a, b in ranges) for x in exact)


def test_exactly_the_right_options_are_right():
    for item, asked in read("multiple_choice") + read("multiple_dropdowns"):
        right = theirs.get_correct_idents(scoring(item))
        for menu, part in zip(theirs.findall_anyns(item, "response_lid"), asked.parts, strict=True):
            for ident, text in theirs.get_choices(menu):
                assert (ident in right) == is_right(part, 0, text)


def test_blanks_list_only_right_answers():
    for item, asked in read("fill_in_multiple_blanks"):
        lettered = iter(re.findall(r"\(a\) .*?Type its letter", theirs.get_item_stem(item)))
        blanks = theirs.findall_anyns(item, "response_lid")
        for blank, (part, k) in zip(blanks, boxes_of(asked), strict=True):
            texts = [text for _, text in theirs.get_choices(blank)]
            if isinstance(part, Numbers):
                assert all(
                    abs(float(x.replace(",", ".")) - part.key[k]) <= part.key[k] / 2 for x in texts
                )
                assert part.written(part.key)[k] in texts and is_right(part, k, texts[0])
            else:
                offered = re.findall(r"\((\w)\) (.*?)<br>", next(lettered))
                assert texts == [letter for letter, text in offered if is_right(part, 0, text)]


def test_the_text_names_each_blank_once_and_nothing_else_looks_like_one():
    for item, _ in read():
        names = [x.text for x in item.iterfind(".//{*}response_lid/{*}material/{*}mattext")]
        assert re.findall(r"\[([\w.-]+)\]", theirs.get_item_stem(item)) == names


def test_figures_and_feedback_are_there_in_html_that_canvas_keeps():
    for item, asked in read():
        stem = theirs.get_item_stem(item)
        notes = {x.get("ident"): "".join(x.itertext()) for x in item.iterfind("{*}itemfeedback")}
        assert set(notes) == {x.get("linkrefid") for x in item.iterfind(".//{*}displayfeedback")}
        assert all(inline(x) in notes["general_fb"] for x in asked.solution if isinstance(x, str))
        assert all(inline(x.explanation) in notes["general_fb"] for x in asked.mistakes)
        shown = re.findall(r'src="\$IMS-CC-FILEBASE\$/(.*?)"', stem)
        assert len(shown) == sum(isinstance(block, Graph) for block in asked.given)
        assert set(shown) <= set(package().namelist()) and "<img" not in notes["general_fb"]
        assert set(re.findall(r"<(\w+)", stem + "".join(notes.values()))) <= KEPT_BY_CANVAS
