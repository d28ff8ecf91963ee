"""Setting homework: each student's questions follow from a secret and the student's id."""

import hmac
import json
import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from importlib import metadata

from pgm_blocks.graph import Graph
from pgm_blocks.tables import Factors, Table
from pgm_core import PgmError
from pgm_core.limits import check_limit
from pgm_lessons.course.homework.roster import LONGEST, MOST_STUDENTS, Person, same_id, same_name
from pgm_lessons.course.homework.stored import Assignment, Slot, Student
from pgm_lessons.progress import with_progress
from pgm_practice import KINDS, worksheet
from pgm_practice.catalogue import drawn
from pgm_practice.content import figure
from pgm_practice.draw import Draw
from pgm_practice.exercise import Question

REDRAWS = 5  # for a question that is on the sheet already


def new_secret() -> str:
    return secrets.token_hex(32)


def slots_of(kinds: Sequence[str], questions: int, level: int | None) -> tuple[Slot, ...]:
    """As on a worksheet: the kinds take turns, and with no level the sheet rises."""
    items = worksheet(kinds, questions, 0, level)
    return tuple(Slot.model_validate(item._asdict()) for item in items)


def new_assignment(title: str, slots: tuple[Slot, ...], secret: str) -> Assignment:
    check_limit(len(title), LONGEST, "The title has", "characters")
    release = "unknown"  # in a checkout
    with suppress(metadata.PackageNotFoundError):
        release = metadata.version("pgm-lab")
    title = " ".join(title.encode(errors="replace").decode().split()) or "Homework"
    return Assignment(release=release, title=title, secret=secret, slots=slots, students=())


def code(assignment: Assignment, *purpose: str) -> str:
    """A keyed hash, from which neither the secret nor any other code can be worked out."""
    slots = [[slot.kind, slot.level] for slot in assignment.slots]
    message = json.dumps([assignment.title, slots, *purpose]).encode()
    return hmac.new(bytes.fromhex(assignment.secret), message, sha256).hexdigest()


def public_id(assignment: Assignment) -> str:
    return code(assignment, "assignment")[:16]


def enrolled(assignment: Assignment, people: Sequence[Person]) -> Assignment:
    """With these students too. Nobody leaves, since their sheet may have been handed out."""
    students = {same_id(student.id): student for student in assignment.students}
    listed = {same_id(person.id) for person in people}
    check_limit(len(listed | students.keys()), MOST_STUDENTS, "The homework has", "students")
    absent = [student for key, student in students.items() if key not in listed]
    for person in with_progress(people, "Drawing the questions"):
        if not (old := students.get(key := same_id(person.id))):
            _refuse_second_sheet(person, absent)
            digests = tuple(map(digest, _draw(assignment, key)))
            sheet = code(assignment, "sheet", key, *digests)[:20]
            students[key] = Student(id=person.id, name=person.name, sheet=sheet, questions=digests)
        elif person.name and not same_name(person.name, old.name):
            students[key] = old.model_copy(update={"name": person.name})
    in_order = sorted(students.values(), key=lambda s: (s.name.casefold(), same_id(s.id)))
    return assignment.model_copy(update={"students": tuple(in_order)})


def questions_of(assignment: Assignment, student: Student) -> list[Question]:
    """Exactly those on the student's sheet, or else a refusal."""
    questions = _draw(assignment, same_id(student.id))
    if tuple(map(digest, questions)) != student.questions:
        raise PgmError(
            f"The questions drawn for {student.label} are not those on their sheet. Either the "
            "assignment file has been edited, or an exercise has changed: use the PGM Lab that "
            f"set the homework (release {assignment.release})."
        )
    return questions


def facts(asked: Question) -> list[object]:
    """The numbers, the structure and the key, but not the wording. Their digests are stored."""
    found: list[object] = [re.findall(r"\d+(?:\.\d+)?|\b[B-J]\b", asked.prompt), asked.answer()]
    for block in asked.given:
        if isinstance(block, Factors):
            factors = [column.factor for column in block.columns]
            found += [[f.scope, [*map(figure, f.values.flat)]] for f in factors]
        elif isinstance(block, Table):
            found.append(block.rows)
        elif isinstance(block, Graph):
            found.append([node.label for node in block.nodes.values()])
            found.append([[line.a, line.b, line.to, line.back] for line in block.edges])
    return found


def digest(asked: Question) -> str:
    return sha256(json.dumps(facts(asked)).encode()).hexdigest()[:12]


def _draw(assignment: Assignment, key: str) -> list[Question]:
    """Practice names its draws by kind, level and seed, so no link leads to one of these."""
    questions: list[Question] = []
    seen = set()
    for n, slot in enumerate(assignment.slots):
        if slot.kind not in KINDS:
            raise PgmError(f"The homework has the exercise {slot.kind!r}, of another PGM Lab.")
        draw = Draw(f"homework {code(assignment, 'question', key, str(n))}")
        for _ in range(1 + REDRAWS):
            asked = drawn(slot.kind, slot.level, draw)
            if (found := digest(asked)) not in seen:
                break
        seen.add(found)
        questions.append(asked)
    return questions


def _refuse_second_sheet(person: Person, absent: Sequence[Student]) -> None:
    for student in absent:
        if person.name and same_name(person.name, student.name):
            raise PgmError(
                f"{student.label} has a sheet already, but this roster has the id {person.id}. "
                "For the same student, use the first id. For two students, list both."
            )
