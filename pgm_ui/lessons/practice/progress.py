"""What a visitor has solved, by topic. It lasts for the visit."""

import streamlit as st

from pgm_practice import KINDS
from pgm_practice.catalogue import Item
from pgm_ui.lessons.practice.answering import Work

MOST_MARKS = 12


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
        count = f"{len(solved)} of {len(works)} solved, {at_once} at once" if works else "not tried"
        marks = "".join(map(_mark, works[-MOST_MARKS:]))
        cards.append(f"<div><b>{topic}</b> <small>{count}</small><p>{marks}</p></div>")
    st.html(f'<div class="topics" role="group" aria-label="Progress">{"".join(cards)}</div>')


def _mark(work: Work) -> str:
    if work.shown:
        look, sign, meaning = "", "–", "solution shown"
    elif work.solved:
        look, sign, meaning = "good", "✓", "solved"
    else:
        look, sign, meaning = "bad", "✗", "not solved yet"
    return f'<i class="{look}" title="{meaning}">{sign}</i>'


def _works() -> dict[Item, Work]:
    works: dict[Item, Work] = st.session_state.setdefault("practice", {})
    return works
