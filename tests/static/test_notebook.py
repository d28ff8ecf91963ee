"""What the library's objects and a lesson show in a cell, and the example notebook."""

import base64
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from nbclient.exceptions import CellExecutionError

import pgm_core as pgm
from pgm_blocks.text import number
from pgm_lessons.shared.samples import sample
from pgm_ui.notebook import show
from tests.models import ROOT
from tests.static.notebooks import example, executed

DRAWN = [lambda model: model, pgm.clique_tree, pgm.calibrate, pgm.most_probable, pgm.loopy]


def words_drawn(thing):
    svg = base64.b64decode(re.search('base64,([^"]+)', thing._repr_html_())[1])
    return " ".join(ElementTree.fromstring(svg).itertext())


def test_the_example_runs_and_is_stored_without_outputs():
    notebook = example()
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)
    outputs = [x for cell in executed(notebook).cells for x in cell.get("outputs", ())]
    html = "".join(x.get("data", {}).get("text/html", "") for x in outputs)
    assert (html.count("<img"), html.count("<iframe")) == (4, 1)
    assert "".join(x.get("text", "") for x in outputs).count("is right") == 4


def test_the_example_catches_a_wrong_message():
    notebook = example()
    (own,) = [cell for cell in notebook.cells if cell.source.startswith("def message")]
    own.source = own.source.replace("if k != j:", "if (k, i) in sent:")
    with pytest.raises(CellExecutionError, match=r"\d → \d should be"):
        executed(notebook)


def test_the_pictures_hold_the_librarys_numbers():
    model, evidence = sample("student"), {"G": "g3"}
    assert set(model.variables) <= set(words_drawn(model).split())
    for result in pgm.calibrate(model, evidence), pgm.loopy(model, evidence):
        assert number(result.marginal("I").values[1]) in words_drawn(result)
    assert number(pgm.evidence_probability(model, evidence)) in (
        pgm.calibrate(model, evidence)._repr_html_()
    )
    best = pgm.most_probable(model, evidence)
    assert all(f">{state}<" in best._repr_html_() for state in best.assignment.values())
    assert "Not converged" in pgm.loopy(sample("frustrated"))._repr_html_()


@pytest.mark.parametrize("make", DRAWN)
def test_a_large_model_is_shown_in_part_and_names_stay_text(make):
    chain = [pgm.Variable(f"<i>**{k}", ["<i>", "&"]) for k in range(400)]
    model = pgm.Model([pgm.Factor(chain[k : k + 2], [9, 2, 3, 9]) for k in range(399)])
    html = make(model)._repr_html_()
    assert re.search(r"Shown: \d+ of the (400|399)", html)
    assert "<i>" not in html
    assert len(html) < 200_000


def test_the_library_imports_no_layer_above_it():
    code = "import sys, pgm_core; print(*{m.split('.')[0] for m in sys.modules if 'pgm_' in m})"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).split() == [b"pgm_core"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere"], "/nowhere is no lesson"),
        (["loopy", "student"], "must be a pgm.Model"),
        (["factor-division", sample("student")], "takes no model"),
        (["loopy", None, {"G": "g3"}], "Name the model"),
        (["loopy?model=student", None, {"G": "g9"}], "g9"),
        (["loopy?model=student", None, "G:g3"], "must be like"),
        (["loopy?model=missing.bif"], "missing.bif"),
    ],
)
def test_a_call_that_makes_no_sense_is_refused(arguments, cause):
    with pytest.raises(pgm.PgmError, match=cause):
        show(*arguments)


def test_a_lesson_can_be_saved(tmp_path):
    show("clique-tree", sample("asia")).save(tmp_path / "asia.html")
    assert "pgmPacked" in (tmp_path / "asia.html").read_text(encoding="utf-8")
