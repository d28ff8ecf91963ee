"""Links: those that were released, those on the pages, and those in the docs."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from pgm_blocks.controls import Link
from pgm_lessons.routes import ROUTES
from pgm_lessons.settings import Settings, parse_query
from tests.models import ROOT
from tests.reader import Reader, assert_works

RELEASED = Path(__file__).with_name("links_of_0_1.txt").read_text("utf-8").splitlines()[1:]


def assert_opens(page):
    assert_works(page)
    assert not page.page.settings.rejections


@pytest.fixture
def read(monkeypatch):
    """The parameters that a view has looked at."""
    names = set()

    def spy(getter):
        return lambda s, name: names.add(name) or getter(s, name)

    for getter in (Settings.get, Settings.get_list):
        monkeypatch.setattr(Settings, getter.__name__, spy(getter))
    return names


@pytest.mark.parametrize("line", RELEASED, ids=lambda line: line.split()[0][:90])
def test_a_released_link_is_heard_whole_and_shows_the_same_numbers(line, read):
    link, *numbers = line.split()
    page = Reader(link)
    assert_opens(page)
    assert parse_query(urlsplit(link).query).keys() <= read
    assert set(numbers) <= set(re.findall(r"\d+\.\d+", page.text))


def test_every_released_route_is_served():
    routes = {urlsplit(line).path[1:] for line in RELEASED}
    assert len(routes) == 8
    assert routes <= ROUTES.keys() & {page.stem for page in ROOT.glob("pages/*.py")}


@pytest.mark.parametrize("route", ROUTES)
def test_every_link_on_a_page_opens(route):
    links = Reader(route).blocks(Link)
    assert len(links) >= 3
    for link in links:
        assert_opens(Reader(link.route, **link.params))


def test_every_link_in_the_docs_opens():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [u for p in pages for u in re.findall(r"`(/[\w-]+\?[^`]+)`", p.read_text("utf-8"))]
    assert len(links) > 50
    for link in links:
        assert_opens(Reader(link))


def test_the_docs_link_every_slide_of_the_lecture():
    text = (ROOT / "docs/lecture.md").read_text("utf-8")
    rows = re.findall(r"^\| (\d+)(?:–(\d+))? \|.*`/", text, re.M)
    slides = {n for first, last in rows for n in range(int(first), int(last or first) + 1)}
    assert slides == set(range(1, 37))
