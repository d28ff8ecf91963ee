"""Users' text stays text in every kind of block, and each control shows its value."""

import json
import re

import pytest

import pgm_core as pgm
from pgm_blocks import content as b
from pgm_blocks import controls as c
from pgm_blocks.charts import Axis, Bars, Card, Chart, Dots, Label, Lines
from pgm_blocks.frames import Stepper, Steps
from pgm_blocks.graph import Graph
from pgm_blocks.layout.geometry import Layout, box
from pgm_blocks.prose import LiveFigure, Prose, Quiz
from pgm_blocks.tables import Cell, Column, Factors, Line, Number, Table
from pgm_blocks.text import literal, tex
from pgm_lessons.settings import parse_query
from pgm_ui.render.frames import Painter
from pgm_ui.render.html import UNSEEN, render
from tests.models import var
from tests.render.awkward import FOREIGN, MARKUP
from tests.render.files import parse_html, words

NAMES = [*MARKUP, *FOREIGN, "\"a'&amp;", "</textarea>", "**a**_{b}", "@mark{x}", "%s{0}", "NAME0"]


def graph_of(name):
    layout = Layout({name: (0, 0), "b": (300, 0)}, {name: box(name), "b": box("b")})
    graph = Graph(name, name, layout, legend=[("now", name)])
    graph.node(name, name, tip=name)
    graph.node("b", "b")
    graph.edge(name, "b", label=name, to=True)
    graph.badge(name, name)
    return graph


def shown_blocks(name):
    rich, x, y = literal(name), pgm.Variable(name, [name]), pgm.Variable(f"{name}2", [name])
    figures, axis, factor = (
        b.Figures([(name, name)]),
        Axis(name, 0, 1, {0: name}),
        pgm.Factor([x], [1]),
    )
    marks = [Lines([], name=name), Dots([(0, 0)], tips=[name], name=name), Label((0, 0), name)]
    return [
        rich,
        b.Text(rich),
        b.Title(rich),
        b.Heading(name, name),
        figures,
        b.Sentence(rich, rich),
        b.Sentence(rich, figures),
        b.Notice(name, "error"),
        b.Indicator(False, rich, rich),
        b.Caption(name, [("now", name)]),
        b.Formula(rf"\beta_{{{tex(name)}}}({tex(name)})"),
        b.Code(name, "text"),
        b.Pseudocode([(name, rich)], [0]),
        b.Blanks(rich, [rich], "boxes"),
        *(kind([rich, None]) for kind in (b.Stack, b.Row, b.Columns)),
        b.Panel([rich], title=rich),
        Table([rich], [Line([Cell(rich, pick=name, tip=name, share=0.5)], pick=name)], foot=name),
        Factors([x], [Column(rich, pgm.Factor([x, y], [1]), pick=name)]),
        graph_of(name),
        Chart(name, axis, axis, marks, legend=[("now", name)], description=name),
        Bars(name, [Card(name, factor, factor, [name])]),
    ]


def controls(name):
    rich, options, act = literal(name), {name: name, "b": name}, pytest.fail
    menus, lists = ("menu", "switch", "tabs", "radio"), ("menu", "typed", "pills")
    return [
        Stepper(Steps(last=1, wording=lambda _: name), 0),
        *(c.Select(name, rich, options, name, act, look) for look in menus),
        *(c.MultiSelect(name, rich, options, [name], act, name, look) for look in lists),
        *(c.WholeNumber(name, rich, 1, 0, 2, act, look) for look in ("box", "slider", "pager")),
        *(c.Field(name, rich, name, act, name, lines, name) for lines in (1, 2)),
        c.Toggle(name, rich, True, act),
        c.Button(name, rich, act),
        c.Download(name, rich, act),
        c.Dialog(name, rich, "book", act),
        c.Upload(name, rich, act, name),
        c.Form(name, [c.Field(name, rich, name)], rich, act),
        c.Grid(name, [name] * 3, [[name] * 3], range(1, 2), act),
        c.Link(rich, "hacp", {"model": name}),
        c.Popover(rich, [rich]),
    ]


def every_block(name):
    return [*shown_blocks(name), *controls(name)]


def parsed(block):
    (root,) = parse_html(render(block))
    return root


def outline(element, name):
    """Its tags, attributes and texts, with a star for the name. JSON and links are read apart."""
    return [
        (
            e.tag,
            {k: v.replace(name, "★") for k, v in e.items() if k not in ENCODED},
            [(text or "").replace(name, "★") for text in (e.text, e.tail)],
        )
        for e in element.iter()
    ]


ENCODED = {"data-send", "data-graph", "href", "style", "transform"}


def test_every_kind_of_block_is_tried():
    def kinds(parent):
        return {kind for child in parent.__subclasses__() for kind in (child, *kinds(child))}

    seen = {kind for kind in kinds(b.Block) if not issubclass(kind, UNSEEN)} - {c.Control}
    seen -= {Prose, Quiz, LiveFigure}  # these hold an author's Markdown: see test_chapters.py
    seen -= {b.Tracked}  # and this shows nothing
    assert seen <= set(map(type, every_block("a")))


