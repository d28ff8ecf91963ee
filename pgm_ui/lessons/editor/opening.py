"""Where a model comes from: nothing, a sample, a file or pasted text. And Undo."""

import streamlit as st

from pgm_core.formats import load_text
from pgm_ui import choices, uploads, url
from pgm_ui.lessons.editor import refusals, work
from pgm_ui.limits import LIMITS
from pgm_ui.samples import STEMS


def show() -> None:
    starts = work.BLANKS | {stem: choices.named(stem).title for stem in STEMS}
    past = work.history()
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        url.action("Start from nothing, or from a sample", "start", starts, work.start)
        if (frame := st.popover("Upload", key="upload_open", on_change="rerun")).open:
            with frame:
                uploads.uploader(work.open_own, "upload_open")
        if (frame := st.popover("Paste", key="paste_open", on_change="rerun")).open:
            with frame:
                _show_paste()
        for text, by, possible in (
            ("Undo", -1, past.at > 0),
            ("Redo", 1, past.versions[past.at + 1 :]),
        ):
            name = text.lower()
            icon = f":material/{name}:"
            st.button(text, name, icon=icon, disabled=not possible, on_click=work.move, args=(by,))


def _show_paste() -> None:
    def read(_: object) -> None:
        work.open_own(load_text(st.session_state["pasted"], limits=LIMITS))
        st.session_state["paste_open"] = False

    label = "The text of a model file, in any of the formats"
    st.text_area(label, key="pasted", height=240, width=520, persist_state="session")
    st.button("Open", key="open_pasted", type="primary", on_click=refusals.guarded("pasted", read))
    refusals.show("pasted")
