from dataclasses import replace
from unicodedata import normalize

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import pgm_core as pgm
from pgm_core.factors.model import Info
from pgm_core.formats import dump, load_bytes, load_text
from pgm_core.formats.factor_csv import read_factor, write_factor
from tests.core.formats.examples import MODEL, A, B, assert_is_the_example
from tests.models import SAMPLES, joint, random_model, sample

AWKWARD = [
    *("<b>x</b>", "$a_1$", "a.b[0]", "[x](y)", "=1+1", "-x", "@x", "'=x", "it's", 'say "x"'),
    *("very low", "a  b", "a,b", "a;b", "a|b", "{a}", "a\\", "//a", "/*a", "%", "#", "1", "0.5"),
    *("table", "default", "property", "variable", "Network", "type", "value", "雨", "é", "\t1"),
    *("discrete [2]", "probability (a) {", "coding: cp1252", "P(1)", "a\nb", " a", "A", "a"),
]
names = st.lists(
    st.sampled_from(AWKWARD) | st.text().filter(str.strip), min_size=10, max_size=10, unique=True
)


def renamed(seed, words):
    """A random model with these names, and with each child anywhere in its scope."""
    model, _ = random_model(seed)
    assume(all(f.values.any() for f in model.factors))
    new = {
        x: pgm.Variable(words[k], words[k + 1 : k + 1 + len(v.states)])
        for k, (x, v) in enumerate(model.variables.items())
    }
    factors = [
        pgm.Factor([new[x] for x in g.scope], g.values, child=f.child and new[f.child].name)
        for f in model.factors
        for g in [f.marginal(sorted(f.scope))]
    ]
    return pgm.Model(factors, new.values())


@pytest.mark.parametrize("extension", [".json", ".bif", ".uai"])
@given(seed=st.integers(0, 10**6), words=names)
def test_writing_then_reading_gives_the_same_distribution(extension, seed, words):
    if extension == ".bif":
        seed |= 1
        words = [w.translate({34: f"q{k}", 10: f"n{k}", 13: f"r{k}"}) for k, w in enumerate(words)]
    model = renamed(seed, words)
    again = load_bytes(dump(model, extension).text.encode(), "x" + extension)
    np.testing.assert_array_equal(joint(again), joint(model))
    assert again.is_bayesian == model.is_bayesian
    if extension != ".uai":
        assert list(again.variables.values()) == list(model.variables.values())


@given(seed=st.integers(0, 10**6), words=names, known=st.booleans())
def test_a_factor_survives_csv(seed, words, known):
    words = [
        " ".join(normalize("NFC", word).split()) for word in words
    ]  # padding is not part of a cell
    assume(len(set(words)) == len(words))
    for factor in renamed(seed, words).factors[-2:]:
        again = read_factor(write_factor(factor).encode(), factor.variables if known else ())
        assert (again.variables, again.values.tolist()) == (
            factor.variables,
            factor.values.tolist(),
        )


@pytest.mark.parametrize("stem", SAMPLES)
def test_json_leaves_nothing_out(stem):
    assert dump(sample(stem), ".json").notices == ()


def test_bif_keeps_the_title_and_positions_and_names_the_rest():
    kept = Info(title="My net", positions={"A": (1.5, -2), "C": (1e-7, 3)})
    assert dump(pgm.Model(MODEL.factors, info=kept), "BIF").notices == ()
    info = replace(kept, evidence={"A": "no"}, labels={"A": "An A"})
    text, (notice,) = dump(
        pgm.Model([MODEL.factors[0].named("x"), *MODEL.factors[1:]], info=info), ".bif"
    )
    assert load_text(text).info == kept
    assert "leaves out the variables' labels, the evidence and the factors' names." in notice


def test_uai_says_what_it_leaves_out():
    notices = " ".join(dump(sample("student"), ".uai").notices)
    assert all(words in notices for words in ("no names", "the title", "stored clique tree"))
    mixed = pgm.Model(
        [MODEL.factors[0], pgm.Factor([B], [1, 2, 3])], info=Info(evidence={"A": "no"})
    )
    text, notices = dump(mixed, ".uai")
    assert "0 is A, 1 is Fièvre" in notices[0]
    assert ".evid" in notices[1]
    assert "which tables are conditional" in notices[2]
    assert dump(load_text(text), ".uai").notices == ()


@pytest.mark.parametrize(
    ("model", "extension", "message"),
    [
        (pgm.Model([pgm.Factor([A], [1, 2])]), ".bif", r"plain factors \(f1\).*JSON and UAI"),
        (pgm.Model(MODEL.factors[:1], [A, B]), ".bif", "none for Fièvre"),
        (pgm.Model([pgm.Factor([pgm.Variable("A", ['5"'])], [1], child="A")]), ".bif", "quotation"),
        (pgm.Model([pgm.Factor([A], [0, 0])]), ".uai", "only zeros"),
        (MODEL, ".net", "one of .json, .bif, .uai"),
    ],
)
def test_a_format_that_cannot_hold_the_model(model, extension, message, tmp_path):
    with pytest.raises(pgm.PgmError, match=message):
        pgm.save(model, tmp_path / f"x{extension}")
    assert not list(tmp_path.iterdir())


@pytest.mark.filterwarnings("error")
def test_save_compresses_and_warns(tmp_path):
    pgm.save(MODEL, tmp_path / "x.BIF.gz")
    assert_is_the_example(pgm.load(tmp_path / "x.BIF.gz"))
    with pytest.warns(UserWarning, match="UAI has no names"):
        pgm.save(MODEL, tmp_path / "x.uai")
    assert_is_the_example(pgm.load(tmp_path / "x.uai"), named=False)
