import pytest

import pgm_core as pgm
from tests.core.formats.examples import NET, TABLE, assert_is_the_example, read

HEADER = "net { name = demo; }"


@pytest.mark.parametrize(
    "changes",
    [
        (HEADER, ""),
        (HEADER, "net\n{\n}"),
        (HEADER, 'net { HR_Desc = "50% of \\"{a; b}\\"\n = c"; node_size = (80.0 40.0); }'),
        (HEADER, "class demo { inputs = (); outputs = ();", "(1 0)));\n}", "(1 0))); } } % demo"),
        ("(0.1 0.9)", '(0.1 % A=no; 5" (\n 0.9)'),
        ("(0.1 0.9) (0.2 0.8)", "(1e-1 .9)(2.0E-001 0.80000000)"),
        (NET[NET.index("(((") : NET.rindex(";")], f"({TABLE})"),
        ('("no" "yes")', "(no yes )"),
        ("node A", "discrete node A"),
        ("potential (A)", "potential ( A | )"),
        ("node C {", 'node C{ subtype = label; ID = "C"; HR_State_0 = "";'),
        ("data = (0.25", "experience = (7); fading = (1); data\n = (0.25"),
        ("data = (0.25", "model_nodes = (); model_data = (if(x==1, 2, 3)); data = (0.25"),
    ],
)
def test_dialects(changes):
    model = read(".net", *changes)
    assert_is_the_example(model)
    assert model.notices == ()


def test_title_labels_and_positions_with_y_downward():
    info = read(".net", "demo;", 'demo; HR_Desc = "a\\nb";').info
    assert (info.title, info.description) == ("demo", "a\nb")
    assert (info.labels, info.positions) == ({"A": "An A"}, {"A": (10, -20)})


def test_counts_are_normalised_with_a_notice():
    model = read(".net", "(0.25 0.75)", "(1 3)", "(0.4 0.6)", "(2 3)")
    assert_is_the_example(model)
    assert "A, C hold counts" in model.notices[0]


def test_no_data_is_uniform_with_a_notice():
    model = read(".net", "data = (0.25 0.75);", "")
    assert model.factors[0].values.tolist() == [0.5, 0.5]
    assert "no numbers for A" in model.notices[0]


@pytest.mark.parametrize(
    ("written", "states"),
    [
        ('("" ""); subtype = boolean', ("false", "true")),
        ('("" ""); subtype = number; state_values = (2 4.5)', ("2", "4.5")),
        ('("" ""); subtype = interval; state_values = (0 9 infinity)', ("0 - 9", "9 - infinity")),
        ('("" "")', ("0", "1")),
        ('("5%" "a \\"b\\"")', ("5%", 'a "b"')),
        ("([0;1[ >=1 )", ("[0;1[", ">=1")),
    ],
)
def test_states(written, states):
    assert read(".net", '("no" "yes")', written).variables["A"].states == states


@pytest.mark.parametrize(("second", "noticed"), [("A=yes Fièvre=low", 1), ("A=no Fièvre=mid", 0)])
def test_comments_that_contradict_the_order_get_a_notice(second, noticed):
    rows = f"(0.1 0.9) % A=no Fièvre=low\n (0.2 0.8) % {second}\n"
    model = read(".net", "demo;", 'demo; software = "aGrUM";', "(0.1 0.9) (0.2 0.8)", rows)
    assert_is_the_example(model)
    assert len(model.notices) == noticed


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("node C", "continuous node C", "Line 4: C has the type continuous"),
        ("node C", "decision C", "Line 4: C has the type decision"),
        ("node C", "utility C", "Line 4: C has the type utility"),
        ("node C", "instance I : Other (x = A; y = C)", "Line 4: .*instance of another class"),
        ("node C", "node A", "Line 4: .*A is declared twice"),
        ("data = (0.25 0.75)", "model_data = (Binomial(1, 0.75))", "Line 5: .*expressions"),
        ("(0.25 0.75)", "(0.25)", "Line 5: .*1 numbers, but needs 2"),
        ("(0.25 0.75)", "(0,25 0,75)", "Line 5: .*decimals with a point"),
        ("(0.25 0.75)", "(-1 -3)", "Line 5: .*negative"),
        ("(0.25 0.75);", "(0.25 0.75); data = (1 1);", "Line 5: .*data appears twice"),
        ("data = (0.25", "experience = (7) data = (0.25", "Line 5: .*lacks its semicolon"),
        ("(0.2 0.8)", "(0 0)", "Line 7: .*A = no, Fièvre = mid sums to 0"),
        ("(0.2 0.8) (0.3 0.7)", "(0.2) (0.8 0.3 0.7)", "Line 7: .*row of 1 numbers, but needs 2"),
        ("0.9) (0.2 0.8) (0.3", "0.9 0.2) (0.8 0.3", "Line 7: .*row of 3 numbers"),
        ("(1 0)))", "(1 0))", "Line 7: .*brackets that do not match"),
        ("C | A", "C A", "Line 7: .*bar before the parents"),
        ("C | A", "C | Z", "Line 7: .*unknown variable Z"),
        ("potential (A) { data = (0.25 0.75); }", "", "no potential for A"),
        ("(A) { data = (0.25 0.75); }", "(A | C) { }", "directed cycle: A → C → A"),
        ("0)));\n}", "", "Line 9: the file ends in the middle"),
        (NET, NET * 2, "more than one network"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals(old, new, message):
    with pytest.raises(pgm.PgmError, match=message):
        read(".net", old, new)
