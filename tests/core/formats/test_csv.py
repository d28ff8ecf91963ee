import csv
import io

import numpy as np
import pytest

import pgm_core as pgm
from pgm_core.formats.factor_csv import read_factor, write_factor
from pgm_core.formats.spreadsheet import csv_text

RAIN = pgm.Variable("Rain", ["no", "yes"])
WET = pgm.Variable("Wét", ["dry", "damp", "very wet"])
VALUES = [[0.5, 0.25, 0.25], [0.1, 0.2, 0.7]]
CLEAN = """Rain,Wét,value
no,dry,0.5
no,damp,0.25
no,very wet,0.25
yes,dry,0.1
yes,damp,0.2
yes,very wet,0.7
"""
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
BITS = [pgm.Variable(x, ["0", "1"]) for x in "AB"]


def test_text_is_never_a_formula_and_numbers_keep_their_digits():
    text = csv_text([["=1+1", "+x", "-x", "@x", " =1", "'=1", "雨"], [np.float64(1 / 3), -2]])
    names, numbers = csv.reader(io.StringIO(text.encode().decode("utf-8-sig")))
    assert text[0] == "\ufeff"
    assert names == ["'=1+1", "'+x", "'-x", "'@x", "' =1", "''=1", "雨"]
    assert numbers == [repr(1 / 3), "-2"]


@pytest.mark.parametrize("known", [(), (RAIN, WET)])
@pytest.mark.parametrize(
    "source",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        EUROPEAN.replace("\n", "\r\n").encode("cp1252"),
        "sep=;\n" + EUROPEAN,
        EUROPEAN.replace(";", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", ",\t"),
        CLEAN.replace("very wet", '"very wet"').replace(",", "  "),
        CLEAN.replace("\n", ",,\n,,,,\n\n"),
        "".join(f",{line}\n" for line in CLEAN.splitlines()),
        "Homework 3,,\n\n" + CLEAN,
        "Homework 3, part b; in full\nBy me\n" + EUROPEAN,
        CLEAN.replace("value", ""),
        f"```csv\n{CLEAN}```\n",
        CLEAN.replace("no,very wet", "no,very\xa0wet"),
        CLEAN.replace("0.5", "０．５").replace("0.7", "７０％"),
        "\n".join("{2},{0},{1}".format(*line.split(",")) for line in CLEAN.splitlines()),
        "\n".join("{0};{2};{1}".format(*line.split(";")) for line in EUROPEAN.splitlines()),
        CLEAN.replace("0.25", "1/4").replace("0.7", "70 %").replace("0.5", '"0,5"'),
    ],
)
def test_as_spreadsheets_save_it(source, known):
    factor = read_factor(source, known)
    assert (factor.variables, factor.values.tolist(), factor.child) == ((RAIN, WET), VALUES, None)


@pytest.mark.parametrize(
    "source",
    [
        CLEAN.partition("\n")[2],
        "\n".join(",".join(line.split(",")[::-1]) for line in CLEAN.splitlines()),
        "\n".join("{1},{0},{2}".format(*line.split(",")) for line in CLEAN.splitlines()[:0:-1]),
        CLEAN.upper(),
        CLEAN.replace("no,dry", "no,ｄｒｙ"),
        "Rain,dry,damp,very wet\nyes,.1,.2,.7\nno,.5,.25,.25",
        "Wét=damp;Wét = dry;Wét: very wet;Rain\n0,25;0,5;0,25;no\n0,2;0,1;0,7;yes",
        "Rain\tP(Wét=dry|Rain)\tP(damp)\tP(Wét = very wet)\nno\t.5\t.25\t.25\nyes\t.1\t.2\t.7",
        "\tdry\tdamp\tvery wet\nRain=no\t.5\t.25\t.25\nRain=yes\t.1\t.2\t.7",
        "Rain \\ Wét,dry,damp,very wet\nno,.5,.25,.25\nyes,.1,.2,.7",
        "yes .1 .2 .7\nno .5 .25 .25",
        "damp,dry,very wet\n.25,.5,.25\n.2,.1,.7",
        "0.5\t0.25\t0.25\n0.1\t0.2\t0.7\n",
        "0,5 0,25 0,25\n0,1 0,2 0,7",
        "0,5\n0,25\n0,25\n0,1\n0,2\n0,7",
    ],
)
def test_layouts_over_known_variables(source):
    factor = read_factor(source, [RAIN, WET])
    assert (factor.variables, factor.values.tolist()) == ((RAIN, WET), VALUES)


@pytest.mark.parametrize(
    "source",
    [
        "B,A,p\n0,0,2\n0,1,4\n1,0,3\n1,1,5",
        "0,0,2\n0,1,3\n1,0,4\n1,1,5",
        "A,1,0\n0,3,2\n1,5,4",
        ",1,0\n0,3,2\n1,5,4",
        "1,4,5\n0,2,3",
        "0,1\n2,3\n4,5",
        "2,3\n4,5",
    ],
)
def test_states_that_are_numbers(source):
    assert read_factor(source, BITS).values.tolist() == [[2, 3], [4, 5]]


