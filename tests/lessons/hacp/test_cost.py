import csv
import math
import re

import numpy as np
import pytest

import pgm_core as pgm
from pgm_core.formats import load_bytes
from pgm_lessons.hacp import tradeoff
from pgm_lessons.shared.choices import named
from tests.models import joint, sample, summed
from tests.reader import Reader


def saved_model(page):
    name, text = page.act("save_model").file
    return load_bytes(text.encode(), name)


def saved_levels(page):
    return list(csv.DictReader(page.act("save_levels").file.content.splitlines()))


def marginals(model, evidences):
    tables = (joint(model, evidence) for evidence in evidences)
    return np.concatenate(
        [summed(model, t / t.sum(), [x]) for t in tables for x in model.variables]
    )


def distance(a, b):
    """The largest change in the probability of any event."""
    p, q = joint(a), joint(b)
    return np.abs(p / p.sum() - q / q.sum()).sum() / 2


def test_the_certificate_permits_a_smaller_model_than_the_poster():
    page = Reader("hacp?view=cost&model=four_factors&deviation=0.04")
    assert "poster's bound permits level 0. The certificate" in page.sentence
    assert "permits level 2: 2 factor classes in place of 4" in page.sentence
    assert "given R = true" in page.text
    assert page.control("go_poster").on_click is None
    assert "Level 2 on the slider" in page.act("go_certificate").sentence
    assert "Level 0 on the slider" in page.act("go_poster").sentence


def test_the_error_and_the_certificate_are_those_of_the_joints():
    model = named("employees-4-20-0").model
    evidences = [{}, model.info.evidence]
    exact, whole = marginals(model, evidences), joint(model)
    start = Reader("hacp?view=cost&model=employees-4-20-0&level=0")
    rows = saved_levels(start)
    for page, row in zip(start.walk(), rows, strict=True):
        averaged = saved_model(page)
        error = np.abs(marginals(averaged, evidences) - exact).max()
        certified = math.tanh(np.ptp(np.log(joint(averaged) / whole)) / 4)
        assert float(row["error"]) == pytest.approx(error, abs=1e-12)
        assert float(row["certified"]) == pytest.approx(certified, abs=1e-12)
        assert float(row["error"]) <= float(row["certified"]) <= float(row["bound"])
        (current,) = (line for line in page.tables[0].lines() if line.look == "now")
        assert [cell.value for cell in current.cells] == pytest.approx(
            [*map(float, row.values())], rel=1e-13
        )


def test_the_hints_about_cost_hold():
    page = Reader("hacp?view=cost")
    assert "9 factor classes in place of 12" in page.follow("Allow two points").sentence
    many = page.follow("Grow the model").sentence
    poster, certified = re.search(r"([\d.]+) poster's bound ([\d.]+) certified", many).groups()
    assert float(poster) > 0.6 > 0.2 > float(certified)


def test_a_model_that_cannot_shrink_has_no_error():
    assert "so the error is 0" in Reader("hacp?view=cost&model=student").sentence


def test_a_download_past_the_allowed_deviation_says_so():
    page = Reader("hacp?view=cost&model=grid&level=last")
    assert "may be off by 0.351, more than the 0.05 allowed" in page.text
    assert "may be off" not in page.act("go_certificate").text


@pytest.mark.parametrize("name", ["grid", "four_factors", "employees-4-20-0"])
def test_the_download_on_offer_keeps_to_the_stated_deviation(name):
    page = Reader("hacp?view=cost", model=name)
    assert "For a deviation of 0.05" in page.sentence
    assert "may be off" not in page.text
    assert distance(saved_model(page), named(name).model) <= 0.05
    assert page.page.step == page.act("deviation", "0.05").page.step


def test_a_download_that_is_uploaded_again_keeps_a_true_guarantee():
    first = Reader("hacp?view=cost&model=four_factors&level=1")
    once = saved_model(first)
    page = Reader("hacp?view=cost").upload({first.file.name: first.file.content.encode()})
    assert "averaged already" in page.notices[0]
    assert distance(saved_model(page), once) == 0
    twice, original = saved_model(page.go(page.last)), sample("four_factors")
    new, old = map(float, re.findall(r"more than (\S+)\.", twice.info.description))
    assert f"that in “{once.info.title}”" in twice.info.description
    assert distance(once, original) <= old
    assert 0 < distance(twice, once) <= new
    assert distance(twice, original) <= new + old


def test_the_downloaded_model_opens_with_the_same_classes():
    page = Reader("hacp?view=cost&model=four_factors&level=2")
    opened = saved_model(page)
    assert page.file.name == "compressed-level-2.json"
    assert pgm.acp(opened).factor_classes[0] == ("f1", "f2", "f3")
    assert "Averaged by HACP at ε = 0.12" in opened.info.description


@pytest.fixture
def large(monkeypatch):
    """A model of its own, for which there is no time to measure every level."""
    monkeypatch.setattr(tradeoff, "WORK", 0)
    return sample("employees")


def test_a_search_by_halving_says_so_and_can_be_made_exhaustive(large):
    page = Reader("hacp?view=cost&deviation=0.0001", large)
    assert "searched by halving" in page.text
    assert "searched by halving" not in page.act("exhaustive", True).text
    assert page.control("exhaustive").value


def test_on_a_large_tree_the_slider_certifies_a_level_without_measuring_it(large, monkeypatch):
    monkeypatch.setattr(tradeoff, "MEASURED_TREE_ENTRIES", 0)
    page = Reader("hacp?view=cost&deviation=1&level=18", large)
    certified = pgm.hacp(large, pgm.hierarchy(large).epsilons[18]).certified_deviation()
    assert page.sentence.endswith(f"{certified:.3g} certified")
    assert page.go(21).sentence.endswith("measured")


def test_the_table_of_levels_has_every_level_without_float_noise(large):
    page = Reader("hacp?view=cost&deviation=1&level=9", large)
    assert "2 of its 22 levels are measured" in page.text
    rows = saved_levels(page)
    epsilons = [float(row["epsilon"]) for row in rows]
    assert epsilons == pytest.approx(pgm.hierarchy(large).epsilons, rel=1e-13)
    assert [*map(pgm.hierarchy(large).level, epsilons)] == [*range(len(rows))]
    assert all(epsilon == float(f"{epsilon:.14g}") for epsilon in epsilons)
    assert [row["level"] for row in rows if row["certified"]] == ["0", "9", "21"]
    assert [line.cells[0].value for line in page.tables[0].lines()] == [0, 9, 21]
