import tomllib

import pytest

import pgm_core as pgm
from pgm_core.formats import lab_json
from scripts.generate_samples import generated
from tests.models import ROOT, SAMPLES, sample, var

A, B = var("A"), var("B")
F = pgm.Factor([A], [1, 2])
ROWS = [0.5, 0.5, 0.1, 0.9]


def test_unnamed_factors_are_numbered_and_equal_ones_stay_distinct():
    assert pgm.Model([F, F]).factor_names == ["f1", "f2"]
    assert pgm.Model([F, F.named("f1"), F]).factor_names == ["f2", "f1", "f3"]


def test_a_variable_may_be_in_no_factor():
    assert pgm.calibrate(pgm.Model([F], variables=[B])).marginal("B").values.tolist() == [0.5, 0.5]


@pytest.mark.parametrize(
    ("factors", "message"),
    [
        ([F.named("g"), F.named("g")], "name g appears twice"),
        ([F, pgm.Factor([var("A", 3)], [1, 2, 3])], "A has the states"),
        ([pgm.Factor([A, B], ROWS, child="B"), pgm.Factor([B, A], ROWS, child="A")], "A → B → A"),
        ([pgm.Factor([A, B], ROWS, child="B")] * 2, "table for B appears twice"),
        ([], "at least one variable"),
    ],
)
def test_refusals(factors, message):
    with pytest.raises(pgm.PgmError, match=message):
        pgm.Model(factors)


@pytest.mark.parametrize("stem", SAMPLES)
def test_samples_describe_themselves_and_open_with_possible_evidence(stem):
    model = sample(stem)
    assert model.info.title
    assert model.info.description
    assert pgm.calibrate(model, model.info.evidence).log_z > -50


def test_generated_samples_are_up_to_date():
    for stem, model in generated().items():
        assert lab_json.write(model) == lab_json.write(sample(stem))


def test_requirements_are_the_packages_dependencies():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert (ROOT / "requirements.txt").read_text().splitlines() == project["dependencies"]
