"""Keeping the model beyond the visit, and carrying it into a lesson."""

import re
from dataclasses import replace

import streamlit as st

from pgm_core import Model, PgmError
from pgm_core.editing.structure import with_info
from pgm_core.formats import Written, dump, dump_evidence
from pgm_ui import blocks, navigation, url
from pgm_ui.cache import slow
from pgm_ui.choices import UPLOAD, Choice
from pgm_ui.lessons.editor import work
from pgm_ui.lessons.editor.work import Version
from pgm_ui.text import escape, series

LESSONS = ("clique-tree", "message-passing", "calibrated-tree", "hacp")
FILES = {
    ".json": ("JSON", "PGM Lab's own format. It keeps everything."),
    ".bif": ("BIF", "For bnlearn, pgmpy, pyAgrum and others."),
    ".uai": ("UAI", "For inference solvers."),
}


def show_lessons(choice: Choice) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="small", key="onward"):
        st.html("<b>Use it in</b>", width="content")
        for route in LESSONS:
            navigation.link(route, navigation.ROUTES[route], {"model": choice.name})


def show_advice(version: Version, choice: Choice) -> None:
    if choice.name == UPLOAD:
        advice = (
            "<b>Closing or reloading this tab loses this model</b>: it is too large for a link. "
            "To keep it, download a file under Save."
        )
    else:
        advice = (
            "<b>Your work ends with your visit.</b> To keep this model, download a file under "
            "Save, or bookmark this page: its address holds the whole model."
        )
    if version.drafts:
        tables = series(f.name for f in version.drafts)
        advice = f"<b>Finish {tables}.</b> Until then, no file or link has your new numbers, "
        advice += "and reloading this tab loses them."
    blocks.note(advice)


def show(model: Model) -> None:
    def describe(field: str, text: str) -> None:
        info = replace(model.info, **{field: text.strip()})  # type: ignore[arg-type]
        work.revise(with_info(model, info), f"Changed the {field}.")

    title, description = st.columns([1, 2], gap="xsmall")
    title.text_input(
        "Title", **url.bound("title", model.info.title, lambda t: describe("title", t))
    )
    binding = url.bound("description", model.info.description, lambda t: describe("description", t))
    description.text_input("Description", **binding)

    stem = re.sub(r"\W+", "-", model.info.title).strip("-")[:60] or "model"
    for extension, (name, purpose) in FILES.items():
        written, refusal = _written(model, extension)
        _offer(
            name, stem + extension, written.text, refusal or " ".join([purpose, *written.notices])
        )
    if model.info.evidence and _written(model, ".uai")[0].text:
        _offer("Evidence", f"{stem}.uai.evid", dump_evidence(model), "Goes with the UAI file.")


def _offer(name: str, filename: str, text: str, remark: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", border=True, wrap=False):
        st.download_button(
            name,
            text.encode(errors="replace"),
            filename,
            "application/octet-stream",
            key=f"save_{name.lower()}",
            icon=":material/download:",
            type="primary" if name == "JSON" else "secondary",
            disabled=not text,
            on_click="ignore",
            width=130,
        )
        st.html(escape(remark))


@slow("Writing the file…")
def _written(model: Model, extension: str) -> tuple[Written, str]:
    """The file, or why this format cannot hold the model."""
    try:
        return dump(model, extension), ""
    except PgmError as error:
        return Written("", ()), str(error)
