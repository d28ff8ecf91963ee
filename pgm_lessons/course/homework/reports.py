"""What marking gives: a gradebook, a summary of the class, and a page for each student."""

from collections import Counter, defaultdict
from statistics import fmean

from pgm_blocks.content import Blocks, Document, Item, Stack, Text, Title, note
from pgm_blocks.controls import Archive
from pgm_blocks.tables import Cell, Cells, Table
from pgm_blocks.text import Rich, bold, literal, span
from pgm_core.formats.spreadsheet import csv_text
from pgm_lessons.course.homework.marking import Mark, Paper, PartMark, Results
from pgm_lessons.course.homework.sheets import file_stems, heading, placed, posed
from pgm_lessons.course.homework.stored import Assignment, Slot
from pgm_lessons.progress import with_progress
from pgm_practice import KINDS

OUTCOMES = {
    "right": Cell("✓\xa0Right", "result"),
    "wrong": Cell("✗\xa0Wrong", "wrong"),
    "blank": Cell("–\xa0Not answered", "wrong"),
    "unreadable": Cell("?\xa0Not readable", "out"),
}


def folder(results: Results, gradebook_name: str) -> Archive:
    stem, assignment = gradebook_name.rpartition(".")[0], results.assignment
    files: dict[str, str | Document] = {gradebook_name: gradebook(results)}
    files[f"{stem}-summary.html"] = summary(results)
    stems = file_stems(assignment.students)
    for student, paper in with_progress([*results.papers.items()], "Laying out the feedback"):
        files[f"{stem}-feedback/{stems[student]}.html"] = feedback(assignment, paper)
    return Archive(files)


def gradebook(results: Results) -> str:
    """A student with no answers has empty cells, and not zeros."""
    slots = results.assignment.slots
    notes = defaultdict(list)
    for problem in results.problems:
        if problem.kind != "missing":
            notes[problem.student].append(str(problem._replace(student=None)))
    questions = [f"Q{n} {slot.kind}" for n, slot in enumerate(slots, start=1)]
    heads = ["ID", "Name", "Status", "Points", "Out of", "Percent", *questions]
    rows: list[list[str | float]] = [[*heads, "Mistakes", "Saved", "File", "Notes"]]
    for student in results.assignment.students:
        cells: list[str | float] = ["missing", "", len(slots), *[""] * (len(slots) + 4)]
        if paper := results.papers.get(student):
            marks = enumerate(paper.marks, start=1)
            cells = [
                *("graded", _rounded(paper.points), len(slots)),
                _rounded(100 * paper.points / len(slots)),
                *(_rounded(marked.points) for marked in paper.marks),
                "; ".join(f"Q{n}: {marked.mistake.title}" for n, marked in marks if marked.mistake),
                paper.received.answers.saved.isoformat(" ", "seconds"),
                paper.received.path,
            ]
        rows.append([student.id, student.name, *cells, " ".join(notes[student])])
    return csv_text(rows)


def summary(results: Results) -> Document:
    blocks = [
        overview(results),
        *(Title("Needs your attention"), problems(results)),
        *(Title("The commonest mistakes"), mistakes(results)),
        *(Title("By question"), by_question(results)),
    ]
    return Document(f"{results.assignment.title}: the class", blocks)


def overview(results: Results) -> str:
    assignment, papers = results.assignment, results.papers.values()
    said = f"Graded {len(papers):,} of {len(assignment.students):,} students."
    if not papers:
        return said
    mean = _rounded(fmean(paper.points for paper in papers))
    return f"{said} The mean is {mean} out of {len(assignment.slots)}."


def problems(results: Results) -> Item:
    rows = [
        [bold(kind.capitalize()), *map(literal, (student.label if student else "", path, reason))]
        for kind, path, student, reason in results.problems
    ]
    heads = ["Problem", "Student", "File", "What was found"]
    return Table(heads, rows, "Problems") if rows else note("Every student and file is in order.")


def mistakes(results: Results) -> Item:
    """A student who repeats a mistake within a kind counts once."""
    slots, counts = results.assignment.slots, Counter[tuple[str, str]]()
    for paper in results.papers.values():
        pairs = zip(slots, paper.marks, strict=True)
        counts.update(
            sorted({(m.mistake.title, KINDS[s.kind].title) for s, m in pairs if m.mistake})
        )
    rows: list[Cells] = [
        [*named, Cell(str(n), share=n / len(results.papers))] for named, n in counts.most_common()
    ]
    heads = ["Mistake", "Exercise", "Students"]
    return Table(heads, rows, "Mistakes") if rows else note("No answer shows a typical mistake.")


def by_question(results: Results) -> Item:
    if not results.papers:
        return note("No answers have been marked.")
    rows: list[Cells] = []
    for k, slot in enumerate(results.assignment.slots):
        points = [paper.marks[k].points for paper in results.papers.values()]
        mean = Cell(f"{fmean(points):.0%}", share=fmean(points))
        rows.append([heading(k + 1, slot).text, str(points.count(1)), mean])
    return Table(["Question", "All right", "Mean"], rows, "Questions")


def feedback(assignment: Assignment, paper: Paper) -> Document:
    score = f"**{_rounded(paper.points)} out of {len(paper.marks)}**"
    pairs = enumerate(zip(assignment.slots, paper.marks, strict=True), start=1)
    blocks = [
        f"For {bold(paper.received.student.label)}: {score}.",
        *(block for n, (slot, marked) in pairs for block in _marked(n, slot, marked)),
    ]
    return Document(f"Feedback on {assignment.title}", blocks)


def _marked(n: int, slot: Slot, marked: Mark) -> Blocks:
    asked, mistake = marked.question, marked.mistake
    rows: list[Cells] = [
        [part.label, _typed(got), literal("; ".join(key)), OUTCOMES[got.outcome]]
        for part, got, key in zip(asked.parts, marked.parts, asked.answer(), strict=True)
    ]
    blocks = [
        heading(n, slot, f": {_rounded(marked.points)} of 1"),
        *posed(n, asked),
        Table(["Part", "Your answer", "A right answer", "Mark"], rows),
        Text(f"**✗ {mistake.title}.** {mistake.explanation}") if mistake else None,
    ]
    worked = (
        [Title("How to work it", 3), *placed(asked.solution, f"worked{n}")]
        if marked.points < 1
        else []
    )
    return [Stack(blocks, "together"), *worked]


def _typed(part: PartMark) -> Rich:
    """Semicolons part the boxes, since a comma may be a decimal one."""
    typed = "" if part.outcome == "blank" else "; ".join(x.strip() or "–" for x in part.typed)
    remark = part.remark.removeprefix(f"Read as {typed}: ") if part.outcome != "right" else ""
    return f"{literal(typed)} {span('small', literal(f'({remark})'))}" if remark else literal(typed)


def _rounded(points: float) -> float:
    return int(near) if (near := round(points, 2)) == int(near) else near
