"""A page's state lives in its URL. Widgets show it, and write their changes back."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from pgm_ui import notices

Value = str | int | Sequence[str] | None


def get(name: str) -> str | None:
    return st.query_params.get(name)


def get_list(name: str) -> list[str] | None:
    """A parameter that may be repeated. Given once and empty, it is the empty list."""
    return [v for v in st.query_params.get_all(name) if v] if name in st.query_params else None


def whole_number(name: str, default: int) -> int:
    given = get(name)
    if given is not None and not (given.isdecimal() and len(given) < 10):
        reject(name, "it must be a whole number.")
        return default
    return default if given is None else int(given)


def position(name: str, default: int, last: int) -> int:
    """A place from 0 to the last, which a link may also give as 'last'."""
    return last if get(name) == "last" else min(whole_number(name, default), last)


def carried(*names: str) -> dict[str, list[str]]:
    """Those of these parameters that are set, for a link to another page."""
    return {name: st.query_params.get_all(name) for name in names if name in st.query_params}


def put(**changes: Value) -> None:
    """Change some parameters, as one entry in the browser's history. None removes one."""
    params = {name: st.query_params.get_all(name) for name in st.query_params}
    for name, value in changes.items():
        if value is None:
            params.pop(name, None)
        else:
            params[name] = [str(value)] if isinstance(value, str | int) else list(value) or [""]
    st.query_params.from_dict(params)


def replace(**params: str | Sequence[str]) -> None:
    """Start afresh with only these parameters, and in the same mode."""
    st.query_params.from_dict({**params, **carried("present", "predict")})


def reject(name: str, reason: str) -> None:
    """Say that a link's parameter cannot be used, and drop it."""
    given = ", ".join(st.query_params.get_all(name))[:80]
    notices.announce(f"The link's {name}={given} was left out: {reason}")
    put(**{name: None})


def one_of(name: str, options: Sequence[str], default: str) -> str:
    value = get(name)
    if value is not None and value not in options:
        reject(name, "it is not one of the choices here.")
        return default
    return default if value is None else value


def bound(
    key: str, value: object, write: Callable[[Any], None], wording: str = ""
) -> dict[str, Any]:
    """The arguments that make a widget show `value`, and pass a new one to `write`.

    The browser knows an option by its wording, so give that if it can change for the same value.
    """
    wordings = st.session_state.setdefault("wordings", {})  # a select box reads every other key
    if wordings.get(key) != wording or st.session_state.get(key, ...) != value:
        st.session_state[key], wordings[key] = value, wording
    return {"key": key, "on_change": lambda: write(st.session_state[key])}


def select(
    label: str, name: str, options: Mapping[str, str], default: str, resets: Sequence[str] = ()
) -> str:
    """A select box for one parameter. Options map the URL's value to its wording."""
    value = one_of(name, list(options), default)
    binding = bound(
        name,
        value,
        lambda new: put(**{name: new or None}, **dict.fromkeys(resets)),
        options[value],
    )
    st.selectbox(label, list(options), format_func=options.__getitem__, **binding)
    return value


def switch(label: str, name: str, options: Mapping[str, str], resets: Sequence[str] = ()) -> str:
    """The same as a row of buttons, of which the first is the default."""
    value = one_of(name, list(options), next(iter(options)))
    st.segmented_control(
        label,
        list(options),
        format_func=options.__getitem__,
        required=True,
        label_visibility="collapsed",
        **bound(name, value, lambda new: put(**{name: new}, **dict.fromkeys(resets))),
    )
    return value


def is_on(name: str) -> bool:
    """On is 1 in the URL."""
    return one_of(name, ["0", "1"], "0") == "1"


def toggle(label: str, name: str) -> bool:
    value = is_on(name)
    st.toggle(label, **bound(name, value, lambda on: put(**{name: 1 if on else None})))
    return value


def action(label: str, key: str, options: Mapping[str, str], do: Callable[[str], None]) -> None:
    """A select box that acts on a choice and is empty again: a click on a graph, by keyboard."""
    st.selectbox(
        label,
        list(options),
        format_func=options.__getitem__,
        placeholder="Choose…",
        disabled=not options,
        index=None,
        **bound(key, None, lambda chosen: None if chosen is None else do(chosen)),
    )


def tabs(labels: Mapping[str, str]) -> tuple[str, Any]:
    """Tabs of which only the open one is computed: returns its name and its container."""
    names, titles = list(labels), list(labels.values())
    name = one_of("tab", names, names[0])
    binding = bound("tab", labels[name], lambda title: put(tab=names[titles.index(title)]))
    return name, st.tabs(titles, **binding)[names.index(name)]
