import random

import numpy as np
import pytest

import pgm_core as pgm
from pgm_core.editing import structure as s
from pgm_core.editing.drafts import draft_of
from pgm_core.editing.names import join_names, split_names, split_states
from pgm_core.formats import lab_json, load_text
from tests.models import binary_model, joint, random_model, sample, summed, var


def rows(model, child):
    return s.table_of(model, child).values.tolist()


@pytest.mark.parametrize("seed", range(40))
def test_renaming_reordering_and_adding_leave_the_distribution_alone(seed):
    model, rng = random_model(seed)[0], random.Random(seed)
    if not all(f.values.any() for f in model.factors):
        model = pgm.Model([f for f in model.factors if f.values.any()], model.variables)
    names, before = list(model.variables), joint(model)
    x = rng.choice(names)
    states = model.variables[x].states
    order = rng.sample(range(len(states)), len(states))
    changed = s.change_variable(model, x, pgm.Variable("new", [states[k] for k in order]))
    assert joint(changed) == pytest.approx(before.take(order, names.index(x)))

    grown = s.add_variable(model, var("Z", 3), directed=True)
    if model.is_bayesian:
        grown = s.add_arrow(grown, "Z", x)
        assert joint(s.remove_variable(grown, "Z")) == pytest.approx(before)
    else:
        grown = s.add_factor(grown, ["Z", x])
    assert summed(grown, joint(grown), names) == pytest.approx(before)


@pytest.mark.parametrize("seed", range(30))
def test_any_run_of_changes_gives_models_that_save_and_calibrate(seed):
    rng, model = random.Random(seed), sample(["student", "misconception", "asia"][seed % 3])
    for k in range(12):
        x, y = (rng.choice(list(model.variables)) for _ in "xy")
        states = rng.sample([*model.variables[x].states, "p", "q"], rng.randint(1, 3))
        change, *arguments = rng.choice(
            [
                (s.add_variable, var(f"N{k}"), seed % 3 != 1),
                (
                    s.change_variable,
                    x,
                    pgm.Variable(rng.choice([x, y, f"R{k}"]), dict.fromkeys(states)),
                ),
                (s.remove_variable, x),
                (s.add_arrow, x, y),
                (s.remove_arrow, x, y),
                (s.add_factor, [x, y]),
                (s.remove_edge, x, y),
            ]
        )
        try:
            model = change(model, *arguments) or model
        except pgm.PgmError:
            continue
        assert lab_json.write(load_text(lab_json.write(model))) == lab_json.write(model)
    assert np.exp(pgm.calibrate(model).log_z) == pytest.approx(joint(model).sum())


def test_a_renamed_variable_takes_along_all_that_is_stored(student):
    model = s.change_variable(student, "S", pgm.Variable("SAT", ["low", "high"]))
    assert "P(J | L, SAT)" in model.factor_names
    assert model.info.evidence == {"SAT": "high", "H": "h0"}
    assert model.info.positions["SAT"] == student.info.positions["S"]
    assert pgm.clique_tree(model).cliques[3] == ("G", "SAT", "I")


def test_states_come_and_go(student):
    more = s.change_variable(student, "I", pgm.Variable("I", ["i0", "mid", "i1"]))
    assert rows(more, "I") == [0.7, 0, 0.3]
    assert rows(more, "S") == [[0.95, 0.05], [0.5, 0.5], [0.2, 0.8]]
    fewer = s.change_variable(student, "G", pgm.Variable("G", ["g1", "g3"]))
    assert rows(fewer, "G")[1][1] == pytest.approx([0.5 / 0.7, 0.2 / 0.7])
    assert rows(fewer, "L") == [[0.1, 0.9], [0.99, 0.01]]
    assert s.change_variable(student, "S", pgm.Variable("S", ["s0"])).info.evidence == {"H": "h0"}


def test_a_removed_arrow_leaves_the_first_rows_and_a_smaller_tree(student):
    model = s.remove_arrow(student, "D", "G")
    assert rows(model, "G") == [[0.3, 0.4, 0.3], [0.9, 0.08, 0.02]]
    assert pgm.clique_tree(model).total_size < pgm.clique_tree(student).total_size


def test_removing_a_variable_skips_zeros_and_keeps_names_apart():
    model = s.remove_variable(binary_model(("AB", [0, 0, 3, 4])), "A")
    assert model.factors[0].values.tolist() == [3, 4]
    loop = s.remove_variable(s.remove_variable(sample("misconception"), "B"), "D")
    assert loop.factor_names == ["φ(A)", "φ(C)", "φ(C)′", "φ(A)′"]
    assert s.remove_variable(model, "B") is None


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda m: s.add_arrow(m, "H", "C"), "directed cycle: C → D → G"),
        (lambda m: s.add_variable(m, var("G"), True), "already a variable called G"),
        (lambda m: s.change_variable(m, "G", var("I")), "already a variable called I"),
        (lambda m: s.change_variable(m, "I", pgm.Variable("I", ["i1", "i2"])), "could rename"),
        (lambda m: s.add_factor(m, []), "Choose the variables"),
        (lambda m: s.remove_edge(s.add_factor(m, ["C", "D", "I"]), "C", "D"), "joined by f9"),
        (lambda m: s.replace_factor(m, m.factors[0], m.factors[0].named("P(I)")), "already"),
        (lambda m: s.add_arrow(m, "C", "H", pgm.Limits(model_entries=60)), "the limit is 60"),
    ],
)
def test_refusals(student, change, cause):
    with pytest.raises(pgm.PgmError, match=cause):
        change(student)


def test_a_draft_is_finished_only_when_all_of_it_is_valid():
    table = pgm.Factor([var("B", 3), var("A")], [[0.2, 0.1], [0.3, 0.1], [0.5, 0.8]], "t", "B")
    draft = draft_of(table).typed({(1, 0): "1/2", (0, 1): "many"})
    assert draft.problem().startswith("At A = s0, B = s1: many is not a number")
    assert draft.normalised().values[0, 0] == 0.2  # a row with a gap is left alone
    draft = draft.typed({(0, 1): "30 %"})
    with pytest.raises(pgm.PgmError, match=r"row for A = s1 sums to 1\.4"):
        draft.finished()
    done = draft.normalised().finished()
    assert (done.scope, done.child, done.name) == (("B", "A"), "B", "t")
    assert done.values.T.ravel() == pytest.approx([0.2, 0.3, 0.5, 5 / 14, 1 / 14, 8 / 14])


def test_normalising_huge_entries_zeros_and_a_plain_factor():
    draft = draft_of(pgm.Factor([var("A"), var("B")], [0.5] * 4, child="B"))
    draft = draft.typed({(0, 0): "1e308", (0, 1): "1e308", (1, 0): "0", (1, 1): "0"}).normalised()
    assert draft.values.tolist() == [[0.5, 0.5], [0, 0]]
    assert "sums to 0" in draft.problem()
    plain = draft_of(binary_model(("AB", [1, 1, 2, 4])).factors[0])
    assert plain.normalised().finished().values.tolist() == [[0.125, 0.125], [0.25, 0.5]]


def test_names_on_one_line():
    names = ["low", "1,5", '6"', "a b", "=1+1"]
    assert split_names(join_names(names)) == names
    assert split_states(join_names(["only one"])) == ["only one"]
    with pytest.raises(pgm.PgmError, match="Put commas between"):
        split_states("yes no")
