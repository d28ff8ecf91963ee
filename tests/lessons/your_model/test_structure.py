import pytest

import pgm_core as pgm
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
        ("A, B, g3", "Renamed g1 to A and g2 to B.", "0.3 0.4 0.3"),
        ("g2, g1, g3", "keeps the numbers", "0.4 0.3 0.3"),
        ("g1, g2, g3, g4", "Added g4, with probability 0.", "0.3 0.4 0.3 0"),
        ("g1, g3", "Removed g2, and rescaled the rows to sum to 1.", "0.5 0.5"),
    ],
)
def test_numbers_follow_their_states(states, said, row):
    reader = editor("variable=G").act("states", states)
    assert said in reader.sentence
    assert "uniform" not in reader.sentence
    assert grid(reader).rows[0][2:-1] == row.split()


def test_states_that_may_be_renamed_or_replaced_are_not_guessed():
    assert "one state at a time" in editor("variable=G").act("states", "g0, g1, g2").refusal


def test_removing_a_state_says_what_it_invents_and_drops():
    reader = editor("model=asia&variable=Either&tab=posteriors")
    reader.act("evidence", ["add", "Either:yes"]).act("tab", "edit")
    reader.act("states", "yes, no, maybe").act("states", "no, maybe")
    assert "Rows left with only zeros are now uniform." in reader.sentence
    assert "Either is no longer observed." in reader.sentence


def test_removing_a_parent_says_which_numbers_stay():
    reader = editor("variable=D").act("remove")
    assert "Removed D. In P(G | I, D), the numbers for its first" in reader.sentence
