import itertools
import re
from urllib.parse import parse_qs, urlsplit

import pytest

from pgm_ui.navigation import ROUTES
from tests.models import ROOT
from tests.pages.driver import errors, graphs, run, text, visit


def assert_opens(route, query):
    app = visit(route or "home", **parse_qs(query, keep_blank_values=True))
    assert not errors(app)
    assert "The link" not in text(app)


@pytest.mark.parametrize("route", ROUTES)
def test_every_link_on_a_page_opens(route):
    links = visit(route).get("page_link")
    assert len(links) >= 3
    for link in links:
        assert_opens(link.proto.page, link.proto.query_string)


def test_every_link_in_the_docs_opens():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [u for p in pages for u in re.findall(r"`(/[\w-]+\?[^`]+)`", p.read_text("utf-8"))]
    assert links
    for link in map(urlsplit, links):
        assert_opens(link.path[1:], link.query)


@pytest.mark.parametrize(
    ("route", "name", "value"),
    [
        ("clique-tree", "model", "../secret"),
        ("clique-tree", "step", "-1"),
        ("clique-tree", "step", "9" * 5000),
        ("clique-tree", "order", "Z"),
        ("clique-tree", "method", "magic"),
        ("message-passing", "root", "9"),
        ("message-passing", "evidence", "G:g9"),
        ("message-passing", "heuristic", "best"),
        ("message-passing", "tab", "x"),
        ("message-passing", "view", "x"),
        ("message-passing", "schedule", "x"),
        ("message-passing", "edge", "1-2"),
        ("message-passing", "assign", "P(I):1"),
        ("calibrated-tree", "view", "x"),
        ("factor-division", "states", "A:99"),
        ("factor-division", "dividend", ["A", "A"]),
        ("factor-division", "divisor_values", "1 2"),
        ("factor-division", "divisor_values", "1 2 nan"),
        ("hacp", "epsilon", "-1"),
        ("hacp", "deviation", "2"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_damaged_link_opens_the_default_view_with_a_notice(route, name, value):
    damaged = text(visit(route, **{name: value}))
    assert damaged.startswith("The link")
    assert damaged.endswith(text(visit(route)))


@pytest.mark.parametrize(
    ("link", "names"),
    [
        ("clique-tree?view=join", "edge assign clique variable factor"),
        ("message-passing?schedule=own", "send"),
        ("message-passing?schedule=random", "seed"),
        ("message-passing?view=cell", "table cell"),
        ("message-passing?view=marginal", "variable state"),
        ("message-passing?view=break&mistake=twice", "factor variable"),
        ("message-passing?view=why", "way run"),
        ("message-passing?tab=code", "source"),
        ("calibrated-tree?view=assignment", "at"),
        ("calibrated-tree?view=invariant", "undivided"),
        ("calibrated-tree?view=theorem", "clique"),
        ("hacp?view=distance", "preset pair percent table1 table2"),
        ("hacp?view=colours", "level step evidence"),
        ("hacp?view=hierarchy", "shape shuffle"),
        ("hacp?view=gain", "variable evidence"),
        ("hacp?view=cost", "deviation exhaustive"),
    ],
)
def test_a_damaged_parameter_of_a_view_is_left_out(link, names):
    route, params = urlsplit(link).path, parse_qs(urlsplit(link).query)
    whole = text(visit(route, **params))
    for name, value in itertools.product(names.split(), ["1-1", "²-9:"]):
        damaged = text(visit(route, **params, **{name: value}))
        assert damaged.startswith(f"The link's {name}=")
        assert damaged.endswith(whole)


def test_the_docs_link_every_slide_of_the_lecture():
    rows = re.findall(
        r"^\| (\d+)(?:–(\d+))? \|.*`/", (ROOT / "docs/lecture.md").read_text("utf-8"), re.M
    )
    slides = {n for first, last in rows for n in range(int(first), int(last or first) + 1)}
    assert slides == set(range(1, 37))


def test_a_link_to_an_upload_says_that_the_file_is_missing():
    assert "Upload it again" in text(visit("hacp", model="upload"))


def test_a_step_past_the_end_is_the_last():
    assert "Calibrated after 8 messages" in text(visit("message-passing", step="99"))


def test_a_tree_built_in_one_lesson_is_used_in_the_next():
    [link, *_] = visit("clique-tree", order=["G"], step="last").get("page_link")
    app = visit("message-passing", **parse_qs(link.proto.query_string))
    assert graphs(app)[0]["nodes"][0]["label"] == "1: D, I, G, L, J, H"


def test_choosing_a_model_starts_afresh():
    app = visit("message-passing", step="3", root="2", evidence="G:g1")
    run(app.selectbox(key="model").set_value("asia"))
    assert list(app.query_params) == ["model"]
    assert app.multiselect(key="evidence").value == ["Asia:yes", "Dysp:yes"]
