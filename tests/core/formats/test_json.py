import contextlib
import gzip
import json
import random
from pathlib import Path

import jsonschema
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import pgm_core as pgm
from pgm_core.formats import lab_json, load_bytes
from pgm_core.formats.lab_schema import json_schema
from tests.models import ROOT, SAMPLES, random_model, sample

# Never edit this file: files like it must keep opening.
VERSION_1 = Path(__file__).with_name("version_1.json")
TEXT = VERSION_1.read_text(encoding="utf-8")


def contents(model):
    factors = [(f.name, f.child, f.variables, f.values.tolist()) for f in model.factors]
    return list(model.variables.values()), factors, model.info


def test_every_field_of_version_1_is_read():
    model = pgm.load(VERSION_1)
    info, tree = model.info, pgm.clique_tree(model)
    assert model.factor_names == ["P(Rain)", "P(Wet | Rain)", "slip"]
    assert model.variables["Fall"].states == ("0", "1", "2")
    assert model.factors[2].values.tolist() == [[1, 2, 3], [4, 5, 6]]
    assert (info.title, info.description, info.credit) == ("Pavé", "Every field.", "PGM Lab")
    assert (info.labels, info.positions) == ({"Rain": "It rains"}, {"Rain": (1, 2)})
    assert info.factor_positions == {"slip": (3, 4)}
    assert (info.evidence, info.order) == ({"Fall": "2"}, ["Fall"])
    assert info.tree.positions == {7: (5, 6)}
    assert tree.cliques == {7: ("Wet", "Rain"), 9: ("Fall", "Wet")}
    assert tree.assignment == {"P(Rain)": 7, "P(Wet | Rain)": 7, "slip": 9}


@pytest.mark.parametrize("stem", [*SAMPLES, None])
def test_saving_loses_nothing(stem, tmp_path):
    model = sample(stem) if stem else pgm.load(VERSION_1)
    pgm.save(model, tmp_path / "model.JSON")
    assert contents(pgm.load(tmp_path / "model.JSON")) == contents(model)


@given(st.integers(0, 10**6))
def test_random_models_survive_a_round_trip(seed):
    model, _ = random_model(seed)
    assume(all(f.values.any() for f in model.factors))
    again = load_bytes(lab_json.write(model).encode(), "model.json")
    assert contents(again)[:2] == contents(model)[:2]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    model = load_bytes(TEXT.replace("\n", "\r\n").encode(encoding), "model.json")
    assert contents(model) == contents(pgm.load(VERSION_1))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "format version 2"),
        ('"version": 1,', "", '"version": 1'),
        ('"version": 1,', '"version": 1', "Line 3, column 3"),
        ('"title"', '"credit"', "key credit appears twice"),
        ('"child": "Wet"', '"chlid": "Wet"', '"factors", item 2, "chlid": the format has no such'),
        ('"scope": ["Rain"]', '"scope": ["Snow"]', "unknown variable 'Snow'"),
        ('"name": "Wet"', '"name": "Rain"', "Rain appears twice"),
        ("[1, 2, 3, 4, 5, 6]", "[0, 0, 0, 0, 0, 0]", "slip has only zeros"),
        ("[1, 2, 3, 4, 5, 6]", "[1, 2, 3, 4, 5]", "slip, there are 5 values, but 6"),
        ("[1, 2, 3, 4, 5, 6]", "[1, 2, 3, 4, 5, NaN]", "Wet = yes, Fall = 2 is not a finite"),
        ("[1, 2, 3, 4, 5, 6]", "[" * 100_000, "nested too deeply"),
        ("[1, 2, 3, 4, 5, 6]", "9" * 5000, "too many digits"),
        ('{"Fall": 2}', '{"Fall": 3}', "no state '3'"),
        ("[[7, 9]]", "[]", "not connected"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals(old, new, message):
    with pytest.raises(pgm.PgmError, match=message):
        load_bytes(TEXT.replace(old, new).encode(), "model.json")


@pytest.mark.parametrize(
    ("data", "name", "message"),
    [
        (b"{}", "model.txt", "must end in .json or .bif"),
        (b"{}", "model.json.gz", "not a gzip file"),
        (gzip.compress(TEXT.encode())[:-20], "model.json.gz", "damaged"),
        (gzip.compress(b" " * 20_000_001), "model.json.gz", "limit of 20,000,000 bytes"),
        (bytes(range(256)) + b"\x00", "model.json", "not text"),
    ],
    ids=["extension", "not gzip", "cut gzip", "bomb", "binary"],
)
def test_unreadable_files(data, name, message):
    with pytest.raises(pgm.PgmError, match=message):
        load_bytes(data, name)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"version": 1', '"version": "1"'),
        ('{"Fall": 2}', '{"Fall": 2.0}'),
        ('{"name": "Wet",', '{"name": "Wet", "label": null,'),
        ('{"id": 9,', '{"id": 9, "factors": null,'),
        ("[0.8, 0.2]", '["0.8", "0.2"]'),
    ],
)
def test_other_spellings_give_the_same_model(old, new):
    model = load_bytes(TEXT.replace(old, new).encode(), "model.json")
    assert old in TEXT
    assert contents(model) == contents(pgm.load(VERSION_1))


@pytest.mark.parametrize(
    "written, read",
    [
        (r"\ud83c", "\ufffd"),
        (r"\uDF27!", "\ufffd!"),
        (r"\ud83c\udf27", "🌧"),
        (r"\\ud83c", r"\ud83c"),
    ],
)
def test_half_an_emoji_becomes_a_placeholder(written, read):
    text = json.dumps({**json.loads(TEXT), "title": "TITLE"}).replace("TITLE", written)
    assert load_bytes(text.encode(), "model.json").info.title == read


def test_a_missing_file(tmp_path):
    with pytest.raises(pgm.PgmError, match="Cannot open"):
        pgm.load(tmp_path / "absent.json")


@given(st.integers(0, 10**6))
def test_a_field_of_the_wrong_kind_gives_a_model_or_a_refusal(seed):
    rng = random.Random(seed)
    place = file = json.loads(TEXT)
    while True:
        key = rng.choice(list(place) if isinstance(place, dict) else range(len(place)))
        if not isinstance(place[key], dict | list) or rng.random() < 0.3:
            break
        place = place[key]
    place[key] = rng.choice([None, "", "x", -1, 1e308, [], [[]], {}, True, "\ud800"])
    with contextlib.suppress(pgm.PgmError):
        assert "Rain" in lab_json.write(load_bytes(json.dumps(file).encode(), "model.json"))


def test_the_example_in_the_docs():
    example = (ROOT / "docs/files.md").read_text("utf-8").split("```json")[1].split("```")[0]
    wet = pgm.calibrate(load_bytes(example.encode(), "model.json")).marginal("Wet")
    assert wet.values[1] == pytest.approx(0.8 * 0.1 + 0.2 * 0.7)


def test_the_published_schema_is_current_and_fits_our_files():
    published = (ROOT / "docs/model.schema.json").read_text("utf-8")
    assert json.loads(published) == json.loads(json_schema()), "write json_schema() to the file"
    validator = jsonschema.Draft202012Validator(json.loads(published))
    for text in (TEXT, *(lab_json.write(sample(stem)) for stem in SAMPLES)):
        validator.validate(json.loads(text))
    assert not validator.is_valid(json.loads(TEXT.replace('"child"', '"chlid"')))
