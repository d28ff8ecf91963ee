"""Reading and writing BLOG."""

import contextlib
import gzip
import random

import numpy as np
import pytest

import pgm_core as pgm
from pgm_core.formats import dump_parfactors, load_bytes, load_text, parfactors_from
from tests.core.parfactors.models import sample, sample_text
from tests.models import ROOT

EXAMPLE = """type Person; type Level;  // 1
guaranteed Person ann, p[2];
guaranteed Level low, mid, high;
random Boolean Epid;
random Level Risk(Person);  /* 5 */
random Boolean Friends(Person, Person);
factor MultiArrayPotential[[1, 9]] (Epid);
parfactor Person X, Person Y : X != Y & X != p1.
  MultiArrayPotential[[1, 2, 3, 4, 5, 6]] (Friends(X, Y), Risk(Y));
factor MultiArrayPotential[[1, 2, 3, 4, 5, 6]] (#(Person X : X != ann)[Risk(X)]);
obs Risk(p2) = mid;
query Friends(ann, p1);
"""


def test_the_example_in_the_docs_is_read():
    text = (ROOT / "docs/parfactors.md").read_text(encoding="utf-8").split("```\ntype")[1]
    model = parfactors_from("type" + text.split("```")[0])
    assert model.log_z() == pytest.approx(pgm.calibrate(model.ground()).log_z)


def test_the_example_means_what_it_says():
    model = parfactors_from(EXAMPLE)
    assert model.domains == {"Person": 3, "Level": 3}
    assert (model.evidence, model.queries) == ({"Risk(p2)": "mid"}, ("Friends(ann,p1)",))
    ground = model.ground()
    friends = ["Friends(ann,p1)", "Friends(ann,p2)", "Friends(p2,ann)", "Friends(p2,p1)"]
    assert list(ground.variables) == ["Epid", "Risk(ann)", "Risk(p1)", "Risk(p2)", *friends]
    assert ground.info.evidence == model.evidence
    factors = {f.name: f for f in ground.factors}
    assert factors["g2(p2,ann)"].scope == ("Friends(p2,ann)", "Risk(ann)")
    assert factors["g2(p2,ann)"].values.tolist() == [[1, 2, 3], [4, 5, 6]]
    assert factors["g3"].values.tolist() == [[1, 2, 3], [2, 4, 5], [3, 5, 6]]


@pytest.mark.parametrize("stem", ["epidemic", "workshops", "smokers"])
def test_every_way_in_gives_the_same_ground_model(stem, tmp_path):
    model, text = sample(stem), sample_text(stem)
    for name in ("a.blog", "a.BLOG.gz", "a.json"):
        pgm.save(model, tmp_path / name)
    packed = gzip.compress(text.replace("\n", "\r\n").encode("utf-16"))
    for ground in (
        pgm.load_parfactors(tmp_path / "a.BLOG.gz").ground(),
        pgm.load(tmp_path / "a.blog"),
        pgm.load(tmp_path / "a.json"),
        load_text(text),
        load_bytes(packed, "a.blog.gz"),
    ):
        (query,) = model.queries
        assert pgm.calibrate(ground).marginal(query).is_close(model.query(query))


def test_a_million_people_are_written_as_a_size():
    text = dump_parfactors(parfactors_from(sample_text("smokers")).resized({"Person": 10**6})).text
    assert "guaranteed Person p[1000000];" in text and len(text) < 500


def test_named_objects_are_followed_by_numbered_ones():
    model = parfactors_from(sample_text("workshops").replace("p[3]", "ann, bob, eve"))
    assert "ann, bob, eve, person[2];" in dump_parfactors(model.resized({"Person": 5})).text
    assert "Person ann;" in dump_parfactors(model.resized({"Person": 1})).text


