"""Small pieces of a page. Arguments named `html` must already be escaped."""

from collections.abc import Iterable, Iterator, Sequence
from time import monotonic
from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pgm_ui import early, turns
from pgm_ui.export import catalogue
from pgm_ui.text import escape

T = TypeVar("T")


def heading(title: str, subtitle: str) -> None:
    st.html(
        f'<div class="heading"><h1>{escape(title)}</h1>'
        f'<p title="{escape(subtitle)}">{escape(subtitle)}</p></div>'
    )


def sentence(html: str, aside_html: str = "") -> None:
    """What this step does. It has a fixed height, so that nothing below it jumps."""
    if "reply" in st.session_state:
        html, aside_html = st.session_state.pop("reply")
    box = f'<div class="sentence" role="status"><p>{html}</p>{aside_html}</div>'
    st.html(early.html("sentence", box))


def reply(html: str, aside_html: str = "") -> None:
    """From a callback: the answer to a click that changes nothing. It replaces one sentence."""
    st.session_state["reply"] = html, aside_html


def note(html: str) -> None:
    st.html(f'<p class="note">{html}</p>')


def caption(title: str, *legend: tuple[str, str]) -> None:
    """The title of a picture, with a key to its marks as (CSS class, meaning)."""
    keys = "".join(
        f'<span><i class="key {look}"></i>{escape(text)}</span>' for look, text in legend
    )
    catalogue.announce(escape(title), legend)
    st.html(f'<div class="caption"><b>{escape(title)}</b>{keys}</div>')


def figures(*items: tuple[str, str]) -> str:
    """A row of (value, meaning), as HTML."""
    cells = (
        f"<div><b>{escape(value)}</b><span>{escape(what)}</span></div>" for value, what in items
    )
    return f'<div class="figures">{"".join(cells)}</div>'


def verdict(good: bool, html: str) -> str:
    """The outcome of a check, as HTML."""
    return f'<span class="verdict {"good" if good else "bad"}">{"✓" if good else "✗"} {html}</span>'


def remark(html: str) -> str:
    """Like a verdict, for what is neither right nor wrong."""
    return f'<span class="verdict">{html}</span>'


def indicator(good: bool, title: str, html: str) -> None:
    """A verdict that can be read from the back row, with its reason."""
    look, sign = ("good", "✓") if good else ("bad", "✗")
    st.html(f'<div class="indicator {look}" role="status"><b>{sign} {title}</b> {html}</div>')


def panel(column: DeltaGenerator, name: str, title_html: str = "") -> DeltaGenerator:
    """A frame as tall as its neighbours."""
    frame = column.container(border=True, height="stretch", key=f"panel_{name}")
    catalogue.announce(title_html)
    if title_html:
        frame.html(f'<div class="panel-title"><h2>{title_html}</h2></div>')
    return frame


def pseudocode(lines: Sequence[tuple[str, str]], current: Iterable[int]) -> str:
    """Lines of (number, HTML), of which those at the current indices are lit. Returns HTML."""
    lit = set(current)
    rows = (
        f'<div class="{"lit" if k in lit else ""}"><i>{"▶" if k in lit else ""}</i>'
        f"<span>{number}</span><code>{code}</code></div>"
        for k, (number, code) in enumerate(lines)
    )
    return f'<div class="pseudocode">{"".join(rows)}</div>'


def with_progress(items: Sequence[T], text: str) -> Iterator[T]:
    """The items, with a progress bar once going through them has taken a noticeable time."""
    place, due = st.empty(), monotonic() + 0.3
    for k, item in enumerate(items):
        if monotonic() > due:
            place.progress(k / len(items), text)
            due = monotonic() + 0.3
        yield item
        turns.give_way()
    place.empty()
