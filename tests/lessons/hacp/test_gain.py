import pytest

import pgm_core as pgm
from pgm_blocks.charts import Chart, Dots
from pgm_lessons.shared.choices import named
from tests.models import joint, summed, var
from tests.reader import Reader


def posterior(model, query, evidence=None):
    weights = summed(model, joint(model, evidence), [query])
    return pytest.approx(list(weights / weights.sum()))


def answers(page):
    """Ground, lifted, and before averaging."""
    return [[cell.value for cell in line.cells[4:]] for line in page.tables[0].lines()]


def test_the_answers_are_those_of_the_joint_at_every_level():
    model, evidence = named("employees-4-20-0").model, {"Sal2": "high"}
    own = posterior(model, "Rev", evidence)
    link = "hacp?view=gain&model=employees-4-20-0&variable=Rev&evidence=Sal2:high&level=0"
    levels = pgm.hierarchy(model)
    for page, epsilon in zip(Reader(link).walk(), levels.epsilons, strict=True):
        averaged = posterior(pgm.hacp(model, epsilon).model, "Rev", evidence)
        assert answers(page) == [averaged, averaged, own]


def test_the_verdict_says_when_averaging_has_moved_the_answer():
    page = Reader("hacp?view=gain&model=four_factors&level=0")
    assert page.sentence.endswith("✓ The same answer")
    assert page.go(3).sentence.endswith("✓ The same answer, on averaged tables")


def test_every_state_of_the_query_is_shown():
    model = pgm.Model([pgm.Factor([var("A", 5)], [1, 2, 3, 4, 10])])
    assert answers(Reader("hacp?view=gain", model)) == [posterior(model, "A")] * 3


def test_variables_of_one_colour_keep_their_own_answers():
    page, model = Reader("hacp?view=gain&model=rings"), named("rings").model
    first, second = answers(page)[1], answers(page.act("variable", "G"))[1]
    assert first == posterior(model, "A") != second == posterior(model, "G")


def test_the_lifted_steps_stand_for_all_the_ground_ones():
    page = Reader("hacp?view=gain&level=last")
    assert "P(Sal1) takes 17 steps on the ground, and 4 lifted" in page.sentence
    used = [line.cells[1].strip("*×") for line in page.tables[1].lines()]
    assert (len(used), sum(map(int, used))) == (4, 17)
    assert "answer ∝" in page.text


def test_the_plot_has_the_steps_of_each_population():
    (chart,) = Reader("hacp?view=gain&model=employees-8-0-0").blocks(Chart)
    ground, least, lifted, now = (dict(m.points) for m in chart.marks if isinstance(m, Dots))
    assert ground == {n: 2 * n + 1 for n in (2, 4, 8, 16, 32, 64, 128)}
    assert least == lifted == dict.fromkeys(ground, 4)
    assert now == {8: 4}


def test_the_generator_sets_the_model_for_every_lesson():
    page = Reader("hacp?view=gain&level=last").act("people", "32").act("noise", "0")
    assert "65 steps on the ground, and 4 lifted" in page.act("seed", "7").sentence
    assert page.act("family", "epidemic").control("model").value == "epidemic-32-0-7"
    assert "97 factors" in page.open("hacp?view=cost").text


def test_the_generator_keeps_epsilon_and_the_evidence_that_still_applies():
    page = Reader("hacp?view=gain&level=0&evidence=Sal2:high&evidence=Sal8:low&variable=Sal7")
    assert "P(Sal1 | Sal2 = high) takes 9 steps either way" in page.act("people", "4").sentence


def test_epsilon_does_not_drift_from_model_to_model():
    page = Reader("hacp?view=gain&epsilon=0.05").act("people", "4").act("people", "2")
    assert page.params["epsilon"] == "0.05"
    moved = pgm.hierarchy(named("employees-2-20-0").model).epsilons[1]
    assert float(page.go(1).act("people", "4").params["epsilon"]) == moved


def test_a_setting_leads_from_a_sample_to_a_generated_model():
    page = Reader("hacp?view=gain&model=asia")
    assert "The plot is for generated models" in page.text
    assert "9 steps on the ground, and 4 lifted" in page.act("people", "4").sentence


def test_impossible_evidence_is_named_and_can_be_taken_back():
    page = Reader("hacp?view=gain&model=asia&evidence=Tub:yes&evidence=Either:no")
    assert "Tub = yes, Either = no has probability zero" in page.errors[0]
    assert not page.act("evidence", ["remove", "Tub:yes"]).errors
