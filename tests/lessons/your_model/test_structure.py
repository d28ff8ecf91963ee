import pytest

import pgm_core as pgm
from pgm_core.editing.structure import table_of
from tests.lessons.your_model.editing import add, editor, grid, model_of, paste, type_cells


def test_a_homework_network_from_nothing():
    reader = add(editor().act("start", "new"), "Rain", "wet, dry")
    assert reader.control("add").fields[1].value == "wet, dry"
    type_cells(reader, "1/5 0,8")
    type_cells(add(reader, "Wet").act("edges", ["add", "Rain"]), "90% 10%", "0.25 0.75")
    assert [(e.a, e.b, e.to) for e in reader.graphs[0].edges] == [("Rain", "Wet", True)]
    assert "yes 0.38" in reader.act("tab", "posteriors").text
    reader.act("tab", "edit").act("edges", ["remove", "Rain"])
    assert "Removed Rain → Wet. The rows for Rain = wet stay." in reader.sentence
    assert grid(reader).rows == [["0.9", "0.1", "1 ✓"]]


def test_a_markov_network_from_nothing():
    reader = add(add(editor("model=new-markov"), "A", "a0, a1"), "B", "b0, b1, b2")
    assert "in no factor yet" in reader.text
    paste(reader.act("edges", ["add", "A"]), "1\t2\n3\t4\n5\t6")
    assert model_of(reader).factors[0].scope == ("B", "A")
    assert pgm.calibrate(model_of(reader)).marginal("A").values == pytest.approx([9 / 21, 12 / 21])
    reader.act("factor_name", "ψ").act("add_factor")
    assert model_of(reader).factor_names == ["ψ", "f2"]
    assert reader.act("factor", "ψ").control("factor").options["ψ"] == "ψ over B, A"
    reader.act("factor", "f2").act("remove_factor").act("edges", ["remove", "A"])
    assert not model_of(reader).factors
    assert reader.act("remove").act("remove").params["model"] == "new-markov"
    assert "choose its neighbours" in reader.text


def test_a_factor_over_chosen_variables():
    reader = editor("model=misconception&variable=A").act("new_scope", ["clear"])
    assert "Choose the variables" in reader.act("add_factor").refusal
    for x in "BCD":
        reader.act("new_scope", ["add", x])
    assert grid(reader.act("add_factor")).heads[:2] == ["B", "C"]
    assert "remove that factor" in reader.act("edges", ["remove", "D"]).refusal


def test_a_refused_change_is_explained_and_changes_nothing():
    reader = editor("model=student&variable=C")
    assert "c0 appears twice" in reader.act("states", "c0, c0").refusal
    assert "cycle: C → D → G → C" in reader.act("edges", ["add", "G"]).refusal
    assert "already a variable called G" in add(reader, "G").refusal
    assert "Type a name" in add(reader, " ").refusal
    assert reader.params["model"] == "student"
    assert reader.control("undo").on_click is None


@pytest.mark.parametrize(
    ("states", "said", "row"),
    [
        ("A, B, g3", "g1 becomes A and g2 becomes B, with the same numbers.", "0.3 0.4 0.3"),
        ("g2, g1, g3", "Each keeps its numbers.", "0.4 0.3 0.3"),
        (
            "g1, g2, g3, g4",
            "probability 0 in P(G | I, D), and uniform rows in P(L",
            "0.3 0.4 0.3 0",
        ),
        ("g1, g3", "Removed: g2, and the rest of each row is rescaled to sum to 1.", "0.5 0.5"),
    ],
)
def test_numbers_follow_their_states(states, said, row):
    reader = editor("variable=G").act("states", states)
    assert said in reader.sentence
    assert grid(reader).rows[0][2:-1] == row.split()


@pytest.mark.parametrize(
    ("states", "in_order", "by_name"),
    [
        ("g0, g1, g2", [0.3, 0.4, 0.3], [0, 3 / 7, 4 / 7]),
        ("g2, g1, x", [0.3, 0.4, 0.3], [4 / 7, 3 / 7, 0]),
        ("g1, x", [3 / 7, 4 / 7], [1, 0]),
        ("x, g1, y, z", [0.3, 0.4, 0.3, 0], [0, 1, 0, 0]),
    ],
)
def test_states_that_may_be_renamed_or_replaced_are_asked_about(states, in_order, by_name):
    reader = editor("variable=G").act("states", states)
    assert reader.sentence.startswith("Where do the numbers go?")
    assert reader.control("states").value == states
    assert model_of(reader).variables["G"].states == ("g1", "g2", "g3")
    for key, row in [("reading_0", in_order), ("reading_1", by_name)]:
        table = table_of(model_of(reader.act(key)), "G")
        assert table.values[0, 0] == pytest.approx(row)
        assert reader.control(key) is None and "set aside" not in reader.sentence
        reader.act("undo")
    assert reader.act("keep_states").control("states").value == "g1, g2, g3"


def test_a_question_about_states_waits_and_the_lessons_say_so():
    reader = editor("variable=G").act("states", "g0, g1, g2").act("variable", "I")
    assert reader.control("reading_0") is None
    assert "new states of G are not in the model yet" in reader.follow("Clique tree").text
    reader.open("your-model?variable=G").act("reading_0")
    assert "not in the model yet" not in reader.follow("Clique tree").text


def test_another_edit_names_the_question_that_it_drops():
    reader = editor("variable=G").act("states", "g0, g1, g2").act("name", "Mark")
    assert "The states that you typed for G are set aside." in reader.sentence
    assert reader.act("undo").control("states").value == "g0, g1, g2"


def test_rows_left_with_only_zeros_are_filled_only_when_asked():
    reader = editor("model=asia&variable=Either").act("states", "yes, no, maybe")
    before = grid(reader).rows
    assert grid(reader.act("states", "no, maybe")).rows == before
    assert "Equal probabilities fill 3 rows left with only zeros." in reader.text
    rows = [row[2:4] for row in grid(reader.act("reading_0")).rows]
    assert rows == [["0.5", "0.5"]] * 3 + [["1", "0"]]


@pytest.mark.parametrize(("key", "value"), [("states", "s0"), ("remove", None)])
def test_dropped_evidence_is_named_and_undo_brings_it_back(key, value):
    reader = editor("model=student&variable=S").act(key, value)
    assert "That drops the evidence S = s1" in reader.sentence
    assert model_of(reader).info.evidence == {"H": "h0"}
    assert model_of(reader.act("undo")).info.evidence == {"S": "s1", "H": "h0"}


def test_a_stored_tree_that_no_longer_fits_is_named():
    reader = editor("model=student&variable=H")
    assert "drops" not in reader.act("states", "h1, h0").sentence
    assert "That drops the stored clique tree." in reader.act("edges", ["add", "C"]).sentence


def test_a_label_can_be_changed_and_removed():
    reader = editor("variable=G").act("name", "Mark")
    assert "Its label is still Grade." in reader.sentence
    on_screen = grid(reader).key
    assert model_of(reader.act("label", " Exam ")).info.labels["Mark"] == "Exam"
    assert "Mark" not in model_of(reader.act("label", "")).info.labels
    assert grid(reader).key == on_screen


def test_removing_a_parent_says_which_numbers_stay():
    reader = editor("variable=D").act("remove")
    assert "Removed D. In P(G | I, D), the numbers for its first" in reader.sentence
