"""What player/progress.js needs to know. A student's progress itself never leaves their browser."""

from functools import cache
from hashlib import blake2b
from typing import Any

from pgm_blocks.content import Tracked
from pgm_lessons.chapters.catalogue import Chapter, chapters
from pgm_lessons.practice.teaching import TAUGHT
from pgm_lessons.settings import query_text
from pgm_lessons.shared.choices import Choice
from pgm_practice import KINDS
from pgm_practice.catalogue import Item


def facts_of(item: Item, choice: Choice | None) -> dict[str, Any]:
    """A question's name is stored in browsers, so it must stay the same."""
    model = [blake2b(choice.name.encode(), digest_size=4).hexdigest()] if choice else []
    return {"name": "_".join(map(str, [*item, *model])), **item._asdict()}


def end_of(chapter: Chapter) -> Tracked:
    """Whoever gets here has read the chapter."""
    return Tracked([], "of-chapter", {"name": _name(chapter)})


@cache
def overview(look: str = "in-full") -> Tracked:
    """With the look "in-brief" it is one line, and nothing until there is progress."""
    path = [
        {
            "name": _name(chapter),
            "title": f"chapter {chapter.number}: {chapter.title}",
            "href": f"{chapter.route}?{query_text(chapter.link('').params)}",
            "kinds": TAUGHT.get((chapter.route, chapter.name), []),
        }
        for chapter in chapters()
    ]
    kinds = {name: {"title": kind.title, "topic": kind.topic} for name, kind in KINDS.items()}
    return Tracked([], f"overview {look}", {"chapters": path, "kinds": kinds})


def _name(chapter: Chapter) -> str:
    return f"{chapter.route}/{chapter.name}"
