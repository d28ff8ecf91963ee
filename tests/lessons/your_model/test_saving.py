import pytest

import pgm_core as pgm
from pgm_core.formats import load_bytes
from tests.lessons.your_model.editing import editor
from tests.reader import Reader


def saved(reader, extension):
    name, content = reader.act("format", extension).act(f"save_{extension}").file
    return name, load_bytes(content, name)


def test_a_file_has_what_was_typed_just_before():
    reader = editor("model=student&variable=G").act("name", "Grade").act("tab", "save")
    reader.act("title", "My class").act("description", "Week 3").act("description", "Week 3 ")
    for extension in ("uai", "bif", "net", "bifxml", "json"):
        name, model = saved(reader, extension)
        assert (name, len(model.variables)) == (f"My-class.{extension}", 8)
    assert "Grade" in model.variables
    assert model.info.description == "Week 3"
    assert reader.act("undo").sentence.startswith("Changed the title")


def test_evidence_is_saved_beside_a_uai_file():
    reader = editor("model=asia&tab=posteriors&format=uai").act("evidence", ["clear"])
    assert reader.act("tab", "save").control("save_evidence") is None
    reader.act("tab", "posteriors").act("evidence", ["add", "Tub:no"]).act("tab", "save")
    assert reader.act("save_evidence").file.name == "Asia.uai.evid"


@pytest.mark.parametrize("extension", ["bif", "bifxml", "net"])
def test_saving_says_what_a_format_cannot_hold(extension):
    reader = editor(f"model=grid&tab=save&format={extension}")
    assert "holds only Bayesian" in reader.text
    assert reader.act(f"save_{extension}").file is None
    assert reader.control("portable") is None


def test_each_format_names_what_it_leaves_out_of_this_model():
    reader = editor("model=student&tab=save")
    assert "leaves out" not in reader.text
    assert "XMLBIF leaves out the credit, the evidence," in reader.act("format", "bifxml").text
    assert "BIF leaves out the description, the credit," in reader.act("format", "bif").text
    assert reader.control("portable") is None


def test_a_name_that_other_tools_cannot_read_comes_with_a_form_that_they_can():
    reader = editor("model=student&variable=G").act("name", "My *grade*").act("tab", "save")
    assert "My *grade*" in saved(reader, "bif")[1].variables
    assert "Expect pyAgrum and pgmpy to refuse or misread" in reader.text
    assert "My_grade" in saved(reader.act("portable", True), "bif")[1].variables
    assert "Names are changed: 'My *grade*' to My_grade." in reader.text
    assert "Expect" not in reader.text
    assert "My *grade*" in saved(reader, "json")[1].variables


def test_a_name_that_the_format_cannot_hold_can_be_adapted():
    reader = editor("model=student&variable=G").act("name", '5"').act("tab", "save")
    assert "BIF cannot hold the name" in reader.act("format", "bif").text
    assert "X5" in saved(reader.act("portable", True), "bif")[1].variables


def test_uai_for_other_tools_has_the_same_posteriors():
    reader = editor("model=student&tab=save&format=uai")
    assert "a reading order that is not the format's" in reader.text
    plain = pgm.calibrate(saved(reader, "uai")[1], {"3": "2"})
    adapted = pgm.calibrate(saved(reader.act("portable", True), "uai")[1], {"3": "2"})
    assert "It becomes a Markov network" in reader.text
    for x in plain.tree.model.variables:
        assert adapted.marginal(x).is_close(plain.marginal(x))


@pytest.mark.parametrize("name", ["asia.dne", "hoi1.fg", "pedigree1.uai"])
def test_an_uploaded_file_can_be_saved(networks, name):
    path = networks.parent / "more-networks" / name
    if not path.exists():
        pytest.skip("there is no folder more-networks beside PGM_LAB_NETWORKS")
    reader = Reader("your-model").upload({name: path.read_bytes()}).act("tab", "save")
    assert saved(reader, "json")[1].variables == pgm.load(path).variables
