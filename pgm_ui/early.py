"""What the browser shows as soon as it arrives, ahead of the page. See scripts/drawing.js."""

from collections.abc import Mapping

from pydantic_core import to_json

MOST_BYTES = 9000  # from 10,000 on, Streamlit may send a reference, which the script cannot follow


def html(name: str, markup: str) -> str:
    """For `st.html`. The name must be the only one of its kind on the page."""
    fits = len(markup.encode()) < MOST_BYTES
    return f'<div data-early="{name}">{markup}</div>' if fits else markup


def data(key: str, fields: Mapping[str, object]) -> bytes:
    """For a component that has put a function for this key into `window.pgmLabEarly`."""
    return to_json({"key": key, **fields}, inf_nan_mode="null")
