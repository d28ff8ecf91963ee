"""Setting homework in the app. The roster and the secret stay in this visitor's Visit."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from pgm_blocks.content import Blocks, Columns, Notice, Panel, Row, Stack, Title, note
from pgm_blocks.controls import (
    Button,
    Change,
    Download,
    Field,
    File,
    MultiSelect,
    Upload,
    WholeNumber,
    put,
)
from pgm_blocks.frames import View, still
from pgm_blocks.text import bold, plural, series, verdict
from pgm_core import PgmError
from pgm_core.formats.reading import at
from pgm_lessons.course.homework import assignment as setting
from pgm_lessons.course.homework import example, sheets
from pgm_lessons.course.homework.handed_in import assignment_in
from pgm_lessons.course.homework.roster import LONGEST, Person, read_roster
from pgm_lessons.course.homework.stored import Assignment
from pgm_lessons.practice.questions import LEVEL_NAMES
from pgm_lessons.settings import Settings
from pgm_lessons.shared.page import Thing, things_to_try
from pgm_practice import KINDS
from pgm_practice.catalogue import MOST_QUESTIONS

PREVIEWED = 3
THINGS = [
    Thing(
        "Set a week on clique trees",
        "Six questions that rise from easy to hard.",
        {"title": "Clique trees", "kinds": ["fill", "judge", "repair"], "count": "6"},
    ),
    Thing(
        "Set a week on message passing",
        "From the order of the messages to a marginal, all at the middle level.",
        {"title": "Messages", "kinds": ["schedule", "message", "marginal"], "levels": "2"},
    ),
    Thing(
        "See what grading tells you",
        "Which mistakes did a made-up class make most?",
        {"view": "grade"},
    ),
]


@dataclass(frozen=True)
class Draft:
    roster: tuple[str, bytes] | None = None  # with its file's name
    people: list[Person] = field(default_factory=list)
    secret: str = example.SECRET  # until a roster is opened
    earlier: Assignment | None = None  # which late students join


def view(s: Settings) -> View:
    draft = s.recall("homework", Draft) or Draft()
    settings: Blocks = []
    if assignment := draft.earlier:
        size = f"{plural(len(assignment.slots), 'question')} and "
        size += plural(len(assignment.students), "student")
        choice: Blocks = [f"Those of {bold(assignment.title)}, which has {size} so far."]
    else:
        assignment, choice, settings = _choose(s, draft.secret)
    steps = [
        *(Title("1. Choose the exercises", 3), *choice),
        *(Title("2. Open your class list", 3), *_roster(draft)),
        *(Title("3. Hand out the sheets", 3), *_download(assignment, draft)),
    ]
    panels = [Panel(steps, "course"), _preview(assignment, draft)]
    return still(
        [Columns(panels, widths=[1, 1])],
        settings,
        details=[_about(), things_to_try("course", THINGS)],
    )


def _choose(s: Settings, secret: str) -> tuple[Assignment, Blocks, Blocks]:
    kinds = list(dict.fromkeys(s.get_list("kinds") or example.KINDS))
    if not set(kinds) <= set(KINDS):
        s.reject("kinds", "it is not one of the choices here.")
        kinds = list(example.KINDS)
    if not 1 <= (count := s.whole_number("count", len(kinds))) <= MOST_QUESTIONS:
        s.reject("count", f"a sheet has 1 to {MOST_QUESTIONS} questions.")
        count = len(kinds)
    level = s.select("Level", "levels", {"": "Rising"} | LEVEL_NAMES)
    slots = setting.slots_of(kinds, count, int(level.chosen) if level.chosen else None)
    assignment = setting.new_assignment((s.get("title") or "")[:LONGEST], slots, secret)

    def pick(new: list[str]) -> Change:
        if not new:
            raise PgmError("Add another exercise before you remove the last one.")
        return put(kinds=new)

    titles = {name: kind.title for name, kind in KINDS.items()}
    left_out = f"With so few questions, {plural(len(kinds) - count, 'exercise')} will not come up."
    choice = [
        MultiSelect("kinds", "They take turns, in this order", titles, kinds, pick),
        Notice(left_out) if count < len(kinds) else None,
    ]
    settings = [
        Field("title", "Title", assignment.title, lambda new: put(title=new.strip() or None)),
        WholeNumber("count", "Questions", count, 1, MOST_QUESTIONS, lambda new: put(count=new)),
        level,
    ]
    return assignment, choice, settings


def _roster(draft: Draft) -> Blocks:
    forget = partial(Change, remember={"homework": None}) if draft != Draft() else None
    buttons = [
        Upload("upload", "Open a class list", partial(_open, draft), multiple=True),
        Button("forget", "Start again", forget) if forget else None,
    ]
    if not draft.people:
        about = (
            "A CSV file from Moodle, Canvas or a spreadsheet, with headings such as Name, and "
            "ID or Email. For a late student, open the zip that you downloaded before as well."
        )
        return [Row(buttons), note(about)]
    names = [f"{x.name} ({x.id})" if x.name not in ("", x.id) else x.id for x in draft.people]
    return [Row(buttons), verdict(True, f"{plural(len(names), 'student')}: {series(names, 4)}")]


def _open(draft: Draft, files: Mapping[str, bytes]) -> Change:
    """A roster, earlier homework, or both. A roster for new homework gets a new secret."""
    rosters = {}
    for name, content in files.items():
        if earlier := assignment_in(name, content):
            draft = replace(draft, earlier=earlier)
        else:
            rosters[name] = content
    if len(rosters) > 1:
        raise PgmError("Open one class list at a time.")
    if roster := next(iter(rosters.items()), draft.roster):
        known = [student.id for student in draft.earlier.students] if draft.earlier else []
        with at(roster[0]):
            people = read_roster(roster[1], known)
        secret = draft.secret if draft.roster else setting.new_secret()
        draft = replace(draft, roster=roster, people=people, secret=secret)
    return Change(remember={"homework": draft})


def _download(assignment: Assignment, draft: Draft) -> Blocks:
    def make() -> File:
        name = f"{sheets.safe_stem(assignment.title) or 'homework'}.zip"
        return File(name, sheets.folder(setting.enrolled(assignment, draft.people)))

    is_ready = draft.people or draft.earlier
    return [
        Row(
            [Download("sheets", "Download the homework", make if is_ready else None, primary=True)]
        ),
        "Give each student their own file from the folder **sheets**. **Keep the zip, and keep it "
        "to yourself:** it holds the keys, and nothing can be graded without it.",
    ]


def _preview(assignment: Assignment, draft: Draft) -> Panel:
    known = next(iter(assignment.students), example.PEOPLE[0])
    first = draft.people[0] if draft.people else Person(known.id, known.name)
    alone = setting.enrolled(assignment.model_copy(update={"students": ()}), [first])
    student = alone.students[0]
    sheet = sheets.sheet(alone, student, setting.questions_of(alone, student), "")
    paper = Stack([*sheet.blocks[: 2 + PREVIEWED]], "paper")
    return Panel([paper], "preview course", "How one student's sheet begins")


def _about() -> Stack:
    return Stack(
        [
            Title("How it works", 3),
            "Each student gets other numbers and graphs. A sheet is one file that opens in any "
            "browser, with no internet. Students print it, or type into it and hand in the small "
            "file that it saves. You then open those files in the view **Grade**.",
            "A sheet holds no key, and no seed from which Practice could draw one. Anyone "
            "can still type a question's model into a lesson and read off the answer.",
            "The server stores nothing: it holds your files in memory, for this visit only.",
        ]
    )
