from pgm_blocks.controls import Link
from pgm_lessons.routes import ROUTES
from tests.models import SAMPLES, sample
from tests.reader import Reader, assert_works, words


def test_it_leads_to_every_other_page():
    assert {link.route for link in Reader("/").blocks(Link)} == ROUTES.keys() - {"home"}


def test_a_thing_to_try_opens_where_it_promises():
    assert Reader("/").follow("wrong variable").sentence.startswith("Eliminate G.")


def test_every_sample_is_described():
    shown = Reader("/").text
    for info in (sample(stem).info for stem in SAMPLES):
        assert " ".join(f"{info.title} {info.description}".split()) in shown


def test_the_previews_are_the_lessons_own_pictures_and_numbers():
    page = Reader("/")
    assert_works(page)
    assert [len(graph.nodes) for graph in page.graphs] == [4, 2, 9, 5]
    assert len(page.graphs[0].edges) == 5  # a loop of four, and its fill edge
    summed, quotient, sepset, _ = map(words, page.tables)
    assert "d0 0.2 0.4 0.6" in summed
    assert "600200 600200" in sepset
    assert "a0 b0 0.5 0.8 0.625" in quotient
    assert "a1 b1 0 0 0" in quotient
