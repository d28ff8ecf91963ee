"""The division lesson, and the grid and the table import that it shares."""

import pytest

from pgm_blocks.controls import Grid, Link
from pgm_lessons.factor_division.page import THINGS
from pgm_lessons.factor_division.presets import TITLES, student_run
from pgm_ui.render.downloads import offers
from tests.reader import Reader, assert_works, cell_text

RAIN = "Rain,value\nyes,0.2\nno,0.8"


def lesson(**params):
    return Reader("factor-division", **params)


def grid(reader, role):
    return next(g for g in reader.blocks(Grid) if g.key.startswith(role))


def type_in(reader, role, row, *texts):
    return reader.act(grid(reader, role).key, [row, 0, [[text] for text in texts]])


def paste(reader, role, text):
    return reader.act(f"{role}_use", {f"{role}_pasted": text})


def saved(reader, title):
    table = next(t for t in reader.tables if t.title == title).in_full()
    return [[*map(cell_text, line.cells)] for line in table.lines()]


def test_it_opens_on_slide_26():
    reader = lesson()
    assert "a0 b0 0.5 / 0.8 = 0.625 0.625 × 0.8 = 0.5 ✓" in reader.text
    assert "a1 b1 0 / 0 = 0 by definition" in reader.text
    assert reader.sentence.endswith("both are 0, and we define 0/0 = 0. ✓ ψ · φ₂ gives φ₁ back")


def test_x_over_zero_is_explained_at_its_cell_and_not_saved_as_zero():
    reader = lesson(preset="undefined")
    assert "a1 b1 0.1 / 0 is undefined ✗ no number times 0 gives 0.1 a2 b0 0.3 / 0.6" in reader.text
    assert saved(reader, "The quotient")[2:4] == [
        ["a1", "b0", "0", "0", "0", "0"],
        ["a1", "b1", "0.1", "0", "undefined", "undefined"],
    ]


def test_a_long_quotient_opens_on_its_first_undefined_row_and_is_saved_whole():
    reader = lesson(dividend=[*"ABCD"], divisor_values="1 1 0")
    assert "a2 b0 c0 d0 0.3 / 0 is undefined" in reader.text
    assert "0.5 / 1 = 0.5" in reader.act("quotient_page", -1).text
    assert "undefined in 8 rows, first at A = a2, B = b0, C = c0, D = d0" in reader.sentence
    assert len(saved(reader, "The quotient")) == 24


def test_slide_28_gives_the_message_back():
    reader = lesson(preset="slide28")
    assert "0.6 0.03833 0.03833" in reader.text
    assert "✓ The quotient is δ_2→1" in reader.text
    assert "0.023 / 1 = 0.023" in type_in(reader.act("view", "cells"), "divisor", 0, "1").text
    assert "0.6 0.03833 0.03833" in reader.act("view", "message").text
    assert "0.023 / 1 = 0.023" in lesson(**reader.params | {"view": None}).text  # edits show
    assert "0.023 / 0.6" in reader.act("view", "cells").act("reset").text
    assert "✓ The quotient is δ_5→3, except at 0/0" in lesson(preset="zeros").text


def test_the_link_opens_the_step_that_sends_the_message():
    link = lesson(preset="slide28").blocks(Link)[0]
    assert (link.route, link.params["model"]) == ("message-passing", "student")
    assert student_run().schedule[link.params["step"] - 1] == (2, 1)


@pytest.mark.parametrize("params", [*({"preset": x} for x in TITLES), *(t.params for t in THINGS)])
def test_every_example_and_thing_to_try_opens(params):
    reader = lesson(**params)
    assert_works(reader, "Divide each entry|divide that message out")
    assert not reader.notices


def test_typing_changes_the_link_and_reset_undoes_it():
    reader = type_in(lesson(), "divisor", 0, "1/4")
    assert "0.5 / 0.25 = 2" in lesson(**reader.params).text
    assert saved(reader, "Divisor φ₂")[0] == ["a0", "0.25"]
    assert saved(reader, "Dividend φ₁")[0] == ["a0", "b0", "0.5"]
    assert "0.3 / 0 is undefined" in type_in(reader, "divisor", 1, "2", "0").text
    assert reader.act("reset").params == {"preset": "slide26"}
    assert type_in(reader, "divisor", 0, "3").act("preset", "zeros").params == {"preset": "zeros"}


def test_a_bad_cell_is_refused_with_its_place():
    reader = type_in(lesson(), "divisor", 2, "many")
    assert reader.refusal.startswith("At A = a2: many is not a number")
    assert reader.refusal.endswith("Still using 0.6.")
    assert type_in(reader, "divisor", 0, "1", "-1").refusal.endswith("Nothing was pasted.")
    assert not reader.params


def test_changing_the_structure_keeps_the_numbers_that_still_apply():
    reader = lesson()
    before = grid(reader, "dividend").key
    reader.act("states_0", 1).act("dividend_scope", ["add", "C"])
    assert "a0 b1 c1 0.2 / 0.8 = 0.25" in reader.text
    assert reader.control(before) is None  # so a late edit of the old table reaches no other
    reader.act("divisor_scope", ["add", "D"])
    assert "depends on D, but the dividend does not" in reader.errors[0]
    assert "Divide each entry" in reader.act("dividend_scope", ["add", "D"]).text
    assert "5 variables; the limit is 4" in reader.act("dividend_scope", ["add", "E"]).refusal
    assert "(it has only one)" in lesson(**reader.act("divisor_scope", ["clear"]).params).sentence
    assert "0.5 / 0.8 = 0.625" in reader.act("dividend_scope", ["clear"]).text


