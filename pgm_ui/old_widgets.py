"""Lets go of widgets that have left the page.

Streamlit drops their values, but keeps their options, callbacks and data until the visitor leaves.
A grid is a new widget whenever its content is replaced, so a long visit would grow without end.
"""

from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state.session_state import SessionState, _is_stale_widget

_drop_values = SessionState._remove_stale_widgets


def install() -> None:
    SessionState._remove_stale_widgets = _forget  # type: ignore[method-assign, assignment]


def _forget(state: SessionState, shown: frozenset[str]) -> None:
    """At the end of a run. A widget goes one run after its value: a late click still finds it."""
    widgets, keys = state._new_widget_state.widget_metadata, state._key_id_mapper
    fragments = run.fragment_ids_this_run if (run := get_script_run_ctx()) else None
    for old in widgets.keys() - state._new_widget_state.keys() - state._old_state.keys():
        if _is_stale_widget(widgets[old], shown, fragments):
            del widgets[old]
            key = keys._id_key_mapping.pop(old, None)
            if key and keys.get_id_from_key(key) == old:  # a newer widget may have taken the key
                del keys._key_id_mapping[key]
    _drop_values(state, shown)
