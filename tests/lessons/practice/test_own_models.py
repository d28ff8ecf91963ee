"""The Practice page with a model."""

import re

import pytest

import pgm_core as pgm
from pgm_blocks.text import plain
from pgm_core.formats import lab_json
from pgm_lessons.shared.choices import as_own
from pgm_lessons.shared.samples import sample
from pgm_practice import LEVELS, question
from pgm_practice.own.drawing import OWN_KINDS
from pgm_ui.render.downloads import file_bytes
from pgm_ui.render.html import render
from tests.lessons.practice.test_lesson_links import edges
from tests.lessons.practice.test_solving import check, fill, flat, values
from tests.practice.test_own_models import AWKWARD
from tests.reader import Reader, assert_works


def assert_names_are_text(html):
    assert "<u>" not in html
    assert "x<sub>1" not in html and "<sub>never" not in html
    assert not re.search(
        r"[_^]\{|\*\*|\\", re.sub(r"\*\*x_\{1\}|_\{never\}|u&gt; \*\*(?!x)", "", html)
    )


@pytest.mark.parametrize("model", ["asia", "awkward"])
@pytest.mark.parametrize("kind", OWN_KINDS)
def test_a_question_is_answered_and_opened_in_its_lesson(kind, model):
    name, model = (as_own(AWKWARD).name, AWKWARD) if model == "awkward" else (model, sample(model))
    for level in LEVELS:
        asked = question(kind, level, 2, model)
        reader = Reader("practice", kind=kind, level=level, seed=2, model=name, help="solution")
        assert_works(reader, plain(asked.prompt))
        assert_works(check(reader, *flat(asked.answer())), "✓ Right.")
        html = "".join(map(render, reader.frame.body))
        assert_names_are_text(re.sub(r"<[a-z]+ [^>]*>", "", html))
        lesson = reader.follow("Open this problem")
        assert not lesson.errors and not lesson.notices
        if kind in ("judge", "repair", "ready", "schedule"):
            assert edges(lesson.graphs[0]) == edges(asked.given[0])


def test_an_upload_keeps_the_question_and_the_link_carries_it():
    reader = Reader("practice?kind=multiply&level=2&seed=4")
    reader.upload({"mine.json": lab_json.write(sample("asia")).encode()})
    assert reader.params["model"].startswith("own.")
    prompt = plain(question("multiply", 2, 4, sample("asia")).prompt)
    assert_works(Reader("practice", **reader.params), prompt)
    assert reader.act("another").params["model"].startswith("own.")
    assert "model" not in reader.act("model", "").params


def test_a_model_from_a_lesson_does_not_follow():
    reader = Reader("message-passing?model=asia").open("practice?kind=message&seed=1")
    assert "model" not in reader.params
    assert_works(reader, plain(question("message", 1, 1).prompt))


def test_each_model_keeps_its_own_answers():
    reader = fill(Reader("practice"), "3", "4").act("model", "student")
    assert not any(values(reader))
    assert values(reader.act("model", "")) == ["3", "4"]


def test_a_kind_that_does_not_fit_says_why_and_offers_a_way_on():
    reader = Reader("practice?kind=ready&model=misconception")
    assert "fewer than three cliques" in reader.text
    assert_works(reader.act("made_up"), plain(question("ready").prompt))


def test_a_worksheet_says_which_questions_are_not_on_the_model():
    reader = Reader("practice?view=worksheet&model=misconception&kinds=message&kinds=ready&count=4")
    assert "Questions 2 and 4 will have made-up tables" in reader.text
    assert file_bytes(reader.act("worksheet_html").file).count(b"From Misconception") == 2
    assert file_bytes(reader.act("key_html").file).count(b"model=misconception") == 2


def test_names_stay_text_on_paper():
    reader = Reader("practice", view="worksheet", model=as_own(AWKWARD).name, count=42)
    assert "made-up" not in reader.text
    for key in ("worksheet_html", "key_html"):
        body = file_bytes(reader.act(key).file).decode().partition("<body")[2]
        assert "wet grass" in body
        assert_names_are_text(re.sub(r"<[a-z]+ [^>]*>", "", body))


def test_a_model_with_no_factor_gets_a_reason():
    empty = as_own(pgm.Model([], [pgm.Variable("A", ["a", "b"])]))
    assert "None of its factors" in Reader("practice", kind="multiply", model=empty.name).text
