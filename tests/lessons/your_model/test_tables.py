import numpy as np
import pytest

import pgm_core as pgm
from pgm_blocks import graph as looks
from tests.lessons.your_model.editing import add, editor, grid, model_of, paste, type_cells
from tests.models import var


def test_a_table_counts_once_all_of_it_is_valid():
    reader = type_cells(editor("variable=S"), "oops", top=1)
    assert "At I = i1, S = s0: oops is not a number" in reader.errors[0]
    assert grid(reader).rows[1] == ["i1", "oops", "0.8", "? ✗"]
    assert grid(reader).wrong == [(1, 0)]
    assert "sums to 1.3" in type_cells(reader, "1/2", top=1).errors[0]
    assert grid(reader).wrong == [(1, 0), (1, 1)]
    assert reader.act("variable", "I").graphs[0].nodes["S"].look == looks.LACKING
    assert not type_cells(reader.act("variable", "S"), "50%", top=1, left=1).errors
    assert "Changed P(S | I). The model has the new numbers." in reader.sentence


def test_an_unfinished_table_waits_through_other_edits_and_pages():
    reader = paste(editor("model=student&variable=I"), "i0;3\ni1;1")
    assert "The row sums to 4" in reader.errors[0]
    assert "edit of P(I) is not finished" in reader.open("clique-tree").text
    add(reader.open("your-model?variable=I").act("name", "IQ"), "Luck")
    for link in ("message-passing", "your-model?tab=save"):
        assert "edit of P(IQ) is not finished" in reader.open(link).text
        assert model_of(reader).factors[2].values.tolist() == [0.7, 0.3]
    assert "Finish P(IQ)" in reader.text
    assert "unfinished in" in reader.act("network", ["IQ"]).act("states", "i0, i1, i2").sentence
    reader.act("undo").act("normalise")
    assert model_of(reader).factors[2].values.tolist() == [0.75, 0.25]
    assert not reader.errors
    assert "not finished" not in reader.open("clique-tree").text


def test_an_unfinished_table_is_named_when_its_variable_is_removed():
    reader = type_cells(editor("variable=I"), "x").act("remove")
    assert "what was unfinished in P(I). Undo takes it back." in reader.sentence
    assert grid(reader.act("undo").act("variable", "I")).rows == [["x", "0.3", "? ✗"]]


def test_a_row_that_nearly_sums_to_one_is_pointed_out():
    reader = paste(editor("variable=I"), "0.33\t0.66")
    assert "misses 1 a little" in reader.text
    assert "misses 1" not in reader.act("normalise").text


def test_labelled_rows_and_cells_past_the_edge_are_not_misplaced():
    reader = type_cells(editor("variable=S"), "i1 0.1 0.9", "i0 0.7 0.3")
    assert "Nothing was pasted" in reader.refusal
    paste(reader, "i1\t0.1\t0.9\ni0\t0.7\t0.3")
    assert grid(reader).rows[0] == ["i0", "0.7", "0.3", "1 ✓"]


@pytest.mark.parametrize(
    ("key", "text"), [("name", "Z"), ("states", "off, on"), ("factor_name", "ψ")]
)
@pytest.mark.parametrize("table", [0, 1])
def test_a_cell_typed_straight_after_a_rename_reaches_its_table(key, text, table):
    reader = editor("model=misconception&variable=A")
    reader.act("factor", list(reader.control("factor").options)[table])
    on_screen = grid(reader)
    reader.act(key, text).act(on_screen.key, [0, 0, [["77"]]])
    assert grid(reader).rows[0][1:] == ["77", on_screen.rows[0][2]]


@pytest.mark.parametrize(("key", "value"), [("states", "i1, i0"), ("variable", "C")])
def test_a_cell_never_reaches_a_table_that_has_moved(key, value):
    reader = editor("variable=I")
    on_screen = grid(reader).key
    assert reader.act(key, value).control(on_screen) is None


@pytest.mark.parametrize(
    ("x", "text"),
    [
        ("G", ".1 .05 .9 .5\n.6 .25 .08 .3\n.3 .7 .02 .2"),
        ("G", "I,i0,i0,i1,i1\nD,d0,d1,d0,d1\ng1,1,1,1,1\ng2,0,0,0,0\ng3,0,0,0,0"),
        ("L", "g1\tg2\tg3\n.1\t.4\t.99\n.9\t.6\t.01"),
        ("S", "\ti0\ti1\ns0\t.95\t.2\ns1\t.05\t.8"),
        ("S", "s0\t.95\t.2\ns1\t.05\t.8"),
    ],
)
def test_a_transposed_table_is_called_that(x, text):
    assert "rows and columns are swapped" in paste(editor(f"variable={x}"), text).refusal


def test_a_transposed_block_is_called_that_and_no_other_fault_is():
    assert "swapped?" in type_cells(editor("variable=L"), ".1 .4 .99", ".9 .6 .01").refusal
    assert "meant as rows" in type_cells(editor("variable=S"), ".95 .2", ".05 .8").errors[0]
    assert "meant as rows" not in type_cells(editor("variable=S"), ".5 .2").errors[0]
    assert "no state 'i2'" in paste(editor("variable=S"), "i0,.9,.1\ni2,.2,.8").refusal


def test_a_long_table_is_edited_a_page_at_a_time():
    model = pgm.Model([pgm.Factor([var("A", 250), var("B", 2)], np.ones(500))])
    reader = type_cells(editor(upload=model).act("grid_page", 1), "7", top=3, left=1)
    assert len(grid(reader).rows) == 50
    assert model_of(reader).factors[0].values[203].tolist() == [1, 7]
    assert grid(type_cells(reader, "x", top=4)).wrong == [(4, 0)]
    assert not grid(reader.act("grid_page", -1)).wrong


def test_a_table_too_wide_for_the_grid_is_filled_from_a_file():
    wide = var("A", 201)
    reader = editor(upload=pgm.Model([pgm.Factor([wide], np.ones(201))]))
    assert "up to 200 columns" in reader.text
    rows = "".join(f"{state},{k}\n" for k, state in enumerate(wide.states))
    reader.upload({"a.csv": f"A,value\n{rows}".encode()}, "table_csv")
    assert model_of(reader).factors[0].values.tolist() == list(range(201))
