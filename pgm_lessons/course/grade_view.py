"""Grading homework in the app. What is opened stays in this visitor's Visit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from pgm_blocks.content import Blocks, Columns, Item, Panel, Row, Text, Title, note
from pgm_blocks.controls import Button, Change, Download, File, Upload
from pgm_blocks.frames import View, still
from pgm_blocks.tables import Table, listing
from pgm_blocks.text import literal, plural, verdict
from pgm_core import PgmError
from pgm_lessons.course.homework import example, reports
from pgm_lessons.course.homework.handed_in import (
    Handed,
    Problem,
    Received,
    assignment_in,
    sorted_out,
)
from pgm_lessons.course.homework.marking import Results, mark_class
from pgm_lessons.course.homework.sheets import safe_stem
from pgm_lessons.course.homework.stored import Assignment
from pgm_lessons.settings import Settings

ROWS = 6


@dataclass(frozen=True)
class Pile:
    assignment: Assignment
    files: Sequence[Received | Problem] = ()
    results: Results | None = None


def view(s: Settings) -> View:
    pile = s.recall("grade", Pile)
    own = pile.results if pile else None
    results = own or example.results()
    title = literal(own.assignment.title) if own else "What you will see, for a made-up class"
    tabs = s.tabs(
        {
            "mistakes": "Mistakes",
            "questions": "Questions",
            "problems": f"Needs attention ({len(results.problems):,})",
        }
    )
    table = {"mistakes": reports.mistakes, "questions": reports.by_question}.get(
        tabs.chosen, reports.problems
    )(results)
    shown = [reports.overview(results), tabs, *_paged(s, table, tabs.chosen)]
    panels = [Panel(_steps(pile), "course"), Panel(shown, "course results", title)]
    return still([Columns(panels, widths=[2, 3])])


def _paged(s: Settings, table: Item, name: str) -> Blocks:
    if not isinstance(table, Table):
        return [table]
    rows, pager = s.paged(len(table.rows), ROWS, name)
    return [listing(table.heads, table.rows, lambda row: row, rows, table.title), pager]


def _steps(pile: Pile | None) -> Blocks:
    """One upload at a time has the key "upload", whose bytes the player sends only once."""
    if pile is None:
        first: Item = Upload("upload", "Open the homework", _open_homework)
        second: Item = Button("answers", "Add answers", None, "upload")
        opened = note("The zip that you downloaded, or private/assignment.json from it.")
    else:
        first = Button("forget", "Start again", partial(Change, remember={"grade": None}))
        second = Upload("upload", "Add answers", partial(_add, pile), multiple=True)
        size = plural(len(pile.assignment.students), "student")
        opened = Text(verdict(True, f"{literal(pile.assignment.title)}, for {size}"))
    added = "The students' files, or a zip of them from your platform. Their names do not matter."
    results = pile.results if pile else None
    downloads = [
        Download("all", "Grades and feedback", results and partial(_all, results), primary=True),
        Download("gradebook", "Gradebook only", results and partial(_gradebook, results)),
    ]
    return [
        *(Title("1. Open the homework that you set", 3), Row([first]), opened),
        *(Title("2. Add what was handed in", 3), Row([second])),
        verdict(True, f"{plural(len(pile.files), 'file')} read")
        if pile and results
        else note(added),
        *(Title("3. Download the results", 3), Row(downloads)),
        note("A gradebook as CSV, a summary of the class, and a page for each student."),
    ]


def _open_homework(files: Mapping[str, bytes]) -> Change:
    name, content = next(iter(files.items()))
    if not (assignment := assignment_in(name, content)):
        raise PgmError(
            f"{name} is not the homework. Open the zip that you downloaded when you set it, or "
            "private/assignment.json. The answers come next."
        )
    return Change(remember={"grade": Pile(assignment)})


def _add(pile: Pile, files: Mapping[str, bytes]) -> Change:
    new = sorted_out(pile.assignment, [Handed(*file) for file in files.items()])
    every = [*pile.files, *new]
    pile = replace(pile, files=every, results=mark_class(pile.assignment, every))
    return Change(remember={"grade": pile})


def _name(results: Results) -> str:
    return f"{safe_stem(results.assignment.title) or 'homework'}-grades"


def _all(results: Results) -> File:
    return File(f"{_name(results)}.zip", reports.folder(results, "grades.csv"))


def _gradebook(results: Results) -> File:
    return File(f"{_name(results)}.csv", reports.gradebook(results))
