"""What follows a visitor from page to page, and what is said when work is left behind."""

import numpy as np
import pytest

import pgm_core as pgm
from pgm_core.formats import lab_json
from pgm_lessons.settings import parse_query
from pgm_lessons.shared import choices
from tests.models import var
from tests.reader import Reader

TREE = {"edge": ["1-2", "2-3", "3-5", "4-5"], "assign": "P(I):3"}


def large(seed):
    """A file whose model does not fit into a link."""
    values = np.random.default_rng(seed).random((40, 40))
    model = pgm.Model([pgm.Factor([var("A", 40), var("B", 40)], values)])
    return {f"large{seed}.json": lab_json.write(model).encode()}


@pytest.mark.parametrize("model", [{}, {"model": "student"}])
def test_the_navigation_bar_keeps_the_tree_and_the_evidence(model):
    reader = Reader("clique-tree?view=join", **model, **TREE)
    assert reader.open("message-passing").params == model | TREE
    evidence = reader.act("evidence", ["add", "G:g3"]).params["evidence"]
    for route in ("home", "hacp", "your-model", "practice", "clique-tree"):
        assert not reader.open(route).notices
    assert reader.params == model | TREE
    assert reader.open("calibrated-tree").params == model | TREE | {"evidence": evidence}


def test_work_stays_with_its_model_and_out_of_links_that_say_more():
    reader = Reader("message-passing?model=student&evidence=G:g3")
    reader.open("hacp?model=asia")
    assert reader.open("message-passing").params == {"model": "asia"}
    reader.act("evidence", ["add", "Smoke:yes"])
    assert reader.open("message-passing?step=1").params == {"model": "asia", "step": "1"}


@pytest.mark.parametrize("model", ["asia", "rings", "employees-4-20-0"])
def test_opening_the_editor_leaves_the_chosen_model(model):
    reader = Reader("hacp", model=model)
    reader.open("your-model")
    assert reader.open("clique-tree").params == {"model": model}


def test_another_model_says_what_is_left_behind():
    reader = Reader("message-passing?evidence=G:g3&send=1-2", **TREE).act("model", "asia")
    assert reader.params == {"model": "asia"}
    assert "your tree, moved factors, evidence, messages. The browser's Back" in reader.text
    assert not reader.act("model", "student").notices


def test_a_second_upload_leaves_the_first_within_reach():
    reader = Reader("message-passing?step=last").upload(large(1))
    first, shown = reader.params["model"], reader.text
    assert "After a reload you will be asked for its file" in shown
    second = reader.upload(large(2)).params["model"]
    assert {first, second} <= reader.control("model").options.keys()
    assert reader.text != shown
    back = reader.visit.open("message-passing", parse_query(f"model={first}"))
    assert choices.in_address(back.settings).title == "large1 (yours)"
    assert reader.open("message-passing").text == shown


def test_a_link_to_one_upload_never_opens_another():
    link = f"clique-tree?model={Reader('clique-tree').upload(large(1)).params['model']}"
    other = Reader("clique-tree").upload(large(2))
    assert "Upload it again" in other.open(link).text
    assert "large2" in other.open("clique-tree?model=upload").text


def test_visitors_who_upload_the_same_file_share_one_model():
    one, two = (Reader("clique-tree").upload(large(3)).visit.own.model for _ in range(2))
    assert one is two


def test_a_pedigree_whose_usual_tree_is_too_large_is_calibrated_on_min_fills(networks):
    files = {f.name: f.read_bytes() for f in networks.parent.glob("more-networks/pedigree1.*")}
    reader = Reader("message-passing").upload(files)
    assert not reader.errors
    assert f"Z = {np.exp(-41.290077):.6g}" in reader.sentence  # the published ln P(e)
