"""The part of a page that a step changes. Only it runs again, and only it is sent and drawn."""

from collections.abc import Callable, Sequence

import streamlit as st

from pgm_ui import notices, picker, turns, url


def show(body: Callable[[], None], *outer: str) -> None:
    """`outer` are the parameters that the rest of the page reads. If one changes, all runs."""
    outer = (*outer, "present")
    st.session_state["outer"] = url.carried(*outer)
    _fragment(body, outer)


@st.fragment
def _fragment(body: Callable[[], None], outer: Sequence[str]) -> None:
    if url.carried(*outer) != st.session_state["outer"] or notices.is_waiting():
        st.rerun()
    picker.note_place()
    with turns.taking(), notices.refusals():
        body()
