"""The chapters, in reading order. Each is a Markdown file beside its lesson's code."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pgm_blocks.controls import Link
from pgm_blocks.text import Rich
from pgm_lessons.routes import LESSONS

FIRST = "chapter"  # the name of a lesson's first chapter
WORDS_A_MINUTE = 130  # slow, for the formulas and figures on the way


class Chapter(NamedTuple):
    route: str
    name: str
    source: str

    @property
    def title(self) -> str:
        return self.source.partition("\n")[0].removeprefix("# ")

    @property
    def number(self) -> int:
        return chapters().index(self) + 1

    @property
    def minutes(self) -> int:
        return round(len(self.source.split()) / WORDS_A_MINUTE)

    def link(self, label: Rich) -> Link:
        more = {} if self.name == FIRST else {"chapter": self.name}
        return Link(label, self.route, {"view": "read", **more})


@cache
def chapters() -> list[Chapter]:
    lessons = Path(__file__).parents[1]
    return [
        Chapter(route, file.stem, file.read_text(encoding="utf-8"))
        for route in LESSONS
        for file in sorted((lessons / route.replace("-", "_")).glob("*.md"), key=_first_first)
    ]


def chapters_of(route: str) -> dict[str, Chapter]:
    return {chapter.name: chapter for chapter in chapters() if chapter.route == route}


def chapter_on(route: str, view: str | None) -> Chapter | None:
    """The lesson's chapter that has a figure of this view, or else its first."""
    own = chapters_of(route)
    figure = re.compile(rf"^!\[.*\]\(/{route}\?.*view={re.escape(view or '')}[&)]", re.M)
    return next((c for c in own.values() if figure.search(c.source)), own.get(FIRST))


def _first_first(file: Path) -> tuple[bool, str]:
    return file.stem != FIRST, file.stem
