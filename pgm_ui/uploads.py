"""Uploading a model file, and with a UAI model its evidence file."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import PurePath

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from pgm_core import Model, PgmError
from pgm_core.formats import load_bytes, with_evidence
from pgm_ui import choices, notices
from pgm_ui.limits import LIMITS

_READING = "Reading the file…"


def uploader(on_open: Callable[[Model], None], popover: str) -> None:
    """Inside the popover with this key, which closes once the files are there."""
    key = f"upload_file_{st.session_state.get('uploads', 0)}"

    def read() -> None:
        if files := st.session_state[key]:
            st.session_state[popover] = False
            st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1  # an empty one
            try:
                on_open(_model_in(files))
            except PgmError as error:
                names = " with ".join(file.name for file in files)
                notices.report_later(
                    f"{names} was not opened, and the model in use is unchanged. {error}"
                )
            if any(map(_is_slow, files)):
                st.rerun()  # or the bar would push the whole page down by one place, and remount it

    label = "A BIF, XMLBIF, Hugin NET, GeNIe XDSL, UAI or PGM Lab JSON file, which may be gzipped"
    st.file_uploader(label, accept_multiple_files=True, key=key, on_change=read)
    st.caption("Choose a UAI file's .evid with it, or after it. No other visitor sees your files.")


def _model_in(files: Sequence[UploadedFile]) -> Model:
    evidence = [file for file in files if file.name.lower().endswith(".evid")]
    models = [file for file in files if not file.name.lower().endswith(".evid")]
    if len(models) > 1 or len(evidence) > 1:
        raise PgmError("Choose one model file, and at most one .evid file with it.")
    if models:
        model = _read(models[0])
    elif (own := choices.own()) and all(map(str.isdecimal, own.model.variables)):  # as in UAI
        model = own.model
    else:
        raise PgmError("It holds only evidence. Upload its .uai file first, or both together.")
    return with_evidence(model, evidence[0].getvalue(), limits=LIMITS) if evidence else model


def _read(file: UploadedFile) -> Model:
    bar = st.progress(0, _READING) if _is_slow(file) else None

    def progress(done: float) -> None:
        if bar:
            bar.progress(done, _READING)

    model = load_bytes(file.getvalue(), file.name, limits=LIMITS, progress=progress)
    model.info = replace(model.info, title=model.info.title or PurePath(file.name).stem)
    return model


def _is_slow(file: UploadedFile) -> bool:
    """For a small file, a bar would only flash."""
    return file.size * (10 if file.name.lower().endswith(".gz") else 1) > 100_000
