import json
import random

import pytest

from pgm_lessons.course.homework import assignment as setting
from pgm_lessons.course.homework import reports
from pgm_lessons.course.homework.handed_in import MOST_BYTES, Handed, sorted_out
from pgm_lessons.course.homework.marking import mark, mark_class
from pgm_practice import KINDS, question
from pgm_ui.output import zipped
from tests.homework.classroom import handed_in, homework, rows_of

WEEK = homework()
GOOD = handed_in(WEEK, 0)


def marked(files):
    return mark_class(WEEK, sorted_out(WEEK, [Handed(*file) for file in files.items()]))


@pytest.mark.parametrize(
    "files",
    [
        {"renamed.txt": GOOD},
        {"a": b"\xef\xbb\xbf" + GOOD},
        {"a": json.dumps(json.loads(GOOD), indent=2).replace("\n", "\r\n").encode("utf-16")},
        {"all.zip": zipped({"Ann_1_assignsubmission_file/a.json": GOOD, "__MACOSX/._a": b"x"})},
        {"all": zipped({"own.zip": zipped({"../a.json": GOOD})})},
    ],
)
def test_answers_count_however_they_come_back(files):
    results = marked(files)
    assert [paper.points for paper in results.papers.values()] == [3]
    assert [problem.kind for problem in results.problems] == ["missing", "missing"]


BAD = [
    (GOOD[:-30], "damaged", "not valid JSON"),
    (b"", "damaged", "empty"),
    (handed_in(WEEK, 0, answers=[[["1"]]]), "damaged", "do not fit the boxes"),
    (handed_in(WEEK, 0, answers=[[[1]]]), "damaged", "'answers'"),
    (handed_in(WEEK, 0, saved="yesterday"), "damaged", "'saved'"),
    (handed_in(WEEK, 0, version=2), "damaged", "later PGM Lab"),
    (zipped({"a": GOOD})[:-9], "damaged", "zip that is cut short"),
    (handed_in(WEEK, 0, sheet="0"), "foreign", "No sheet of this homework"),
    (handed_in(homework(secret="6b" * 32), 0), "foreign", "other homework"),
    (b"%PDF-1.4\xff\x81", "foreign", "not a file of answers"),
    (zipped({"[Content_Types].xml": b"", "word/a.xml": b""}), "foreign", "not a file of"),
    (zipped({"big": b" " * 2 * MOST_BYTES}), "foreign", "too large"),
]


@pytest.mark.parametrize(("content", "kind", "reason"), BAD, ids=range(len(BAD)))
def test_a_bad_file_is_listed_and_the_others_are_graded(content, kind, reason):
    results = marked({"bad": content, "good": handed_in(WEEK, 1)})
    (problem,) = [problem for problem in results.problems if problem.path]
    assert problem.kind == kind and reason in problem.reason
    assert [row["Points"] for row in rows_of(reports.gradebook(results))] == ["", "3", ""]


def test_no_damage_to_a_file_is_fatal_or_loses_it():
    rng = random.Random(1)
    for whole in (GOOD, zipped({"a": GOOD})):
        for _ in range(150):
            content = bytearray(whole)
            content[rng.randrange(len(content))] = rng.randrange(256)
            assert len(sorted_out(WEEK, [Handed("a", bytes(content))])) == 1


def test_of_repeated_files_the_last_saved_counts():
    later = handed_in(WEEK, 0, wrong=[0], saved="2026-01-02T00:00:00Z")
    for files in ({"a": GOOD, "b": later}, {"b": later, "a": GOOD}):
        row = rows_of(reports.gradebook(marked(files)))[0]
        assert (row["Points"], row["File"]) == ("2", "b")
        assert row["Notes"].startswith("Repeated: a. Other answers")


def test_a_part_that_cannot_be_read_spoils_no_other_and_is_listed():
    typed = json.loads(GOOD)["answers"]
    typed[1][0] = ["what?"]
    results = marked({"a": handed_in(WEEK, 0, answers=typed)})
    row = rows_of(reports.gradebook(results))[0]
    assert (row["Q2 fill"], row["Points"], row["Percent"]) == ("0.5", "2.5", "83.33")
    assert "Question 2 has 'what?'" in row["Notes"]


@pytest.mark.parametrize("kind", KINDS)
def test_no_typed_text_is_fatal(kind):
    asked = question(kind, 2, 1)
    for text in ("1e999", "1/0", "nan", "-1", "{{", "9" * 300, "1-1", "²", "\0", "1e-99999999999"):
        assert mark(asked, [[text] * len(part.fields) for part in asked.parts]).points < 1


def test_the_summary_counts_the_students_who_made_each_mistake():
    results = marked({str(k): handed_in(WEEK, k, wrong=range(k)) for k in range(3)})
    questions = setting.questions_of(WEEK, WEEK.students[2])
    counted = [(row[0], row[2].content) for row in reports.mistakes(results).rows]
    assert counted == [(questions[0].mistakes[0].title, "2"), (questions[1].mistakes[0].title, "1")]
