import re
from xml.etree import ElementTree

import numpy as np
import pytest

from pgm_ui import palette
from pgm_ui.export.documents import latex_figure
from pgm_ui.export.graph_svg import graph_svg
from pgm_ui.export.graph_tikz import graph_tikz
from pgm_ui.graph import drawing as looks
from pgm_ui.graph.geometry import Curve, Layout, box
from tests.export.awkward import FOREIGN, MARKUP
from tests.latex import pdf_text, pdflatex

NAMES = MARKUP + FOREIGN


def every_look(gap=170):
    at = {x: (gap * (k % 5), 150 * (k // 5)) for k, x in enumerate(NAMES)}
    drawing = looks.Drawing(Layout(at, {x: box(x) for x in NAMES}))
    nodes = [looks.PLAIN, looks.NOW, looks.FADED, looks.LACKING, looks.GOOD]
    for k, x in enumerate(NAMES):
        drawing.node(
            x, x + "\nφ₁₂" * (k == 6), nodes[k % 5], ("variable", "clique", "factor")[k % 3]
        )
    drawing.edge(NAMES[0], NAMES[1], looks.NOW_LINE, to=True)
    drawing.edge(NAMES[2], NAMES[7], looks.BAD_LINE, "[a]\n[b]", back=True)
    drawing.edge(NAMES[1], NAMES[3], looks.DONE_LINE, "μ", True, True, Curve("curvedCW", 0.3))
    drawing.edge(NAMES[4], NAMES[9], looks.FADED_LINE)
    drawing.badge(NAMES[5], "+1 · 8")
    drawing.button(NAMES[9], NAMES[4], looks.ButtonLook(palette.GOOD, True))
    return drawing


def find(drawing, tag):
    return ElementTree.fromstring(graph_svg(drawing, "a\0<b>")).findall(f".//{{*}}{tag}")


def test_svg_keeps_names_as_text_and_has_every_mark():
    drawing = every_look()
    assert {e.text for e in find(drawing, "text")} == {*NAMES, "φ₁₂", "[a]", "[b]", "μ", "+1 · 8"}
    heads = [e.get("fill") for e in find(drawing, "polygon")]
    assert heads == [palette.NOW, palette.BAD, palette.DONE, palette.DONE]
    assert [e.get("stroke-dasharray") for e in find(drawing, "path")][:2] == [None, "3 8"]
    assert [e.get("fill") for e in find(drawing, "circle")] == [palette.GOOD]


def test_an_arrow_touches_the_node_that_it_points_to():
    to, back = (np.array(e.get("points").split(), float) for e in find(every_look(), "polygon")[:2])
    assert to[:2] == pytest.approx([170 - box(NAMES[1])[0] / 2 - looks.NOW.width / 2, 0], abs=1)
    assert back[:2] == pytest.approx([340, box(NAMES[2])[1] / 2], abs=2)


def test_a_curve_bends_as_on_the_page_and_stays_in_the_picture():
    drawing = every_look()
    path = find(drawing, "path")[2].get("d")
    start, via, end = np.array(re.findall(r"-?[\d.]+", path), float).reshape(3, 2)
    wanted = Curve("curvedCW", 0.3).control_point(np.array([170, 0]), np.array([510, 0]))[1] / 2
    assert (start + 2 * via + end)[1] / 4 == pytest.approx(wanted, abs=2)
    assert float(find(drawing, "rect")[0].get("y")) < wanted < 0


def test_tikz_compiles_to_one_page_with_the_names_as_text():
    shown = pdf_text(pdflatex(latex_figure(graph_tikz(every_look()))))
    assert all(name in shown for name in [*MARKUP, "Größe", "[a]", "[b]"])


def test_tikz_of_a_graph_wider_than_tex_can_count_compiles():
    assert pdflatex(latex_figure(graph_tikz(every_look(gap=20_000)))).startswith(b"%PDF")
