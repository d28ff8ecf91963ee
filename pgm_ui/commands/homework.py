"""Write a different homework sheet for each student of a roster.

  pgm-lab homework roster.csv --kinds fill message update --title "Week 3" --out week3

Hand out the files in week3/sheets. Keep week3/private to yourself: it has the keys, and grading
needs it. To add a late student, run this again with the same --out. The others keep their sheets.
"""

import argparse
from pathlib import Path

from pgm_blocks.text import plural
from pgm_core import PgmError
from pgm_core.formats.reading import at
from pgm_lessons.course.homework import assignment as setting
from pgm_lessons.course.homework import sheets
from pgm_lessons.course.homework.handed_in import read_assignment
from pgm_lessons.course.homework.roster import read_roster
from pgm_lessons.course.homework.stored import Assignment
from pgm_practice import KINDS, LEVELS
from pgm_ui.commands.threads import one_thread
from pgm_ui.output import RECORD, write_folder
from pgm_ui.render.downloads import archive_files


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("roster", type=Path, metavar="ROSTER", help="CSV with headings such as Name, ID or Email")
    add("--kinds", nargs="+", metavar="KIND", help=f"they take turns: {', '.join(KINDS)}")
    add("--count", type=int, help="questions on a sheet (default: one of each kind)")
    add("--level", type=int, choices=[*LEVELS], help="default: rising along the sheet")
    add("--title", help="default: the folder's name")
    add("--out", type=Path, required=True, metavar="DIR", help="the folder to write")


def run(options: argparse.Namespace) -> str:
    before = _assignment(options)
    with at(str(options.roster)):
        people = read_roster(options.roster.read_bytes(), [x.id for x in before.students])
    with one_thread():
        assignment = setting.enrolled(before, people)
        if before.students and not (options.out / RECORD).exists():
            _write(options.out, before)  # from the app, or copied: this makes its files ours
        _write(options.out, assignment)
    total = len(assignment.students)
    said = f"{plural(total, 'sheet')} of {plural(len(assignment.slots), 'question')}"
    new = f", {total - len(before.students):,} of them new" if before.students else ""
    absent = total - len(people)
    lines = [
        f"{said} in {options.out / 'sheets'}{new}.",
        f"Kept, though not on this roster: {plural(absent, 'student')}." if absent else "",
        sheets.warning_of_twins(assignment),
        f"Keep {options.out / 'private'} to yourself: it has the keys, and grading needs it.",
    ]
    return "\n".join(filter(None, lines))


def _write(out: Path, assignment: Assignment) -> None:
    write_folder(out, archive_files(sheets.folder(assignment)), replacing="homework")


def _assignment(options: argparse.Namespace) -> Assignment:
    """The one in the folder, if no option contradicts it, or else a new one."""
    kinds = [kind for word in options.kinds or [] for kind in word.split(",") if kind]
    path = options.out / sheets.ASSIGNMENT
    if not path.exists():
        if any((options.out / "sheets").glob("*.html")):
            raise PgmError(f"There are sheets, but {path} is gone. Put it back, or change --out.")
        if not kinds:
            raise PgmError(f"Name the exercises after --kinds. Choose from {', '.join(KINDS)}.")
        count = len(kinds) if options.count is None else options.count
        if 0 < count < len(kinds):
            raise PgmError(f"--count {count} is too few for {len(kinds)} kinds.")
        slots = setting.slots_of(kinds, count, options.level)
        title = options.title or options.out.resolve().name
        return setting.new_assignment(title, slots, setting.new_secret())
    old = read_assignment(str(path), path.read_bytes())
    agrees = [
        not kinds or len(kinds) <= len(old.slots),
        not kinds or all(x.kind == kinds[k % len(kinds)] for k, x in enumerate(old.slots)),
        options.count in (None, len(old.slots)),
        all(options.level in (None, slot.level) for slot in old.slots),
        options.title is None or options.title.split() == old.title.split(),
    ]
    if not all(agrees):
        raise PgmError(
            f"{options.out} holds other homework, whose sheets may have been handed out. To add "
            "students to it, give only the roster and --out. For new homework, change --out."
        )
    return old
