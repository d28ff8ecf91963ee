"""The instructor's view: choosing a worksheet, and downloading it with its key."""

from functools import lru_cache, partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pgm_practice import KINDS, worksheet
from pgm_practice.catalogue import MOST_QUESTIONS, Item
from pgm_ui import blocks, url
from pgm_ui.lessons.practice.sheets import Sheet, sheet_html, sheet_latex
from pgm_ui.lessons.practice.solving import LEVEL_NAMES, enter_seed
from pgm_ui.text import plural

PREVIEWED = 3
FORMATS = {
    "html": ("Printable HTML", "text/html", sheet_html),
    "tex": ("LaTeX", "application/x-tex", sheet_latex),
}


def show(counts: DeltaGenerator, levels: DeltaGenerator, seeds: DeltaGenerator) -> None:
    left, right = st.columns([2, 3])
    settings = blocks.panel(
        left, "sheet", "Kinds of exercise <small>all, unless you pick some</small>"
    )
    with settings:
        kinds = _select_kinds()
    with counts:
        count = url.whole_number("count", len(kinds))
        if not 1 <= count <= MOST_QUESTIONS:
            url.reject("count", f"a worksheet has 1 to {MOST_QUESTIONS} questions.")
            count = len(kinds)
        binding = url.bound("count", count, lambda new: url.put(count=new))
        st.number_input("Questions", 1, MOST_QUESTIONS, **binding)
    with levels:
        level = url.select("Level", "levels", {"": "Rising"} | LEVEL_NAMES, "")
    with seeds:
        seed = enter_seed()
    items = worksheet(kinds, count, seed, int(level) if level else None)

    with settings:
        left_out = len(kinds) - count
        blocks.note(
            f"That is too few questions: {plural(left_out, 'kind')} will not come up."
            if left_out > 0
            else "The kinds take turns. The same settings always give the same sheet."
        )
        _show_downloads("Worksheet", Sheet(items, seed))
        _show_downloads("Answer key", Sheet(items, seed, is_key=True))
    with blocks.panel(right, "preview", "How the sheet begins"):
        st.iframe(_preview(tuple(items[:PREVIEWED]), seed), height=520, alt="The first questions")


def _select_kinds() -> list[str]:
    chosen = url.get_list("kinds") or []
    if not set(chosen) <= set(KINDS):
        url.reject("kinds", "it is not one of the choices here.")
        chosen = []
    chosen = list(dict.fromkeys(chosen))
    st.pills(
        "Kinds of exercise",
        list(KINDS),
        selection_mode="multi",
        format_func=lambda kind: KINDS[kind].title,
        label_visibility="collapsed",
        **url.bound("kinds", chosen, lambda new: url.put(kinds=new or None)),
    )
    return chosen or list(KINDS)


def _show_downloads(title: str, sheet: Sheet) -> None:
    blocks.caption(title)
    stem = "key" if sheet.is_key else "worksheet"
    with st.container(horizontal=True, gap="xsmall"):
        for suffix, (label, mime, write) in FORMATS.items():
            st.download_button(
                label,
                partial(write, sheet),
                f"{stem}-{sheet.seed}.{suffix}",
                mime,
                key=f"{stem}_{suffix}",
                on_click="ignore",
                icon=":material/download:",
            )


@lru_cache(maxsize=16)
def _preview(items: tuple[Item, ...], seed: int) -> str:
    return sheet_html(Sheet(items, seed))
