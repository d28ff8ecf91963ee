"""A bank's questions differ, and are marked as our grader marks them."""

import pytest

from pgm_blocks.banks import Options
from pgm_lessons.course.variants import bank
from pgm_practice import KINDS, LEVELS, grade, question
from pgm_practice.draw import Draw
from pgm_practice.numeric import Numbers
from pgm_practice.options import options
from pgm_practice.structures import Choice
from pgm_practice.tolerances import NORMALISED, boxes
from tests.banks.drawn import SEED, assert_agrees, first_questions, is_right
from tests.reader import words

COUNT = 8


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kind", KINDS)
def test_tolerances_and_options_agree_with_the_grader(kind, level):
    drawn, places = first_questions(kind, level, COUNT), set()
    assert len(drawn) == COUNT
    for n, asked in enumerate(drawn):
        for part in asked.parts:
            if not isinstance(part, Numbers):
                offered = options(part, Draw(str(n))).options
                assert len({x.text for x in offered}) == len(offered) >= 2
                assert [x.is_right for x in offered] == [is_right(part, 0, x.text) for x in offered]
                assert sum(x.is_right for x in offered) == 1
                if not isinstance(part, Choice):
                    places.add([x.is_right for x in offered].index(True))
                said = {x.text: x.feedback for x in offered}
                for mistake in asked.mistakes:
                    (text,) = part.written(part.value(mistake))
                    assert is_right(part, 0, text) or said[text]
            elif n < 2:
                for k, box in enumerate(boxes(part).boxes):
                    assert_agrees(part, k, [near[:2] for near in box.right])
                    assert all(is_right(part, k, text) for text in box.spellings)
                    true = round(part.key[k], 9)
                    as_told = true if true.is_integer() else float(f"{true:.3g}")
                    assert as_told in map(float, box.spellings)
    assert len(places) != 1


def test_a_rounded_answer_is_listed_beside_the_key():
    first, _ = boxes(Numbers("P", [43 / 112, 69 / 112], names=["a0", "a1"])).boxes
    assert [near[:2] for near in first.right] == [(0.383929, 0.0001), (0.383, 0), (0.38, 0)]


@pytest.mark.parametrize("kind", ["message", "max"])
def test_a_message_is_asked_for_in_one_form(kind):
    (asked,) = first_questions(kind, 1, 1)
    assert asked.prompt.endswith("Do not normalise.") and "may normalise" not in asked.prompt
    assert grade(asked, asked.answer(NORMALISED)).mistake == NORMALISED
    assert "Normalised" in boxes(asked.parts[0]).boxes[0].wrong[-1].feedback


def shown(asked):
    return asked.prompt, *map(words, asked.given)


def test_variants_differ_from_each_other_and_from_those_of_links():
    drawn = {shown(asked) for asked in first_questions("multiply", 2, 100)}
    assert len(drawn) == 100
    assert not drawn & {shown(question("multiply", 2, seed)) for seed in range(SEED + 100)}


def test_a_kind_with_few_questions_repeats_none(monkeypatch):
    three = first_questions("multiply", 1, 3)

    def one_of_three(draw, level):
        return draw.one_of(three)

    monkeypatch.setitem(KINDS, "multiply", KINDS["multiply"]._replace(draw=one_of_three))
    assert len(bank(["multiply"], [1], 10, SEED).categories[0].variants) == 3


def test_the_key_takes_every_place_among_the_options():
    variants = bank(["groups"], [2], 30, SEED).categories[0].variants
    parts = [variant.parts[0] for variant in variants]
    assert all(isinstance(part, Options) for part in parts)
    assert {[x.is_right for x in part.options].index(True) for part in parts} == {0, 1, 2, 3}
