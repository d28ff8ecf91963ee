import gzip

import pytest

import pgm_core as pgm
from pgm_blocks import graph as looks
from pgm_core.formats import dump
from tests.lessons.your_model.editing import add, editor, grid, model_of
from tests.models import sample, var
from tests.odd_models import MARKUP, ODD_MODELS
from tests.reader import Reader, assert_works, overlapping

TABS = {
    "edit": "Click a cell|no factor",
    "posteriors": "Marginals|Posteriors given",
    "save": "JSON",
}


def test_it_opens_on_a_table_of_the_student_network():
    reader = editor()
    assert reader.sentence.startswith("Student has 8 variables and 8 factors")
    assert "5 cliques 24 largest table" in reader.sentence
    assert grid(reader).heads == ["I", "D", "G = g1", "G = g2", "G = g3", "Sum"]
    assert grid(reader).rows[0] == ["i0", "d0", "0.3", "0.4", "0.3", "1 ✓"]
    assert reader.tables[0].in_full().shape == (12, 4)  # for Download
    assert not reader.params


def test_a_click_on_the_graph_leads_to_the_variables_table():
    reader = editor("model=asia&tab=save").act("network", ["Tub"])
    assert reader.params == {"model": "asia", "variable": "Tub"}
    assert reader.graphs[0].nodes["Tub"].look == looks.NOW
    assert reader.act("variable", "Lung").control("name").value == "Lung"


@pytest.mark.parametrize("query", ["tab=nonsense", "model=nonsense"])
def test_a_faulty_link_opens_with_a_notice(query):
    reader = editor(query)
    assert "nonsense" in reader.notices[0]
    assert_works(reader, "Click a cell")


def test_an_unknown_place_is_passed_over():
    assert editor("variable=x&factor=y&grid_page=9").text == editor().text


def test_things_to_try():
    assert "choose its parents" in editor().follow("Type in your homework").text
    reader = editor().follow("Make inference harder").act("edges", ["add", "C"])
    assert "Added C → H" in reader.sentence
    assert "48 largest table" in reader.sentence
    reader = editor().follow("Explain a symptom away").act("evidence", ["add", "XRay:yes"])
    assert "Lung cancer yes 0.4443" in reader.text
    assert "Lung cancer yes 0.05671" in reader.act("evidence", ["add", "Tub:yes"]).text


def test_pasted_text_opens_or_is_refused_with_its_place():
    reader = editor().act("open_pasted", {"pasted": "network x {\n}\noops"})
    assert "Line 3" in reader.refusal
    reader.act("open_pasted", {"pasted": "MARKOV 1 2 1 1 0 2 1 3"})
    assert model_of(reader).factors[0].values.tolist() == [1, 3]


def test_a_uai_file_with_its_evidence_and_a_packed_bif():
    reader = editor("tab=posteriors").upload({"x.evid": b"1 1 0"})
    assert "Upload its .uai file first" in reader.refusal
    reader.upload({"m.UAI": b"MARKOV 2 2 2 1 2 0 1 4 1 2 3 4", "m.uai.evid": b"1 1 0"})
    assert "0 0.25 1 0.75" in reader.text
    assert "0 0.3333 1 0.6667" in reader.upload({"other.evid": b"1 1 1"}).text
    bif = dump(sample("asia"), ".bif").text.replace("Smoke", "Fumée")
    assert "Fumée yes 0.5" in reader.upload({"a.bif.gz": gzip.compress(bif.encode("utf-16"))}).text


def test_posteriors_under_evidence_which_the_model_keeps():
    reader = editor("model=student&tab=posteriors").act("evidence", ["clear"])
    assert "0.07895" in reader.act("evidence", ["add", "G:g3"]).text
    assert model_of(reader).info.evidence == {"G": "g3"}
    reader = editor("model=asia&tab=posteriors").act("evidence", ["add", "Tub:yes"])
    assert "probability" in reader.act("evidence", ["add", "Either:no"]).errors[0]
    assert_works(reader.act("evidence", ["clear"]), "Marginals")


def test_a_tree_that_is_too_large_leaves_the_model_editable():
    scope = [var(f"V{k}", 10) for k in range(9)]
    pairs = [pgm.Factor([a, b], [1] * 100) for k, a in enumerate(scope) for b in scope[:k]]
    reader = editor(upload=pgm.Model(pairs))
    assert_works(reader, "The clique tree is too large")
    assert "limit" in reader.act("tab", "posteriors").errors[0]


@pytest.mark.parametrize("lesson", ["Clique tree", "Message passing", "Calibrated tree", "HACP"])
def test_the_lessons_open_the_edited_model(lesson):
    reader = editor("variable=G").act("name", "Mark").follow(lesson)
    assert "Mark" in model_of(reader).variables
    assert not reader.errors


def test_one_visitor_never_sees_anothers_model():
    assert add(editor("variable=G").act("name", "Secret"), "Hidden").page.identity is None
    assert "G" in editor().graphs[0].nodes
    assert "does not carry" in editor("model=upload").text
    assert not any("yours" in x for x in Reader("clique-tree").control("model").options.values())
    assert "G" in sample("student").variables


@pytest.mark.parametrize("name", ODD_MODELS)
def test_odd_models_open_in_every_tab(name):
    for tab, words in TABS.items():
        assert_works(editor(f"tab={tab}", ODD_MODELS[name]), words)


def test_names_are_never_read_as_marks():
    assert_works(editor(upload=MARKUP), "<u>")
    name = "**a_{1}**@b{c}"
    reader = add(editor("model=new"), name, f"{name}, \\")
    assert f"Added {name}, with the states {name} and \\." in reader.sentence
    assert f"Each state of {name} starts" in add(reader, "B").act("edges", ["add", name]).sentence


def test_an_uploaded_alarm_network(networks):
    reader = editor().upload({"alarm.bif": (networks / "bnlearn/alarm.bif").read_bytes()})
    assert "37 variables" in reader.sentence
    for tab, words in TABS.items():
        assert_works(reader.act("tab", tab), words)


@pytest.mark.parametrize(
    "stem", ["alarm", "child", "insurance", "water", "barley", "hepar2", "link"]
)
def test_files_without_positions_are_drawn_whole_or_around_a_variable(networks, stem):
    first, again = (pgm.load(networks / f"bnlearn/{stem}.bif") for _ in range(2))
    (graph,) = editor(upload=first).graphs
    assert len(graph.nodes) == (len(first.variables) if len(first.variables) <= 48 else 16)
    assert not overlapping(graph)
    assert editor(upload=again).graphs[0].layout.at == graph.layout.at
