"""No command overwrites a file that it did not write, or leaves half a result."""

import io
import zipfile
from pathlib import Path

import pytest

from pgm_core import PgmError
from pgm_ui.commands import COMMANDS
from pgm_ui.output import RECORD, write_file, write_folder, zipped
from tests.commands.running import pgm_lab


def held(folder):
    """Folders too, as None."""
    found = {p.relative_to(folder).as_posix(): p for p in folder.rglob("*") if p.name != RECORD}
    return {name: p.read_bytes() if p.is_file() else None for name, p in found.items()}


def test_our_own_files_are_replaced_and_the_stale_ones_go(tmp_path):
    (tmp_path / "notes").write_bytes(b"mine")
    write_folder(tmp_path, {"a": b"1", "old/b": b"1", "edited": b"1"}, "site")
    write_file(tmp_path / "single", b"1")
    (tmp_path / "edited").write_bytes(b"mine")
    write_folder(tmp_path, {"a": b"2"}, "site")
    write_file(tmp_path / "single", b"2")
    assert held(tmp_path) == {"a": b"2", "single": b"2", "notes": b"mine", "edited": b"mine"}


@pytest.mark.parametrize("was_ours", [False, True])
def test_a_foreign_or_edited_file_stops_everything(tmp_path, was_ours):
    if was_ours:
        write_file(tmp_path / "b", b"1")
    (tmp_path / "b").write_bytes(b"mine")
    with pytest.raises(PgmError, match="b, which PGM Lab did not write"):
        write_folder(tmp_path, {"a": b"2", "b": b"2"})
    assert held(tmp_path) == {"b": b"mine"}


@pytest.mark.parametrize("name", ["../escaped", "file/inside", "folder"])
def test_a_place_that_cannot_take_the_file_is_refused(tmp_path, name):
    (tmp_path / "out/folder").mkdir(parents=True)
    (tmp_path / "out/file").write_bytes(b"mine")
    before = held(tmp_path)
    with pytest.raises(PgmError, match="Nothing was written"):
        write_folder(tmp_path / "out", {"new/a": b"1", name: b"1"})
    assert held(tmp_path) == before


@pytest.mark.parametrize("folder", ["old", "new/deep"])
@pytest.mark.parametrize("failing", range(3))
def test_a_failure_on_the_way_leaves_things_as_they_were(tmp_path, monkeypatch, folder, failing):
    write_folder(tmp_path / "old", {"a": b"1", "stale": b"1"}, "site")
    before, moves, replace = held(tmp_path), iter(range(99)), Path.replace

    def move(path, target):
        if next(moves) == failing:
            raise OSError("No space left")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", move)
    with pytest.raises(OSError, match="No space"):
        write_folder(tmp_path / folder, {"a": b"2", "inner/b": b"2"}, "site")
    assert held(tmp_path) == before


def test_a_zip_holds_the_same_files():
    assert zipfile.ZipFile(io.BytesIO(zipped({"a/b": b"1"}))).read("a/b") == b"1"


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_help_with_an_example(name, capsys):
    with pytest.raises(SystemExit, match="0"):
        pgm_lab(name, "--help")
    assert f"\n  pgm-lab {name} " in capsys.readouterr().out


def test_an_unknown_command_starts_no_server(capsys):
    with pytest.raises(SystemExit):
        pgm_lab("pubish")
    assert "there is no command pubish" in capsys.readouterr().err
