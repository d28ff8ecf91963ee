import pytest

import pgm_core as pgm
from pgm_blocks.charts import Chart, Dots
from pgm_blocks.content import Figures
from pgm_core.formats import parfactors_from
from pgm_lessons.lifted_inference.sources import sample as source
from pgm_lessons.shared.choices import named
from tests.models import joint, summed, var
from tests.reader import Reader, words


def posterior(model, query, evidence=None):
    weights = summed(model, joint(model, evidence), [query])
    return pytest.approx(list(weights / weights.sum()))


def answers(page):
    """Ground and lifted, as they are downloaded."""
    return [[row[k].content.value for row in page.tables[1].in_full().rows] for k in (1, 2)]


def test_the_answers_are_those_of_the_joint_at_every_level():
    model, evidence = named("employees-4-20-0").model, {"Sal2": "high"}
    own = posterior(model, "Rev", evidence)
    link = "hacp?view=gain&model=employees-4-20-0&variable=Rev&evidence=Sal2:high&level=0"
    levels = pgm.hierarchy(model)
    for page, epsilon in zip(Reader(link).walk(), levels.epsilons, strict=True):
        averaged = posterior(pgm.hacp(model, epsilon).model, "Rev", evidence)
        assert answers(page) == [own, averaged]


def test_the_verdict_says_when_averaging_has_moved_the_answer():
    page = Reader("hacp?view=gain&model=four_factors&level=0")
    assert page.sentence.endswith("✓ The same answer")
    ground, lifted = answers(page.go(3))
    assert page.sentence.endswith(f"Averaging moved the answer by {abs(ground[0] - lifted[0]):.3g}")


def test_hailfinder_is_answered_as_the_file_has_it(networks):
    page = Reader(
        "hacp?view=gain&variable=N0_7muVerMo", pgm.load(networks / "bnlearn/hailfinder.bif")
    )
    assert answers(page) == [pytest.approx([0.25] * 4)] * 2
    ground, lifted = answers(page.go(page.last))
    assert ground == pytest.approx([0.25] * 4) != lifted
    assert "The same answer" not in page.text


def test_every_state_of_the_query_is_shown():
    model = pgm.Model([pgm.Factor([var("A", 5)], [1, 2, 3, 4, 10])])
    assert (
        "s0 0.05 0.05 s1 0.1 0.1 s2 0.15 0.15 s3 0.2 0.2 s4 0.5 0.5"
        in Reader("hacp?view=gain", model).text
    )


def test_many_states_open_on_the_one_that_moved_most_and_are_saved_whole():
    model = pgm.Model([pgm.Factor([var(x, 30)], [1] * 29 + [k]) for k, x in enumerate("AB", 1)])
    page = Reader("hacp?view=gain&level=last", model)
    assert "s29 0.03333 0.04918" in page.text
    assert answers(page)[0] == posterior(model, "A")


def test_variables_of_one_colour_keep_their_own_answers():
    page, model = Reader("hacp?view=gain&model=rings"), named("rings").model
    first, second = answers(page)[1], answers(page.act("variable", "G"))[1]
    assert first == posterior(model, "A") != second == posterior(model, "G")


def test_the_lifted_steps_stand_for_all_the_ground_ones():
    page = Reader("hacp?view=gain&level=last")
    assert "P(Sal1) takes 17 steps on the ground, and 4 lifted" in page.sentence
    used = [line.cells[1].strip("*×") for line in page.tables[2].lines()]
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


def test_three_figures_give_both_answers_and_a_bound_that_holds():
    for page in Reader("hacp?view=gain&model=employees-4-20-0&evidence=Sal2:high&level=0").walk():
        (own, _), (averaged, _), (bound, _) = page.blocks(Figures)[0].items
        assert [float(own), float(averaged)] == pytest.approx([p[0] for p in answers(page)], 1e-3)
        assert abs(float(own) - float(averaged)) <= float(bound) + 1e-4
        assert "Parfactors" in words(page.tables[0])


def test_without_a_parfactor_form_it_says_why_and_offers_none():
    page = Reader("hacp?view=gain&model=rings")
    assert "Answered by shared steps. The class of" in page.text
    assert "Parfactors" not in words(page.tables[0]) and not page.control("save_blog")


def test_a_level_is_downloaded_and_opened_with_its_query_and_evidence():
    page = Reader("hacp?view=gain&model=employees&level=last&evidence=Sal2:high")
    compressed = answers(page)[1]
    saved = parfactors_from(page.act("save_blog").file.content)
    assert saved.query("Sal(a1)", {"Sal(a2)": "high"}).values == pytest.approx(compressed)
    page.follow("Query and resize")
    assert f"{compressed[0]:.4g}" in page.go(page.last).sentence
    assert not page.act("size_A", "1000000").errors


def test_many_classes_are_written_as_parfactors_only_on_request():
    page = Reader("hacp?view=gain&model=employees-64-20-0&level=0")
    assert "With 192 factor classes" in page.text
    assert len(parfactors_from(page.act("save_blog").file.content).parfactors) == 192
    assert not page.follow("Query and resize").go(5).errors


def test_the_parfactor_picture_has_forms_with_two_different_objects():
    page = Reader("hacp?view=colours&step=last&level=0", source("smokers").model.ground())
    assert "(Smokes(X), Smokes(Y), Friends(X, Y)) for X ≠ Y" in page.text
    assert any("X ≠ Y" in node.label for node in page.graphs[0].nodes.values())
    assert "no such form" not in page.text


def test_a_setting_leads_from_a_sample_to_a_generated_model():
    page = Reader("hacp?view=gain&model=asia")
    assert "The plot is for generated models" in page.text
    assert "9 steps on the ground, and 4 lifted" in page.act("people", "4").sentence


def test_impossible_evidence_is_named_and_can_be_taken_back():
    page = Reader("hacp?view=gain&model=asia&evidence=Tub:yes&evidence=Either:no")
    assert "Tub = yes, Either = no has probability zero" in page.errors[0]
    assert not page.act("evidence", ["remove", "Tub:yes"]).errors
