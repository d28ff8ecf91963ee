"""Grade the answers that students have handed in.

  pgm-lab grade week3 submissions.zip late/ --out grades.csv

Beside grades.csv go grades-summary.html, with the commonest mistakes, and grades-feedback/, with
a page for each student. Missing students, and repeated, damaged and foreign files, are listed.
"""

import argparse
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from pgm_core import PgmError
from pgm_core.errors import listed
from pgm_lessons.course.homework import handed_in, reports, sheets
from pgm_lessons.course.homework.handed_in import Handed
from pgm_lessons.course.homework.marking import mark_class
from pgm_lessons.course.homework.stored import Assignment
from pgm_ui.commands.threads import one_thread
from pgm_ui.output import write_folder
from pgm_ui.render.downloads import archive_files

MOST_LISTED = 30  # the summary has all


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("homework", type=Path, metavar="DIR", help="the homework's folder, or its zip from the app")
    add("answers", type=Path, nargs="+", metavar="ANSWERS", help="files, folders or zips")
    add("--out", type=Path, required=True, metavar="FILE.csv", help="the gradebook to write")


def run(options: argparse.Namespace) -> str:
    out: Path = options.out
    if out.suffix.lower() != ".csv":
        raise PgmError(f"--out names the gradebook, such as grades.csv, and {out} is no CSV file.")
    if absent := [path for path in options.answers if not path.exists()]:
        raise PgmError(f"There is no {listed(absent)}.")
    assignment = _assignment(options.homework)
    with one_thread():
        results = mark_class(assignment, handed_in.sorted_out(assignment, _files(options.answers)))
        folder = reports.folder(results, out.name)
    write_folder(out.parent, archive_files(folder), replacing=f"grade {out.name}")
    more = len(results.problems) - MOST_LISTED
    feedback = f", and a page for each student in {out.with_name(f'{out.stem}-feedback')}"
    lines = [
        reports.overview(results),
        *map(str, results.problems[:MOST_LISTED]),
        f"The summary lists {more:,} more." if more > 0 else "",
        f"Wrote {out}, {out.with_name(f'{out.stem}-summary.html')}"
        f"{feedback if results.papers else ''}.",
    ]
    return "\n".join(filter(None, lines))


def _assignment(given: Path) -> Assignment:
    path = given / sheets.ASSIGNMENT if given.is_dir() else given
    if path.is_file():
        if found := handed_in.assignment_in(str(path), path.read_bytes()):
            return found
        if path.suffix == ".json":
            return handed_in.read_assignment(str(path), path.read_bytes())
    raise PgmError(f"{given} has no {sheets.ASSIGNMENT}. Name the homework's folder first.")


def _files(paths: Sequence[Path]) -> Iterator[Handed]:
    """Each once, however many of the paths lead to it."""
    seen = set()
    waiting = [*reversed(paths)]
    while waiting:
        path = waiting.pop()
        if (real := os.path.realpath(path)) in seen:
            continue
        seen.add(real)
        try:
            if path.is_dir():
                waiting += sorted(path.iterdir(), reverse=True)
            else:
                yield Handed(path.as_posix(), _content(path))
        except OSError as error:
            yield Handed(path.as_posix(), PgmError(f"It cannot be read: {error.strerror}."))


def _content(path: Path) -> bytes | PgmError:
    """All of a zip, and of any other file enough to see whether it is too large."""
    if not path.is_file():
        return PgmError("It is not an ordinary file.")
    with path.open("rb") as file:
        start = file.read(handed_in.MOST_BYTES + 1)
        return start + file.read() if start.startswith(b"PK") else start
