"""Setting homework for a large class, and grading it, with the two commands."""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import heading, row
from pgm_lessons.course.homework.assignment import questions_of
from pgm_lessons.course.homework.example import answers_of
from pgm_lessons.course.homework.handed_in import read_assignment
from pgm_lessons.course.homework.sheets import ASSIGNMENT
from pgm_practice.exercise import Answer

KINDS = ["marginalise", "fill", "judge", "ready", "message", "update", "marginal", "colours"]
PGM_LAB = [sys.executable, "-c", "from pgm_ui.launcher import main; main()"]


def timed(name: str, written: Path, *arguments: object) -> None:
    """From the start of the process to its end."""
    start, before = time.monotonic(), os.times()
    subprocess.run([*PGM_LAB, *map(str, arguments)], check=True, capture_output=True)
    seconds, cpu = time.monotonic() - start, sum(os.times()[2:4]) - sum(before[2:4])
    pages = [*written.rglob("*.html")]
    size = sum(page.stat().st_size for page in pages) / len(pages)
    row([name, f"{seconds:.1f}", f"{cpu:.1f}", len(pages), f"{size / 1000:.0f}"])


def hand_in(homework: Path, folder: Path) -> None:
    """Every third answer has a typical mistake."""
    assignment = read_assignment(ASSIGNMENT, (homework / ASSIGNMENT).read_bytes())
    folder.mkdir()
    for k, student in enumerate(assignment.students):
        typed: list[Answer] = [
            asked.answer(None if n % 3 else next(iter(asked.mistakes), None))
            for n, asked in enumerate(questions_of(assignment, student), start=k)
        ]
        saved = answers_of(assignment, student, typed).model_dump_json()
        (folder / f"{k}.json").write_text(saved, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("--kinds", nargs="+", default=KINDS)
    options = parser.parse_args()
    with TemporaryDirectory() as name:
        roster, week, answers, out = (Path(name, x) for x in ("class.csv", "week", "in", "out"))
        roster.write_text(
            "ID,Name\n" + "".join(f"{k},Student {k}\n" for k in range(options.students))
        )
        size = f"{options.students} students, {len(options.kinds)} questions"
        heading(size, "Seconds", "CPU seconds", "Pages", "KB a page")
        timed("Set", week / "sheets", "homework", roster, "--kinds", *options.kinds, "--out", week)
        hand_in(week, answers)
        timed("Grade", out / "g-feedback", "grade", week, answers, "--out", out / "g.csv")


if __name__ == "__main__":
    main()
