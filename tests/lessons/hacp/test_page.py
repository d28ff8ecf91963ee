"""What the lesson's views share: the page, its links, and the level in the address."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import pgm_core as pgm
from pgm_blocks.content import walk
from pgm_blocks.palette import CLASSES
from pgm_blocks.text import told_apart
from pgm_core.explain.compression_accuracy import Meter, at_level
from pgm_lessons.hacp import epsilons
from pgm_lessons.hacp import levels as ladder
from pgm_lessons.hacp.chips import fill, fill_look
from pgm_lessons.hacp.sections import SECTIONS
from pgm_lessons.settings import Settings
from pgm_lessons.shared.choices import named
from pgm_lessons.shared.samples import SYMMETRIES
from pgm_ui.render.html import render
from tests.models import ROOT, SAMPLES, binary_model, sample, var
from tests.odd_models import MARKUP, ODD_MODELS
from tests.reader import Reader, assert_works, words

# Each view, with words that it must show on any model.
VIEWS = {
    "hacp?level=last": "Found in this model",
    "hacp?level=0&tab=distances": "1DEED is the largest relative gap",
    "hacp?level=3&tab=tables": "the class's mean|keeps its table",
    "hacp?level=1&tab=method": "complete linkage",
    "hacp?view=gain&level=last": "✓ The same answer|Averaging moved the answer",
    "hacp?view=cost&level=last": "The certificate permits level",
}


def assert_every_view_works(upload=None, **params):
    for link, wanted in VIEWS.items():
        assert_works(Reader(link, upload, **params), wanted)


@pytest.mark.parametrize("name", [*SAMPLES, *SYMMETRIES, "epidemic-2-0-5", "employees-16-100-1"])
def test_every_view_on_every_sample(name):
    assert_every_view_works(model=name)


@pytest.mark.parametrize("name", ODD_MODELS)
def test_every_view_on_odd_models(name):
    assert_every_view_works(ODD_MODELS[name])


def test_every_view_on_an_uploaded_alarm(networks):
    page = Reader("hacp").upload({"alarm.bif": (networks / "bnlearn/alarm.bif").read_bytes()})
    assert all(part in page.text for part in ("Little merges", "37 tables in 14 shapes", "zeros"))
    for link, wanted in VIEWS.items():
        assert_works(page.open(link), wanted)
        assert page.control("model").value == page.visit.own.name


def test_names_stay_text():
    pages = (Reader(link, MARKUP, evidence="<u1>:<u>") for link in VIEWS)
    html = "".join(render(block) for page in pages for block in page.frame.body)
    assert "<u" not in html
    assert "&lt;u" in html


@pytest.mark.parametrize("view", SECTIONS)
def test_every_thing_to_try_opens(view):
    for thing in SECTIONS[view].things:
        page = Reader("hacp", view=view).follow(thing.label)
        assert_works(page, "a poster by Speller")
        assert not page.notices


@pytest.mark.parametrize(
    ("view", "name", "value"),
    [
        ("overview", "epsilon", "-1"),
        ("overview", "deviation", "2"),
        ("overview", "level", "many"),
        ("overview", "tab", "x"),
        ("overview", "example", "x"),
        ("gain", "variable", "1-1"),
        ("gain", "evidence", "²-9:"),
        ("cost", "deviation", "1-1"),
        ("cost", "exhaustive", "²-9:"),
    ],
)
def test_a_damaged_parameter_is_left_out(view, name, value):
    damaged = Reader("hacp", view=view, **{name: value}).text
    assert damaged.startswith(f"The link's {name}=")
    assert damaged.endswith(Reader("hacp", view=view).text)


@pytest.mark.parametrize("name", ["employees-3-20-0", "employees-8192-20-0", "employees-8-101-0"])
def test_a_model_past_the_generators_settings_is_refused(name):
    assert "no such sample" in Reader("hacp", model=name).text


def test_a_link_to_an_upload_asks_for_the_file():
    assert "Upload it again" in Reader("hacp?model=upload").text


@pytest.mark.parametrize("view", ["overview", "gain", "cost"])
@pytest.mark.parametrize(
    ("query", "level"),
    [
        ("level=99", 3),
        ("epsilon=0.13", 2),
        ("epsilon=0.036", 0),
        ("epsilon=0.037", 1),  # as level 1 is labelled, though its ε is 1/27
        ("deviation=0.06", 1),
        ("epsilon=0.3&deviation=0", 3),
        ("level=0&epsilon=0.3", 0),
    ],
)
def test_a_link_gives_a_level_an_epsilon_or_a_deviation(view, query, level):
    assert Reader(f"hacp?model=four_factors&view={view}&{query}").page.step == level


@pytest.mark.parametrize("view", ["overview", "colours", "gain", "cost"])
def test_a_visitors_own_model_opens_with_nothing_averaged(view):
    assert Reader("hacp?model=four_factors").page.step == 2
    data = (ROOT / "sample_networks/four_factors.json").read_bytes()
    page = Reader("hacp", view=view).upload({"mine.json": data})
    for opened in (page, Reader("hacp", **page.params)):
        assert opened.control("level").value == "0" if view == "colours" else opened.page.step == 0


@pytest.mark.parametrize("name", ["four_factors", "employees", "epidemic-64-20-1"])
def test_every_epsilon_as_it_is_printed_names_its_level(name):
    page, levels = Reader("hacp", model=name), ladder.hierarchy(named(name).model)
    vector = told_apart(levels.epsilons)
    for level, exact in enumerate(levels.epsilons):
        on_slider = page.page.view.steps.label(level).split()[2]
        percent = f"{epsilons.label(levels, level, times=100)}%"
        assert float(on_slider) == pytest.approx(exact, rel=0.005)
        for text in (on_slider, percent, vector[level], epsilons.label(levels, level, least=4)):
            assert ladder.level_of_epsilon(Settings({"epsilon": (text,)}), levels) == level


def test_levels_that_round_alike_are_told_apart_in_every_view():
    model = binary_model(("A", [1, 1]), ("B", [1, 1.09106]), ("C", [9, 1]), ("D", [9, 1.091124]))
    for link in ("hacp?level=2", "hacp?view=colours&level=2", "hacp?view=merges&step=2"):
        assert "ε = 0.09112" in Reader(link, model).text
    assert "9.112%" in Reader("hacp?level=2", model).sentence
    assert [Reader("hacp", model, epsilon=e).page.step for e in ("0.09106", "9.112%")] == [1, 2]


@pytest.mark.parametrize(
    "view", ["colours", "colours&step=2", "colours&step=last", "gain", "merges&step=40"]
)
def test_no_download_is_cut_short(view):
    hub = [var("H", 9), *(var(f"X{k}", 2) for k in range(45))]
    name = "a factor with a very long name, number {}".format
    tables = (np.arange(1, 19) * (1 + k * k / 1000) for k in range(45))
    model = pgm.Model(pgm.Factor([hub[0], hub[k]], t, name(k)) for k, t in enumerate(tables, 1))
    pages = [Reader(f"hacp?view={view}&level={level}", model) for level in (0, "last")]
    short = re.compile(r"…|\d more|φ\d+ \+\d")
    assert any(short.search(words(table)) for page in pages for table in page.tables)
    assert not any(short.search(words(table.in_full())) for page in pages for table in page.tables)


@pytest.mark.parametrize("view", ["overview", "gain", "cost"])
def test_frames_do_not_depend_on_the_level_that_was_opened(view):
    low, high = (Reader("hacp", model="four_factors", view=view, level=k) for k in (0, 3))
    first, second = ([*map(render, walk(r.page.view.frame(1).body))] for r in (low, high))
    assert first == second


def test_the_level_stays_from_view_to_view_and_goes_with_the_model():
    page = Reader("hacp?model=four_factors").go(3).act("view", "cost")
    assert "Level 3 on the slider" in page.sentence
    assert page.act("model", "path").params == {"model": "path", "view": "cost"}


def test_moving_epsilon_measures_no_distance_again(monkeypatch):
    page = Reader("hacp?level=0", sample("four_factors"))
    monkeypatch.delattr(pgm, "hierarchy")
    assert [step.errors for step in page.walk()] == [[]] * 4


def test_the_bare_route_opens_on_four_factors_which_stay_in_this_lesson():
    page = Reader("hacp")
    assert (page.control("model").value, page.page.step) == ("four_factors", 0)
    assert Reader("hacp", **page.go(1).params).text == page.text
    assert page.act("view", "colours").control("model").value == "four_factors"
    assert page.open("clique-tree").control("model").value == "student"
    assert Reader("hacp?view=merges").act("view", "overview").text == Reader("hacp").text
    assert Reader("hacp?level=1").control("model").value == "employees"


def test_levels_with_the_same_classes_share_one_compressed_model():
    levels = ladder.hierarchy(sample("employees"))
    shared = [ladder.lifted(levels, k) for k in range(len(levels.epsilons))]
    assert len(set(shared)) == len({lifted.factor_classes for lifted in shared}) < len(shared)
    for level, lifted in enumerate(shared):
        own = at_level(levels, level).model
        assert all(map(pgm.Factor.is_close, lifted.model.factors, own.factors))


def test_visitors_who_ask_at_once_share_the_measuring(monkeypatch):
    measured, report, gate = [], Meter.report, threading.Barrier(6)
    monkeypatch.setattr(Meter, "report", lambda meter, k: measured.append(k) or report(meter, k))

    def visit(_):
        gate.wait()
        return Reader("hacp?view=cost&model=epidemic-8-20-3")

    with ThreadPoolExecutor(6) as pool:
        pages = list(pool.map(visit, range(6)))
    assert len({page.text for page in pages}) == 1
    assert sorted(measured) == list(range(pages[0].last + 1))


def test_the_style_sheet_has_the_colours_of_the_classes():
    sheet = (ROOT / "pgm_ui/player/styles/lessons/hacp.css").read_text(encoding="utf-8")
    for number in range(1, 2 * len(CLASSES)):
        assert f".{fill_look(number)} {{ --fill: {fill(number)}; }}" in sheet
