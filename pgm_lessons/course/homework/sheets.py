"""What is handed out, and what the lecturer keeps."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pgm_blocks.content import Blanks, Blocks, Document, Item, Stack, Text, Title, note
from pgm_blocks.controls import Archive
from pgm_blocks.graph import Graph
from pgm_blocks.layout.arranging import arrange
from pgm_blocks.layout.geometry import box
from pgm_blocks.tables import Table
from pgm_blocks.text import Rich, bold, literal, plural
from pgm_lessons.course.homework.assignment import public_id, questions_of
from pgm_lessons.course.homework.stored import LONGEST_ANSWER, VERSION, Assignment, Slot, Student
from pgm_lessons.practice import placing
from pgm_lessons.practice.questions import answer_text
from pgm_lessons.progress import with_progress
from pgm_practice import KINDS, LEVELS
from pgm_practice.exercise import Question
from pgm_practice.numeric import Numbers
from pgm_practice.part import Part
from pgm_practice.structures import Choice

ASSIGNMENT, KEYS = "private/assignment.json", "private/keys.html"
RULES = (
    "Each question is worth one point, shared equally among its parts. Write numbers as 0.25, "
    "0,25 or 1/4, with at least two significant digits. Write **none** for an empty list."
)
_DEVICES = {"con", "prn", "aux", "nul", *(f"{x}{k}" for x in ("com", "lpt") for k in range(10))}


@dataclass(frozen=True)
class AnswerSheet(Document):
    """In a browser its blanks take typed answers, which it saves as a file."""

    form: dict[str, object]  # all that its script knows; see pgm_ui/render/answer-sheet.js


def folder(assignment: Assignment) -> Archive:
    files: dict[str, str | Document] = {}
    keys: list[Item] = []
    stems = file_stems(assignment.students)
    for student in with_progress(assignment.students, "Laying out the sheets"):
        questions, stem = questions_of(assignment, student), stems[student]
        files[f"sheets/{stem}.html"] = sheet(assignment, student, questions, stem)
        rows = [[str(n), answer_text(asked)] for n, asked in enumerate(questions, start=1)]
        keys.append(Stack([Title(literal(student.label)), Table(["Question", "Key"], rows)]))
    files[KEYS] = Document(f"Keys to {assignment.title}", keys)
    files[ASSIGNMENT] = assignment.model_dump_json(indent=1) + "\n"
    return Archive(files)


def sheet(
    assignment: Assignment, student: Student, questions: Sequence[Question], stem: str
) -> AnswerSheet:
    """It is made of prompts, givens and labels alone, so no key can get into it."""
    sections = [
        Stack([heading(n, slot), *posed(n, asked), *map(_blanks, asked.parts)], "together")
        for n, (slot, asked) in enumerate(zip(assignment.slots, questions, strict=True), start=1)
    ]
    form = {
        "file": f"answers-{safe_stem(assignment.title)[:30]}-{stem}.json",
        "head": {
            "format": "pgm-lab answers",
            "version": VERSION,
            "assignment": public_id(assignment),
            "title": assignment.title,
            "student": student.label,
            "sheet": student.sheet,
        },
        "longest": LONGEST_ANSWER,
    }
    top = [Text(f"For {bold(student.label)}", "whose"), note(RULES)]
    return AnswerSheet(assignment.title, [*top, *sections], form)


def heading(n: int, slot: Slot, more: Rich = "") -> Title:
    return Title(f"{n}. {KINDS[slot.kind].title} ({LEVELS[slot.level].lower()}){more}")


def posed(n: int, asked: Question) -> Blocks:
    return placed([asked.prompt, *asked.given], f"question{n}_graph")


def placed(blocks: Blocks, key: str) -> Blocks:
    """As in Practice, but for the graphs, which must stay out of the cache that visitors share."""
    ready = [Stack([_laid_out(x, key)]) if isinstance(x, Graph) else x for x in blocks]
    return placing.placed(ready, key)


def _laid_out(graph: Graph, key: str) -> Graph:
    """In one try, since a class has thousands of them."""
    sizes = {name: box(node.label) for name, node in graph.nodes.items()}
    edges = [(edge.a, edge.b) for edge in graph.edges]
    gap = (44, 30) if any(edge.to or edge.back for edge in graph.edges) else (22, 16)
    panel = placing.WIDTH, 100 if len(sizes) <= 3 else 150 if len(sizes) <= 5 else 190
    layout = arrange(sizes, edges, panel, gap, graph.positions).filling(panel, 1.5)
    return replace(graph, key=key, layout=layout, height=panel[1])


def warning_of_twins(assignment: Assignment) -> str:
    """Some kinds have few questions, so two short sheets can be the same by chance."""
    counts = Counter(student.questions for student in assignment.students)
    twins = sum(n for n in counts.values() if n > 1)
    said = f"{plural(twins, 'student')} have the same questions as somebody else, by chance."
    return f"{said} More questions or kinds make that rarer." if twins else ""


def file_stems(students: Sequence[Student]) -> dict[Student, str]:
    """A different one for each, even where a file system ignores case."""
    stems = {
        s: "-".join(dict.fromkeys(filter(None, map(safe_stem, (s.name, s.id))))) for s in students
    }
    counts = Counter([*stems.values(), *_DEVICES, ""])
    return {s: x if counts[x] == 1 else f"{x or 'student'}-{s.sheet[:6]}" for s, x in stems.items()}


def safe_stem(text: str) -> str:
    """Letters and digits of any script, in few enough bytes.

    >>> safe_stem("../Zoë O'Neil")
    'zoë-o-neil'
    """
    signs = unicodedata.normalize("NFKC", text).casefold()
    words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in signs).split()
    return "-".join(words).encode()[:60].decode(errors="ignore").rstrip("-")


def _blanks(part: Part[Any]) -> Item:
    if isinstance(part, Choice):
        return Blanks(part.label, [*map(literal, part.names)], "choice")
    if isinstance(part, Numbers):
        return Blanks(part.label, [*map(literal, part.fields)], "boxes")
    return Stack([Blanks(part.label), Text(literal(part.example), "note example")])