def test_awkward_states_are_renamed_with_a_warning(tmp_path):
    ground = pgm.Model([pgm.Factor([pgm.Variable("Age group", ["<5", "5+"])], [1, 3])])
    with pytest.raises(pgm.PgmError, match="parfactor_model"):
        pgm.save(ground, tmp_path / "a.blog")
    with pytest.warns(UserWarning, match="'<5' to lt_5"):
        pgm.save(pgm.acp(ground).parfactor_model(), tmp_path / "a.blog")
    np.testing.assert_allclose(pgm.load(tmp_path / "a.blog").factors[0].values, [1, 3])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("type Level;", "type Person;", "Line 1: The type Person exists already"),
        ("ann, p[2]", "ann, p[2], p2", "Line 2: The type Person has the object p2 twice"),
        ("ann, p[2]", "ann, p[12], p1[2]", "Line 2: .* the object p11 twice"),
        ("p[2]", "p[2000000000]", "Line 2: .* the limit is 1,000,000,000"),
        ("p[2]", "p[2.5]", "Line 2: expected ']'"),
        ("guaranteed Level", "guaranteed Levels", "Line 3: There is no type Levels"),
        ("guaranteed Level low, mid, high;", "", "Line 5: The type Level has no objects"),
        ("low, mid, high", "l[600000]", "Line 5: .* 600,000 states"),
        ("Boolean Epid;", "Boolean Epid", "Line 5: expected"),
        ("Boolean Epid;", "Real Epid;", "Line 4: There is no type Real"),
        ("Boolean Epid;", "Boolean Risk;", "Line 5: .* Risk is declared twice"),
        ("Boolean Epid;", "Boolean Epid ~ Bernoulli[0.1];", "Line 4: .* not read distributions"),
        ("Boolean Epid;", "Boolean Epid; #Person ~ Poisson[6];", "Line 4: .* number statements"),
        ("Boolean Epid;", "Boolean Epid if A then B;", "Line 4: .* BLOG's 'if'"),
        ("[[1, 9]]", "[[1, 9, 2]]", "Line 7: The table has 3 numbers but needs 2"),
        ("[[1, 9]]", "[[1, 2, 3, 4, 5, 6]]", "Line 7: The table has 6 numbers but needs 2"),
        ("[[1, 9]]", "[[0,1, 0,9]]", "Line 7: .* Write decimals with a point"),
        ("[[1, 9]]", "[[1,, 9]]", "Line 7: .* two commas"),
        ("[[1, 9]]", "[[1, nan]]", "Line 7: .* not a number"),
        ("[[1, 9]]", "[[1, -9]]", "Line 7: The table has -9"),
        ("[[1, 9]]", "[[1, 1e999]]", "Line 7: The table has inf"),
        ("[[1, 9]]", "[[0, 0]]", "Line 7: .* only zeros"),
        ("MultiArrayPotential[[1, 9]]", "Weights[[1, 9]]", "Line 7: .* does not read Weights"),
        ("Person Y :", "Person X :", "Line 8: The logical variable X appears twice"),
        ("Person Y :", "Level Y :", "Line 8: X != Y needs two different logical variables"),
        ("X != p1", "X != p3", "Line 8: The type Person has no object p3"),
        ("X != p1", "p2 != p1", "Line 8: p2 != p1 has none of the logical variables"),
        ("Risk(Y));", "Risk(Z));", "Line 9: The type Person has no object Z"),
        ("Risk(Y));", "Risk(X, Y));", r"Line 9: Risk takes \(Person\), but is given 2"),
        ("Risk(Y));", "Risks(Y));", "Line 9: There is no random variable Risks"),
        ("Risk(Y));", "#(Person Z : Z != X)[Risk(Z)]);", "Line 9: .* only its own terms"),
        ("Risk(Y));", "#(Person Z : Z != X & Z != p2)[Friends(Z, X)]);", "Line 9: .* same number"),
        ("(Person X : X != ann)", "(Level X)", "Line 10: X is of type Level, but Risk needs"),
        ("[Risk(X)]", "[Epid]", "Line 10: .* does not hold X"),
        ("= mid", "= true", r"Line 11: Risk\(p2\) has no state 'true'"),
        ("= mid;", "= mid; obs Risk(p2) = low;", "Line 11: .* already observed as mid"),
        ("query Friends(ann, p1)", "query Friends(ann, ann)", "Line 12: .* is in no factor"),
        ("query Friends(ann, p1)", "query Friends(p1, ann)", "Line 12: .* is in no factor"),
        ("query Friends(ann, p1);", "query Friends(ann,", "Line 12: the file ends"),
        ("/* 5 */", "/* 5", "Line 5: expected"),
        (EXAMPLE, "type Person;", "no factor or parfactor"),
        (EXAMPLE, "network x {}", "a ground model in BIF"),
    ],
)
def test_refusals_name_the_line(old, new, message):
    assert old in EXAMPLE
    with pytest.raises(pgm.PgmError, match=message):
        parfactors_from(EXAMPLE.replace(old, new, 1))


def test_a_huge_histogram_is_refused_for_its_declared_size():
    with pytest.raises(pgm.PgmError, match=r"Line 10: .* 500,001,500,009 entries"):
        parfactors_from(EXAMPLE.replace("p[2]", "p[1000000]"))


def test_too_long_a_file_is_refused_before_it_is_parsed():
    limits = pgm.Limits(variables=100, factors=100)
    assert parfactors_from(EXAMPLE + "/* a b */ // c d\n" * 20_000, limits=limits).parfactors
    with pytest.raises(pgm.PgmError, match="11,001 words and signs"):
        parfactors_from(EXAMPLE + "query Epid;" * 4000, limits=limits)


def test_damaged_files_are_read_or_refused():
    rng = random.Random(0)
    junk = [*"()[]#;,.:&=!0 \n²", "", "X", "p1", "ann", "/*", "9" * 200, "factor", "Person"]
    for _ in range(400):
        k = rng.randrange(len(EXAMPLE))
        text = EXAMPLE[:k] + rng.choice(junk) + EXAMPLE[k + rng.choice([0, 1, 1, 4]) :]
        with contextlib.suppress(pgm.PgmError):
            model = parfactors_from(text)
            assert model.log_z() == pytest.approx(pgm.calibrate(model.ground()).log_z)
