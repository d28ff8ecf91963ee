"""Sorting what was handed in. A file's content says whose it is, and its name does not matter."""

import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from pgm_core import PgmError
from pgm_lessons.course.homework import stored
from pgm_lessons.course.homework.assignment import public_id
from pgm_lessons.course.homework.sheets import ASSIGNMENT
from pgm_lessons.course.homework.stored import Answers, Assignment, Student
from pgm_lessons.progress import report

MOST_BYTES = 5_000_000  # of a file that is no zip
MOST_UNPACKED, MOST_FILES, DEEPEST = 500_000_000, 20_000, 3  # of one zip, with those inside it

_LITTER = re.compile(r"(^|/)(__MACOSX/|\._|(\.DS_Store|Thumbs\.db|desktop\.ini)$)")
_BROKEN = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError)


class Handed(NamedTuple):
    path: str
    content: bytes | PgmError  # or why it cannot be had


class Received(NamedTuple):
    path: str
    student: Student
    answers: Answers


class Problem(NamedTuple):
    kind: Literal["missing", "repeated", "damaged", "foreign", "unreadable"]
    path: str
    student: Student | None
    reason: str

    def __str__(self) -> str:
        about = ", ".join(filter(None, [self.student.label if self.student else "", self.path]))
        return f"{self.kind.capitalize()}: {about}. {self.reason}"


def unpacked(files: Iterable[Handed]) -> Iterator[Handed]:
    """Zips are opened in memory. What file managers leave behind is passed over."""
    for file in files:
        room = MOST_UNPACKED
        for k, inner in enumerate(_opened(file, DEEPEST)):
            room -= len(inner.content) if isinstance(inner.content, bytes) else 0
            if room < 0 or k >= MOST_FILES:
                yield Handed(file.path, PgmError("It holds too much, so the rest was not read."))
                break
            yield inner


def _opened(file: Handed, depth: int) -> Iterator[Handed]:
    path, content = file
    if _LITTER.search(path):
        return
    if not (isinstance(content, bytes) and content.startswith(b"PK") and depth):
        yield file
        return
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except (*_BROKEN, NotImplementedError):
        yield Handed(path, PgmError("It is a zip that is cut short or broken."))
        return
    members = [member for member in archive.infolist() if not member.filename.endswith("/")]
    if not members or {"[Content_Types].xml", "mimetype"} & {*archive.namelist()}:
        yield file  # an office document is a zip too
        return
    for member in sorted(members, key=lambda member: member.filename):
        yield from _opened(Handed(f"{path}/{member.filename}", _read(archive, member)), depth - 1)


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes | PgmError:
    """Of a large file, only enough to see that it is too large."""
    try:
        with archive.open(member) as file:
            return file.read(MOST_BYTES + 1)
    except (*_BROKEN, RuntimeError):
        return PgmError("It cannot be unpacked: it is broken, or has a password.")


def assignment_in(name: str, content: bytes) -> Assignment | None:
    """From its own file, or from the zip of its folder."""
    for path, inner in unpacked([Handed(name, content)]):
        is_meant = path == name or path.endswith(f"/{ASSIGNMENT}")
        if is_meant and isinstance(inner, bytes) and b"pgm-lab assignment" in inner[:200]:
            return read_assignment(path, inner)
    return None


def read_assignment(path: str, content: bytes) -> Assignment:
    try:
        return stored.read(Assignment, content)
    except PgmError as error:
        raise PgmError(f"{path} cannot be used. {error}") from None


def sorted_out(assignment: Assignment, files: Iterable[Handed]) -> list[Received | Problem]:
    """One entry for each file."""
    by_sheet = {student.sheet: student for student in assignment.students}
    ours, found = public_id(assignment), []
    for path, content in unpacked(files):
        report("Reading the answers")
        path = _printable(path)
        found.append(_sort(path, content, ours, by_sheet))
    return found


def _sort(
    path: str, content: bytes | PgmError, ours: str, by_sheet: dict[str, Student]
) -> Received | Problem:
    if isinstance(content, PgmError):
        return Problem("damaged", path, None, str(content))
    if len(content) > MOST_BYTES:
        return Problem("foreign", path, None, "It is far too large to be a file of answers.")
    signs = content.replace(b"\0", b"")  # UTF-16 too
    codes = (x.decode() for x in re.findall(rb"\b[0-9a-f]{20}\b", signs))
    owner = next((by_sheet[x] for x in codes if x in by_sheet), None)
    if b"data-form=" in signs and signs.lstrip()[:1] == b"<":
        reason = "It is the sheet itself, which holds no answers. Ask for the file that it saves."
        return Problem("foreign", path, owner, reason)
    if not (owner or b"pgm-lab answers" in signs or not signs.strip() or path.endswith(".json")):
        return Problem("foreign", path, None, "It is not a file of answers.")
    try:
        answers = stored.read(Answers, content)
    except PgmError as error:
        is_other = "not a file of the format" in str(error) and not owner
        return Problem("foreign" if is_other else "damaged", path, owner, str(error))
    title, name = _printable(answers.title), _printable(answers.student)
    if student := by_sheet.get(answers.sheet):
        return Received(path, student, answers)
    if answers.assignment != ours:
        return Problem("foreign", path, None, f"It is from other homework: {title}, by {name}.")
    reason = (
        f"No sheet of this homework has its code. If {name} was added late, grade with the "
        "assignment file from then."
    )
    return Problem("foreign", path, None, reason)


def _printable(text: str) -> str:
    """Short, and with nothing that a terminal would act on."""
    return "".join(c if c.isprintable() else "?" for c in text[:400])
