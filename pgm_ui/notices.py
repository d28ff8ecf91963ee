"""Messages to the user. They are HTML, since Streamlit's alerts would read names as Markdown."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from typing import Literal

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pgm_core import PgmError
from pgm_ui.text import escape

Kind = Literal["info", "error", "refused"]  # a refused move is part of a lesson

_top: ContextVar[DeltaGenerator] = ContextVar("top")


def reserve() -> None:
    """Keep a place at the top of the page, so that a message does not remount what follows."""
    _top.set(st.container())
    if problem := st.session_state.pop("problem", None):
        announce(problem, "error")


def report_later(text: str) -> None:
    """An error from a widget's callback, which runs before the page has a place to show it."""
    st.session_state["problem"] = text


def is_waiting() -> bool:
    return "problem" in st.session_state


def show(text: str, kind: Kind = "info") -> None:
    """A message in plain text, at the current place."""
    role = "alert" if kind == "error" else "status"
    st.html(f'<div class="callout {kind}" role="{role}">{escape(text)}</div>')


def announce(text: str, kind: Kind = "info") -> None:
    """A message in plain text, at the top of the page if all of the page is running."""
    with _top.get(None) or nullcontext():
        show(text, kind)


@contextmanager
def refusals() -> Iterator[None]:
    """Show a refusal in place of the rest of the block."""
    try:
        yield
    except PgmError as error:
        show(str(error), "error")
