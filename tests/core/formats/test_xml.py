import pytest

import pgm_core as pgm
from pgm_core.formats import load_bytes
from tests.core.formats.examples import (
    FIRST_PARENT_FASTEST,
    TABLE,
    XDSL,
    XMLBIF,
    assert_is_the_example,
    read,
)

DTD = '<!DOCTYPE BIF [<!ELEMENT BIF (NETWORK)*><!ATTLIST VARIABLE TYPE (nature|utility) "nature">]>'
ATTRIBUTES = "".join(f'<!ATTLIST BIF a{k} CDATA "x">' for k in range(200))
CHILD_SLOWEST = "0.1 0.2 0.3 0.4 0.45 1 0.9 0.8 0.7 0.6 0.55 0"
VERSION_02 = ("DEFINITION", "PROBABILITY", "OUTCOME", "VALUE", TABLE, CHILD_SLOWEST)
DETERMINISTIC = (
    *('<cpt id="C">', '<deterministic id="C">'),
    f"<probabilities>{TABLE}</probabilities></cpt>",
    "<resultingstates>on on off off on off</resultingstates></deterministic>",
)


@pytest.mark.parametrize(
    ("extension", "changes"),
    [
        (".xml", ("<BIF ", DTD + "<BIF ")),
        (".xml", ("<BIF ", '<!DOCTYPE BIF SYSTEM "xmlbif.dtd"><BIF ')),
        (".xml", ("<BIF ", '<BIF xmlns="urn:example:xmlbif" ')),
        (".xml", ("0.2 0.8", "0.2 <!-- <VARIABLE> 1 -->\n0.8")),
        (".xml", ("<NAME>demo</NAME>", "")),
        (".xml", ("<NAME>C<", "<NAME>\n  C\n<", ">on<", "><![CDATA[on]]><")),
        (".xml", ("VARIABLE", "variable", "TYPE", "type")),
        (".xml", ("<?xml", "\n\n<?xml")),
        (".xml", ('"nature"', '"discrete"')),
        (".xml", (*VERSION_02, "<NAME>C</NAME>", "<NAME>C</NAME><TYPE>discrete</TYPE>")),
        (".xdsl", ('<state id="on"/>', '<state id="on" label="x"/><property id="k">v</property>')),
        (".xdsl", ('<cpt id="A">', '<cpt id="A" diagtype="target"><parents/>')),
        (".xdsl", ("<extensions>", "<!--", "</extensions>", "-->")),
    ],
)
def test_dialects(extension, changes):
    assert_is_the_example(read(extension, *changes))


@pytest.mark.parametrize(
    ("extension", "changes"),
    [
        (".xml", ("demo</NAME>", "demo</NAME><PROPERTY>short = Hi.</PROPERTY>")),
        (
            ".xdsl",
            ("<node ", "<comment>Hi.</comment><submodel><node ", "</node>", "</node></submodel>"),
        ),
    ],
)
def test_titles_labels_and_positions(extension, changes):
    info = read(extension, *changes).info
    assert (info.title, info.description) == ("demo", "Hi.")
    assert (info.labels, info.positions) == ({"A": "An A"}, {"A": (10, 20)})


def test_weka_calls_its_xml_files_bif():
    assert_is_the_example(load_bytes(XMLBIF.encode(), "model.bif"))


@pytest.mark.parametrize(("encoding", "label"), [("windows-1250", "Déšť"), ("GB2312", "下雨")])
def test_a_declared_encoding(encoding, label):
    text = XDSL.replace("ISO-8859-1", encoding).replace("An A", label).replace("è", "e")
    assert load_bytes(text.encode(encoding), "x.xdsl").info.labels == {"A": label}


def test_states_without_ids_are_numbered_with_a_notice():
    model = read(".xdsl", ' id="off"', "", ' id="on"', "")
    assert model.variables["C"].states == ("0", "1")
    assert "states of C" in model.notices[0]


def test_a_deterministic_node():
    on = read(".xdsl", *DETERMINISTIC).factors[2].values[..., 1]
    assert on.tolist() == [[1, 1, 0], [0, 1, 0]]


def test_pyagrum_has_the_first_parent_fastest():
    model = read(".xdsl", "GeNIe 4.0", "aGrUM 2.1.0", TABLE, FIRST_PARENT_FASTEST)
    assert_is_the_example(model)
    assert "pyAgrum's order" in model.notices[0]


@pytest.mark.parametrize(
    ("extension", "changes", "message"),
    [
        (".xml", ('"nature"', '"decision"'), "A has the type decision"),
        (".xml", ("C</NAME>", "C</NAME><TYPE>continuous</TYPE>"), "C has the type continuous"),
        (".xml", ("<?xml", "<?XML"), "Line 1: .*not well-formed XML.*0.2"),
        (".xml", (">on<", "><5<"), "Line 7: .*not well-formed XML"),
        (".xml", ("</NETWORK></BIF>", ""), "not well-formed XML"),
        (".xml", ("<BIF ", '<!DOCTYPE BIF [<!ENTITY a "b">]><BIF '), "entities"),
        (".xml", ("<BIF ", f"<!DOCTYPE BIF [{ATTRIBUTES}]><BIF "), "101 attributes; the limit"),
        (".xml", ("<BIF ", f'<BIF xmlns="{"x" * 2000}" '), "characters; the limit is 1,000"),
        (".xml", ("US-ASCII", "klingon"), "not in klingon"),
        (".xml", ("NETWORK", "GRAPH"), "not XMLBIF"),
        (".xml", ("</BIF>", "<NETWORK/></BIF>"), "more than one network"),
        (".xml", ("<TABLE>0.25 0.75</TABLE>", ""), "A needs exactly one <table>, and has 0"),
        (".xml", ("<FOR>A</FOR>", "<FOR>A</FOR><ENTRY/>"), "A has <ENTRY>"),
        (".xml", ("<GIVEN>A</GIVEN>", "<GIVEN>Z</GIVEN>"), "unknown variable Z"),
        (".xml", ("<FOR>Fièvre", "<FOR>A"), "table for A appears twice"),
        (".xml", (" 1 0<", "<"), r"P\(C \| A, Fièvre\) has 10 numbers but needs 12"),
        (".xml", (TABLE, CHILD_SLOWEST), "A = no, Fièvre = low sums to 0.3"),
        (".xml", ("0.25 0.75", "1e-400 1"), "too small to tell from 0"),
        (".xdsl", ("</nodes>", '<noisymax id="N"/></nodes>'), "N has the type noisymax"),
        (".xdsl", ("</nodes>", '<equation id="E"/></nodes>'), "E has the type equation"),
        (".xdsl", ('id="C"', 'id="C" dynamic="plate"'), "dynamic network"),
        (".xdsl", ('id="on"', 'id="off"'), "state off appears twice"),
        (".xdsl", (*DETERMINISTIC, "on off<", "on<"), "5 resulting states but needs 6"),
        (".xdsl", (*DETERMINISTIC, "on off<", "on up<"), "C has no state 'up'"),
    ],
)
def test_refusals(extension, changes, message):
    with pytest.raises(pgm.PgmError, match=message):
        read(extension, *changes)
