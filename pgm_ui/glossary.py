"""The glossary. It opens over any page, so that looking up a word costs no work in progress."""

import tomllib
from pathlib import Path

import streamlit as st

from pgm_ui import blocks
from pgm_ui.tables import list_table
from pgm_ui.text import bold, escape

_TERMS: dict[str, list[str]] = tomllib.loads(
    Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
)


def button() -> None:
    if st.button("Glossary", key="glossary", icon=":material/menu_book:", type="tertiary"):
        _show()


@st.dialog("Glossary", width="large")
def _show() -> None:
    wanted = st.text_input(
        "Look up", placeholder="A word from any book, such as separator or Hugin", key="look_up"
    )
    words = _plain(wanted).split()
    rows = [
        [bold(term), escape(meaning), escape(others)]
        for term, (meaning, others) in _TERMS.items()
        if all(word in _plain(f"{term} {meaning} {others}") for word in words)
    ]
    if rows:
        st.html(list_table(["Term", "Meaning", "In other books"], rows, ["term"] * len(rows)))
    else:
        blocks.note(f"No entry mentions {bold(wanted)}.")


def _plain(text: str) -> str:
    return text.casefold().replace("–", " ").replace("-", " ")
