"""A saved file gives the same posteriors in pyAgrum and pgmpy, or the one who saves is told."""

import random

import pytest
from numpy.testing import assert_allclose

import pgm_core as pgm
from pgm_core.factors.model import Info
from pgm_core.formats import dump, load_text
from tests.core.formats import peers
from tests.core.formats.examples import AWKWARD, MODEL, with_names
from tests.models import SAMPLES, joint, random_model, sample, summed

every_writer = pytest.mark.parametrize("extension", peers.READERS)
AGE = pgm.Variable("Age group", ["<5", ">=5, adult"])
FEVER = pgm.Variable("Fièvre", ["low", "37.5", "élevée"])
YEAR = pgm.Variable("2024", ["0", "1"])
ROWS = [[0.1, 0.9], [1e-7, 1 - 1e-7], [0.3, 0.7], [0.4, 0.6], [0.45, 0.55], [1, 0]]
CLINIC = pgm.Model(
    [
        pgm.Factor([AGE], [0.25, 0.75], child=AGE.name),
        pgm.Factor([FEVER], [0.5, 0.3, 0.2], child=FEVER.name),
        pgm.Factor([AGE, FEVER, YEAR], ROWS, child=YEAR.name),
    ]
)


def enumerated(model):
    """Posteriors, given the likeliest state of the last variable."""
    *others, last = names = list(model.variables)
    state = int(summed(model, joint(model), [last]).argmax())
    table = joint(model, {last: model.variables[last].states[state]} if others else {})
    expected = {k: summed(model, table, [x]) / table.sum() for k, x in enumerate(others or names)}
    return expected, {len(others): state} if others else {}


def check(model, path, expected, evidence, portable):
    """Open the file in each tool that no caution names. Returns the others."""
    written = dump(model, path.suffix, portable=portable)
    path.write_text(written.text, encoding="utf-8")
    warned = {tool for tool in peers.TOOLS if any(tool in text for text in written.cautions)}
    for tool in peers.TOOLS.keys() - warned:
        peers.assert_same_posteriors(tool, path, expected, evidence)
    return warned


@every_writer
def test_insurance(networks, extension, tmp_path):
    model, path = pgm.load(networks / "bnlearn/insurance.bif"), tmp_path / f"x{extension}"
    names = list(model.variables)
    result = pgm.calibrate(model, {"PropCost": model.variables["PropCost"].states[1]})
    expected = {names.index(x): result.marginal(x).values for x in ("Age", "Accident", "MedCost")}
    evidence = {names.index("PropCost"): 1}
    if extension == ".uai":
        assert check(model, path, expected, evidence, portable=False) == {"pyAgrum", "pgmpy"}
    assert not check(model, path, expected, evidence, portable=extension == ".uai")


@every_writer
def test_awkward_names_open_or_are_named_and_a_form_that_works_exists(extension, tmp_path):
    path, answers = tmp_path / f"x{extension}", enumerated(CLINIC)
    warned = check(CLINIC, path, *answers, portable=False)
    assert warned == (set() if extension == ".bifxml" else {"pyAgrum", "pgmpy"})
    assert not check(CLINIC, path, *answers, portable=True)


@pytest.mark.parametrize("tool", peers.TOOLS)
@pytest.mark.parametrize("extension", [".bif", ".uai"])
def test_the_cautions_are_still_needed(tool, extension, tmp_path):
    path = tmp_path / f"x{extension}"
    path.write_text(dump(CLINIC, extension).text, encoding="utf-8")
    with pytest.raises((AssertionError, KeyError, ValueError, peers.gum.GumException)):
        peers.assert_same_posteriors(tool, path, *enumerated(CLINIC))


def awkward_model(seed):
    """A random model in which some names and texts are awkward."""
    rng = random.Random(seed)
    words = rng.sample(AWKWARD, rng.choice([0, 1, 1, 2, 10]))
    words += [f"w{k}" for k in range(10 - len(words))]
    rng.shuffle(words)
    model = with_names(random_model(seed)[0], words)
    title, description, label = (rng.choice([rng.choice(AWKWARD), "", ""]) for _ in range(3))
    info = Info(title, description, labels={words[0]: label} if label else {})
    factors = rng.sample(model.factors, len(model.factors))
    return pgm.Model(factors, model.variables, info=info)


@pytest.mark.parametrize(
    ("extension", "seeds"),
    [  # odd seeds are Bayesian, and pgmpy takes half a second for each BIF file
        (".bif", range(1, 8, 2)),
        (".bifxml", range(1, 60, 2)),
        (".net", range(1, 60, 2)),
        (".uai", range(60)),
    ],
)
def test_random_models(extension, seeds, tmp_path):
    path = tmp_path / f"x{extension}"
    for model in filter(lambda m: joint(m).any(), map(awkward_model, seeds)):
        answers = enumerated(model)
        alone = extension == ".uai" and len(model.variables) == 1  # pgmpy needs an edge
        assert check(model, path, *answers, portable=True) <= ({"pgmpy"} if alone else set())
        try:
            check(model, path, *answers, portable=False)
        except pgm.PgmError as error:
            assert "cannot hold the" in str(error)


@pytest.mark.parametrize("stem", SAMPLES)
def test_every_sample_has_a_form_that_works(stem):
    model = sample(stem)
    for extension in peers.READERS if model.is_bayesian else [".uai"]:
        assert dump(model, extension, portable=True).cautions == ()


def test_a_uai_file_from_pgmpy_opens_with_its_numbers():
    network = peers.readwrite.XMLBIFReader(string=dump(MODEL, ".xml").text).get_model()
    model = load_text(str(peers.readwrite.UAIWriter(network)))
    assert_allclose(joint(model), joint(MODEL).transpose(0, 2, 1))  # it numbers them by size
    assert model.is_bayesian
    assert "pgmpy's order" in model.notices[0]
