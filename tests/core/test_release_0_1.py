"""The library as release 0.1.0 documented it. Add to the library freely, but keep this passing."""

import importlib
import inspect
import math
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

import pgm_core as pgm
import pgm_practice
from pgm_core.formats.factor_csv import read_factor
from pgm_practice import catalogue, grade, question, worksheet
from tests.models import ROOT, joint, summed

STUDENT = ROOT / "sample_networks" / "student.json"
FOUR_FACTORS = ROOT / "sample_networks" / "four_factors.json"
SAVED = Path(__file__).with_name("saved_by_0_1")  # written by that release: never edit them
LIMITS = {
    "file_bytes": 20_000_000,
    "variables": 20_000,
    "factors": 50_000,
    "model_entries": 20_000_000,
    "tree_entries": 100_000_000,
    "factors_per_shape": 12_000,
    "states": 500_000,
    "sheet_cells": 500_000,
}
# name -> required arguments, optional ones, and those that go by keyword only
ARGUMENTS = {
    "CliqueTree": ("model cliques edges", "assignment", ""),
    "Factor": ("variables values", "name child", ""),
    "Limits": ("", " ".join(LIMITS), ""),
    "Model": ("factors", "variables", "info notices"),
    "Variable": ("name states", "", ""),
    "acp": ("model", "", "evidence"),
    "calibrate": ("model", "evidence method tree", "limits"),
    "clique_tree": ("model", "order", "heuristic limits"),
    "deed": ("f g", "", ""),
    "epsilon_acp": ("model epsilon", "", "evidence limits"),
    "hacp": ("model epsilon", "", "evidence limits"),
    "hierarchy": ("model", "", "limits"),
    "load": ("path", "", "limits evidence_file"),
    "max_deviation": ("epsilon m", "", ""),
    "max_epsilon": ("p m", "", ""),
    "save": ("model path", "", ""),
    "start": ("model", "evidence method tree", "limits"),
}
A, B = pgm.Variable("A", ("a0", "a1", "a2")), pgm.Variable("B", ("b0", "b1"))

CLINIC = {"Age group": ("<5", ">=5, adult"), "Fièvre": ("low", "mid", "élevée")}
CLINIC_TABLES = [[0.25, 0.75], [[0.5, 0.4999999, 1e-7], [1 / 3, 2 / 3, 0]]]


def test_every_name_is_still_exported():
    assert {*ARGUMENTS, "PgmError"} <= set(pgm.__all__)
    assert issubclass(pgm.PgmError, ValueError)
    assert {field: getattr(pgm.Limits(), field) for field in LIMITS} == LIMITS


@pytest.mark.parametrize("name", ARGUMENTS)
def test_every_argument_keeps_its_name_and_place(name):
    required, optional, keywords = (names.split() for names in ARGUMENTS[name])
    signature, by_place = inspect.signature(getattr(pgm, name)), required + optional
    signature.bind(*required)
    assert signature.bind(*by_place).arguments == {x: x for x in by_place}
    signature.bind(**dict.fromkeys(by_place + keywords))


def test_factors():
    rows = [[0.5, 0.2], [0, 0], [0.3, 0.45]]
    f, g = pgm.Factor([A, B], rows, name="f"), pgm.Factor([A], [0.8, 0, 0.6])
    assert (A.name, A.states) == ("A", ("a0", "a1", "a2"))
    assert (f.variables, f.scope, f.name, f.child) == ((A, B), ("A", "B"), "f", None)
    assert pgm.Factor([A, B], np.ravel(rows)).values.tolist() == f.values.tolist() == rows
    assert pgm.Factor([B], [0.4, 0.6], child="B").child == "B"
    assert not f.values.flags.writeable
    assert_allclose(np.exp(f.log_values), rows)
    assert_allclose((f / g).values, [[0.625, 0.25], [0, 0], [0.5, 0.75]])
    assert_allclose((g * f).values, [[0.4, 0.16], [0, 0], [0.18, 0.27]])
    assert_allclose(f.marginal(names=["B", "A"]).values, np.transpose(rows))
    assert_allclose(g.normalized().values, [4 / 7, 0, 3 / 7])
    assert f.to_frame()["f"]["a2", "b1"] == 0.45
    assert "<table" in f._repr_html_()
    with pytest.raises(pgm.PgmError, match="A = a0, B = b0"):
        f / pgm.Factor([B], [0, 1])


