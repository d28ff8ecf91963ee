"""Streamlit's navigation bar, with a script in pages/ for each route."""

from contextvars import ContextVar
from copy import copy
from functools import cache

import streamlit as st

from pgm_lessons.routes import OTHERS, TOPICS
from pgm_ui.paths import ROOT
from pgm_ui.server import process
from pgm_ui.server.adapter import show_player

_routed = ContextVar("routed", default=False)


def run() -> None:
    """Show the navigation bar, and run the script of the page that the address asks for."""
    process.prepare()
    # Running a page changes it.
    pages = {menu: list(map(copy, inside)) for menu, inside in _menus().items()}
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
def _menus() -> dict[str, list[st.Page]]:
    """The pages of the menu with no name stand in the bar itself."""

    def page(route: str, title: str) -> st.Page:
        script = ROOT / "pages" / f"{route}.py"
        return st.Page(script, title=title, url_path=route, default=route == "home")

    menus = {"": OTHERS, **TOPICS}
    return {menu: [page(*entry) for entry in inside.items()] for menu, inside in menus.items()}
