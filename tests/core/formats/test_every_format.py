import contextlib
import gzip
import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pgm_core as pgm
from pgm_core.formats import FORMATS, load_bytes, load_text, with_evidence
from pgm_core.formats.factor_csv import read_factor, write_factor
from tests.core.formats.examples import MODEL, TEXTS, XMLBIF, assert_is_the_example

every_format = pytest.mark.parametrize("extension", TEXTS)
NUMBERED = (".uai", ".fg")
JUNK = [*"{}()[]<>|;,=\"'%#/\\&-. \n\0", "", "/*", "//", "<!--", "1e999", "9" * 5000, "²", "٣"]


def assert_is_as_in(extension, model):
    assert_is_the_example(model, named=extension not in NUMBERED, directed=extension != ".fg")


@every_format
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_line_ends_and_extensions(extension, encoding, newline):
    mark = "\ufeff" if encoding == "utf-16-be" else ""
    data = (mark + TEXTS[extension]).replace("\n", newline).encode(encoding)
    for model in (
        load_bytes(data, "MODEL" + extension.upper()),
        load_bytes(gzip.compress(data), f"a.b{extension}.GZ"),
    ):
        assert_is_as_in(extension, model)


@pytest.mark.parametrize("extension", [e for e in TEXTS if e not in NUMBERED])
@pytest.mark.parametrize("name", ["Дождь", "下雨", "مطر", "बारिश", "θ₁", "☔"])
def test_names_in_any_script(extension, name):
    for encoding in ("utf-8", "utf-16"):
        data = TEXTS[extension].replace("Fièvre", name).encode(encoding)
        assert list(load_bytes(data, "x" + extension).variables) == ["A", name, "C"]


@pytest.mark.parametrize("extension", [e for e, f in FORMATS.items() if f.name == "XMLBIF"])
def test_the_extensions_of_xmlbif(extension):
    assert_is_the_example(load_bytes(XMLBIF.encode(), "x" + extension))


@pytest.mark.parametrize(
    ("extension", "before"),
    [*((e, "\n ") for e in TEXTS), (".bif", "// a\n/* {\n */"), (".net", "% network\n")],
)
def test_pasted_text_shows_its_format(extension, before):
    assert_is_as_in(extension, load_text(before + TEXTS[extension]))


@every_format
def test_a_markdown_code_fence_is_skipped(extension):
    text = f"\n```{extension[1:]}\n{TEXTS[extension].strip()}\n```\n"
    for model in (load_text(text), load_bytes(text.encode(), "x" + extension)):
        assert_is_as_in(extension, model)


@pytest.mark.parametrize(("text", "message"), [("A,p\na,1", "Cannot tell.*UAI"), (" ", "empty")])
def test_other_pasted_text(text, message):
    with pytest.raises(pgm.PgmError, match=message):
        load_text(text)


@every_format
def test_a_file_that_is_cut_short_is_refused(extension):
    data = TEXTS[extension].rstrip().encode()
    for end in range(0, len(data), 3):
        with pytest.raises(pgm.PgmError):
            load_bytes(data[:end], "x" + extension)


def damaged(text, seed):
    """Some pieces are replaced by junk or by other pieces, and now and then a byte is wrong."""
    rng, pieces = random.Random(seed), re.findall(r"[\w.]+|\W", text)
    for _ in range(rng.randint(1, 3)):
        at, other = rng.randrange(len(pieces)), rng.randrange(len(pieces))
        new = rng.choice([[rng.choice(JUNK)], pieces[other : other + rng.choice([1, 1, 20])]])
        pieces[at : at + rng.choice([0, 1, 1, 4])] = new
    data = bytearray("".join(pieces).encode())
    if data and rng.random() < 0.1:
        data[rng.randrange(len(data))] = rng.randrange(256)
    return bytes(data)


@every_format
@given(seed=st.integers(0, 10**6))
def test_a_damaged_file_gives_a_model_or_a_refusal(extension, seed):
    with contextlib.suppress(pgm.PgmError):
        assert load_bytes(damaged(TEXTS[extension], seed), "x" + extension).variables


@given(seed=st.integers(0, 10**6), known=st.booleans())
def test_a_damaged_table_gives_a_factor_or_a_refusal(seed, known):
    factor = MODEL.factors[2]
    text = write_factor(factor).replace('"', "")
    with contextlib.suppress(pgm.PgmError):
        assert read_factor(damaged(text, seed), factor.variables if known else ()).values.any()


@given(seed=st.integers(0, 10**6))
def test_damaged_evidence_gives_evidence_or_a_refusal(seed):
    try:
        model = with_evidence(MODEL, damaged("2\n1 2 1\n2 0 0 1 1\n", seed))
    except pgm.PgmError:
        return
    assert len(model.indicators(model.info.evidence)) <= 3
