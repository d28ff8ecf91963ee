"""The model picker. A choice, or a visitor's own model, follows them from page to page."""

from collections.abc import Sequence

import streamlit as st

from pgm_core import Model, PgmError
from pgm_ui import choices, notices, uploads, url
from pgm_ui.choices import Choice
from pgm_ui.samples import STEMS


def pick(default: str, more: Sequence[str] = ()) -> Choice:
    """Show the picker. The default applies until the visitor or a link has chosen a model."""
    choice = _chosen() or choices.named(default)
    listed = [*map(choices.named, (*STEMS, *more)), choices.own() or choice, choice]
    titles = {option.name: option.title for option in listed}

    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False):
        binding = url.bound("model", choice.name, _start_with, choice.title)
        st.selectbox("Model", list(titles), format_func=titles.__getitem__, **binding)
        if (frame := st.popover("Upload", key="upload_open", on_change="rerun")).open:
            with frame:
                uploads.uploader(_open, "upload_open")
    for notice in filter(None, [*choice.model.notices, choices.warning(choice)]):
        notices.announce(notice)
    return choice


def in_url() -> Choice | None:
    """A link whose model cannot be opened leads to the default view, with a notice."""
    try:
        return None if (name := url.get("model")) is None else choices.named(name)
    except PgmError as error:
        notices.announce(str(error))
        if name == choices.UPLOAD:
            st.session_state["awaited"] = st.context.url, url.carried(*st.query_params)
        url.replace()
        return None


def follow(choice: Choice) -> None:
    """Have the lessons open on this model."""
    st.session_state["chosen"] = choice.name


def note_place() -> None:
    """Where the visitor last was without a choice, to which the browser's Back may return."""
    if "chosen" not in st.session_state:
        st.session_state["unchosen"] = _place()


def _place() -> object:
    return st.context.url, url.carried(*st.query_params)


def _chosen() -> Choice | None:
    choice, page, state = in_url(), st.context.url, st.session_state
    if choice:
        follow(choice)
    elif "chosen" not in state or (state.get("page"), state.get("unchosen")) == (page, _place()):
        state.pop("chosen", None)  # the browser's Back leads to before the choice
        note_place()
    else:
        choice = choices.named(state["chosen"])
        url.put(model=choice.name)
    state["page"] = page
    return choice


def _open(model: Model) -> None:
    choices.keep(choice := choices.as_own(model))
    page, view = st.session_state.pop("awaited", (None, {}))
    if view and page == st.context.url:  # the link that asked for this file
        url.replace(**view | {"model": choice.name})
    else:
        _start_with(choice.name)


def _start_with(name: str) -> None:
    """Stay in the view, and drop the settings that belonged to the last model."""
    view = url.get("view")
    url.replace(model=name, **({"view": view} if view else {}))
