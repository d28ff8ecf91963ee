"""What a lecturer can do with the commands, for those who use no terminal."""

from collections.abc import Callable
from typing import NamedTuple

from pgm_blocks.content import Heading
from pgm_blocks.frames import View
from pgm_lessons.course import banks, grade_view, homework_view
from pgm_lessons.settings import Settings
from pgm_lessons.shared.page import lesson_page


class Task(NamedTuple):
    title: str
    subtitle: str
    view: Callable[[Settings], View]


VIEWS = {
    "homework": Task("Homework", "A different sheet for each student.", homework_view.view),
    "grade": Task("Grade", "From the students' files to a gradebook.", grade_view.view),
    "banks": Task("Question bank", banks.SUBTITLE, banks.view),
}


def view(s: Settings) -> View:
    switch = s.views({name: task.title for name, task in VIEWS.items()}, resets=["tab"])
    task = VIEWS[switch.chosen]
    return lesson_page(Heading("For lecturers", task.subtitle), lambda: task.view(s), switch=switch)
