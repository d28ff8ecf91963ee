import pytest

import pgm_core as pgm
from pgm_core.factors.model import Info
from pgm_core.formats import load_bytes
from tests.core.formats.examples import DNET, assert_is_the_example, read

PRIOR = "probs = (0.5, 0.3, 0.2);"
STATES = "states = (low, mid, élevée);"
NOTE = 'node TITLE1 { kind = CONSTANT; discrete = FALSE; title = "a; {b} // c"; };'


@pytest.mark.parametrize(
    "changes",
    [
        (
            "(((0.1, 0.9), (0.2, 0.8), (0.3, 0.7)),",
            "(0.1, 0.9, 0.2, 0.8, 0.3, 0.7,",
            "((0.4, 0.6), (0.45, 0.55), (1, 0)));",
            "0.4, 0.6, 0.45, 0.55, 1, 0);",
        ),
        ("node C", f"{NOTE} node C"),
        ("node C {", "node C /* } */\n{ user U1 { a = 1; link 1 { path = ((1, 2)); }; };;"),
        (PRIOR, f'equation = "p (Fièvre | ) = 1"; belief = (1, 0, 0); {PRIOR}'),
        (STATES, 'statetitles = ("low", "mid", "élevée");'),
        (STATES, f"discrete = FALSE; levels = (0, 1, 2, 3); {STATES}"),
    ],
)
def test_dialects(changes):
    model = read(".dne", *changes)
    assert_is_the_example(model)
    assert model.notices == ()


def test_texts_positions_and_evidence_are_kept():
    header = 'bnet demo { title = "A \\"net\\""; comment = "One \\\n\t\tline.\\nTwo";'
    model = read(".dne", "bnet demo {", header, PRIOR, f"{PRIOR} evidence = #1;")
    assert model.info == Info(
        title='A "net"',
        description="One line.\nTwo",
        labels={"A": "An A"},
        positions={"A": (10, 20)},
        evidence={"Fièvre": "mid"},
    )
    assert load_bytes(DNET.encode(), "x.DNET").info.title == "demo"


@pytest.mark.parametrize(
    ("fields", "states"),
    [
        ("discrete = FALSE; levels = (0, 1, 2.5, INFINITY);", "0 to 1,1 to 2.5,2.5 to INFINITY"),
        ("discrete = TRUE; levels = (1, 5, 10);", "1,5,10"),
        ("numstates = 3;", "0,1,2"),
    ],
)
def test_states_without_names(fields, states):
    assert ",".join(read(".dne", STATES, fields).variables["Fièvre"].states) == states


def test_a_deterministic_node():
    node = "node D { states = (x, y); parents = (A, C); functable = ((x, y), (#0, x)); };"
    model = read(".dne", "node C", f"{node} node C")
    assert model.factors[2].values.tolist() == [[[1, 0], [0, 1]], [[1, 0], [1, 0]]]


def test_what_is_left_out_is_named():
    constant = "node K { kind = CONSTANT; value = 3; };"
    model = read(".dne", "node C {", f"{constant} node C {{ likelihood = (0.2, 1);")
    assert "The constants K were left out" in model.notices[0]
    assert "The findings for C were left out" in model.notices[1]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("NATURE", "DECISION", "Line 4: A has the type decision"),
        ("discrete = TRUE", "discrete = FALSE", "Line 4: A has the type continuous"),
        (PRIOR, "", "no table for Fièvre"),
        (PRIOR, 'equation = "x";', "Line 8: .*given by an equation"),
        (PRIOR, f"{PRIOR} delays = ((1));", "Line 8: .*time delay"),
        (PRIOR, f"{PRIOR} evidence = hot;", "Line 8: Fièvre has no state 'hot'"),
        (PRIOR, "functable = (low, mid);", "Line 8: .*2 states but needs 1"),
        (PRIOR, "functable = #3;", "Line 8: Fièvre has no state '#3'"),
        ("(1, 0)", "(@imposs, @imposs)", "Line 9: .*'@imposs', which is not a number"),
        ("(1, 0)", "(1)", "Line 9: .*row of 1 numbers, but needs 2"),
        ("(1, 0)", "(1, 1)", "Line 9: .*sums to 2"),
        ("0.25, 0.75", "0,25, 0,75", "Line 4: .*decimals with a point"),
        ("(A, Fièvre)", "(A, Z)", "Line 9: .*unknown variable Z"),
        ("(off, on);", "(off, on)", "Line 9: .*states lacks its semicolon"),
        ("node C", "node A", "Line 9: .*declared twice"),
        ("node C", "node C (Kind)", "Line 9: .*inherits from a class"),
        ("bnet demo", "bnet a {}; bnet b", "more than one network"),
        ("bnet demo", "thing demo", "there is no 'bnet"),
    ],
)
def test_refusals(old, new, message):
    with pytest.raises(pgm.PgmError, match=message):
        read(".dne", old, new)
