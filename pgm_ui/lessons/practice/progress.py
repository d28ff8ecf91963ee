"""What a visitor has solved, by topic. It lasts for the visit."""

import streamlit as st

from pgm_practice import KINDS
from pgm_practice.catalogue import Item
from pgm_ui import blocks
from pgm_ui.lessons.practice.answering import Work

MOST_MARKS = 12
MARKS = {"good": ("✓", "solved"), "bad": ("✗", "not yet"), "shown": ("–", "solution shown")}


def work_on(item: Item) -> Work:
    return _works().setdefault(item, Work("_".join(map(str, item))))


def show() -> None:
    """A card for each topic, with a mark for each of its latest questions."""
    cards = []
    for topic in dict.fromkeys(kind.topic for kind in KINDS.values()):
        works = [w for item, w in _works().items() if KINDS[item.kind].topic == topic]
        works = [work for work in works if work.tried or work.shown]
        solved = [work for work in works if work.solved and not work.shown]
        at_once = sum(not work.wrong for work in solved)
        count = f"{len(solved)} of {len(works)} solved" if works else "not tried yet"
        count += f", {at_once} at the first try" * bool(at_once)
        marks = "".join(map(_mark, works[-MOST_MARKS:]))
        cards.append(f"<div><b>{topic}</b> <small>{count}</small><p>{marks}</p></div>")
    legend = [("none", f"{sign} {meaning}") for sign, meaning in MARKS.values()]
    blocks.caption("Your progress in this visit", *legend)
    st.html(f'<div class="topics">{"".join(cards)}</div>')


def _mark(work: Work) -> str:
    look = "shown" if work.shown else "good" if work.solved else "bad"
    sign, meaning = MARKS[look]
    return f'<i class="{look}" title="{meaning}">{sign}</i>'


def _works() -> dict[Item, Work]:
    works: dict[Item, Work] = st.session_state.setdefault("practice", {})
    return works
