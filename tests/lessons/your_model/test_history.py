from dataclasses import replace

import numpy as np
import pytest

import pgm_core as pgm
from pgm_lessons.limits import LIMITS
from pgm_lessons.your_model import history
from tests.lessons.your_model.editing import (
    add,
    editor,
    grid,
    model_of,
    paste,
    reloaded,
    type_cells,
)
from tests.models import var

UAI = b"MARKOV 1 2 1 1 0 2 1 3"
LARGE = pgm.Model([pgm.Factor([var("A", 40), var("B", 40)], np.random.default_rng(0).random(1600))])
EDITS = {
    "rename": lambda r: r.act("name", "IQ"),
    "label": lambda r: r.act("label", "Wit"),
    "question": lambda r: r.act("states", "i1, i2"),
    "states": lambda r: r.act("states", "i0, i1, i2"),
    "parent": lambda r: r.act("edges", ["add", "C"]),
    "cell": lambda r: type_cells(r, "0.5"),
    "block": lambda r: type_cells(r, "0.5 0.5"),
    "paste": lambda r: paste(r, "0.1\t0.9"),
    "remove": lambda r: r.act("remove"),
    "add": lambda r: add(r, "Luck"),
    "start": lambda r: r.act("start", "asia"),
    "upload": lambda r: r.upload({"m.uai": UAI}),
}


@pytest.mark.parametrize("edit", EDITS)
def test_one_edit_is_one_undo(edit):
    reader = editor("model=student&variable=I")
    before, after = reader.graphs[0].nodes.keys(), EDITS[edit](reader).text
    assert reader.act("undo").params["model"] == "student"
    assert reader.graphs[0].nodes.keys() == before
    assert reader.control("undo").on_click is None
    assert reader.act("redo").text == after
    assert reader.control("redo").on_click is None


def test_what_changes_nothing_is_not_recorded():
    reader = editor("variable=I").act("name", "I ").act("states", "i0,i1").act("edges", ["clear"])
    type_cells(reader.act("factor_name", "P(I)"), "0.70")
    assert reader.act("normalise").sentence == "That changes nothing in P(I)."
    assert reader.control("undo").on_click is None


def test_undo_and_redo_reach_across_a_fresh_start():
    reader = editor("model=asia&variable=Tub").act("name", "TB").act("start", "new")
    assert not reader.graphs
    assert "TB" in model_of(reader.act("undo")).variables
    assert reader.act("undo").params["model"] == "asia"
    assert reader.act("redo").control("name").value == "TB"


@pytest.mark.parametrize("edit", ["start", "upload"])
def test_opening_another_model_says_how_to_get_ones_own_back(edit):
    assert "Undo brings back" not in EDITS[edit](editor()).sentence
    reader = editor("variable=G").act("name", "Mark")
    assert "Undo brings back your last model." in EDITS[edit](reader).sentence


def test_the_browsers_back_is_an_undo_however_often():
    reader = editor("model=asia&variable=Tub")
    addresses = [reader.act("name", name).params for name in ("T1", "T2", "T3")]
    for params in addresses[1::-1]:
        reader.open("your-model", **params)
    assert reader.control("name").value == "T1"
    assert reader.act("redo").act("redo").control("name").value == "T3"


def test_undo_leads_back_from_a_link_and_from_an_upload_in_a_lesson():
    reader = editor("variable=G").act("name", "Mark").follow("Explain a symptom away")
    assert "Mark" in model_of(reader.act("undo")).variables
    reader.open("clique-tree").upload({"m.uai": UAI}).open("your-model")
    assert list(reader.graphs[0].nodes) == ["0"]
    assert "Mark" in model_of(reader.act("undo")).variables


def test_a_lessons_choice_of_model_outlasts_a_look_at_the_editor():
    reader = editor("variable=G").act("name", "Mark").open("clique-tree").act("model", "asia")
    assert reader.open("your-model").open("clique-tree").params["model"] == "asia"


def test_a_page_without_memory_carries_on_from_its_address():
    reader = add(add(editor("model=new"), "A"), "B").act("edges", ["add", "A"])
    again = reloaded(reader)
    assert grid(again).key == grid(reader).key
    assert grid(type_cells(again, "0.1 0.9")).rows[0] == ["yes", "0.1", "0.9", "1 ✓"]
    assert again.act("undo").params == reader.params


def test_a_model_too_large_for_a_link_has_its_versions_too():
    reader = editor("variable=A", LARGE).act("name", "X").act("name", "Y")
    assert reader.params["model"].startswith("upload.")
    assert "reloading this tab loses this model" in reader.text
    assert "X" in model_of(reader.act("undo").open("your-model")).variables
    assert "Y" in model_of(reader.act("redo")).variables


def test_the_oldest_versions_go(monkeypatch):
    start, past = history.started("new"), history.History()
    for _ in range(150):
        past = past.then(start)
    assert past.at == 100
    monkeypatch.setattr(history, "LIMITS", replace(LIMITS, model_entries=10))
    assert len(past.then(history.started("asia")).versions) == 2
