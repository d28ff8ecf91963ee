import gzip

import pytest

import pgm_core as pgm
from pgm_core.formats import dump_evidence, load_text, with_evidence
from tests.core.formats.examples import (
    FIRST_PARENT_FASTEST,
    MODEL,
    TABLE,
    UAI,
    assert_is_the_example,
    read,
)

FROM_PGMPY = "0.1 0.4 0.2 0.45 0.3 1 0.9 0.6 0.8 0.55 0.7 0"


@pytest.mark.parametrize(
    "changes",
    [
        ("BAYES", "bayes"),
        ("# Fièvre", "", "\n", " \t"),
        ("0.25 0.75", "2.5E-01 # 7\n 7.5e-001"),
        ("3 0 1 2", "3 0 1 2   # C"),
    ],
)
def test_dialects(changes):
    model = read(".uai", *changes)
    assert_is_the_example(model, named=False)
    assert (model.variables["1"].states, model.notices) == (("0", "1", "2"), ())


def test_a_markov_network_with_a_constant_and_a_variable_in_no_factor():
    model = load_text("MARKOV 3 2 3 2  2  2 1 0  0  6 1 2 3 4 5 6  1 7")
    assert list(model.variables) == ["0", "1", "2"]
    assert [(f.scope, f.child, f.values.tolist()) for f in model.factors] == [
        (("1", "0"), None, [[1, 2], [3, 4], [5, 6]]),
        ((), None, 7),
    ]


def test_pyagrum_has_the_first_parent_fastest():
    scopes = "1 0   # A\n1 1   # B\n3 0 1 2   # C\n"
    model = read(".uai", "# Fièvre", "", "1 0\n1 1\n3 0 1 2\n", scopes, TABLE, FIRST_PARENT_FASTEST)
    assert_is_the_example(model, named=False)
    assert "pyAgrum's order" in model.notices[0]


def test_pgmpy_has_the_first_variable_fastest():
    model = read(".uai", TABLE, FROM_PGMPY)
    assert_is_the_example(model, named=False)
    assert "pgmpy's order" in model.notices[0]


def test_rows_that_sum_to_one_exactly_decide_between_two_near_orders():
    text = "BAYES 2 2 2 2 1 0 2 0 1  2 0.5 0.5  4 "
    rows = [[0.9, 0.1], [0.105, 0.895]]
    for table, notices in (("0.9 0.1 0.105 0.895", 0), ("0.9 0.105 0.1 0.895", 1)):
        model = load_text(text + table)
        assert (model.factors[1].values.tolist(), len(model.notices)) == (rows, notices)


def test_a_faulty_file_from_pgmpy_gets_no_advice_that_changes_its_numbers():
    for fault in (("0.25 0.75", "0.25 0.85"), ("3\n2 3 2", "4\n2 3 2 2")):
        with pytest.raises(pgm.PgmError, match="order that pgmpy writes") as refusal:
            read(".uai", TABLE, FROM_PGMPY, *fault)
        assert "MARKOV" not in str(refusal.value)


def test_tables_that_are_not_conditional_open_as_factors():
    model = read(".uai", "0.55 1 0", "0.55 0 0")
    assert [f.child for f in model.factors] == [None] * 3
    assert model.factors[2].values[1].tolist() == [[0.4, 0.6], [0.45, 0.55], [0, 0]]
    assert "opened as plain factors" in model.notices[0]
    assert model.notices[0].endswith("the row for 0 = 1, 1 = 2 sums to 0.")


def test_pyagrum_gives_the_order_of_a_markov_table_in_a_comment():
    model = load_text("MARKOV\n2 # nbr Nodes\n2 3\n1\n2 0 1\n\n6 # {0, 1}\n 1 2\n 3 4\n 5 6\n")
    assert model.factors[0].marginal(["0", "1"]).values.tolist() == [[1, 3, 5], [2, 4, 6]]
    assert "pyAgrum's order" in model.notices[0]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("BAYES", "ID", "starts with MARKOV or BAYES"),
        ("2 3 2", "2 3.5 2", "whole number for the variables' numbers of states"),
        ("2 3 2", "2 0 2", "at least one state"),
        ("3 0 1 2", "3 0 1 3", "Factor 3 names the unknown variable 3"),
        ("3 0 1 2", "3 0 1 0", "variable 0 appears twice"),
        ("12 0.1", "11 0.1", "Factor 3 declares 11 entries, but its variables need 12"),
        ("55 1 0", "55 1", "ends before the end of the table of factor 3"),
        ("55 1 0", "55 1 0 0", "goes on after the last table"),
        ("0.25 0.75", "0,25 0,75", "Factor 1 .*decimals with a point"),
        ("0.25 0.75", "0 0", "only zeros"),
        ("3\n2 3 2", "4\n2 3 2 2", "no table for variable 3.*change BAYES to MARKOV"),
    ],
)
def test_refusals(old, new, message):
    with pytest.raises(pgm.PgmError, match=message):
        read(".uai", old, new)


@pytest.mark.parametrize(
    ("data", "evidence", "notice"),
    [
        (b"2 1 2 0 1", {"Fièvre": "élevée", "A": "yes"}, None),
        ("1\r\n2 0\r\n".encode("utf-16"), {"C": "off"}, None),
        (b"1\n1 2 0\n", {"C": "off"}, None),
        (b"1\n2\n 2 0\n 0 1", {"C": "off", "A": "yes"}, None),
        (b"2\n1 2 1\n2 0 0 1 1\n", {"C": "on"}, "2 samples"),
        (b"2\n1 2 1\n0\n", {"C": "on"}, "2 samples"),
        (b"0\n2 0", {}, "announces 0"),
        (b"0", {}, None),
        (b"1\n0", {}, None),
        (b"\n", {}, None),
    ],
)
def test_evidence(data, evidence, notice):
    model = with_evidence(MODEL, data)
    assert (model.info.evidence, MODEL.info.evidence) == (evidence, {})
    assert [notice in text for text in model.notices] == ([True] if notice else [])
    assert with_evidence(MODEL, dump_evidence(model).encode()).info.evidence == evidence


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"1 3 0", "variable 3, but"),
        (b"1 0 2", "variable A the state 2"),
        (b"2 0 0 0 1", "two different states"),
        (b"2 1 1 2", "4 numbers should follow"),
        (b"1 A yes", "whole number"),
    ],
)
def test_bad_evidence(data, message):
    with pytest.raises(pgm.PgmError, match=message):
        with_evidence(MODEL, data)


@pytest.mark.parametrize("beside", ["x.uai.evid", "x.evid"])
def test_load_finds_the_evidence_or_is_told(tmp_path, beside):
    path = tmp_path / "x.uai.gz"
    path.write_bytes(gzip.compress(UAI.encode()))
    assert pgm.load(path).info.evidence == {}
    pgm.save(with_evidence(MODEL, b"1 1 2"), tmp_path / beside)
    assert pgm.load(path).info.evidence == {"1": "2"}
    (tmp_path / "other").write_text("1 0 1")
    assert pgm.load(path, evidence_file=tmp_path / "other").info.evidence == {"0": "1"}
    (tmp_path / beside).write_text("1 9 0")
    with pytest.raises(pgm.PgmError, match=f"{beside}: The evidence names variable 9"):
        pgm.load(path)
