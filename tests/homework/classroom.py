"""A small class, and the files that its students hand in."""

import csv
import io
import json

from pgm_lessons.course.homework import assignment as setting
from pgm_lessons.course.homework.example import answers_of
from pgm_lessons.course.homework.roster import read_roster

ROSTER = "ID,Name\n1001,Ann Alpha\n1002,Zoë van Beta\n1003,Cy Gamma\n"
KINDS = ["message", "fill", "judge"]
SECRET = "5a" * 32


def homework(roster=ROSTER, kinds=KINDS, level=1, secret=SECRET):
    empty = setting.new_assignment("Week 3", setting.slots_of(kinds, len(kinds), level), secret)
    return setting.enrolled(empty, read_roster(roster))


def handed_in(assignment, k, wrong=(), **changes):
    """Student k's file. The questions in `wrong` have their first typical mistake."""
    student = assignment.students[k]
    typed = [
        asked.answer(asked.mistakes[0] if n in wrong else None)
        for n, asked in enumerate(setting.questions_of(assignment, student))
    ]
    saved = answers_of(assignment, student, typed).model_dump(mode="json")
    return json.dumps(saved | changes, ensure_ascii=False).encode()


def rows_of(gradebook):
    return list(csv.DictReader(io.StringIO(gradebook.removeprefix("\ufeff"))))
