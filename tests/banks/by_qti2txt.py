"""QTI 1.2, read back by qti2txt. That needs Python 3.13, so this file runs only when named."""

import io
import re
import zipfile

from pgm_practice.numeric import Numbers
from pgm_ui.render.banks.qti import qti_zip
from tests.banks.drawn import boxes_of, is_right, its_questions, whole_bank


def test_answers_margins_and_solutions_are_read_back():
    from qti2txt.parsers import XMLCanvasParser

    package = zipfile.ZipFile(io.BytesIO(qti_zip(whole_bank())))
    (name,) = [x for x in package.namelist() if re.fullmatch(r"(\w+)/\1\.xml", x)]
    bare = re.sub(rb' xmlns="[^"]*"', b"", package.read(name))  # as its own command does
    # It looks for a number in the first condition, where Canvas and we show the general feedback.
    bare = re.sub(rb"<conditionvar>\s*<other />\s*</conditionvar>", b"", bare)
    read = XMLCanvasParser(io.BytesIO(bare)).extract_question_details()

    def has_menus(asked):  # which qti2txt leaves out
        return len(asked.parts) > 1 and not any(isinstance(x, Numbers) for x in asked.parts)

    for item, asked in zip(read, [x for x in its_questions() if not has_menus(x)], strict=True):
        assert item["feedback_general"]
        part = asked.parts[0]
        if item["question_type"] == "numerical_question":
            (answer,) = item["correct_answers"]
            assert is_right(part, 0, str(answer["exact"]))
            assert abs(answer["margin"] - part.slack * part.key[0]) < 1.01e-4
        elif item["question_type"] == "multiple_choice_question":
            right = [x["ident"] for x in item["choices"] if is_right(part, 0, x["text"])]
            assert item["correct_choices"] == right
        else:
            blanks = item["multiple_blanks_answers"].values()
            for texts, (part, k) in zip(blanks, boxes_of(asked), strict=True):
                assert not isinstance(part, Numbers) or is_right(part, k, texts[0])