def test_models():
    model = pgm.Model([pgm.Factor([A], [1, 2, 3], "f"), pgm.Factor([A], [4, 5, 6])], [B])
    assert model.variables == {"A": A, "B": B}
    assert [factor.name for factor in model.factors] == ["f", "f2"]
    assert model.notices == ()


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("ending", [".json", ".bif", ".uai", ".json.gz", ".bif.gz", ".uai.gz"])
def test_files(ending, tmp_path):
    model = pgm.load(str(STUDENT))
    pgm.save(model, tmp_path / f"copy{ending}")
    assert_allclose(joint(pgm.load(tmp_path / f"copy{ending}")), joint(model))


def test_evidence_files(tmp_path):
    model, uai, evidence = pgm.load(STUDENT), tmp_path / "copy.uai", tmp_path / "other.evid"
    with pytest.warns(UserWarning):
        pgm.save(model, uai)
    pgm.save(model, evidence)
    assert not pgm.load(uai).info.evidence
    assert pgm.load(uai, evidence_file=evidence).info.evidence


@pytest.mark.parametrize("name", ["clinic.json", "clinic.bif", "clinic.bif.gz"])
def test_a_saved_model_opens(name):
    model = pgm.load(SAVED / name)
    assert {x: variable.states for x, variable in model.variables.items()} == CLINIC
    assert [factor.values.tolist() for factor in model.factors] == CLINIC_TABLES
    assert [factor.child for factor in model.factors] == list(CLINIC)
    assert model.info.title == "Clinic"
    assert model.info.positions == {"Age group": (10, 20), "Fièvre": (30, 140)}


def test_saved_json_keeps_what_only_it_holds():
    info = pgm.load(SAVED / "clinic.json").info
    assert (info.description, info.labels) == ("Two variables.", {"Fièvre": "Body temperature"})
    assert (info.evidence, list(info.order)) == ({"Fièvre": "mid"}, ["Fièvre"])


def test_saved_uai_opens_with_the_evidence_beside_it():
    model = pgm.load(SAVED / "clinic.uai")
    assert [factor.values.tolist() for factor in model.factors] == CLINIC_TABLES
    assert (model.is_bayesian, model.info.evidence) == (True, {"1": "1"})


def test_a_saved_table_opens():
    factor = read_factor((SAVED / "fever.csv").read_bytes())
    assert {variable.name: variable.states for variable in factor.variables} == CLINIC
    assert factor.values.tolist() == CLINIC_TABLES[1]


def test_clique_trees():
    model = pgm.load(STUDENT)
    tree = pgm.clique_tree(model)
    assert (tree.cliques[2], tree.sepset(i=2, j=3), tree.width) == (("G", "I", "D"), ("G", "I"), 3)
    assert tree.total_size == 64
    own = pgm.CliqueTree(model, tree.cliques, tree.edges, assignment=tree.assignment)
    assert (own.cliques, own.edges, own.assignment) == (tree.cliques, tree.edges, tree.assignment)
    for heuristic in ("min-fill", "weighted-min-fill", "min-neighbours"):
        assert pgm.clique_tree(model, heuristic=heuristic).width == 3
        assert pgm.clique_tree(model, order=["G"], heuristic=heuristic).width == 5


@pytest.mark.parametrize(("method", "ready"), [("sp", 2), ("bu", 8)])
def test_states(method, ready):
    model, evidence = pgm.load(STUDENT), {"G": "g3"}
    state = first = pgm.start(model, evidence=evidence, method=method, tree=pgm.clique_tree(model))
    assert (first.ready()[:2], len(first.ready())) == ([(1, 2), (4, 5)], ready)
    for _ in range(8):
        i, j = state.ready()[0]
        state = state.send(i=i, j=j)
    assert state.is_calibrated and not first.is_calibrated
    assert_allclose(state.beliefs[2].values, summed(model, joint(model, evidence), "GID"))


