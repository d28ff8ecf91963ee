"""Heavy models: limits on the work, progress, and stopping half-way."""

from contextlib import suppress
from itertools import count

import pytest

import pgm_core as pgm
from benchmarks.models import many_tables
from pgm_lessons.hacp import nesting
from pgm_lessons.progress import heard_by
from tests.models import sample
from tests.reader import Reader, assert_works


class Gone(BaseException):
    pass


def leaving_after(reports):
    heard = count()

    def listen(doing, share):
        assert share is None or 0 <= share <= 1
        if next(heard) == reports:
            raise Gone

    return listen


def test_a_hierarchy_that_is_too_much_work_is_refused_with_figure_and_limit():
    (error,) = Reader("hacp", many_tables()).errors
    assert "takes 17,275,763,200 steps; the limit is 1,000,000,000" in error


@pytest.mark.parametrize("name", ["barley", "pathfinder", "water", "win95pts"])
def test_networks_with_large_tables_are_within_the_limit(networks, name):
    assert not Reader("hacp?view=merges", pgm.load(networks / f"bnlearn/{name}.bif")).errors


def test_too_many_tables_for_a_sweep_are_cut_to_the_first(monkeypatch):
    monkeypatch.setattr(nesting, "SWEPT_COMPARISONS", 3 * 2 * 4)  # pairs, orders and entries
    model = sample("four_factors")
    page = Reader("hacp?view=hierarchy", model)
    assert_works(page, "has 4 tables of this shape, and the limit for grouping them anew")
    alone = Reader("hacp?view=hierarchy", pgm.Model(model.factors[:3]))
    assert [t.rows for t in page.tables] == [t.rows for t in alone.tables]


@pytest.mark.parametrize(
    ("view", "doing"),
    [
        ("merges", "Comparing the factors…"),
        ("hierarchy", "Grouping at each ε…"),
        ("cost", "Certifying each level, from the top…"),
        ("overview", "Measuring each level…"),
    ],
)
def test_long_loops_report_how_far_they_are(view, doing):
    heard = []
    with heard_by(lambda *report: heard.append(report)):
        Reader("hacp?deviation=0.001", sample("employees"), view=view)
    assert len({share for text, share in heard if text == doing}) > 3


@pytest.mark.parametrize("view", ["overview", "cost", "hierarchy", "colours&step=last"])
def test_work_that_was_stopped_leaves_nothing_half_made(view):
    link, model = f"hacp?view={view}&level=18", sample("employees")
    for stops in count():
        with heard_by(leaving_after(5 + stops**2)), suppress(Gone):
            page = Reader(link, model)
            break
    assert stops
    assert page.text == Reader(link, sample("employees")).text