def test_tables_come_with_their_own_names():
    table = 'Wetter;Straße;Wert\nnaß;"a,b";0,5\nnaß;c;1\n=1+1;"a,b";3\n=1+1;c;2'
    reader = paste(paste(lesson(), "dividend", table), "divisor", "Wetter,value\nnass,1\n=1+1,2")
    assert reader.refusal.startswith("The table is unchanged.")
    assert "naß, =1+1 in one place" in reader.refusal
    paste(reader, "divisor", "Wetter,value\n=1+1,2\nnaß,1/4")
    for shown in (reader, lesson(**reader.params)):
        assert "naß a,b 0.5 / 0.25 = 2" in shown.text
        assert "=1+1 c 2 / 2 = 1" in shown.text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A,value\n" + "".join(f"a{k},1\n" for k in range(6)), "6 states; the limit is 5"),
        ("V,W,X,Y,Z,value\nv,w,x,y,z,1", "5 variables; the limit is 4"),
        ("1\n2", "Over these variables: The table has 2 rows"),
        ("\ta0\ta1\ta2\nb0\t.1\t.2\t.3\nb1\t.4\t.5\t.6", "rows and columns are swapped"),
        ("", "The table is unchanged."),
    ],
)
def test_a_table_that_does_not_fit_is_refused(text, cause):
    assert cause in paste(lesson(), "dividend", text).refusal


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig"])
def test_a_csv_file_as_a_european_spreadsheet_saves_it(encoding):
    rows = "A;Fièvre;valeur\r\na0;élevée;0,4\r\na1;élevée;0\r\na2;élevée;1,2\r\n"
    reader = lesson().upload({"t.csv": rows.encode(encoding)}, "dividend_csv")
    assert "élevée 1.2 / 0.6 = 2" in reader.text


def test_the_divisor_follows_a_new_dividend_by_the_names_of_its_states():
    reader = paste(lesson(), "divisor", RAIN)
    paste(reader, "dividend", "Rain,value\nno,0.4\nyes,0.1\nmaybe,0.5")
    assert "no 0.4 / 0.8 = 0.5" in reader.text
    assert "yes 0.1 / 0.2 = 0.5" in reader.text
    assert "φ₂ had no entries for Rain = maybe, so they start at 1" in reader.sentence


def test_no_entry_passes_to_a_state_of_another_name():
    reader = paste(lesson(), "dividend", "A,value\nx,1\ny,2\na0,4")
    assert grid(reader, "divisor").rows == [["x", "1"], ["y", "1"], ["a0", "0.8"]]


def test_states_keep_their_names_when_their_number_changes():
    reader = paste(paste(lesson(), "divisor", RAIN), "dividend", RAIN).act("states_0", 1)
    assert grid(reader, "divisor").rows == [["yes", "0.2"], ["no", "0.8"], ["r2", "1"]]
    assert grid(reader.act("states_0", -1), "divisor").rows == [["yes", "0.2"], ["no", "0.8"]]
    reader = lesson(preset="zeros", view="cells")
    before = grid(reader, "dividend").rows
    assert grid(reader.act("states_0", 1), "dividend").rows[:6] == before


@pytest.mark.parametrize(
    ("key", "value", "said"),
    [
        ("states_0", -1, "The entries for A = a2 are removed."),
        ("states_0", 1, "The entries for A = a3 start at 1."),
        ("dividend_scope", ["remove", "A"], "φ₁ keeps only its entries for A = a0."),
        (
            "dividend_use",
            {"dividend_pasted": "A,value\na0,1"},
            "φ₂ for A = a1 and A = a2 are removed",
        ),
        ("preset", "zeros", "The example has replaced your tables."),
        ("reset", None, "The example has replaced your tables."),
    ],
)
def test_what_discards_or_invents_entries_says_so(key, value, said):
    reader = type_in(lesson(), "divisor", 2, "7").act(key, value)
    assert said in reader.sentence and "Back undoes that" in reader.sentence


def test_the_two_tables_are_saved_under_their_own_names():
    names = [offer.files[0].make().name for offer in offers(lesson().frame.body)]
    assert names == ["dividend-phi-1.csv", "divisor-phi-2.csv", "quotient.csv"]


def test_a_link_can_give_everything():
    link = (
        "factor-division?dividend=R&dividend=B&divisor=B&named=R,**no,_{yes}&states=B:1"
        "&dividend_values=1+3&divisor_values=1/2"
    )
    assert "_{yes} b0 3 / 0.5 = 6" in Reader(link).text


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("preset", "x"),
        ("states", "A:99"),
        ("named", "A"),
        ("dividend", ["A", "A"]),
        ("divisor", [*"ABCDE"]),
        ("divisor_values", "1 2"),
        ("divisor_values", "1 2 nan"),
    ],
)
def test_a_damaged_link_opens_the_default_view_with_a_notice(name, value):
    damaged = lesson(**{name: value}).text
    assert damaged.startswith(f"The link's {name}=")
    assert damaged.endswith(lesson().text)
