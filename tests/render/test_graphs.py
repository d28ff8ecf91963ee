import re

import numpy as np
import pytest

from pgm_blocks import graph as looks
from pgm_blocks import palette
from pgm_blocks.graph import Graph
from pgm_blocks.layout.geometry import Curve, Layout, box
from pgm_blocks.layout.miniatures import TALL, Histogram, Numbers, Values, node_size
from tests.latex import pdf_text, pdflatex
from tests.render.awkward import FOREIGN, MARKUP
from tests.render.files import saved, svg_elements, svg_words

NAMES = MARKUP + FOREIGN
LEGEND = [
    ("added dashed", "fill edge"),
    ("node round full good", "ready"),
    ("none", "5% & more"),
    ("none", "click an edge"),
]


def every_look(gap=170, legend=()):
    at = {x: (gap * (k % 5), 150 * (k // 5)) for k, x in enumerate(NAMES)}
    graph = Graph("g", "a\0<b>", Layout(at, {x: box(x) for x in NAMES}), legend=legend)
    nodes = [looks.PLAIN, looks.NOW, looks.FADED, looks.LACKING, looks.GOOD]
    for k, x in enumerate(NAMES):
        label = f"{x}\nφ₁₂" if k == 6 else x
        graph.node(x, label, nodes[k % 5], ("variable", "clique", "factor")[k % 3])
    graph.edge(NAMES[0], NAMES[1], looks.NOW_LINE, to=True)
    graph.edge(NAMES[2], NAMES[7], looks.BAD_LINE, "[a]\n[b]", back=True)
    graph.edge(NAMES[1], NAMES[3], looks.DONE_LINE, "μ", True, True, Curve("curvedCW", 0.3))
    graph.edge(NAMES[4], NAMES[9], looks.FADED_LINE)
    graph.edge(NAMES[0], NAMES[6])
    graph.badge(NAMES[5], "+1 · 8")
    graph.button(NAMES[9], NAMES[4], looks.ButtonLook(palette.GOOD, True))
    return graph


@pytest.fixture(scope="module")
def svg():
    return saved([every_look()], "SVG")


def test_svg_keeps_names_as_text_and_has_every_mark(svg):
    assert svg_words(svg) == {*NAMES, "φ₁₂", "[a]", "[b]", "μ", "+1 · 8"}
    heads = [e.get("fill") for e in svg_elements(svg, "polygon")]
    assert heads == [palette.NOW, palette.BAD, palette.DONE, palette.DONE]
    assert [e.get("stroke-dasharray") for e in svg_elements(svg, "path")][:2] == [None, "3 8"]
    assert [e.get("fill") for e in svg_elements(svg, "circle")] == [palette.GOOD]


def test_an_arrow_touches_the_node_that_it_points_to(svg):
    to, back = (np.array(e.get("points").split(), float) for e in svg_elements(svg, "polygon")[:2])
    assert to[:2] == pytest.approx([170 - box(NAMES[1])[0] / 2 - looks.NOW.width / 2, 0], abs=1)
    assert back[:2] == pytest.approx([340, box(NAMES[2])[1] / 2], abs=2)


def test_a_curve_bends_as_on_the_page_and_stays_in_the_picture(svg):
    path = svg_elements(svg, "path")[2].get("d")
    start, via, end = np.array(re.findall(r"-?[\d.]+", path), float).reshape(3, 2)
    wanted = Curve("curvedCW", 0.3).control_point(np.array([170, 0]), np.array([510, 0]))[1] / 2
    assert (start + 2 * via + end)[1] / 4 == pytest.approx(wanted, abs=2)
    assert float(svg_elements(svg, "rect")[0].get("y")) < wanted < 0


def test_the_key_is_below_the_graph_and_gives_no_advice_on_clicks(svg):
    keyed = saved([every_look(legend=LEGEND)], "SVG")
    assert svg_words(keyed) - svg_words(svg) == {"fill edge", "ready", "5% & more"}
    (line,), (paper, *_, node) = svg_elements(keyed, "line"), svg_elements(keyed, "rect")
    assert line.get("stroke") == palette.ADDED and line.get("stroke-dasharray")
    assert node.get("fill") == palette.GOOD
    assert 170 < float(line.get("y1")) < float(paper.get("y")) + float(paper.get("height"))


def test_tikz_compiles_with_the_names_and_the_key_as_text():
    shown = pdf_text(pdflatex(saved([every_look(legend=LEGEND)], "TikZ")))
    assert all(x in shown for x in [*MARKUP, "Größe", "[a]", "[b]", "fill edge", "5% & more"])


def with_miniatures(gap):
    bars = [Histogram("<b>&", ["5%", "x_1"], [0.25, 0.75], [0.5, 0.5], palette.GOOD)]
    sizes = dict.fromkeys("ab", node_size("a", bars, "takes #1"))
    at = {"a": (0, 0), "b": (gap, 0), "corner": (0, 300)}
    legend = [("histogram good", "belief"), ("level", "before")]
    graph = Graph("g", "g", Layout(at, sizes | {"corner": (0, 0)}), legend=legend)
    for x in sizes:
        graph.node(x, x, kind="clique")
    graph.bars("a", bars, "takes #1")
    graph.edge("a", "b", looks.NOW_LINE, to=True)
    column = Numbers("δ", "1→2", ["0.125", "0.5"], [0.25, 1])
    graph.values("a", "b", Values(["$X"], [["no"], ["yes"]], [column]))
    return graph


def test_a_card_stands_on_its_edge_or_else_beside_it():
    assert with_miniatures(500).cards["a", "b"].at == (250, 0)
    x, y = with_miniatures(200).cards["a", "b"].at
    assert x == 100 and y > 100


def test_svg_has_the_bars_and_the_card_with_their_key():
    svg = saved([with_miniatures(200)], "SVG")
    said = {"<b>&", "5%", "x_1", "takes #1", "$X", "δ", "1→2", "0.125", "yes", "belief", "before"}
    assert said <= svg_words(svg)
    bars = [e for e in svg_elements(svg, "rect") if e.get("fill") == palette.GOOD]
    assert [float(e.get("height")) / TALL for e in bars[:2]] == [0.25, 0.75]


def test_tikz_has_the_bars_and_the_card_with_their_key():
    source = saved([with_miniatures(200)], "TikZ")
    shown = pdf_text(pdflatex(source))
    assert all(x in shown for x in ["<b>&", "5%", "takes #1", "$X", "0.125", "belief", "before"])


def test_tikz_of_a_graph_wider_than_tex_can_count_compiles():
    assert pdflatex(saved([every_look(gap=20_000)], "TikZ")).startswith(b"%PDF")
