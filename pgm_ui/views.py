"""A lesson's views. The first tells the plain story, and the others wait behind one switch."""

from collections.abc import Iterable, Mapping

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pgm_ui import url


def current(views: Mapping[str, str]) -> str:
    """The views map the URL's value to its wording."""
    return url.one_of("view", list(views), next(iter(views)))


def toolbar(views: Mapping[str, str], *resets: str) -> DeltaGenerator:
    """Show the switch. Returns the room beside it, for the view's own controls."""
    with st.container(horizontal=True, vertical_alignment="center", key="toolbar"):
        room = st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="room")
        switch(views, *resets)
    return room


def switch(views: Mapping[str, str], *resets: str) -> str:
    return url.switch("View", "view", views, resets)


def stage(views: Iterable[str], view: str) -> DeltaGenerator:
    """A place of the view's own. The others are emptied at once, and not after its slow work."""
    return {name: st.container() if name == view else st.empty() for name in views}[view]
