"""Posteriors from pyAgrum and pgmpy, for a file on disk. States go by their place."""

import warnings

import pytest
from numpy.testing import assert_allclose

with warnings.catch_warnings():
    warnings.simplefilter("ignore", FutureWarning)
    gum = pytest.importorskip("pyagrum")
    readwrite = pytest.importorskip("pgmpy.readwrite")
    inference = pytest.importorskip("pgmpy.inference")

READERS = {
    ".bif": readwrite.BIFReader,
    ".bifxml": readwrite.XMLBIFReader,
    ".net": readwrite.NETReader,
    ".uai": readwrite.UAIReader,
}


def agrum_posteriors(path, queries, evidence):
    if path.read_bytes().startswith(b"MARKOV"):
        network = gum.loadMRF(str(path))
        engine = gum.ShaferShenoyMRFInference(network)
    else:
        network = gum.loadBN(str(path))
        engine = gum.LazyPropagation(network)
    engine.setEvidence(evidence)
    return [engine.posterior(k).toarray().ravel() for k in queries]


def pgmpy_posteriors(path, queries, evidence):
    reader = READERS[path.suffix](str(path))
    names = getattr(reader, "variable_names", None) or reader.variables
    network = reader.get_model()
    engine = inference.VariableElimination(network)
    observed = {names[k]: network.states[names[k]][state] for k, state in evidence.items()}
    found = [engine.query([names[k]], observed, show_progress=False).values for k in queries]
    return [values / values.sum() for values in found]


TOOLS = {"pyAgrum": agrum_posteriors, "pgmpy": pgmpy_posteriors}


def assert_same_posteriors(tool, path, expected, evidence):
    """Both go by the variables' places. pyAgrum reads BIF in single precision."""
    found = TOOLS[tool](path, list(expected), evidence)
    for theirs, ours in zip(found, expected.values(), strict=True):
        added = [0] * (len(theirs) - len(ours))  # an impossible second state
        assert_allclose(theirs, [*ours, *added], atol=1e-6)
