import re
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
from tests.core.formats.examples import AWKWARD, MODEL, A, B, assert_is_the_example, with_names
from tests.models import SAMPLES, joint, random_model, sample

names = st.lists(
    st.sampled_from(AWKWARD) | st.text().filter(str.strip), min_size=10, max_size=10, unique=True
)


def renamed(seed, words):
    """A random model with these names."""
    model, _ = random_model(seed)
    assume(all(f.values.any() for f in model.factors))
    return with_names(model, words)


@pytest.mark.parametrize("extension", [".json", ".bif", ".xml", ".net", ".uai"])
@given(seed=st.integers(0, 10**6), words=names)
def test_writing_then_reading_gives_the_same_distribution(extension, seed, words):
    seed |= extension in (".bif", ".xml", ".net")  # Bayesian
    if extension == ".xml":
        words = [
            re.sub(r"^\s|\s$|[\x00-\x1f\ufffe\uffff]", f"c{k}", w) for k, w in enumerate(words)
        ]
    if extension == ".bif":
        words = [w.translate({34: f"q{k}", 10: f"n{k}", 13: f"r{k}"}) for k, w in enumerate(words)]
    model = renamed(seed, words)
    again = load_bytes(dump(model, extension).text.encode(), "x" + extension)
    np.testing.assert_array_equal(joint(again), joint(model))
    assert again.is_bayesian == model.is_bayesian
    if extension == ".net":  # a name that is no identifier becomes the label
        labelled = [(again.info.labels.get(x, x), v.states) for x, v in again.variables.items()]
        assert labelled == [(x.strip(), v.states) for x, v in model.variables.items()]
    elif extension != ".uai":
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
    text, (notice,), _ = dump(
        pgm.Model([MODEL.factors[0].named("x"), *MODEL.factors[1:]], info=info), ".bif"
    )
    assert load_text(text).info == kept
    assert "leaves out the variables' labels, the evidence and the factors' names." in notice


@pytest.mark.parametrize("extension", [".xml", ".net"])
def test_xmlbif_and_net_keep_texts_and_positions(extension):
    info = Info('A "net"', "Two\nlines & <b>", labels={"A": "An A"}, positions={"A": (3, -20)})
    text, notices, _ = dump(pgm.Model(MODEL.factors[:1], info=info), extension)
    assert (load_text(text).info, notices) == (info, ())


def test_net_says_which_names_and_positions_it_changes():
    text, notices, _ = dump(pgm.Model(MODEL.factors, info=Info(positions={"A": (1.6, 2)})), ".net")
    assert load_text(text).info == Info(labels={"Fievre": "Fièvre"}, positions={"A": (2, 2)})
    assert notices == (
        "Names are changed: 'Fièvre' to Fievre.",
        "NET leaves out the positions' decimals.",
    )


def test_plain_names_stay_apart():
    x = pgm.Variable("a b", ["<5", ">=5", "é", "e", "雨", "雪", "-1", "1"])
    others = [pgm.Variable(name, ["u", "v"]) for name in ("a_b", "2024")]
    model = pgm.Model(pgm.Factor([v], np.eye(len(v.states))[0], child=v.name) for v in (x, *others))
    again = load_text(dump(model, ".bif", portable=True).text)
    assert list(again.variables) == ["a_b_", "a_b", "X2024"]
    assert " ".join(again.variables["a_b_"].states) == "lt_5 ge_5 e_ e s_1 s_2 minus_1 1"


def test_uai_has_no_exponents():
    text = dump(pgm.Model([pgm.Factor([B], [1e-7, 0.5, 1e20])]), ".uai").text
    assert text.endswith("0.0000001 0.5 100000000000000000000.0\n")


def test_uai_says_what_it_leaves_out():
    notices = " ".join(dump(sample("student"), ".uai").notices)
    assert all(words in notices for words in ("no names", "the title", "stored clique tree"))
    mixed = pgm.Model(
        [MODEL.factors[0], pgm.Factor([B], [1, 2, 3])], info=Info(evidence={"A": "no"})
    )
    text, notices, _ = dump(mixed, ".uai")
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
        (pgm.Model([pgm.Factor([A], [1, 2])]), ".net", "NET holds only Bayesian"),
        (pgm.Model([pgm.Factor([A], [1, 2])]), ".xml", "XMLBIF holds only Bayesian"),
        (pgm.Model(MODEL.factors, info=Info(title="a\0")), ".xml", "cannot hold the character"),
        (with_names(MODEL, [" a", *"bcde"]), ".xml", "starts or ends with a space"),
        (MODEL, ".xdsl", "one of .json, .bif, .xml, .*.net, .uai"),
    ],
)
def test_a_format_that_cannot_hold_the_model(model, extension, message, tmp_path):
    with pytest.raises(pgm.PgmError, match=message):
        pgm.save(model, tmp_path / f"x{extension}")
    assert not list(tmp_path.iterdir())


@pytest.mark.filterwarnings("error")
def test_save_compresses_and_warns(tmp_path):
    pgm.save(MODEL, tmp_path / "x.XML.gz")
    assert_is_the_example(pgm.load(tmp_path / "x.XML.gz"))
    with pytest.warns(UserWarning) as caught:
        pgm.save(MODEL, tmp_path / "x.uai")
    notice, caution = (str(warning.message) for warning in caught)
    assert "UAI has no names" in notice
    assert re.match("Expect pyAgrum and pgmpy to refuse or misread .*portable=True", caution)
    assert_is_the_example(pgm.load(tmp_path / "x.uai"), named=False)
