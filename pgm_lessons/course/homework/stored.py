"""The two stored formats: the lecturer's assignment, and the answers that a student hands in.

Later releases must read these as they are. A change gets a new version.
"""

from typing import Annotated, Literal, TypeVar

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from pgm_core import PgmError
from pgm_core.formats.reading import to_text

VERSION = 1
LONGEST_ANSWER = 300  # characters in a box


class Slot(BaseModel, frozen=True):
    """A place on every sheet. Each student has another question there."""

    kind: str
    level: Literal[1, 2, 3]


class Student(BaseModel, frozen=True):
    id: str
    name: str
    sheet: str  # a code that the sheet puts into its answers, and that cannot be guessed
    questions: tuple[str, ...]  # a digest of each, to notice if it is ever drawn differently

    @property
    def label(self) -> str:
        return f"{self.name} ({self.id})" if self.name not in ("", self.id) else self.id


class Assignment(BaseModel, frozen=True):
    format: Literal["pgm-lab assignment"] = "pgm-lab assignment"
    version: Literal[1] = 1
    release: str  # of PGM Lab, when the homework was set
    title: str
    secret: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
    slots: Annotated[tuple[Slot, ...], Field(min_length=1, max_length=60)]
    students: tuple[Student, ...]


class Answers(BaseModel, frozen=True):
    format: Literal["pgm-lab answers"]
    version: Literal[1]
    assignment: str
    title: str
    student: str
    sheet: str
    saved: AwareDatetime  # by the student's clock
    answers: list[list[list[Annotated[str, Field(max_length=LONGEST_ANSWER)]]]]  # by question, part


class _Label(BaseModel):
    format: str = ""
    version: int = VERSION


Stored = TypeVar("Stored", Assignment, Answers)


def read(kind: type[Stored], content: bytes) -> Stored:
    text, wanted = to_text(content), f"pgm-lab {kind.__name__.lower()}"
    try:
        label = _Label.model_validate_json(text)
        if label.format != wanted:
            raise PgmError(f"It is not a file of the format '{wanted}'.")
        if label.version > VERSION:
            raise PgmError(f"It has version {label.version}, which needs a later PGM Lab.")
        return kind.model_validate_json(text)
    except ValidationError as error:
        fault = error.errors()[0]
        if not fault["loc"]:
            raise PgmError("It is cut short or has been edited: it is not valid JSON.") from None
        raise PgmError(f"Its field '{fault['loc'][0]}' is missing or has been edited.") from None
