import base64
import gzip

import numpy as np
import pytest

import pgm_core as pgm
from pgm_core.formats import lab_json
from pgm_lessons.shared.own_link import linked_model, model_parameter
from pgm_lessons.shared.samples import STEMS
from tests.models import sample, var
from tests.reader import Reader

# Stands for the links that people have shared. Never change it.
RELEASED = (
    "own.H4sIAAAAAAACA31PSwrCMBDd9xTDrENp68LPMdy4KFmMNcFATKSJBSm9u9NE8FfczXu834wFAA6qD8Y73EEtEq"
    "be0NGqwEzLBMCIji6KIe7JOBSAIVLMAnR-Ju6M5CS-5AcV_6hZLFOjpi76fqlP18nf-atK9tQvmerOxp7eFw1kb7mj"
    "KjcCqrL5naObhTSRZ36EPne_Mjl0O4fWLON7Nd9rmV8opuIBk-u6OUgBAAA"
)


def packed(data):
    return "own." + base64.urlsafe_b64encode(gzip.compress(data)).decode()


@pytest.mark.parametrize("stem", STEMS)
def test_a_link_carries_all_of_a_sample(stem):
    assert lab_json.write(linked_model(model_parameter(sample(stem)))) == lab_json.write(
        sample(stem)
    )


def test_a_released_link_still_opens():
    shown = Reader("message-passing", model=RELEASED, evidence="Wet:yes", step="last").text
    assert "P(evidence) = 0.22" in shown  # 0.8 · 0.1 + 0.2 · 0.7
    assert "0.6364" in shown


def test_a_released_link_opens_in_the_editor():
    reader = Reader("your-model", model=RELEASED)
    assert list(reader.graphs[0].nodes) == ["Rain", "Wet"]
    assert reader.params == {"model": RELEASED}


def test_a_large_model_gets_no_link():
    scope = [var("A", 40), var("B", 40)]
    noise = pgm.Factor(scope, np.random.default_rng(0).random(1600))
    assert model_parameter(pgm.Model([noise])) is None
    assert model_parameter(pgm.Model([pgm.Factor(scope, np.ones(1600))]))


@pytest.mark.parametrize(
    ("parameter", "cause"),
    [
        (RELEASED[:-9], "damaged"),
        (RELEASED[:60] + "xx" + RELEASED[62:], "damaged"),
        ("own.", "damaged"),
        ("own.é", "damaged"),
        (packed(b"[1, 2]"), "damaged"),
        ("own." + "A" * 9000, "larger than the 6,000 bytes"),
        (packed(b" " * 3_000_000), "too large"),
    ],
    ids=range(7),
)
def test_a_bad_link_opens_the_default_view_with_a_notice(parameter, cause):
    reader = Reader("clique-tree", model=parameter, step="3")
    assert cause in reader.text
    assert "product of 8 factors" in reader.text
    assert not reader.params
