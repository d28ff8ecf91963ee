"""Moodle XML, read back by moodle-xml-parser. It leaves numerical questions out."""

import base64
import html
import re
from functools import cache
from xml.etree import ElementTree

from moodle_xml_parser.cloze_logic import parse_cloze_gap_content
from moodle_xml_parser.parser import parse_bytes

from pgm_blocks.graph import Graph
from pgm_practice import KINDS, LEVELS
from pgm_practice.numeric import Numbers
from pgm_ui.render.banks.moodle import in_cloze, moodle_xml
from pgm_ui.render.inline import inline
from tests.banks.drawn import assert_agrees, boxes_of, is_right, its_questions, whole_bank


@cache
def written():
    return moodle_xml(whole_bank())


def read(*types):
    """Each question of these types, as an element and as we asked it."""
    elements = [x for x in ElementTree.fromstring(written()) if x.get("type") != "category"]
    found = [x for x in zip(elements, its_questions(), strict=True) if x[0].get("type") in types]
    assert found
    return found


def test_each_kind_and_level_is_a_category_before_its_questions():
    quiz = ElementTree.fromstring(written())
    paths = [x.findtext("category/text") for x in quiz[::2]]
    assert len(set(paths)) == len(KINDS) * len(LEVELS)
    assert "$course$/top/PGM Lab/Multiply factors (easy)" in paths


def test_every_gap_has_the_right_answers_and_tolerances():
    for cloze, (_, asked) in zip(parse_bytes(written())["cloze"], read("cloze"), strict=True):
        gaps = [gap for gap in cloze.gaps if gap.sub_type != "UNKNOWN"]  # or a set, in the text
        for gap, (part, k) in zip(gaps, boxes_of(asked), strict=True):
            right = [x.answer for x in gap.options if x.score == 100]
            if isinstance(part, Numbers):
                assert gap.sub_type == "NUMERICAL"
                assert all(re.fullmatch(r"[\d.]+:[\d.]+", x.answer) for x in gap.options)
                assert right == [x.answer for x in gap.options[: len(right)]]
                assert_agrees(part, k, [tuple(map(float, x.split(":"))) for x in right])
            else:
                assert gap.sub_type == "MCV" and len(right) == 1
                for option in gap.options:
                    assert is_right(part, 0, html.unescape(option.answer)) == (option.score == 100)
        said = html.unescape(" ".join(x.feedback or "" for gap in gaps for x in gap.options))
        assert not asked.mistakes or any(mistake.title in said for mistake in asked.mistakes)


def test_one_number_is_a_numerical_question_that_names_its_mistakes():
    for element, asked in read("numerical"):
        answers = [
            (x.get("fraction"), float(x.findtext("text")), float(x.findtext("tolerance")), x)
            for x in element.findall("answer")
        ]
        (part,) = asked.parts
        assert_agrees(part, 0, [answer[1:3] for answer in answers if answer[0] == "100"])
        for mistake in asked.mistakes:
            first = next(
                x for _, at, by, x in answers if abs(part.value(mistake)[0] - at) <= by + 1e-9
            )
            assert first.get("fraction") == "0" and first.findtext("feedback/text")


def test_figures_are_files_and_the_solution_is_feedback():
    for element, asked in read("cloze", "numerical"):
        for tag, blocks in ("questiontext", asked.given), ("generalfeedback", asked.solution):
            text, files = element.findtext(f"{tag}/text"), element.findall(f"{tag}/file")
            shown = re.findall(r'<img src="@@PLUGINFILE@@/(.*?)" alt="Nodes', text)
            assert shown == [file.get("name") for file in files]
            assert len(shown) == sum(isinstance(block, Graph) for block in blocks)
            assert all(
                ElementTree.fromstring(base64.b64decode(x.text)).tag[-3:] == "svg" for x in files
            )
            assert all(inline(block) in text for block in blocks if isinstance(block, str))
            assert not re.search("<(svg|style|script|math)|class=", text)


def test_signs_of_cloze_stay_text():
    text = r'a} {b} # / " \ &amp; &lt;'
    gap = parse_cloze_gap_content(html.unescape(f"{{1:MCV:={in_cloze(text)}#{in_cloze(text)}~b}}"))
    first, _ = gap.options
    assert html.unescape(first.answer) == html.unescape(first.feedback) == html.unescape(text)
    assert "~" not in html.unescape(in_cloze("~"))
