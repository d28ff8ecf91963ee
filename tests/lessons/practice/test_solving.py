import re

import pytest

from pgm_blocks.controls import Field, Link, Select
from pgm_blocks.graph import Graph
from pgm_blocks.layout.arranging import READABLE
from pgm_blocks.text import plain
from pgm_lessons.chapters.catalogue import chapters, chapters_of
from pgm_lessons.practice.placing import HEIGHTS, placed
from pgm_lessons.practice.teaching import TAUGHT
from pgm_practice import KINDS, LEVELS, question
from pgm_ui.render.html import render
from tests.reader import Reader, assert_works

PHONE = 340  # the width of a graph on a screen of 390 pixels


def boxes(reader):
    return [box for box in reader.blocks(Field | Select) if box.key.startswith("answer_")]


def labels(reader):
    return [plain(box.label) for box in boxes(reader)]


def values(reader):
    return [box.value for box in boxes(reader)]


def fill(reader, *texts):
    for box, text in zip(boxes(reader), texts, strict=True):
        reader.act(box.key, text)
    return reader


def check(reader, *texts):
    return fill(reader, *texts).act("check")


def flat(answer):
    return [text for texts in answer for text in texts]


def test_a_question_is_answered_unreadably_then_wrongly_then_rightly():
    reader = check(Reader("practice"), "64", "**<b>x_{1}")
    assert "Not checked yet. **<b>x_{1} is not a number" in reader.text
    assert labels(reader) == ["b0", "? b1"]
    assert "Counted the receiver's own message" in check(reader, "64", "100").text
    assert labels(check(reader, "32", "24")) == ["✓ b0", "✗ b1"]
    assert not reader.blocks(Link)[0].label.startswith("Open this problem")
    assert "Right." in check(reader, "32/57", "0,44").text
    assert reader.blocks(Link)[0].label.startswith("Open this problem")

    assert reader.act("another").params == {"kind": "message", "level": "1", "seed": "2"}
    assert values(reader) == ["", ""]
    check(reader, *question("message", 1, 2).answer()[0])
    assert values(reader.act("seed", "1")) == ["32/57", "0,44"]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_names_a_mistake_and_takes_its_key(kind, level):
    asked, reader = question(kind, level, 3), Reader("practice", kind=kind, level=level, seed=3)
    assert_works(reader, plain(asked.prompt))
    for mistake in asked.mistakes[:1]:
        assert f"✗ {mistake.title}" in check(reader, *flat(asked.answer(mistake))).text
    assert_works(check(reader, *flat(asked.answer())), "✓ Right.")
    assert_works(reader.act("help").act("help"), "Worked solution")


@pytest.mark.parametrize("kind", KINDS)
def test_no_mark_shows_as_text_and_a_link_leads_to_the_chapter(kind):
    for level in LEVELS:
        reader = Reader("practice", kind=kind, level=level, help="solution")
        assert not re.search(r"[_^]\{|\*\*", "".join(map(render, reader.frame.body)))
    [(route, name)] = [chapter for chapter, kinds in TAUGHT.items() if kind in kinds]
    page = reader.follow("Learn this").page
    assert (page.kind, page.route) == ("chapter", route)
    assert f"Chapter {chapters_of(route)[name].number} of" in reader.text


def test_the_menu_follows_the_chapters():
    assert list(KINDS) == [kind for kinds in TAUGHT.values() for kind in kinds]
    path = [(chapter.route, chapter.name) for chapter in chapters()]
    assert list(TAUGHT) == [x for x in path if x in TAUGHT]


def test_a_hint_comes_before_the_solution():
    reader = Reader("practice").act("help")
    assert "Hint." in reader.text
    assert "32" not in reader.text
    assert "6 · 5 + 2 · 1 = 32" in reader.act("help").text
    assert "Worked solution" not in reader.act("help").text
    assert "Right." in check(reader, "32", "25").text
    assert "Hint." not in reader.act("help").act("another").text


def test_a_verdict_does_not_outlive_its_answer():
    reader = fill(check(Reader("practice"), "32", "25"), "32", "999").act("help")
    assert "Right" not in reader.text
    assert labels(reader) == ["✓ b0", "b1"]
    assert "Not yet" in reader.act("check").text


def test_the_same_answer_twice_is_one_attempt():
    reader = check(Reader("practice"), "1", "2").act("check")
    assert [work.wrong for work in reader.page.settings.recall("works", dict).values()] == [1]


def test_an_unchecked_answer_waits_for_the_visitors_return():
    reader = fill(Reader("practice"), "3", "4").act("another").open("factor-division")
    assert values(reader.open("practice")) == ["3", "4"]
    assert values(Reader("practice")) == ["", ""]


def test_what_was_typed_for_one_question_never_reaches_the_next():
    reader = Reader("practice")
    on_screen = boxes(reader)[0].key
    assert reader.act("another").control(on_screen) is None


def test_a_choice_is_graded():
    reader = Reader("practice?kind=judge&seed=0").act("check")
    assert "Answer every part" in reader.text
    assert "Right." in check(reader, *flat(question("judge", 1, 0).answer())).text


def test_a_graph_is_given_in_words_too():
    words = "Nodes: 1: A, B; 2: B, C; 3: C, D. Edges: 2 to 1 (asked for); 2 and 3."
    assert words in render(Reader("practice").graphs[0])


def test_the_last_seed_is_followed_by_the_first():
    assert Reader("practice?seed=999999999").act("another").params["seed"] == "0"


@pytest.mark.parametrize(
    ("view", "name", "value"),
    [
        ("solve", "kind", "sums"),
        ("solve", "level", "4"),
        ("solve", "seed", "-1"),
        ("solve", "seed", "1000000000"),
        ("solve", "help", "all"),
        ("worksheet", "kinds", "sums"),
        ("worksheet", "count", "61"),
        ("worksheet", "levels", "0"),
    ],
)
def test_a_damaged_link_opens_the_default_with_a_notice(view, name, value):
    damaged = Reader("practice", view=view, **{name: value}).text
    assert damaged.startswith(f"The link's {name}=")
    assert damaged.endswith(Reader("practice", view=view).text)


@pytest.mark.parametrize(
    ("label", "words"),
    [("Make a mistake", "fill edges"), ("Find more", "Schedule"), ("Print a quiz", "3. Pass col")],
)
def test_things_to_try(label, words):
    reader = Reader("practice").follow(label)
    assert_works(reader, words)
    assert not reader.notices


@pytest.mark.parametrize(
    "kind", ["fill", "chordal", "judge", "repair", "ready", "schedule", "stale", "loopy", "colours"]
)
def test_graphs_are_whole_on_a_phone_and_no_edge_passes_through_a_node(kind):
    for seed in range(10):
        (graph,) = (x for x in placed(question(kind, 3, seed).given, "") if isinstance(x, Graph))
        assert graph.layout.scale((PHONE, max(HEIGHTS))) >= READABLE, seed
        assert graph.layout.crowding((2, 2)) <= 1, seed
        assert not any(graph.layout.route(edge.a, edge.b)[1] for edge in graph.edges), seed
