"""The views in which the learner drives, and the calibrated tree."""

import inspect

import pytest

import pgm_core as pgm
from pgm_core.inference.passing.belief_update import BeliefUpdate
from tests.models import SAMPLES, grid
from tests.pages.driver import (
    assert_works,
    errors,
    follow,
    markup,
    run,
    text,
    visit,
    walk,
)
from tests.pages.odd_models import MARKUP, ODD_MODELS

# Each view, with words that it must show on any model.
VIEWS = {
    "clique-tree?view=eliminate": "Click a variable",
    "clique-tree?view=join": "Where the factors are",
    "message-passing?schedule=own": "Belief update",
    "message-passing?schedule=async&step=last": "Both algorithms give the same beliefs",
    "message-passing?schedule=random&step=last": "Marginals|Posteriors",
    "message-passing?view=cell": "Click any cell",
    "message-passing?view=cell&step=2": "Click any cell",
    "message-passing?view=marginal&step=last": "✓ informed",
    "message-passing?view=break&mistake=division": "✗ Wrong",
    "message-passing?view=break&mistake=twice": "✗ Wrong",
    "message-passing?view=break&mistake=intersection": "✗ Wrong",
    "message-passing?view=why&run=last": "dynamic programming",
    "calibrated-tree?view=sepsets": "✓ Equal to μ|a single clique",
    "calibrated-tree?view=beliefs&step=last": "✓ All",
    "calibrated-tree?view=assignment": "✓ The clique tree invariant holds",
    "calibrated-tree?view=invariant&schedule=random&step=3": "✓ The invariant holds",
    "calibrated-tree?view=invariant&step=last": "✓ Calibrated",
    "calibrated-tree?view=theorem&step=0": "✓ Q ∝ P̃",
    "calibrated-tree?view=theorem": "✓ Calibrated",
}


def assert_every_view_works(upload=None, **params):
    for link, words in VIEWS.items():
        app = follow(link, upload, **params)
        if "random" in link and upload is ODD_MODELS["long chain"]:
            assert "messages; the limit is 5,000" in errors(app)[0]
            continue
        assert_works(app, words, link)


@pytest.mark.parametrize("stem", SAMPLES)
def test_every_view_on_every_sample(stem):
    assert_every_view_works(model=stem)


@pytest.mark.parametrize("name", ODD_MODELS)
def test_every_view_on_odd_models(name):
    assert_every_view_works(ODD_MODELS[name])


def test_every_view_on_alarm(networks):
    assert_every_view_works(pgm.load(networks / "bnlearn/alarm.bif"), evidence="BP:LOW")


def test_names_are_escaped_in_every_view():
    names = list(MARKUP.variables)
    chosen = [
        f"clique-tree?view=eliminate&order={names[0]}",
        f"clique-tree?view=eliminate&order={'&order='.join(names)}",
        f"clique-tree?view=join&variable={names[1]}",
        f"clique-tree?view=join&factor=<u{names[1]}",
        "clique-tree?view=join&edge=1-2&edge=1-3",
        "clique-tree?view=join&edge=1-3&edge=2-3",
    ]
    for link in [*VIEWS, *chosen]:
        shown = markup(follow(link, MARKUP))
        assert "<u" not in shown.replace("<u>Underlined", ""), link


def test_a_joint_too_large_to_list_gets_a_stated_alternative():
    model = grid(5)
    assert "against variable elimination" in text(follow("calibrated-tree?view=beliefs", model))
    for view in ("invariant", "theorem"):
        assert "1,000 sampled assignments" in text(visit("calibrated-tree", model, view=view))
    assert "Checked at all 384 assignments" in text(follow("calibrated-tree?view=invariant"))


def test_a_tree_too_large_to_show_is_refused_with_its_size():
    for link in ("calibrated-tree", "message-passing?view=break"):
        assert "the limit is 1,000,000" in errors(follow(link, grid(14)))[0]


def test_a_finished_order_is_judged():
    assert "Can be beaten" in text(visit("clique-tree", view="eliminate", order=list("GISLHCDJ")))
    app = run(follow("clique-tree?view=eliminate", grid(4)).button(key="finish_for_me").click())
    assert "only up to 12 variables" in text(app)
    assert "Click a variable" in text(run(app.button(key="undo").click()))


def test_a_solution_can_be_shown_and_taken_back():
    app = follow("clique-tree?view=join&edge=1-2&edge=2-3&edge=3-4&edge=3-5")
    assert "fails for J" in text(app)
    assert "A valid clique tree" in text(run(app.button(key="show_a_solution").click()))
    assert "fails for J" in text(run(app.button(key="undo").click()))


def test_a_dead_end_is_pointed_out():
    assert "no clique tree has the edge 2–4" in text(follow("clique-tree?view=join&edge=2-4"))
    assert "a link is missing" in text(follow("clique-tree?view=join&edge=2-3"))


def test_hearing_from_everyone_in_a_bad_order_informs_too_few():
    sent = ["2-1", "3-2", "5-3", "4-5", "5-4", "3-5", "2-3", "1-2"]
    shown = text(visit("message-passing", send=sent, view="marginal", variable="D"))
    assert "Clique 1not right yetd0 0.6 d1 0.4" in shown


def test_a_harmless_mistake_is_shown_on_the_student_network():
    shown = text(follow("message-passing?view=break&mistake=intersection", ODD_MODELS["constant"]))
    assert "here it is on the Student network" in shown


def test_the_source_is_the_code_that_runs():
    assert not follow("message-passing?tab=code&step=1").code
    shown = "\n".join(c.value for c in follow("message-passing?tab=code&step=1&source=1").code)
    assert inspect.getsource(BeliefUpdate.send).strip().splitlines()[0] in shown


def test_the_invariant_holds_long_before_the_tree_is_calibrated():
    steps = [text(app) for app in walk(follow("calibrated-tree?view=invariant&evidence="))]
    assert all("✓ The invariant holds" in shown for shown in steps)
    assert ["✓ Calibrated" in shown for shown in steps] == [False] * 7 + [True] * 2
    assert "by luck" in steps[7]


def test_without_division_the_invariant_breaks():
    shown = text(follow("calibrated-tree?view=invariant&undivided=1&step=last"))
    assert "✗ The invariant is broken" in shown


def test_the_misconception_sepset_has_the_textbook_numbers():
    assert "600200 600200" in text(visit("calibrated-tree", model="misconception")).replace(",", "")


def test_swapped_beliefs_are_calibrated_but_induce_another_measure():
    shown = text(follow("calibrated-tree?view=theorem"))
    assert all(words in shown for words in ("✓ Calibrated", "✗ Not every β", "✗ Q is not ∝ P̃"))
