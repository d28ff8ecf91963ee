"""Streamlit's navigation bar, with a script in pages/ for each route."""

from contextvars import ContextVar
from copy import copy
from functools import cache

import streamlit as st

from pgm_lessons.routes import ROUTES
from pgm_ui.paths import ROOT
from pgm_ui.server import process
from pgm_ui.server.adapter import show_player

_routed = ContextVar("routed", default=False)


def run() -> None:
    """Show the navigation bar, and run the script of the page that the address asks for."""
    process.prepare()
    pages = [copy(page) for page in _pages()]  # running a page changes it
    current = st.navigation(pages, position="top")
    # An emoji as the icon: a Material icon would be fetched from the web.
    st.set_page_config(f"{current.title} · PGM Lab", page_icon="🌳", layout="wide")
    token = _routed.set(True)
    try:
        current.run()
    finally:
        _routed.reset(token)


def show(route: str) -> None:
    """All that a page's script does.

    Until app.py has run once, Streamlit serves a deep link straight from the folder pages/.
    """
    if _routed.get():
        show_player(route)
    else:
        run()


@cache
def _pages() -> list[st.Page]:
    return [
        st.Page(
            ROOT / "pages" / f"{route}.py", title=title, url_path=route, default=route == "home"
        )
        for route, title in ROUTES.items()
    ]
