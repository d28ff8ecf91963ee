"""Every view offers what it shows."""

import re
from collections import Counter
from xml.etree import ElementTree

import pytest

import pgm_core as pgm
from pgm_ui.export import catalogue, menu
from pgm_ui.export.documents import latex_document
from pgm_ui.lessons.lifting.sections import SECTIONS
from pgm_ui.navigation import ROUTES
from pgm_ui.samples import sample
from tests.export.awkward import MARKUP, awkward_model
from tests.export.downloads import csv_rows, offered, saved
from tests.latex import pdflatex
from tests.pages.driver import graphs, markup, run, visit
from tests.pages.odd_models import ODD_MODELS
from tests.pages.test_views import VIEWS

LINKS = [
    *ROUTES,
    *VIEWS,
    *(f"hacp?view={name}" for name in SECTIONS),
    *(f"clique-tree?step={step}&tab=factors" for step in (1, 3, 11, 12, "last")),
    *(f"message-passing?step=5&tab={tab}" for tab in ("arithmetic", "beliefs", "tree")),
    *(f"hacp?level=last&tab={tab}" for tab in ("distances", "tables")),
    *(f"hacp?view={name}&step={step}" for name in ("colours", "merges") for step in (1, "last")),
    "factor-division?preset=slide28",
    "factor-division?preset=undefined",
]


def written(items, suffix):
    return [file.write() for item in items for file in item.files if file.suffix == suffix]


def assert_all_offered(app, items, link):
    shown, kinds = markup(app), Counter(item.kind for item in items)
    drawn_in_html = shown.count('class="posteriors"') + shown.count('class="bands"')
    vega = len(app.get("vega_lite_chart")) - sum(bool(item.chart) for item in items)
    assert kinds["graph"] == len(graphs(app)), link
    assert kinds["chart"] == vega + drawn_in_html, link
    assert kinds["table"] >= shown.count("<table") + shown.count('class="posteriors"'), link
    assert len(app.get("download_button")) >= sum(len(item.files) for item in items), link
    names = zip(menu.file_names(items), items, strict=True)
    files = [f"{name}.{file.suffix}" for name, item in names for file in item.files]
    assert len(set(files)) == len(files), link
    assert all(re.fullmatch(r"[\w-]+\.\w+", name) for name in files), link
    assert all(ElementTree.fromstring(svg).find("{*}title").text for svg in written(items, "svg"))
    assert all(map(csv_rows, written(items, "csv"))), link


@pytest.mark.parametrize("awkward", [False, True])
def test_every_view_offers_all_it_shows_and_all_the_latex_compiles(awkward):
    model, pasted = awkward_model() if awkward else None, set()
    for link in LINKS:
        app, items = offered(link, model)
        assert_all_offered(app, items, link)
        for source in written(items, "tex"):
            pasted |= {*re.findall("% Copy from here.*% Copy up to here", source, re.DOTALL)}
        if awkward:
            assert "<b>x" not in markup(app) + "".join(written(items, "svg")), link
            cells = (c for text in written(items, "csv") for row in csv_rows(text) for c in row)
            assert not any(cell.startswith(("=", "+", "@")) for cell in cells), link
    assert len(pasted) > 80
    assert pdflatex(latex_document("", "\n\n".join(sorted(pasted)))).startswith(b"%PDF")


def test_names_are_literal_in_a_chart_of_bars():
    _, items = offered("message-passing?step=last", awkward_model())
    chart = ElementTree.fromstring(saved(items, "Marginals", "SVG"))
    assert {*MARKUP} <= {e.text for e in chart.findall(".//{*}text")}


def test_paged_lists_download_whole():
    chain = ODD_MODELS["long chain"]
    n = len(chain.variables)
    for link, title, rows in (
        ("clique-tree", "The factors", len(chain.factors)),
        ("clique-tree?step=last", "The cliques", n - 1),
        ("clique-tree?view=eliminate", "The candidates", n),
        ("message-passing?step=last", "Marginals", 2 * n),
    ):
        assert len(csv_rows(saved(offered(link, chain)[1], title, "CSV"))) == 1 + rows, link


def test_the_distance_matrix_has_every_pair_at_full_precision():
    factors = {f.name: f for f in sample("four_factors").factors}
    _, items = offered("hacp?model=four_factors&tab=distances")
    (_, *names), *rows = csv_rows(saved(items, "distance matrix", "CSV"))
    assert sorted(names) == sorted(factors)
    for name, *cells in rows:
        wanted = [pgm.deed(factors[name], factors[other]) for other in names]
        assert list(map(float, cells)) == pytest.approx(wanted, rel=1e-12)


def test_an_undefined_quotient_is_not_saved_as_zero():
    _, items = offered("factor-division?preset=undefined")
    rows = csv_rows(saved(items, "quotient", "CSV"))[1:]
    undefined = [row[-2] for row in rows if float(row[-4]) > 0 == float(row[-3])]
    assert undefined == ["undefined"]


def test_other_clicks_collect_nothing(monkeypatch):
    app, _ = offered("message-passing?step=2")
    monkeypatch.setattr(catalogue, "_Catalogue", None)
    run(app.button(key="next").click())  # reruns only the lesson, and not the dialog beside it
    assert not run(app).get("download_button")


def test_download_stops_a_playing_stepper():
    app = run(visit("message-passing").button(key="play").click())
    assert run(app.button(key="download").click()).button(key="play").label == "Play"


def test_a_saved_chart_has_its_moving_layers():
    _, items = offered("hacp?model=four_factors&level=2")
    table, spec = next(item.chart for item in items if item.title == "Bound against ε")
    (now,) = [row for row in table.to_pylist() if row["layer"] == "now"]
    assert now["x"] == pytest.approx(0.12)
    assert "moving" not in str(spec)
