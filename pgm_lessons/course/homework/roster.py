"""Who is in the class, from a CSV file as learning platforms and spreadsheets save it."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from pgm_core import PgmError
from pgm_core.formats.reading import to_text
from pgm_core.formats.spreadsheet import Row, readings
from pgm_core.limits import check_limit

MOST_BYTES, MOST_STUDENTS, LONGEST = 5_000_000, 2_000, 200

# What a column holds -> its headings, in lower case and with no spaces, signs or accents.
IDS = {  # the most lasting first
    "student number": "idnumber sisuserid studentid studentnumber studentno matriculationnumber "
    "matrikelnummer matrikelnr matrnr idnummer",
    "ID": "id userid",
    "user name": "username sisloginid loginid login anmeldename benutzername",
    "email": "email emailaddress mail emailadresse",
    "identifier": "identifier",
}
NAMES = {
    "first name": "firstname givenname forename first vorname",
    "last name": "lastname surname familyname last nachname familienname",
    "full name": "fullname studentname vollstandigername",
    "name": "name",
    "student": "student",
}
_ROLES = {word: role for role, words in (IDS | NAMES).items() for word in words.split()}
_NO_STUDENT = re.compile(r"points possible|student, test|test student|(totals?|average|summe):?")
_NO_VALUE = re.compile(r"[-–—]*|n/a|#n/a|#[\w/]+[!?]", re.IGNORECASE)


class Person(NamedTuple):
    id: str
    name: str  # empty if the roster has none


class Entry(NamedTuple):
    row: int
    cells: Mapping[str, str]  # by what their columns hold
    name: str


def read_roster(source: bytes | str, known: Collection[str] = ()) -> list[Person]:
    """The ids come from the column that has most of those `known` already, or else the best one.

    >>> read_roster("Class list\\n\\nSURNAME;First name;Room;Id\\nNoether;Emmy;4;007")
    [Person(id='007', name='Emmy Noether')]
    """
    check_limit(len(source), MOST_BYTES, "The roster has", "bytes")
    if isinstance(source, bytes) and source.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise PgmError("The roster is a workbook or an archive. Save the sheet as CSV.")
    entries = _entries(*_table(unicodedata.normalize("NFC", to_text(source))))
    check_limit(len(entries), MOST_STUDENTS, "The roster has", "students")
    role = _id_column(entries, {*map(same_id, known)})
    found: dict[str, tuple[int, Person]] = {}
    for entry in entries:
        person = _person(entry, role)
        row, first = found.setdefault(same_id(person.id), (entry.row, person))
        if row != entry.row and not role:
            raise PgmError(
                f"Rows {row} and {entry.row} are both {person.name}. "
                "Add a column headed ID or Email, to tell students apart."
            )
        if not same_name(first.name, person.name):
            raise PgmError(
                f"Rows {row} and {entry.row} give the {role} {person.id} to both {first.name} "
                f"and {person.name}. Each student needs their own."
            )
    return [person for _, person in found.values()]


def same_id(text: str) -> str:
    """Without what a spreadsheet may change. Questions are drawn from this: never change it.

    >>> same_id("00123"), same_id("123.0"), same_id("1,234"), same_id("AB12")
    ('123', '123', '1234', 'ab12')
    """
    text = unicodedata.normalize("NFKC", text)
    if re.fullmatch(r"\d{1,3}([ ,.']\d{3})+", text):
        text = re.sub(r"\D", "", text)
    number = re.fullmatch(r"0*(\d+)(?:[.,]0{1,2})?", text)
    return number[1] if number else text.casefold()


def same_name(a: str, b: str) -> bool:
    """In any order of its words, and any case."""
    return sorted(re.findall(r"\w+", a.casefold())) == sorted(re.findall(r"\w+", b.casefold()))


def _role(heading: str) -> str | None:
    return _ROLES.get(re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", heading).lower()))


def _table(text: str) -> tuple[Row, list[Row]]:
    """The header is the first of the rows that have the most headings, under any separator."""
    best: tuple[int, Row, list[Row]] | None = None
    # Spaces part the words of a name and never columns, so the reader gets none to try.
    for rows in readings(text.replace(" ", "\N{NO-BREAK SPACE}")):
        for k, row in enumerate(rows[:30]):
            count = len({*filter(None, map(_role, row.cells))})
            if count > (best[0] if best else 0):
                best = count, row, rows[k + 1 :]
    if best is None:
        raise PgmError(
            "No row of the roster names its columns. Put headings above the students: Name "
            "(or First name and Last name), and ID or Email."
        )
    return best[1:]


def _entries(header: Row, rows: Sequence[Row]) -> list[Entry]:
    roles = [_role(cell) for cell in header.cells]
    is_canvas = "student" in roles and "ID" in roles and "section" in map(str.lower, header.cells)
    entries = []
    for number, texts in rows:
        if len(texts) > len(roles) and roles[-1]:
            raise PgmError(
                f"Row {number} has more cells than there are headings. Give each column a "
                "heading, and put quotation marks around a name that has a comma."
            )
        cells: dict[str, str] = {}
        for role, heading, text in zip(roles, header.cells, texts, strict=False):
            if role and (text := _value(text)) and cells.setdefault(role, text) != text:
                raise PgmError(
                    f"Row {number} has {cells[role][:40]} and {text[:40]} as its {role}. "
                    f"Remove or rename one of the two columns, such as {heading}."
                )
        name = _name(cells, is_canvas)
        is_remark = any(_NO_STUDENT.fullmatch(x.casefold()) for x in [name, *cells.values()])
        if cells and texts != header.cells and not is_remark:
            entries.append(Entry(number, cells, name))
    if not entries:
        raise PgmError(f"The roster has no students below its headings in row {header.number}.")
    return entries


def _value(cell: str) -> str:
    text = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", cell).split())
    return "" if _NO_VALUE.fullmatch(text) else text


def _name(cells: Mapping[str, str], is_canvas: bool) -> str:
    """Canvas puts the last name first. Beside a first name, Name is the last name."""
    first, last = cells.get("first name", ""), cells.get("last name", "")
    whole = cells.get("full name") or cells.get("name") or cells.get("student", "")
    if is_canvas and whole.count(", ") == 1:
        last, first = whole.split(", ")
    if (first and last) or not whole:
        return f"{first} {last}".strip()
    return whole if first in whole.split() or not first else f"{first} {whole}"


def _id_column(entries: Sequence[Entry], known: Collection[str]) -> str | None:
    """None if there is none, so that the names must do."""

    def matches(role: str | None) -> int:
        return sum(same_id(e.cells.get(role, "") if role else e.name) in known for e in entries)

    used = [role for role in IDS if any(role in entry.cells for entry in entries)]
    full = [role for role in used if all(role in entry.cells for entry in entries)]
    return max([*full, *used, None], key=matches)


def _person(entry: Entry, role: str | None) -> Person:
    person = Person(entry.cells.get(role, "") if role else entry.name, entry.name)
    if not person.id:
        said = entry.name or next(iter(entry.cells.values()))
        raise PgmError(
            f"Row {entry.row} ({said[:40]}) has no {role}. Fill it in, or remove the row."
        )
    if re.fullmatch(r"\d([.,]\d+)?E\+\d+", person.id, re.IGNORECASE):
        raise PgmError(
            f"Row {entry.row} has the {role} {person.id}, which a spreadsheet has rounded. "
            "Export the roster again, or format that column as text."
        )
    check_limit(max(map(len, person)), LONGEST, f"A cell in row {entry.row} has", "characters")
    return person
