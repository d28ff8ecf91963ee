"""What holds for every chapter. The numbers in each are tested beside its lesson."""

import re

import pytest

from pgm_blocks.controls import Link
from pgm_blocks.frames import Stepper
from pgm_blocks.prose import LiveFigure, Option, Prose, Quiz, markdown_parser
from pgm_core import PgmError
from pgm_lessons.chapters.catalogue import chapter_on, chapters
from pgm_lessons.chapters.source import read_blocks
from pgm_lessons.routes import LESSONS, WITH_A_MODEL
from pgm_lessons.settings import changed
from pgm_lessons.visit import FigureVisit
from pgm_ui.render.html import render
from tests.reader import Reader, assert_works

every_chapter = pytest.mark.parametrize("chapter", chapters(), ids=lambda c: f"{c.route}-{c.name}")


def read(chapter):
    return Reader(chapter.route, **chapter.link("").params)


def targets(source):
    tokens = [x for token in markdown_parser().parse(source) for x in token.children or ()]
    return [target for x in tokens if (target := x.attrGet("href") or x.attrGet("src"))]


def figure(block):
    reader = Reader("/")
    reader.visit = FigureVisit()
    return reader.open(block.route, **block.params)


def test_every_lesson_has_a_chapter_and_a_bare_route_opens_its_tool():
    assert {chapter.route for chapter in chapters()} == LESSONS.keys()
    assert {Reader(route).page.kind for route in LESSONS} == {"tool"}


@every_chapter
def test_it_is_short_asks_questions_and_ends_with_a_summary_and_practice(chapter):
    page = read(chapter)
    exercises = [block for block in page.blocks(LiveFigure) if block.route == "practice"]
    assert 9 <= chapter.minutes <= 15
    assert len(page.blocks(Quiz) + exercises) >= 2
    last = re.findall("^## (.*)", chapter.source, re.M)[-2:]
    assert last == ["What to remember", "Where to practise"]


@every_chapter
def test_every_figure_opens_as_written_and_runs_to_its_end(chapter):
    blocks = read(chapter).blocks(LiveFigure)
    assert len(blocks) == chapter.source.count("![") >= 3
    for block in blocks:
        page = figure(block)
        assert not page.notices, block
        assert page.page.settings.query == changed({}, block.params)
        assert page.control("view") is None and page.control("model") is None
        assert bool(page.blocks(Stepper)) == bool(page.last)
        for _ in page.walk():
            assert_works(page)


@every_chapter
def test_every_link_opens_and_does_not_depend_on_the_readers_model(chapter):
    for link in targets(chapter.source):
        page = Reader(link)
        assert_works(page)
        assert not page.page.settings.rejections, link
        if page.page.route in WITH_A_MODEL and page.control("model"):
            assert "model" in page.params, link


@every_chapter
def test_all_its_mathematics_is_understood(chapter):
    html = "".join(map(render, read(chapter).frame.body))
    assert re.findall(r"\\[a-zA-Z]+|\$|\*\*", html) == []


def test_next_chapter_leads_through_all_of_them():
    page = Reader("/").follow("Learn from the start")
    for chapter in chapters():
        assert page.blocks(Prose)[0].markdown == f"# {chapter.title}"
        if chapter != chapters()[-1]:
            page.follow("Next chapter")
    assert len(page.blocks(Link)) == 1


def test_reading_leaves_the_chosen_model_and_the_work_on_it_alone():
    page = Reader("/message-passing?model=asia&root=2").open("/clique-tree?view=read")
    assert page.params == {"view": "read"}
    assert page.open("/calibrated-tree").params == {"model": "asia", "root": "2"}


def test_an_unknown_chapter_opens_the_first_with_a_notice():
    page = Reader("/clique-tree?view=read&chapter=../x")
    assert page.page.kind == "chapter"
    assert "chapter=../x was left out" in page.notices[0]


def test_the_syntax():
    source = "- a\n- [x] b\n\n![A $x$](/hacp?a=1&a=2)\n\nWhy?\n\n* [ ] p\n  > q\n* [X] $r$\n"
    assert list(read_blocks(source)) == [
        Prose("- a\n- [x] b\n"),
        LiveFigure("A $x$", "hacp", {"a": ("1", "2")}),
        Quiz("Why?", [Option("p", False, "q"), Option("$r$", True, "")]),
    ]


def test_a_question_needs_a_right_answer():
    with pytest.raises(PgmError, match="Line 3"):
        list(read_blocks("Why?\n\n- [ ] p\n"))


def test_html_and_script_links_stay_text():
    html = render(Prose("<script>x</script> [a](javascript:alert(1))"))
    assert "<script" not in html and "href" not in html


@pytest.mark.parametrize(
    ("route", "said"),
    [("calibrated-tree", "Evidence: S = s1 and H = h0"), ("max-product", "No evidence")],
)
def test_a_figure_names_its_evidence(route, said):
    assert said in figure(LiveFigure("", route, {"model": "student"})).text


def test_a_tool_leads_to_the_chapter_on_its_view():
    found = [chapter_on("calibrated-tree", view).name for view in (None, "theorem", "update", "(")]
    assert found == ["chapter", "chapter", "using", "chapter"]
