"""The model picker. A choice, or an uploaded file, follows the visitor from page to page."""

from collections.abc import Sequence
from typing import NamedTuple

import streamlit as st

from pgm_core import Model, PgmError
from pgm_core.formats import load_bytes
from pgm_ui import notices, url
from pgm_ui.generated import generated, recipe_of
from pgm_ui.limits import LIMITS
from pgm_ui.samples import STEMS, SYMMETRIES, sample
from pgm_ui.text import plural

UPLOAD = "upload"


class Choice(NamedTuple):
    title: str
    model: Model

    @property
    def description(self) -> str:
        sizes = (
            plural(len(self.model.variables), "variable"),
            plural(len(self.model.factors), "factor"),
        )
        return self.model.info.description or f"{self.title}: {sizes[0]} and {sizes[1]}."


def pick(default: str, more: Sequence[str] = ()) -> Choice:
    """Show the picker. The default applies until the visitor or a link has chosen a model."""
    models = {stem: sample(stem) for stem in (*STEMS, *more)}
    for unlisted in (st.session_state.get("chosen", ""), url.get("model") or ""):
        if unlisted in SYMMETRIES:
            models[unlisted] = sample(unlisted)
        elif unlisted not in models and (recipe := recipe_of(unlisted)):
            models[unlisted] = generated(recipe)
    choices = {name: Choice(model.info.title, model) for name, model in models.items()}
    if "uploaded" in st.session_state:
        choices[UPLOAD] = st.session_state["uploaded"]
    name = _chosen(choices) or default

    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False):
        binding = url.bound("model", name, _start_with, choices[name].title)
        st.selectbox("Model", list(choices), format_func=lambda n: choices[n].title, **binding)
        with st.popover("Upload", key="upload_open", on_change="rerun"):
            st.file_uploader(
                "A BIF or PGM Lab JSON file", key="upload_file", on_change=_read_upload
            )
            st.caption("The file stays on this server, for your visit only. It may be gzipped.")
    for notice in choices[name].model.notices:
        notices.announce(notice)
    return choices[name]


def _chosen(choices: dict[str, Choice]) -> str | None:
    name = url.get("model")
    if name is not None and name not in choices:
        notices.announce(
            "This link was made with an uploaded file, which links do not carry. Upload it again."
            if name == UPLOAD
            else f"The link asks for the model {name[:80]}, but there is no such sample."
        )
        url.replace()
        name = None
    page, state = st.context.url, st.session_state
    here = page, url.carried(*st.query_params)
    if name is not None:
        state["chosen"] = name
    elif "chosen" not in state or (state.get("page"), state.get("unchosen")) == (page, here):
        state.pop("chosen", None)  # the browser's Back leads to before the choice
        state["unchosen"] = here
    else:
        url.put(model=state["chosen"])
    state["page"] = page
    return state.get("chosen")


def _read_upload() -> None:
    file = st.session_state["upload_file"]
    if file is None:
        return
    st.session_state["upload_open"] = False
    try:
        with st.spinner("Reading the file…", show_time=True):
            model = load_bytes(file.getvalue(), file.name, limits=LIMITS)
    except PgmError as error:
        problem = f"{file.name} was not opened, and the model in use is unchanged. {error}"
        notices.report_later(problem)
        return
    st.session_state["uploaded"] = Choice(f"{file.name} (yours)", model)
    _start_with(UPLOAD)


def _start_with(name: str) -> None:
    """Stay in the view, and drop the settings that belonged to the last model."""
    view = url.get("view")
    url.replace(model=name, **({"view": view} if view else {}))