@pytest.mark.parametrize(
    "source", ["0.2 0.8", "0,2\n0,8", "yes,no\n.8,.2", "yes,.8\nno,.2", "Rain,p\nno,20%\nyes,80%"]
)
def test_a_prior(source):
    assert read_factor(source, [RAIN]).values.tolist() == [0.2, 0.8]


@pytest.mark.parametrize("known", [(), (RAIN, WET)])
@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("yes,damp,0.2\n", "", "missing rows: 1 of 6, the first for Rain = yes, Wét = damp"),
        ("yes,damp", "no,damp", "Row 6: Rain = no, Wét = damp is already in row 3"),
        ("yes,damp,0.2", "yes,damp", "Row 6: it needs 3 cells, and has 2"),
        ("yes,damp", ",damp", "Row 6: it needs 3 cells, and has 2"),
        ("0.7", "0,7", "Row 7: .*decimals with a point"),
        ("0.5", "half", "Row 2: half is not a number"),
        ("0.7", "1_0", "Row 7: 1_0 is not a number"),
        ("0.7", "-0.7", "Row 7: .*0 or more"),
        ("0.7", '"1,250"', "Row 7: .*thousands or decimals"),
        ("Wét", "Rain", "Row 1: "),
        (CLEAN, " ", "empty"),
    ],
)
def test_refusals(old, new, message, known):
    with pytest.raises(pgm.PgmError, match=message):
        read_factor(CLEAN.replace(old, new), known)


@pytest.mark.parametrize(
    ("source", "known", "message"),
    [
        (CLEAN.replace("yes,dry", "maybe,dry"), [RAIN, WET], "Row 5: Rain has no state 'maybe'"),
        (CLEAN.replace("Rain", "Snow"), [RAIN, WET], "Row 1: the header has 'Snow'"),
        (".5 .25 .25", [RAIN, WET], "Rain has no state|needs 2"),
        ("1 2\n3 4\n5 6", [RAIN, WET], "the rows have 2 cells"),
        (CLEAN.partition("\n")[2], (), "needs a header"),
        ("0,25\n1,75", BITS[:1], "separate columns or mark decimals"),
        (EUROPEAN.replace("0,7", "1.250"), (), "Row 7: .*thousands or decimals"),
        ("A,B\n1,a\n2,b", (), "Row 2: .*last column"),
        ("A,value,Remarks\na,1,ok\nb,2,ok", (), "Row 2: .*holds remarks"),
        ("Rain,Wét,value", [RAIN, WET], "Row 1: .*no rows below"),
        (f"```\n{CLEAN.replace('0.5', 'half')}```", (), "Row 3: half is not a number"),
        ("A,p\na,0\nb,0", (), "only zeros"),
    ],
)
def test_more_refusals(source, known, message):
    with pytest.raises(pgm.PgmError, match=message):
        read_factor(source, known)


@pytest.mark.parametrize(
    ("source", "name", "values"),
    [
        ("p,A\n1,a\n2,b", "A", [1, 2]),
        ("value,A\n0.3,0\n0.7,1", "A", [0.3, 0.7]),
        ("value,A\n3,0\n7,1", "A", [3, 7]),
        ("Value,Dose\n0.3,0.5\n0.7,1.5", "Dose", [0.3, 0.7]),
        ("value,Age\n0.3,<5\n0.7,5", "Age", [0.3, 0.7]),
        ("Value,count\n1,30\n2,70", "Value", [30, 70]),
        ("P,weight\nlow,30\nhigh,70", "P", [30, 70]),
        ("P,value\n0.5,30\n1.5,70", "P", [30, 70]),
        ("P,weight\n0.5,0.3\n1.5,0.7", "P", [0.3, 0.7]),
    ],
)
def test_which_column_has_the_values(source, name, values):
    factor = read_factor(source)
    assert (factor.scope, factor.values.tolist()) == ((name,), values)


def test_other_cells_show_that_a_comma_marks_decimals():
    assert read_factor(EUROPEAN.replace("0,7", "1,250")).values[1, 2] == 1.25


def test_an_accent_is_the_same_however_it_is_stored():
    assert read_factor("A,B,p\ne\u0301,x,1\né,y,2").values.tolist() == [[1, 2]]


def test_awkward_names_survive():
    variables = [pgm.Variable("=1+1", ["-x", "'-x", 'a,"b";']), pgm.Variable("value", ["1", "雨"])]
    factor = pgm.Factor(variables, np.arange(6) / 7)
    for known in ((), variables):
        again = read_factor(write_factor(factor).encode(), known)
        assert (again.variables, again.values.tolist()) == (
            factor.variables,
            factor.values.tolist(),
        )
