"""Clicks on a page's HTML: an element with the attribute data-pick reports that value."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

_mount = st.components.v2.component(
    "pgm_picks", js=Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
)


def listen(on_pick: Callable[[str], None]) -> None:
    """Once per page at most. An ordinary widget must be able to do the same."""
    with st.container(key="picks"):
        _mount(key="picked", on_pick_change=lambda: on_pick(str(st.session_state["picked"].pick)))