@pytest.mark.parametrize("name", NAMES)
def test_any_name_is_shown_as_a_harmless_one_is(name):
    for block, harmless in zip(every_block(name), every_block("harmless"), strict=True):
        assert "harmless" in words(parsed(harmless))
        assert outline(parsed(block), name) == outline(parsed(harmless), "harmless"), type(block)


@pytest.mark.parametrize("name", NAMES)
def test_a_name_arrives_whole_in_json_and_in_a_link(name):
    picture = json.loads(parsed(graph_of(name)).find(".//*[@data-graph]").get("data-graph"))
    node, (edge,) = picture["nodes"][0], picture["edges"]
    assert {node["id"], node["label"], node["title"], edge["from"], edge["label"]} == {name}
    assert picture["badges"] == [[name, name]]
    switch = parsed(c.Select("k", "", {name: ""}, None, pytest.fail, "switch"))
    assert json.loads(switch[0].get("data-send")) == name
    path, query = parsed(c.Link("", "hacp", {"model": name})).get("href").split("?")
    assert (path, parse_query(query)) == ("hacp", {"model": (name,)})


def test_what_is_unseen_leaves_nothing():
    unseen = [None, b.Offstage(["a"]), c.Picks(pytest.fail), c.Handout("a", "b", None)]
    assert not any(map(render, unseen))


def test_marks_become_tags_and_formulas_mathml():
    assert render("**a_{1}** @chip{b}") == '<p><b>a<sub>1</sub></b> <span class="chip">b</span></p>'
    formula = parsed(b.Formula(rf"\beta_{{1}}({tex('a b')})"))
    assert words(formula.find(".//msub")) == "β1"
    assert formula.findtext(".//mtext") == "a\N{NO-BREAK SPACE}b"


def test_a_factors_head_spans_its_states_and_a_rounded_cell_has_more_digits_in_its_tip():
    xs = [var("A"), var("B")]
    table = parsed(Factors(xs[:1], [Column("f", pgm.Factor(xs, [1 / 3, 2, 3, 4]), pick="f")]))
    rows = [[words(cell) for cell in row] for row in table.iter("tr")]
    a, states = xs[0].states, list(xs[1].states)
    assert rows == [["A", "f by B"], states, [a[0], "0.3333", "2"], [a[1], "3", "4"]]
    assert words(table.find(".//*[@colspan='2']")) == "f by B"
    assert [td.get("title") for td in table.iter("td")] == ["0.3333333333", None, None, None]
    assert [td.get("data-pick") for td in table.iter("td")] == ["f 0", "f 1", "f 2", "f 3"]
    assert parsed(Table([], [[Number(0, -5000)]])).findtext(".//td") == "3.37e-2172"


def test_bars_are_as_long_as_their_probabilities():
    shown, tick = (pgm.Factor([var("A")], [p, 1 - p]) for p in (0.25, 0.5))
    styles = re.findall(r'style="(.*?)"', render(Bars("", [Card("A", shown, tick)])))
    assert styles == ["width:25.00%", "left:50.00%", "width:75.00%", "left:50.00%"]


def test_controls_show_what_is_chosen_and_what_cannot_be_done():
    def marked(block, condition, attribute):
        return [e.get(attribute) for e in parsed(block).findall(f".//*[@{condition}]")]

    options, act = {"a": "A", "b": "B"}, pytest.fail
    assert marked(c.Select("k", "", options, "b", act), "selected", "value") == ["b"]
    assert marked(c.Select("k", "", options, None, act), "selected", "value") == [""]
    assert marked(c.Select("k", "", options, "b", act, "radio"), "checked", "value") == ["b"]
    pills = c.MultiSelect("k", "", options, ["b"], act, look="pills")
    assert marked(pills, "data-send", "data-send") == ['["add", "a"]', '["remove", "b"]']
    assert marked(c.WholeNumber("k", "", 5, 0, 5, act), "aria-disabled", "aria-label") == ["More"]
    assert marked(c.Button("k", "", None), "aria-disabled", "type") == ["button"]
    assert marked(Stepper(Steps(last=3), 3), "aria-disabled", "data-go") == ["next", "last"]
    grid = c.Grid("k", "xyz", ["a12"], range(1, 3), act, wrong=[(0, 1)])
    assert marked(grid, "aria-invalid='true'", "value") == ["2"]


def test_frames_share_their_parts_and_put_together_are_the_page():
    painter, shared = Painter(), b.Title("half an emoji: \ud83c")
    pages = [[b.Columns([shared, b.Stack([text, None])])] for text in ("one", "two")]
    first, second = map(painter.draw, pages)
    assert [first.parts[name] for name in first.parts.keys() & second.parts] == [
        "<h2>half an emoji: ?</h2>"
    ]
    slot = r'<template data-part="(\w+)"></template>'
    whole = re.sub(slot, lambda found: second.parts[found[1]], second.skeleton)
    assert whole == str(render(pages[1][0])).replace("\ud83c", "?")