@pytest.mark.parametrize("method", ["sp", "bu"])
def test_calibration(method):
    model, evidence = pgm.load(STUDENT), {"G": "g3"}
    result, table = pgm.calibrate(model, evidence, method), joint(model, evidence)
    assert result.marginal("I").values.round(4).tolist() == [0.9211, 0.0789]
    assert_allclose(result.marginal(["D", "I"]).values, summed(model, table, "DI") / table.sum())
    assert_allclose(result.beliefs[2].values, summed(model, table, "GID"))
    assert result.log_z == pytest.approx(math.log(table.sum()))


def test_the_defaults_are_sum_product_and_no_evidence():
    model = pgm.load(STUDENT)
    assert pgm.start(model).ready() == [(1, 2), (4, 5)]
    assert pgm.calibrate(model).log_z == pytest.approx(0)


def test_lifting():
    model = pgm.load(FOUR_FACTORS)
    lifted = pgm.hacp(model, 0.12)
    assert [round(e, 3) for e in pgm.hierarchy(model).epsilons] == [0, 0.037, 0.12, 0.3]
    assert pgm.deed(model.factors[0], model.factors[3]) == pytest.approx(0.3)
    assert lifted.factor_classes == (("f1", "f2", "f3"), ("f4",))
    assert ("X1", "X2", "X3") in lifted.variable_classes
    assert lifted.model.factors[0].values.tolist() == lifted.model.factors[2].values.tolist()
    assert lifted.query(name="X1", evidence={"R": "true"}).values.round(4).tolist()[0] == 0.2623
    assert round(lifted.certified_deviation(), 4) == 0.0314
    assert pgm.epsilon_acp(model, 0.1).factor_classes == (("f1", "f2"), ("f3",), ("f4",))
    assert len(pgm.acp(model, evidence={"X1": "true"}).factor_classes) == 4
    for compress in (pgm.hacp, pgm.epsilon_acp):
        assert ("X1",) in compress(model, 0.3, evidence={"X1": "true"}).variable_classes
    assert round(pgm.max_deviation(0.12, m=4), 4) == 0.1683
    assert pgm.max_epsilon(pgm.max_deviation(0.12, 4), m=4) == pytest.approx(0.12)


def test_limits():
    model = pgm.load(FOUR_FACTORS)
    lifted, tight = pgm.hacp(model, 0.12), pgm.Limits(**dict.fromkeys(LIMITS, 1))
    for function, *arguments in [
        (pgm.load, FOUR_FACTORS),
        (pgm.clique_tree, model),
        (pgm.start, model),
        (pgm.calibrate, model),
        (pgm.hierarchy, model),
        (pgm.epsilon_acp, model, 0.1),
        (pgm.hacp, model, 0.1),
        (lifted.query, "X1"),
    ]:
        with pytest.raises(pgm.PgmError, match="limit"):
            function(*arguments, limits=tight)
    assert lifted.certified_deviation(limits=tight) >= lifted.certified_deviation()


def test_the_documented_modules():
    assert inspect.getmodule(pgm.Limits).__name__ == "pgm_core.limits"
    assert importlib.import_module("pgm_practice.kinds").__path__
    assert catalogue.KINDS is pgm_practice.KINDS


def test_practice_keeps_its_kinds_and_arguments():
    assert set(pgm_practice.KINDS) >= {
        "multiply",
        "marginalise",
        "divide",
        "fill",
        "judge",
        "repair",
        "ready",
        "schedule",
        "message",
        "update",
        "marginal",
        "deed",
        "groups",
        "colours",
        "bound",
    }
    assert set(pgm_practice.LEVELS) >= {1, 2, 3}
    asked = question(kind="divide", level=1, seed=1)
    assert question("divide").answer() == question("divide", 1, 1).answer() == asked.answer()
    assert grade(question=asked, answer=asked.answer()).outcome == "right"
    sheet = worksheet(kinds=["divide", "multiply"], count=3, seed=7, level=2)
    assert len(sheet) == len(worksheet(["divide"], 3, 7)) == 3


def test_practice():
    assert {"KINDS", "LEVELS", "grade", "question", "worksheet"} <= set(pgm_practice.__all__)
    asked = question("message", level=1, seed=1)
    assert asked.answer() == [["32", "25"]]
    assert grade(asked, [["32/57", "0,44"]]).outcome == "right"
    assert grade(asked, [["64", "100"]]).mistake.title == "Counted the receiver's own message"
