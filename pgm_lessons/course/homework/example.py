"""A made-up class, so that the page shows something before any file is opened."""

from datetime import UTC, datetime
from functools import cache

from pgm_lessons.course.homework import assignment as setting
from pgm_lessons.course.homework.handed_in import Received
from pgm_lessons.course.homework.marking import Results, mark_class
from pgm_lessons.course.homework.roster import Person
from pgm_lessons.course.homework.stored import Answers, Assignment, Student
from pgm_practice.exercise import Answer

KINDS = ("marginalise", "fill", "message", "update")
SECRET = "0" * 64  # nothing that can be downloaded is drawn from it
PEOPLE = [Person(str(1001 + k), f"Student {letter}") for k, letter in enumerate("ABCDEFGH")]


def answers_of(assignment: Assignment, student: Student, typed: list[Answer]) -> Answers:
    """What the student's sheet would save."""
    return Answers(
        format="pgm-lab answers",
        version=1,
        assignment=setting.public_id(assignment),
        title=assignment.title,
        student=student.label,
        sheet=student.sheet,
        saved=datetime(2026, 1, 1, tzinfo=UTC),
        answers=[[list(texts) for texts in answer] for answer in typed],
    )


@cache
def results() -> Results:
    """One student hands in nothing, one hands in twice, and most make a typical mistake."""
    empty = setting.new_assignment("Example", setting.slots_of(KINDS, len(KINDS), 1), SECRET)
    assignment, files = setting.enrolled(empty, PEOPLE), []
    for k, student in enumerate(assignment.students[:-1], start=1):
        typed: list[Answer] = [
            asked.answer(asked.mistakes[0] if k % (5 - n) == 0 else None)
            for n, asked in enumerate(setting.questions_of(assignment, student))
        ]
        files.append(
            Received(f"{student.id}.json", student, answers_of(assignment, student, typed))
        )
    return mark_class(assignment, [*files, files[0]._replace(path="1001 (1).json")])
