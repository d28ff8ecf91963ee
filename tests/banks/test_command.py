"""pgm-lab quiz, and its counterpart in the app."""

import io
import re
import zipfile

import pytest
from moodle_xml_parser.parser import parse_bytes

from pgm_practice.own.drawing import OWN_KINDS
from pgm_ui.render.downloads import file_bytes
from tests.commands.running import pgm_lab
from tests.models import ROOT
from tests.reader import Reader, assert_works


def quiz(out, *more, platform="moodle"):
    pgm_lab("quiz", "--format", platform, "--kinds", "divide,groups", "--out", out, *more)
    return out.read_bytes()


def test_the_seed_is_new_each_time_and_makes_the_bank_again(tmp_path, capsys):
    first = quiz(tmp_path / "a.xml", "--variants", 3)
    said, progress = capsys.readouterr()
    assert "Wrote 18 questions" in said and "Drawing the questions" in progress
    assert len(parse_bytes(first)["cloze"]) == 18
    seed = re.search(r"--seed (\d+)", said)[1]
    assert f"seed {seed}".encode() not in first
    assert quiz(tmp_path / "a.xml", "--variants", 3) != first
    assert quiz(tmp_path / "a.xml", "--variants", 3, "--seed", seed) == first


def test_qti_is_a_package(tmp_path):
    written = quiz(tmp_path / "a.zip", "--levels", 2, platform="qti")
    assert "imsmanifest.xml" in zipfile.ZipFile(io.BytesIO(written)).namelist()


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (["--variants", 0], "1 to 100 variants"),
        (["--variants", 10**9], "1 to 100 variants"),
        (["--variants", 100, "--kinds", "multiply,divide,fill,judge,repair,ready,deed"], "2,100"),
        (["--kinds", "mesage"], "no exercise 'mesage'"),
        (["--kinds", ","], "at least one kind"),
        (["--seed", -1], "A seed is"),
        (["--format", "qti"], "must end in .zip"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(tmp_path, more, cause):
    with pytest.raises(SystemExit, match=cause):
        quiz(tmp_path / "a.xml", *more)
    assert not list(tmp_path.iterdir())


def test_somebody_elses_file_stays(tmp_path):
    (tmp_path / "a.xml").write_text("mine")
    with pytest.raises(SystemExit, match="did not write"):
        quiz(tmp_path / "a.xml", "--variants", 1)
    assert (tmp_path / "a.xml").read_text() == "mine"


def test_the_app_gives_the_same_bank_as_the_command(tmp_path):
    reader = Reader("/course?view=banks&kinds=divide&kinds=groups&levels=2&variants=3")
    assert_works(reader, "up to 6 questions")
    file = reader.act("moodle").file
    seed = re.fullmatch(r"bank-(\d+)\.xml", file.name)[1]
    more = "--levels", 2, "--variants", 3, "--seed", seed
    assert file_bytes(file) == quiz(tmp_path / "a.xml", *more)
    assert zipfile.is_zipfile(io.BytesIO(file_bytes(reader.act("qti").file)))


def test_the_app_says_what_is_past_a_limit():
    assert "the limit is 2,000" in Reader("/course?view=banks&variants=100").text
    assert len(Reader("/course?view=banks&variants=101&kinds=x").notices) == 2


def test_a_bank_on_a_model_has_its_names_and_refuses_what_does_not_fit(tmp_path):
    asia = ROOT / "sample_networks/asia.json"
    out = tmp_path / "a.xml"
    pgm_lab("quiz", "--format", "moodle", "--model", asia, "--variants", 1, "--out", out)
    written = out.read_bytes()
    assert written.count(b"From Asia") == len(parse_bytes(written)["cloze"]) == 3 * len(OWN_KINDS)
    with pytest.raises(SystemExit, match="only set on made-up tables"):
        quiz(tmp_path / "b.xml", "--model", asia)
