"""A whole table from a spreadsheet: pasted, or uploaded as CSV."""

from collections.abc import Callable

import streamlit as st

from pgm_core import Factor, PgmError
from pgm_core.formats.factor_csv import write_factor
from pgm_ui import notices

LONGEST_EXAMPLE = 4  # lines


def popover(factor: Factor, name: str, take: Callable[[bytes | str], None], hint: str) -> None:
    """`take` gets the file or the text. If it refuses, the cause is shown and the text stays."""
    state, opened = st.session_state, f"{name}_import"
    n = state.get(f"{name}_imports", 0)
    pasted, file = f"{name}_pasted_{n}", f"{name}_csv_{n}"

    def attempt(source: bytes | str) -> None:
        try:
            take(source)
        except PgmError as error:
            state[f"{name}_refusal"] = f"The table is unchanged. {error}"
        else:
            state[opened], state[f"{name}_imports"] = False, n + 1

    frame = st.popover("Paste or CSV", key=opened, icon=":material/table:", on_change="rerun")
    if not frame.open:
        return
    with frame:
        lines = write_factor(factor).lstrip("\ufeff").splitlines() if factor.size < 1000 else []
        example = "\n".join(lines[:LONGEST_EXAMPLE] + ["…"] * (len(lines) > LONGEST_EXAMPLE))
        st.text_area(hint, key=pasted, placeholder=example.replace('"', ""), height=150, width=460)
        st.button("Use this table", key=f"{name}_use", on_click=lambda: attempt(state[pasted]))
        if refusal := state.pop(f"{name}_refusal", None):
            notices.show(refusal, "error")
        st.file_uploader(
            "Or upload a CSV file",
            key=file,
            on_change=lambda: attempt(state[file].getvalue()) if state[file] else None,
        )
