"""The top bar's Download button, and its list of everything on the view that can be saved."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

import streamlit as st

from pgm_ui import blocks
from pgm_ui.export import catalogue, chart_files
from pgm_ui.export.catalogue import Item
from pgm_ui.export.markup import plain
from pgm_ui.text import escape

_KINDS = {"handout": "The whole run", "graph": "Graphs", "chart": "Charts", "table": "Tables"}
_TYPES = {"svg": "image/svg+xml", "tex": "text/x-tex", "csv": "text/csv", "html": "text/html"}
_BUTTON_WIDTH = 76


def begin() -> None:
    """Before the page runs."""
    catalogue.start("wants_downloads" in st.session_state)


def button() -> None:
    """After the page has run."""
    st.button(
        "Download", key="download", icon=":material/download:", type="tertiary", on_click=_ask
    )
    items = catalogue.finish()
    if st.session_state.pop("wants_downloads", False):
        _show(items)


def _ask() -> None:
    st.session_state["wants_downloads"] = True
    st.session_state.pop("playing", None)  # the stepper's next step would close the dialog


@st.dialog("Download", width="medium")
def _show(items: Sequence[Item]) -> None:
    if not items:
        blocks.note("This view has no graph, chart or table yet.")
        return
    with st.container(key="downloads", gap=None):
        blocks.note(
            "As at this step, on white. Tables come with all their rows. "
            "TikZ and LaTeX files compile with pdflatex, and mark the part to paste into slides."
        )
        named = list(enumerate(zip(items, file_names(items), strict=True)))
        for kind, title in _KINDS.items():
            if found := [(k, item, name) for k, (item, name) in named if item.kind == kind]:
                st.html(f"<h3>{title}</h3>")
            for k, item, name in found:
                _row(item, name, k)


def _row(item: Item, name: str, k: int) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key=f"offer_{k}"):
        st.html(f'<p data-name="{escape(name)}"><b>{item.title}</b><span>{item.detail}</span></p>')
        for file in item.files:
            st.download_button(
                file.label,
                file.write or "",
                f"{name}.{file.suffix}",
                _TYPES[file.suffix],
                key=f"save_{file.suffix}_{k}",
                on_click="ignore",
                disabled=not file.write,
                width=_BUTTON_WIDTH,
            )
        if item.chart:
            for suffix in ("svg", "png"):
                st.button(suffix.upper(), key=f"save_chart_{suffix}_{k}", width=_BUTTON_WIDTH)
            width, height = chart_files.SIZE
            with st.container(key=f"copy_of_chart_{k}"):
                st.vega_lite_chart(*item.chart, width=width, height=height, theme=None)


def file_names(items: Sequence[Item]) -> Iterator[str]:
    """From the titles, in letters and digits, and numbered where two files would share a name.

    >>> list(file_names([Item("table", "The δ<sub>1→2</sub>"), Item("table", "δ 1 → 2 ✓")]))
    ['delta-1-to-2', 'delta-1-to-2-2']
    """
    seen: Counter[tuple[str, str]] = Counter()
    for item in items:
        text = unicodedata.normalize("NFKC", plain(item.title)).lower().replace("→", " to ")
        text = re.sub(
            r"\b[α-ω](?![α-ω])", lambda c: f" {unicodedata.name(c[0]).split()[-1]} ", text
        )
        words = re.findall(r"[^\W_]+", text.lower())
        name = "-".join(words).removeprefix("the-")[:60].rstrip("-") or item.kind
        suffixes = [file.suffix for file in item.files] or ["svg"]
        seen.update((name, suffix) for suffix in suffixes)
        count = max(seen[name, suffix] for suffix in suffixes)
        yield name + f"-{count}" * (count > 1)
