import io
import zipfile

import pytest

from pgm_lessons.cache import RESULTS
from pgm_lessons.course.homework.handed_in import assignment_in
from pgm_ui.output import zipped
from pgm_ui.render.downloads import file_bytes
from tests.commands.running import pgm_lab
from tests.homework.classroom import KINDS, ROSTER, handed_in, rows_of
from tests.reader import Reader

LATE = "id;name\n1004;Di Delta"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "roster.csv").write_text(ROSTER, encoding="utf-8")
    (tmp_path / "late.csv").write_text(LATE)
    return tmp_path


def sheets_in(folder):
    return {path.name: path.read_bytes() for path in folder.glob("sheets/*")}


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def set_in_the_app():
    reader = Reader("/course", kinds=KINDS, title="Week 3").upload({"r.csv": ROSTER.encode()})
    return file_bytes(reader.act("sheets").file)


def test_a_late_student_is_added_and_the_others_keep_their_sheets(folder, capsys):
    pgm_lab("homework", "roster.csv", "--kinds", *KINDS, "--out", "week")
    first = sheets_in(folder / "week")
    pgm_lab("homework", "roster.csv", "--kinds", *KINDS, "--out", "week")
    assert sheets_in(folder / "week") == first
    pgm_lab("homework", "late.csv", "--out", "week")
    after = sheets_in(folder / "week")
    assert after.pop("di-delta-1004.html") and after == first
    said = capsys.readouterr()
    assert "1 of them new" in said.out and "Drawing the questions" in said.err
    for other in (["--kinds", "fill"], ["--level", "2"], ["--title", "X"], ["--count", "9"]):
        with pytest.raises(SystemExit, match="holds other homework"):
            pgm_lab("homework", "roster.csv", *other, "--out", "week")
    (folder / "week/private/assignment.json").unlink()
    with pytest.raises(SystemExit, match="Put it back"):
        pgm_lab("homework", "roster.csv", "--kinds", "fill", "--out", "week")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("homework roster.csv --out week", "Name the exercises"),
        ("homework roster.csv --kinds fil --out week", "no exercise 'fil'"),
        ("homework none.csv --kinds fill --out week", "No such file"),
        ("grade . roster.csv --out g.csv", "has no private/assignment.json"),
        ("grade . none --out g.csv", "There is no none"),
        ("grade . . --out g.xlsx", "no CSV file"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(folder, words, cause):
    with pytest.raises(SystemExit, match=cause):
        pgm_lab(*words.split())
    assert len([*folder.iterdir()]) == 2


def test_the_commands_carry_on_from_the_app(folder):
    content = set_in_the_app()
    zipfile.ZipFile(io.BytesIO(content)).extractall("week")
    pgm_lab("homework", "late.csv", "--out", "week")
    assert len(sheets_in(folder / "week")) == 4
    (folder / "a.json").write_bytes(handed_in(assignment_in("zip", content), 0))
    pgm_lab("grade", "week", "a.json", "a.json", "--out", "g.csv")
    row = rows_of((folder / "g.csv").read_text(encoding="utf-8"))[0]
    assert (row["Points"], row["Notes"]) == ("3", "")
    with pytest.raises(SystemExit, match="did not write"):
        pgm_lab("grade", "week", "a.json", "--out", "roster.csv")


def test_the_app_goes_the_whole_way_and_keeps_nothing(folder):
    assert Reader("/course").control("sheets").on_click is None
    shared = set(RESULTS)
    content = set_in_the_app()
    week = assignment_in("zip", content)
    assert week.secret != assignment_in("zip", set_in_the_app()).secret

    late = Reader("/course").upload({"late.csv": LATE.encode()}).upload({"week.zip": content})
    more = unzipped(file_bytes(late.act("sheets").file))
    kept = {path: x for path, x in unzipped(content).items() if path.startswith("sheets/")}
    assert kept.items() < more.items() and "sheets/di-delta-1004.html" in more

    reader = Reader("/course?view=grade").upload({"a.json": handed_in(week, 0)})
    assert "is not the homework" in reader.refusal
    reader.upload({"week.zip": content}).upload({"in.zip": zipped({"a": handed_in(week, 0, [0])})})
    reader.upload({"b": handed_in(week, 1), "scan.pdf": b"%PDF"})
    assert "Graded 2 of 3 students. The mean is 2.5 out of 3." in reader.text
    assert "scan.pdf" in reader.act("tab", "problems").text
    files = unzipped(file_bytes(reader.act("all").file))
    assert [row["Points"] for row in rows_of(files["grades.csv"].decode())] == ["2", "3", ""]
    assert files["grades.csv"] == file_bytes(reader.act("gradebook").file)
    assert len(files) == 4

    assert reader.page.identity is None and late.page.identity is None
    assert set(RESULTS) <= shared and len([*folder.iterdir()]) == 2
    assert "made-up class" in reader.act("forget").text


def test_a_faulty_roster_is_refused_in_the_app_and_the_last_one_stays():
    reader = Reader("/course").upload({"r.csv": ROSTER.encode()}).upload({"x.csv": b"a,b\n1,2"})
    assert reader.refusal.startswith("x.csv: No row") and "3 students" in reader.text
