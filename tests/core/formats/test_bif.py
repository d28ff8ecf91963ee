import pytest

import pgm_core as pgm
from pgm_core.formats import load_bytes

HEAD = """network demo { }
variable Fièvre { type discrete [ 2 ] { no, yes }; }
variable B { type discrete [ 3 ] { <5, 5-12, 12+/x }; }
"""
PRIOR = "probability ( Fièvre ) { table 0.3, 0.7; }\n"
ROWS = "probability ( B | Fièvre ) {\n (no) 0.1, 0.2, 0.7;\n (yes) 0.5, 0.4, 0.1;\n}\n"
CLEAN = HEAD + PRIOR + ROWS


def read(text):
    return load_bytes(text.encode(), "model.bif")


def assert_is_the_clean_model(model):
    assert model.variables["B"].states == ("<5", "5-12", "12+/x")
    assert model.arrows == [("Fièvre", "B")]
    tables = {f.child: f.values.tolist() for f in model.factors}
    assert tables == {"Fièvre": [0.3, 0.7], "B": [[0.1, 0.2, 0.7], [0.5, 0.4, 0.1]]}


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        PRIOR + ROWS + HEAD,
        HEAD + PRIOR + 'probability ("B" "Fièvre") { table .1 .5 .2 .4 .7 .1; }',
        HEAD + PRIOR + "probability (B|Fièvre){(yes) 5e-1 4E-1 1e-01;(no) .1 .2 .7;}",
        HEAD + PRIOR + "probability (B, Fièvre) { default .5 .4 .1; (no) .1 .2 .7; }",
        HEAD + "probability (Fièvre) { default 0.3 0.7; }" + ROWS,
        HEAD + "probability (Fièvre) { table 0.3, /* a; b */ // c\n 0.7; }" + ROWS,
        CLEAN.replace("demo { }", '"a b" {\n property x = "a;b"\n property y = (1, 2);\n}'),
        CLEAN.replace("{ no, yes }", '{ "no" "yes" }').replace("[ 2 ]", "[2]"),
        CLEAN.replace("variable", "Variable").replace("table", "TABLE"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace("demo { }", "demo { property source http://example.org/a; }"),
        CLEAN.replace("(no)", "( no /* ) */ )").replace(" (yes)", " property a = b ;\n (yes)"),
    ],
)
def test_dialects(text):
    assert_is_the_clean_model(read(text))


@pytest.mark.parametrize(
    "lines",
    [
        "property note = two\n  lines;",
        'property note = "two\n  lines" and\n\n more ;',
        "property note = the\n table of the\n type of thing (see\n below);",
        "property position =\n (1, 2);",
        "property a = 1\n property b = two\n lines;",
        "property no semicolon",
    ],
)
@pytest.mark.parametrize("before", ["type discrete [ 3 ]", "table 0.3", "(no)", "(yes)", "}\nprob"])
def test_a_property_may_have_several_lines_and_takes_in_no_statement(lines, before):
    assert_is_the_clean_model(read(CLEAN.replace(before, f"{lines}\n{before}")))


def test_names_may_be_keywords_or_have_spaces_and_positions_are_kept():
    model = read(
        'variable table { type discrete [2] {very low, property}; property "position = (3, -4)"; }'
        "variable Heart rate { type discrete [1] {type}; }"
        "probability (table) { table .5 .5; }"
        "probability (Heart rate | table) { (very low) 1; (property) 1; }"
    )
    assert model.variables["table"].states == ("very low", "property")
    assert model.arrows == [("table", "Heart rate")]
    assert model.info.positions == {"table": (3, -4)}


def test_states_may_be_intervals():
    model = read(CLEAN.replace("no,", "[0_1),").replace("(no)", "([0_1))").replace("yes", "(1_2]"))
    assert model.variables["Fièvre"].states == ("[0_1)", "(1_2]")
    assert model.factors[1].values[1].tolist() == [0.5, 0.4, 0.1]


def test_a_row_near_one_is_kept_as_written():
    assert read(CLEAN.replace("0.3, 0.7", "0.33, 0.66")).factors[0].values.tolist() == [0.33, 0.66]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (" (yes) 0.5, 0.4, 0.1;\n", "", "Line 5: .*missing rows: 1 of 2.*Fièvre = yes"),
        ("(yes)", "(no)", "Line 7: .*row for Fièvre = no twice"),
        ("(yes)", "(maybe)", "Line 7: Fièvre has no state 'maybe'"),
        ("(yes)", "(yes, no)", "Line 7: .*no state|2 states for 1 parents"),
        ("0.5, 0.4, 0.1", "0.5, 0.5", "Line 7: .*2 numbers but needs 3"),
        ("0.3, 0.7", "0,3 0,7", "Line 4: .*decimals with a point"),
        ("0.3, 0.7", "-0.3, 1.3", "negative"),
        ("0.3, 0.7", "nan, 0.7", "Line 4: .*'nan', which is not a number"),
        ("0.3, 0.7", "0.3, 0.7.1", "Line 4: .*not a number"),
        ("0.3, 0.7", "1e999, 0", "not a finite number"),
        ("0.5, 0.4", "0.5, 0.3", "row for Fièvre = yes sums to 0.9"),
        ("B | Fièvre", "B | Z", "Line 5: .*unknown variable Z"),
        ("variable B", "variable Fièvre", "Line 3: .*declared twice"),
        ("[ 3 ]", "[ 4 ]", "Line 3: B declares 4 states but lists 3"),
        ("discrete [ 2 ] { no, yes }", "continuous", "Line 2: .*type continuous"),
        (PRIOR, "", "no probability block for Fièvre"),
        (PRIOR, PRIOR * 2, "appears twice"),
        (PRIOR, "probability (Fièvre | B) { default .5 .5; }", "directed cycle"),
        (";\n}\n", "", "file ends in the middle"),
        (ROWS, ROWS + "/* variable C {}", r"Line 9: expected .*found '/\*"),
        ("0.7;\n (yes)", "0.7\n (yes)", "Line 6: expected .*a row such as"),
        ("( Fièvre )", "( )", "Line 4: .*names no variable"),
        (CLEAN, "", "empty"),
    ],
)
def test_refusals_name_the_cause_and_the_place(old, new, message):
    with pytest.raises(pgm.PgmError, match=message):
        read(CLEAN.replace(old, new))


def test_a_small_file_cannot_declare_a_huge_table():
    names = [f"X{k}" for k in range(30)]
    text = "".join(f"variable {x} {{ type discrete [2] {{a, b}}; }}" for x in names)
    with pytest.raises(pgm.PgmError, match="1,073,741,824 entries; the limit is 20,000,000"):
        read(text + f"probability ({' '.join(names)}) {{ default .5 .5; }}")
