"""First, Back, Next, Last, Play and a slider, over one URL parameter."""

from collections.abc import Callable

import streamlit as st

from pgm_ui import url

PLAY_SECONDS = 1.6


def stepper(
    last: int,
    name: str = "step",
    default: int = 0,
    label: str = "Step",
    wording: Callable[[int], str] | None = None,
) -> int:
    """Show the controls and return the current step, from 0 to `last`."""
    step = url.position(name, default, last)
    playing = st.session_state.get("playing") == (name, _view(name)) and step < last
    if not playing:
        st.session_state.pop("playing", None)

    def go(to: int) -> None:
        st.session_state.pop("playing", None)
        url.put(**{name: to})

    def toggle_play() -> None:
        go(0 if step == last else step)
        if not playing:
            st.session_state["playing"] = name, _view(name)

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="stepper"):
        for text, icon, to in (
            ("First", "first_page", 0),
            ("Back", "chevron_left", max(step - 1, 0)),
            ("Next", "chevron_right", min(step + 1, last)),
            ("Last", "last_page", last),
        ):
            st.button(
                text,
                key=text.lower(),
                icon=f":material/{icon}:",
                type="primary" if text == "Next" else "secondary",
                disabled=to == step,
                on_click=go,
                args=(to,),
            )
        st.button(
            "Pause" if playing else "Play",
            key="play",
            icon=":material/pause:" if playing else ":material/play_arrow:",
            disabled=last == 0,
            on_click=toggle_play,
            width=96,
        )
        if last and wording:
            binding = url.bound(f"{name}_slider", step, go, wording(step))
            st.select_slider(
                label, range(last + 1), format_func=wording, label_visibility="collapsed", **binding
            )
        elif last:
            binding = url.bound(f"{name}_slider", step, go)
            text = f"{label} %d of {last}"
            st.slider(label, 0, last, format=text, label_visibility="collapsed", **binding)
        if playing:
            st.session_state["just_drawn"] = True
            _advance(name, step)
    return step


def _view(name: str) -> tuple[object, ...]:
    """The page and its other settings. Playing stops when they change."""
    others = (p for p in sorted(st.query_params) if p not in (name, "tab"))
    return st.context.url, *((p, *st.query_params.get_all(p)) for p in others)


@st.fragment(run_every=PLAY_SECONDS)
def _advance(name: str, step: int) -> None:
    """Runs once with the page, which must not count, and then on a timer."""
    if not st.session_state.pop("just_drawn", False) and "playing" in st.session_state:
        url.put(**{name: step + 1})
        st.rerun()
