"""Real files by other people, in the folder that PGM_LAB_NETWORKS names, and beside it."""

import json
import os
from pathlib import Path

import pytest
from numpy.testing import assert_allclose

import pgm_core as pgm
from pgm_core.errors import LimitError
from pgm_core.formats import dump, load_bytes
from tests.models import sample

FOLDER = os.environ.get("PGM_LAB_NETWORKS")


def expected_in(folder):
    file = folder / "expected.json"
    listing = json.loads(file.read_text()) if file.exists() else {}
    return {folder / name: expected for name, expected in listing.items()}


MORE = expected_in(Path(FOLDER).resolve().parent / "more-networks") if FOLDER else {}
EXPECTED = expected_in(Path(FOLDER)) | MORE if FOLDER else {}
LOSSES = {
    "title": "the title",
    "description": "the description",
    "labels": "labels",
    "positions": "positions",
    "evidence": "the evidence",
}
CAUSES = {
    "dxp_carpo.bif": "missing rows",
    "javabayes02_dog.xml": "not well-formed XML.*obsolete XMLBIF 0.2",
    "genie_pinball_decision.xdsl": "type decision, utility",
    "noisymax_cancer.xdsl": "LungCancer has the type noisymax",
}


@pytest.mark.parametrize("path", EXPECTED, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_files_give_the_expected_marginals(path):
    expected = EXPECTED[path]
    if "refuse" in expected:
        with pytest.raises(pgm.PgmError, match=CAUSES[path.name]):
            pgm.load(path)
        return
    model = pgm.load(path)
    assert len(model.variables) == expected["variables"]
    evidence = {x: model.variables[x].states[k] for x, k in expected["evidence"].items()}
    if path.suffix == ".uai":
        assert model.info.evidence == evidence
    for method in ("sp", "bu"):
        try:
            result = pgm.calibrate(model, evidence, method)
        except LimitError:
            assert expected.get("large")
            continue
        for x, marginal in expected["marginals"].items():
            assert_allclose(result.marginal(x).values, marginal, atol=expected["tolerance"])


@pytest.mark.parametrize("path", MORE, ids=lambda path: path.name)
@pytest.mark.parametrize("extension", [".json", ".bif", ".bifxml", ".net", ".uai"])
def test_saving_again_loses_only_what_is_named(path, extension):
    model = pgm.load(path)
    if not model.is_bayesian and extension not in (".json", ".uai"):
        with pytest.raises(pgm.PgmError, match="holds only Bayesian networks"):
            dump(model, extension)
        return
    written = dump(model, extension)
    again, said = load_bytes(written.text.encode(), "x" + extension), " ".join(written.notices)
    place = dict(zip(model.variables, again.variables, strict=True))
    for ours, theirs in zip(model.factors, again.factors, strict=True):
        assert theirs.values.tolist() == ours.values.tolist()
        assert (theirs.scope, theirs.child) == (
            tuple(map(place.get, ours.scope)),
            place.get(ours.child),
        )
    assert "has no names" in said or (
        (again.variables, again.factor_names) == (model.variables, model.factor_names)
    )
    for key, words in LOSSES.items():
        assert (getattr(again.info, key) != getattr(model.info, key)) == (words in said), key


@pytest.mark.parametrize("path", [path for path in MORE if path.name == "pedigree1.uai"])
def test_the_pedigree_has_its_published_probability_of_evidence(path):
    model = pgm.load(path)
    assert "opened as plain factors" in model.notices[0]
    assert pgm.calibrate(model, model.info.evidence).log_z == pytest.approx(-41.290077, abs=1e-6)


def test_the_asia_sample_is_the_published_network(networks):
    ours = pgm.calibrate(sample("asia"), {"Dysp": "yes", "XRay": "no"})
    theirs = pgm.calibrate(pgm.load(networks / "bnlearn/asia.bif"), {"dysp": "yes", "xray": "no"})
    for x in ours.tree.model.variables:
        assert_allclose(ours.marginal(x).values, theirs.marginal(x.lower()).values)
