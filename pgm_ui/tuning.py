"""Settings of the Python process, for many visitors who share it."""

import gc
from collections.abc import Callable
from functools import cache
from typing import Any

import scipy.linalg  # noqa: F401 (loads SciPy's own BLAS, so that it is limited too)
from streamlit.elements import html
from streamlit.runtime import app_session
from threadpoolctl import threadpool_limits

from pgm_ui import delivery, old_widgets


@cache
def apply() -> None:
    """Once per process."""
    threadpool_limits(1)  # after each small matrix product, BLAS's other threads would spin
    delivery.install()
    old_widgets.install()
    app_session._populate_theme_msg = _read_once(app_session._populate_theme_msg)
    app_session._populate_config_msg = _read_once(app_session._populate_config_msg)
    vars(html)["clean_text"] = str  # it would search all our HTML for indents to remove
    gc.collect()
    gc.freeze()  # later collections, which stop everyone, skip the modules
    gc.set_threshold(20_000)  # most of a page's objects are gone by the end of its run


def _read_once(populate: Callable[..., None]) -> Callable[..., None]:
    """Streamlit writes its settings into a message at the start of every run."""

    @cache
    def filled(kind: type, *args: Any, **kwargs: Any) -> Any:
        populate(message := kind(), *args, **kwargs)
        return message

    def fill(message: Any, *args: Any, **kwargs: Any) -> None:
        if (settings := filled(message.__class__, *args, **kwargs)).ByteSize():
            message.MergeFrom(settings)

    return fill
