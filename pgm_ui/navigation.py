"""The routes, and links between pages."""

from collections.abc import Mapping, Sequence
from contextvars import ContextVar
from copy import copy
from functools import cache
from pathlib import Path

import streamlit as st

from pgm_ui import notices, topbar, tuning, turns, url
from pgm_ui.paths import ROOT

# route -> title. The script of a route is pages/<route>.py; the first is served at /.
ROUTES = {
    "home": "Home",
    "clique-tree": "Clique tree",
    "message-passing": "Message passing",
    "calibrated-tree": "Calibrated tree",
    "factor-division": "Factor division",
    "hacp": "HACP",
    "practice": "Practice",
    "your-model": "Your model",
}

Params = Mapping[str, str | Sequence[str]]


def _joined(pattern: str) -> str:
    files = sorted(Path(__file__).parent.glob(pattern))
    return "".join(file.read_text(encoding="utf-8") for file in files)


_STYLE, _PRESENTING = _joined("styles/*.css"), _joined("presenting.css")  # base.css comes first
_SCRIPT = f"if (!window.pgmLab) {{ window.pgmLab = true; {_joined('scripts/*.js')} }}"
_routed = ContextVar("routed", default=False)


@turns.taking()
def run() -> None:
    """Show the navigation bar and the page that the URL asks for."""
    tuning.apply()
    current = st.navigation([_page(route) for route in ROUTES], position="top")
    # An emoji as the icon: a Material icon would be fetched from the web.
    st.set_page_config(f"{current.title} · PGM Lab", page_icon="🌳", layout="wide")
    script = st.container(key="script")
    notices.reserve()
    st.html(f"<style>{_STYLE}{_PRESENTING * url.is_on('present')}</style>")
    script.html(f"<script>{_SCRIPT}</script>", unsafe_allow_javascript=True)
    bar = topbar.reserve()
    token = _routed.set(True)
    try:
        current.run()
    finally:
        _routed.reset(token)
    with bar:
        topbar.show(current.title)


def enter() -> None:
    """The first call of every page.

    Until app.py has run once, Streamlit serves a deep link straight from the folder pages/.
    """
    if not _routed.get():
        run()
        st.stop()


def link(route: str, label: str, params: Params | None = None) -> None:
    """A link that opens a page in a given state. The label is Markdown: no user's text."""
    st.page_link(
        _page(route),
        label=label,
        icon=":material/arrow_forward:",
        query_params={**(params or {}), **url.carried("present")},
    )


def things_to_try(route: str, *things: tuple[str, str, Params]) -> None:
    """The end of a lesson. Each thing is a link's label, what to look for, and its state."""
    section = st.container(key="things")
    section.subheader("Things to try", anchor=False)
    columns = section.columns(len(things), border=True)
    for column, (label, hint, params) in zip(columns, things, strict=True):
        with column:
            link(route, f"**{label}**", params)
            st.markdown(hint)


def _page(route: str) -> st.Page:
    """A copy, since running a page changes it, and making one looks at the disk."""
    return copy(_checked_page(route))


@cache
def _checked_page(route: str) -> st.Page:
    script = ROOT / "pages" / f"{route}.py"
    return st.Page(script, title=ROUTES[route], url_path=route, default=route == "home")
