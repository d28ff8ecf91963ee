"""Real files by other people, in the folder that PGM_LAB_NETWORKS names."""

import json
import os
from pathlib import Path

import pytest
from numpy.testing import assert_allclose

import pgm_core as pgm
from pgm_core.errors import LimitError
from tests.models import sample

FOLDER = os.environ.get("PGM_LAB_NETWORKS")
EXPECTED = json.loads((Path(FOLDER) / "expected.json").read_text()) if FOLDER else {}
CAUSES = {
    "bif/dxp_carpo.bif": "missing rows",
    "xmlbif/javabayes02_dog.xml": "not well-formed XML.*obsolete XMLBIF 0.2",
    "xdsl/genie_pinball_decision.xdsl": "type decision, utility",
    "xdsl/noisymax_cancer.xdsl": "LungCancer has the type noisymax",
}


@pytest.mark.parametrize("name", list(EXPECTED) or [None])
def test_files_give_the_expected_marginals(networks, name):
    expected = EXPECTED[name]
    if "refuse" in expected:
        with pytest.raises(pgm.PgmError, match=CAUSES[name]):
            pgm.load(networks / name)
        return
    model = pgm.load(networks / name)
    assert len(model.variables) == expected["variables"]
    evidence = {x: model.variables[x].states[k] for x, k in expected["evidence"].items()}
    if name.endswith(".uai"):
        assert model.info.evidence == evidence
    for method in ("sp", "bu"):
        try:
            result = pgm.calibrate(model, evidence, method)
        except LimitError:
            assert expected.get("large")
            continue
        for x, marginal in expected["marginals"].items():
            assert_allclose(result.marginal(x).values, marginal, atol=expected["tolerance"])


def test_the_asia_sample_is_the_published_network(networks):
    ours = pgm.calibrate(sample("asia"), {"Dysp": "yes", "XRay": "no"})
    theirs = pgm.calibrate(pgm.load(networks / "bnlearn/asia.bif"), {"dysp": "yes", "xray": "no"})
    for x in ours.tree.model.variables:
        assert_allclose(ours.marginal(x).values, theirs.marginal(x.lower()).values)
