import math
import re

import pytest

import pgm_core as pgm
from pgm_blocks import palette
from pgm_blocks.charts import Area, Bars, Card, Chart, Dots, Label, Lines, linear, marker, powers
from pgm_ui.render.html import render
from tests.models import var
from tests.render.awkward import MARKUP
from tests.render.files import csv_rows, parse_html, saved, svg_elements, svg_words

X, Y = linear("level", 0, 10), powers("error", [0.01, 100], zero=False)


def chart(*marks, **more):
    return Chart("Accuracy", X, Y, marks, **more)


def on_screen(*marks):
    return parse_html(render(chart(*marks))).find(".//*[@class='chart']")


def read_off(svg, x, y):
    """The point at these pixels, as a reader finds it from the ticks."""
    ticks = {}
    for e in svg_elements(svg, "text"):
        ticks.setdefault((e.text, e.get("text-anchor")), (e.get("x"), e.get("y")))
    left, right = (float(ticks[label, None][0]) for label in ("0", "10"))
    low, high = (float(ticks[label, "end"][1]) for label in ("0.01", "100"))
    return 10 * (float(x) - left) / (right - left), 10 ** (4 * (float(y) - low) / (high - low) - 2)


def test_a_saved_chart_has_its_marks_where_the_axes_say():
    svg = saved([chart(Lines([[(1, 0.1), (7, 30)]]), marker(3, 2))], "SVG")
    (dot,), (path,) = svg_elements(svg, "circle"), svg_elements(svg, "path")
    assert read_off(svg, dot.get("cx"), dot.get("cy")) == pytest.approx((3, 2), rel=0.005)
    end = re.findall(r"[\d.]+", path.get("d"))[2:]
    assert read_off(svg, *end) == pytest.approx((7, 30), rel=0.005)


def test_a_saved_chart_is_on_white_with_its_title_and_key():
    marks = Lines([], name=MARKUP[0]), Dots([], name="measured"), Label((1, 1), "ε", upright=True)
    blocks = [chart(*marks, legend=[("done dashed", "bound")])]
    svg = saved(blocks, "SVG")
    assert {"Accuracy", "level", "error", "bound", MARKUP[0], "measured", "ε"} <= svg_words(svg)
    assert svg_elements(svg, "rect")[0].get("fill") == "#ffffff"
    assert saved(blocks, "PNG") == svg


def test_a_long_key_wraps_and_the_picture_grows():
    svg = saved([chart(legend=[("done", f"{k} " + "long " * 15) for k in range(20)])], "SVG")
    lines = {float(e.get("y")) for e in svg_elements(svg, "text") if "long" in e.text}
    assert len(lines) == 20
    assert float(svg_elements(svg, "rect")[0].get("height")) > max(lines) + 200


def test_on_a_screen_places_are_shares_of_the_column():
    drawn = on_screen(
        Dots([(2.5, 10)], tips=["here"]),
        Dots([(5, 1)], square=True, hollow=True),
        Area((8, 1), (99, 0.01)),
        Label((20, 1), "far"),
    )
    dot, (square, area) = drawn.find(".//circle"), drawn.findall(".//rect")
    assert (dot.get("cx"), dot.get("cy"), dot.findtext("title")) == ("25%", "25%", "here")
    assert (square.get("x"), square.findtext("title")) == ("50%", "5, 1")
    assert [area.get(k) for k in ("x", "y", "width", "height")] == ["80%", "50%", "20%", "50%"]
    assert drawn.find(".//text[.='far']").get("x") == "101.2%"


def test_there_is_room_for_names_that_hang_below_the_plot():
    leaf = Label((1, Y.low), "a rather long name", "end", upright=True)
    below = re.findall(r"(\d+)px", on_screen(leaf).get("style"))[3]
    assert int(below) > 90
    svg = saved([chart(leaf)], "SVG")
    axis = next(float(e.get("y")) for e in svg_elements(svg, "text") if e.text == "0.01")
    assert float(svg_elements(svg, "rect")[0].get("height")) > axis + 90 + 24


def test_a_stepped_line_holds_each_value_until_the_next():
    path = on_screen(Lines([[(0, 0.01), (5, 1)]], stepped=True)).find(".//path")
    assert path.get("d") == "M0.0 1000.0H500.0V500.0"


def test_what_is_no_number_leaves_a_gap_and_infinity_leaves_the_axes():
    points = [(0, 1), (1, math.nan), (2, 1), (3, math.inf)]
    drawn = on_screen(Lines([points]), Dots(points), Label(points[1], "lost"), Area(*points[:2]))
    assert drawn.find(".//path").get("d") == "M0.0 500.0M200.0 500.0L300.0 -20000.0"
    assert [dot.get("cx") for dot in drawn.iter("circle")] == ["0%", "20%"]
    assert drawn.find(".//rect") is None and "lost" not in drawn.itertext()


def test_the_same_mark_moves_when_its_axis_changes():
    dot = marker(5, 1)
    charts = [Chart("", linear("", 0, high), Y, [dot]) for high in (10, 20)]
    assert [parse_html(render(c)).find(".//circle").get("cx") for c in charts] == ["50%", "25%"]


def test_bars_have_their_names_lengths_and_ticks():
    x = pgm.Variable(MARKUP[0], MARKUP[1:3])
    card = Card(x.name, pgm.Factor([x], [0.25, 0.75]), pgm.Factor([x], [0.5, 0.5]), ["seen"])
    blocks = [Bars("Posteriors: how to read them", [card], ticks="Before")]
    svg = saved(blocks, "SVG")
    shown = {"Posteriors (tick: before)", *MARKUP[:3], "seen", "0.25", "0.75"}
    assert svg_words(svg) == shown
    track, bar, tick = svg_elements(svg, "rect")[2:5]
    left, width = float(track.get("x")), float(track.get("width"))
    assert (float(bar.get("width")), bar.get("fill")) == (width / 4, palette.GOOD)
    assert float(tick.get("x")) == pytest.approx(left + width / 2, abs=1)
    assert csv_rows(saved(blocks, "CSV")) == [
        ["", "State", "Probability", "Before"],
        [f"{x.name} (seen)", MARKUP[1], "0.25", "0.5"],
        [f"{x.name} (seen)", MARKUP[2], "0.75", "0.5"],
    ]


def test_bars_download_every_card_and_their_table_every_state():
    cards = [Card(f"X{k}", pgm.Factor([var("X", 30)], [1 / 30] * 30)) for k in range(4)]
    blocks = [Bars("", cards[:1], every=lambda: cards)]
    assert {"X3", "the 24 likeliest of 30 states"} <= svg_words(saved(blocks, "SVG"))
    assert len(csv_rows(saved(blocks, "CSV"))) == 1 + 4 * 30
