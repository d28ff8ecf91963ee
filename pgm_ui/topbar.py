"""The tools at the top right of every page."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pgm_ui import glossary, sharing, url
from pgm_ui.export import menu


def reserve() -> DeltaGenerator:
    """Before the page runs."""
    menu.begin()
    return st.container(horizontal=True, gap="small", wrap=False, width="content", key="topbar")


def show(title: str) -> None:
    """After the page has run."""
    glossary.button()
    menu.button()
    sharing.button(title)
    presenting = url.is_on("present")
    st.button(
        "Stop presenting" if presenting else "Present",
        key="present",
        icon=":material/close_fullscreen:" if presenting else ":material/slideshow:",
        type="tertiary",
        on_click=lambda: url.put(present=None if presenting else 1),
    )
