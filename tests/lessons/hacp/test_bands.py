"""1DEED row by row."""

import math

import pytest

from pgm_blocks.charts import Area, Chart, Dots, Label
from pgm_blocks.content import Indicator
from pgm_blocks.controls import Grid
from tests.reader import Reader, cell_text


def lesson(**params):
    return Reader("hacp?view=distance", **params)


def marks(reader, kind):
    return [mark for mark in reader.blocks(Chart)[0].marks if isinstance(mark, kind)]


def gaps(reader):
    return next(table for table in reader.tables if table.title == "Entries and their bands")


def laws(**params):
    return [law.good for law in lesson(**params).blocks(Indicator)]


def test_the_row_that_decides_the_distance():
    reader = lesson()
    assert "row Sal = high, Rev = low, so d(φ₁, φ₂) = 0.1. ✓ ε-equivalent" in reader.sentence
    assert "high, low (0.33 − 0.3) / 0.3 = 0.1 ✓" in reader.text
    assert [line.look for line in gaps(reader).lines()] == ["", "now", "", ""]
    assert [label.text for label in marks(reader, Label)[2:4]] == ["0.297", "0.363"]
    assert "✗ Not ε-equivalent: 0.1 > 0.09" in reader.go(9).sentence
    assert reader.params["percent"] == "9"


@pytest.mark.parametrize(
    ("params", "words"),
    [
        ({"table2": "0.825002 0.33 0.48 0.22"}, "0.100003 > 0.1"),
        ({"table1": "1 2 3 4", "table2": "1 2 3 5"}, "= 0.25."),
        ({"table2": "0.75 0.33 0.48 0.22"}, "No row differs, so d(φ₁, φ₂) = 0."),
        ({"preset": "zero"}, "= ∞."),
        ({"preset": "triangle", "pair": "2-3", "percent": "500"}, "✓ ε-equivalent: 1 ≤ 1"),
    ],
)
def test_a_link_gives_the_tables_the_pair_and_epsilon(params, words):
    assert words in lesson(**params).sentence


@pytest.mark.parametrize("percent", [0, 4, 5, 7, 10])
def test_a_row_has_a_tick_just_if_each_entry_is_drawn_inside_the_others_band(percent):
    reader = lesson(percent=percent)
    bands = marks(reader, Area)[1:]  # after the deciding row's
    upper, lower = (dots.points for dots in marks(reader, Dots))
    inside = [
        band.corner[0] - 1e-9 <= x <= band.opposite[0] + 1e-9
        for band, (x, _) in zip(bands, [*lower, *upper], strict=True)
    ]
    ticks = [line.cells[-1] == "✓" for line in gaps(reader).lines()]
    assert ticks == [a and b for a, b in zip(inside[:4], inside[4:], strict=True)]


@pytest.mark.parametrize("entries", ["0 0 0 0", "1e300 1e-300 0 1", "0.75 0.33 0.48 0.22"])
@pytest.mark.parametrize("percent", [0, 100])
def test_extreme_tables_stay_inside_the_chart(entries, percent):
    reader = lesson(table2=entries, percent=percent)
    points = [point for dots in marks(reader, Dots) for point in dots.points]
    assert len(points) == 8
    points += [corner for area in marks(reader, Area) for corner in area[:2]]
    axis = reader.blocks(Chart)[0].x
    assert all(math.isfinite(x) and 0 <= axis.share(x) <= 1 for x, _ in points)


def test_transitivity_and_the_triangle_inequality_fail():
    assert laws() == []
    assert laws(preset="transitivity", percent=7)[0]
    assert not laws(preset="transitivity")[0]
    assert laws(preset="transitivity", percent=16)[0]
    assert "The triangle inequality fails d(φ₁, φ₃) = 3 > 1 + 1" in lesson(preset="triangle").text
    assert laws(preset="triangle", table3="2 6 5 8") == [True, True]


def test_no_law_is_said_to_fail_by_way_of_an_infinite_distance():
    reader = lesson(preset="triangle", table3="0 6 7 8")
    assert [law.good for law in reader.blocks(Indicator)] == [True, True]
    assert "It fails" not in reader.text


def test_reset_brings_the_examples_tables_back():
    reader = lesson(preset="zero", table1="1 2 3 4", percent=20).act("reset")
    assert reader.params == {"view": "distance", "preset": "zero", "percent": "20"}


def test_typing_moves_the_deciding_row_and_another_example_starts_afresh():
    reader = lesson(percent=20)
    key = reader.blocks(Grid)[0].key
    reader.act(key, [3, 1, [["0,33"]]])
    assert "Sal = low, Rev = low, so d(φ₁, φ₂) = 0.5" in lesson(**reader.params).sentence
    assert "Rev = high in φ₂: -1 cannot be in a factor" in reader.act(key, [0, 1, [["-1"]]]).refusal
    assert reader.act("preset", "zero").params == {"view": "distance", "preset": "zero"}
    assert reader.control(key) is None


def test_the_download_has_the_ends_of_the_bands():
    table = gaps(lesson()).in_full()
    assert table.heads[1:4] == ["φ₁", "φ₁ band from", "φ₁ band to"]
    row = " ".join(map(cell_text, table.rows[1]))
    assert row == "high, low 0.33 0.297 0.363 0.3 0.27 0.33 0.1 ✓"


@pytest.mark.parametrize("name", ["preset", "pair", "percent", "table1", "table2"])
@pytest.mark.parametrize("value", ["1-1", "²-9:"])
def test_a_damaged_parameter_is_left_out(name, value):
    damaged = lesson(**{name: value}).text
    assert damaged.startswith(f"The link's {name}=")
    assert damaged.endswith(lesson().text)
