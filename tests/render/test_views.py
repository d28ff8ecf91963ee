"""Every view offers what it shows, and every offer gives a file."""

import re
from collections import Counter

import pytest

import pgm_core as pgm
from pgm_blocks import palette
from pgm_blocks.charts import Bars, Chart
from pgm_lessons.hacp.sections import SECTIONS
from pgm_lessons.routes import ROUTES, WITH_A_MODEL
from pgm_ui.render.downloads import offers
from pgm_ui.render.html import render
from pgm_ui.render.latex.documents import article
from tests.latex import pdflatex
from tests.models import sample
from tests.odd_models import ODD_MODELS
from tests.reader import Reader
from tests.render.awkward import MARKUP, awkward_model
from tests.render.files import csv_rows, saved, svg_elements, svg_words, text_of

LINKS = [
    *(f"clique-tree?step={step}&tab=factors" for step in (1, 3, 11, 12, "last")),
    *(f"message-passing?step=5&tab={tab}" for tab in ("arithmetic", "beliefs", "tree")),
    *(f"message-passing?schedule={kind}&step=last" for kind in ("own", "async", "random")),
    *(f"message-passing?view=break&mistake={x}" for x in ("division", "twice", "intersection")),
    "message-passing?view=cell&step=2",
    "message-passing?view=marginal&step=last",
    "message-passing?view=why&run=last",
    *(f"calibrated-tree?view={name}&step=last" for name in ("beliefs", "invariant")),
    "calibrated-tree?view=theorem&step=0",
    *(f"hacp?view={name}" for name in SECTIONS),
    *(f"hacp?level=last&tab={tab}" for tab in ("distances", "tables")),
    *(f"hacp?view={name}&step={step}" for name in ("colours", "merges") for step in (1, "last")),
    *(f"factor-division?preset={name}" for name in ("slide28", "undefined")),
]


def every_link():
    """Each page as it opens, in each of its views, and in the states above."""
    links = [*ROUTES, *LINKS]
    for route in ROUTES:
        if switch := Reader(route).control("view"):
            links += [f"{route}?view={name}" for name in switch.options]
    return list(dict.fromkeys(links))


def body(link, upload=None):
    return Reader(link, upload).frame.body


def files_of(reader):
    """By their names. A handout is the same on many views, and is read in test_documents.py."""
    found = offers(reader.frame.body)
    kinds, screen = Counter(offer.kind for offer in found), "".join(map(render, reader.frame.body))
    assert kinds["graph"] == len(reader.graphs)
    assert kinds["chart"] == len(reader.blocks(Chart | Bars))
    unlisted = sum(not table.saved for table in reader.tables)
    assert kinds["table"] + unlisted >= screen.count("<table") + len(reader.blocks(Bars))
    assert "<b>x" not in screen
    files = [file.make() for offer in found for file in offer.files]
    assert len({file.name for file in files}) == len(files)
    return [file for file in files if isinstance(file.content, str)]


@pytest.mark.parametrize("awkward", [False, True])
def test_every_view_offers_all_it_shows_and_all_the_latex_compiles(awkward):
    model, pasted = awkward_model() if awkward else None, set()
    for link in every_link():
        if awkward and link.split("?")[0] not in WITH_A_MODEL:
            continue
        for file in files_of(Reader(link, model)):
            text, suffix = text_of(file), re.fullmatch(r"[\w-]+\.(\w+)", file.name)[1]
            if suffix == "tex":
                pasted.add(re.search("% Copy from here.*% Copy up to here", text, re.DOTALL)[0])
            elif suffix == "csv":
                cells = [cell for row in csv_rows(text) for cell in row]
                assert cells and not any(cell.startswith(("=", "+", "@")) for cell in cells), link
            else:
                assert svg_elements(text, "title")[0].text and "<b>x" not in text, link
    assert len(pasted) > 80
    assert pdflatex(article("", "\n\n".join(sorted(pasted)))).startswith(b"%PDF")


def test_names_are_literal_in_a_chart_of_bars():
    svg = saved(body("message-passing?step=last", awkward_model()), "SVG", "Marginals")
    assert {*MARKUP} <= svg_words(svg)


def test_paged_lists_download_whole():
    chain = ODD_MODELS["long chain"]
    n = len(chain.variables)
    for link, title, rows in (
        ("clique-tree", "The factors", len(chain.factors)),
        ("clique-tree?step=last", "The cliques", n - 1),
        ("clique-tree?view=eliminate", "The candidates", n),
        ("message-passing?step=last", "Marginals", 2 * n),
    ):
        assert len(csv_rows(saved(body(link, chain), "CSV", title))) == 1 + rows, link


def test_the_distance_matrix_has_every_pair_unrounded():
    factors = {f.name: f for f in sample("four_factors").factors}
    blocks = body("hacp?model=four_factors&tab=distances")
    (_, *names), *rows = csv_rows(saved(blocks, "CSV", "distance matrix"))
    assert sorted(names) == sorted(factors)
    for name, *cells in rows:
        wanted = [pgm.deed(factors[name], factors[other]) for other in names]
        assert list(map(float, cells)) == pytest.approx(wanted, rel=1e-12)


def test_an_undefined_quotient_is_not_saved_as_zero():
    rows = csv_rows(saved(body("factor-division?preset=undefined"), "CSV", "quotient"))[1:]
    assert [row[-2] for row in rows if float(row[-4]) > 0 == float(row[-3])] == ["undefined"]


def test_a_saved_chart_marks_the_level_on_the_screen():
    svg = saved(body("hacp?model=four_factors&level=2"), "SVG", "Bound against ε")
    (now,) = (g for g in svg_elements(svg, "g") if g.get("fill") == palette.NOW)
    assert now.findtext(".//{*}title").startswith("0.12, ")


@pytest.mark.parametrize(
    ("link", "title", "key"),
    [
        ("calibrated-tree", "The clique tree", {"this edge"}),
        ("your-model", "The network", {"being edited"}),
        ("practice?kind=message", "The clique tree", {"asked for"}),
        ("practice?kind=schedule", "The clique tree", {"root"}),
        ("practice?kind=ready&level=2", "The clique tree", {"sent"}),
        ("practice?kind=colours&level=3", "The factor graph", {"observed"}),
        ("practice?kind=fill&help=solution", "The chordal graph", {"married", "fill"}),
    ],
)
def test_a_saved_graph_says_what_its_marks_mean(link, title, key):
    assert key <= svg_words(saved(body(link), "SVG", title))
