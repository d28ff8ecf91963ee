from dataclasses import replace
from pathlib import Path

import pytest

from pgm_core import PgmError
from pgm_lessons.course.homework import assignment as setting
from pgm_lessons.course.homework import reports, sheets
from pgm_lessons.course.homework.handed_in import Handed, read_assignment, sorted_out
from pgm_lessons.course.homework.marking import mark, mark_class
from pgm_practice import KINDS, LEVELS, catalogue, question
from pgm_practice.draw import Draw
from pgm_ui.render.answer_sheets import sheet_html
from pgm_ui.render.downloads import archive_files
from tests.homework.classroom import SECRET, handed_in, homework, rows_of

PINNED = Path(__file__).with_name("version_1")  # as users have stored them: never edit


@pytest.mark.parametrize("level", LEVELS)
def test_a_sheet_of_every_kind_does_not_depend_on_its_keys_and_grades_by_them(level):
    assignment = homework("ID\n1", [*KINDS], level)
    (student,) = assignment.students
    questions = setting.questions_of(assignment, student)
    keyless = [
        replace(
            asked,
            parts=[replace(part, key=None, mistakes={}) for part in asked.parts],
            **{"hint": "", "solution": [], "lesson": None, "traps": ()},
        )
        for asked in questions
    ]
    html = sheet_html(sheets.sheet(assignment, student, questions, "x"))
    assert html == sheet_html(sheets.sheet(assignment, student, keyless, "x"))
    draws = [setting.code(assignment, "question", "1", str(n))[:12] for n in range(len(KINDS))]
    for hidden in (SECRET[:12], *draws, *student.questions, "<a ", "seed", "src="):
        assert hidden not in html
    for asked in questions:
        assert mark(asked, asked.answer()).points == 1
        assert mark(asked, [[""] * len(part.fields) for part in asked.parts]).points == 0
        for mistake in asked.mistakes:
            marked = mark(asked, asked.answer(mistake))
            assert marked.points < 1 and marked.mistake == mistake


def test_each_student_and_each_secret_has_other_questions():
    students = homework().students + homework(secret="6b" * 32).students
    assert len({student.questions for student in students}) == 6


def test_no_seed_of_practice_names_a_draw_of_homework(monkeypatch):
    names = []
    for module in (setting, catalogue):
        monkeypatch.setattr(module, "Draw", lambda name: names.append(name) or Draw(name))
    question("message", 1, 7)
    homework("ID\n1", ["message"])
    assert names[0] == "message 1 7"
    word, code = names[-1].split()
    assert word not in KINDS and len(code) == 64


def test_students_with_the_same_questions_are_counted():
    assert not sheets.warning_of_twins(homework())
    crowd = homework("ID\n" + "\n".join(map(str, range(150))), ["counting"])
    assert "the same questions as somebody else" in sheets.warning_of_twins(crowd)


def test_names_stay_text_in_pages_cells_and_file_names():
    names = [
        "=1+1",
        "<script>x</script> **a**",
        "../../up",
        "con",
        "?",
        "!",
        "a b",
        "A-B",
        "語" * 99,
    ]
    assignment = homework("Name\n" + "\n".join(names), ["multiply"])
    files = [Handed(f"={k}<i>", handed_in(assignment, k)) for k in range(len(names))]
    results = mark_class(assignment, sorted_out(assignment, files * 2))
    written = archive_files(sheets.folder(assignment))
    written |= archive_files(reports.folder(results, "g.csv"))
    assert len({path.casefold() for path in written}) == 2 * len(names) + 4
    for path, content in written.items():
        assert path.count("/") <= 1 and ".." not in path and len(path.encode()) < 150
        assert Path(path).stem not in ("con", "")
        assert not path.endswith(".html") or not (b"<script>x" in content or b"<i>" in content)
    assert sum(b"&lt;script&gt;x&lt;/script&gt; **a**" in x for x in written.values()) == 4
    cells = [cell for row in rows_of(reports.gradebook(results)) for cell in row.values()]
    assert "'=1+1" in cells and not any(cell.startswith("=") for cell in cells)


def pinned():
    assignment = read_assignment("it", (PINNED / "assignment.json").read_bytes())
    return assignment, sorted_out(assignment, [Handed("a", (PINNED / "answers.json").read_bytes())])


def test_files_of_version_1_are_graded_as_they_were():
    assignment, files = pinned()
    row = rows_of(reports.gradebook(mark_class(assignment, files)))[0]
    assert (row["Points"], row["Mistakes"]) == ("2", "Q1: Counted the receiver's own message")
    assert homework().students == assignment.students


def test_a_kind_that_has_changed_stops_grading_and_new_sheets(monkeypatch):
    assignment, files = pinned()
    old = KINDS["fill"]
    monkeypatch.setitem(KINDS, "fill", old._replace(draw=lambda draw, _: old.draw(draw, 2)))
    for work in (lambda: mark_class(assignment, files), lambda: sheets.folder(assignment)):
        with pytest.raises(PgmError, match="not those on their sheet"):
            work()


def test_a_later_version_of_the_assignment_is_refused():
    later = (PINNED / "assignment.json").read_bytes().replace(b'"version": 1', b'"version": 2')
    with pytest.raises(PgmError, match="needs a later PGM Lab"):
        read_assignment("it", later)
