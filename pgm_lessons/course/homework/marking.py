"""Marking a class with Practice's graders. A question is worth a point, shared among its parts."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

from pgm_lessons.course.homework.assignment import questions_of
from pgm_lessons.course.homework.handed_in import Problem, Received
from pgm_lessons.course.homework.stored import Assignment, Student
from pgm_lessons.progress import with_progress
from pgm_practice import grade
from pgm_practice.exercise import Answer, Question
from pgm_practice.part import Mistake


class PartMark(NamedTuple):
    outcome: Literal["right", "wrong", "blank", "unreadable"]
    typed: Sequence[str]
    remark: str


class Mark(NamedTuple):
    question: Question
    parts: Sequence[PartMark]
    mistake: Mistake | None

    @property
    def points(self) -> float:
        return sum(part.outcome == "right" for part in self.parts) / len(self.parts)


class Paper(NamedTuple):
    received: Received
    marks: Sequence[Mark]

    @property
    def points(self) -> float:
        return sum(mark.points for mark in self.marks)


class Results(NamedTuple):
    assignment: Assignment
    papers: dict[Student, Paper]  # of those who handed in answers
    problems: Sequence[Problem]


def mark(asked: Question, answer: Answer) -> Mark:
    """Unlike in Practice there is no second try, so a part that cannot be read spoils no other.

    An empty box passes for "none" only where the rest of the question is answered, and right.
    """
    checks = [part.check(texts) for part, texts in zip(asked.parts, answer, strict=True)]
    filled = [any(text.strip() for text in texts) for texts in answer]
    all_right = any(filled) and not any(check.wrong or check.unreadable for check in checks)
    parts = []
    for check, texts, is_filled in zip(checks, answer, filled, strict=True):
        if not (is_filled or all_right):
            parts.append(PartMark("blank", texts, ""))
        elif check.unreadable:
            parts.append(PartMark("unreadable", texts, check.remark))
        else:
            parts.append(PartMark("wrong" if check.wrong else "right", texts, check.remark))
    # The grader names a mistake only if it can read every part, so the key stands in for the rest.
    pairs = zip(parts, asked.answer(), strict=True)
    readable = [part.typed if part.outcome == "wrong" else key for part, key in pairs]
    return Mark(asked, parts, grade(asked, readable).mistake)


def mark_class(assignment: Assignment, files: Sequence[Received | Problem]) -> Results:
    problems = [file for file in files if isinstance(file, Problem)]
    by_student = defaultdict(list)
    for file in files:
        if isinstance(file, Received):
            by_student[file.student].append(file)
    papers = {}
    for student in with_progress(assignment.students, "Marking"):
        questions = questions_of(assignment, student) if by_student[student] else []
        counted, passed_over = _choose(by_student[student], questions)
        problems += passed_over
        if counted is None:
            problems.append(Problem("missing", "", student, "No answers that can be marked."))
            continue
        papers[student] = Paper(counted, [*map(mark, questions, counted.answers.answers)])
        problems += _unreadable(papers[student])
    return Results(assignment, papers, sorted(problems, key=lambda problem: problem.kind))


def _choose(
    files: Sequence[Received], questions: Sequence[Question]
) -> tuple[Received | None, list[Problem]]:
    """The one that was saved last counts."""
    boxes = [[len(part.fields) for part in asked.parts] for asked in questions]
    counted, problems = None, []
    for file in sorted(files, key=lambda file: file.answers.saved, reverse=True):
        if [[*map(len, answer)] for answer in file.answers.answers] != boxes:
            reason = "Its answers do not fit the boxes of the sheet."
            problems.append(Problem("damaged", file.path, file.student, reason))
        elif counted is None:
            counted = file
        else:
            same = file.answers.answers == counted.answers.answers
            said = "The same answers as" if same else "Other answers, saved no later than"
            reason = f"{said} {counted.path}, which counts."
            problems.append(Problem("repeated", file.path, file.student, reason))
    return counted, problems


def _unreadable(paper: Paper) -> list[Problem]:
    """These get no credit, but the lecturer may think them right."""
    path, student, _ = paper.received
    return [
        Problem("unreadable", path, student, f"Question {n} has {typed!r}. {part.remark}")
        for n, marked in enumerate(paper.marks, start=1)
        for part in marked.parts
        if part.outcome == "unreadable"
        for typed in ["; ".join(part.typed)]
    ]
