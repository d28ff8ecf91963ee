"""What a screen reader is told of graphs and charts."""

from html import escape

import pytest

from pgm_blocks import graph as looks
from pgm_blocks import palette
from pgm_blocks.charts import Chart, Dots, Label, Lines, linear, marker
from pgm_blocks.graph import Graph
from pgm_lessons.routes import ROUTES
from pgm_ui.render.html import render
from pgm_ui.render.words import chart_in_words, graph_in_words
from tests.reader import Reader


def test_a_look_is_read_as_the_legend_explains_it():
    legend = [
        ("node now", "holds G"),
        ("node dashed lacking", "lacks it"),
        ("done", "sent"),
        ("done dashed", "sent too early"),
    ]
    graph = Graph("g", legend=legend)
    graph.node("1", "1: C, G", looks.NOW, "clique", "1: {C, G}")
    graph.node("2", "2", looks.LACKING, "clique", "2: {C, D}")
    graph.node("3", "3: D", looks.GOOD, "clique")
    graph.badge("3", "+2")
    graph.edge("1", "2", looks.DONE_LINE, "C", back=True)
    graph.edge("2", "3", looks.EdgeLook(palette.DONE, 2, (6, 6)), to=True, back=True)
    assert graph_in_words(graph) == (
        "Nodes: 1: C, G (holds G); 2 (lacks it; 2: {C, D}); 3: D (marked as right; +2). "
        "Edges: 2 to 1 (labelled C; sent); 2 to and from 3 (sent too early)."
    )


def test_edges_go_by_the_names_that_are_shown():
    graph = Graph("g")
    graph.node("vR", "R\n#1")
    graph.node("ff1", "f1", kind="factor")
    graph.edge("ff1", "vR")
    assert graph_in_words(graph) == "Nodes: R #1; factor f1. Edges: f1 and R."


def test_a_chart_gives_its_axes_and_the_course_of_each_mark():
    marks = [
        Lines([[(0, 1), (1, 4), (2, 2)]], palette.GOOD),
        Dots([(k / 50, k / 25) for k in range(101)], name="runs"),
        Dots([]),
        marker(1, 4),
        Label((1, 4), "peak"),
    ]
    chart = Chart("", linear("step", 0, 2), linear("size", 0, 4), marks, legend=[("good", "yours")])
    assert chart_in_words(chart) == (
        "Across: step, from 0 to 2. Up: size, from 0 to 4. "
        "A line (yours): from (0, 1) to (2, 2), highest at (1, 4). "
        "101 points (runs): from (0, 0) to (2, 4). A point (current): (1, 4). Labels: peak."
    )


@pytest.mark.parametrize("route", ROUTES)
def test_a_pages_pictures_carry_their_words(route):
    reader = Reader(route)
    for graph in reader.graphs:
        words = render(graph).partition('<p class="spoken">')[2]
        assert all(escape(" ".join(x.label.split())) in words for x in graph.nodes.values())
    for chart in reader.blocks(Chart):
        assert chart_in_words(chart) in render(chart).unescape()
