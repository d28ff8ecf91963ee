"""Delivers a quick run's messages in one go. A page has dozens, one for each element.

Streamlit wakes its event loop for each, and gives up the interpreter after sending each. While
other scripts run, getting it back takes 5 ms or more, so in a full hall the answers would pile up.
"""

from collections import deque
from contextlib import suppress
from typing import Any
from weakref import WeakKeyDictionary

from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime import Runtime
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import ScriptRunner, ScriptRunnerEvent
from streamlit.runtime.session_manager import SessionClientDisconnectedError

LONGEST_HOLD = 0.1  # seconds; a slower run shows what it has so far
MOST_AT_ONCE = 200  # Streamlit drops a visitor for whom 500 messages are waiting

Report = tuple[ScriptRunner, ScriptRunnerEvent, dict[str, Any]]

_held: WeakKeyDictionary[AppSession, deque[Report]] = WeakKeyDictionary()
_take_waiting, _request_rerun = AppSession.flush_browser_queue, AppSession.request_rerun
_first_runs = AppSession._on_scriptrunner_event  # runs from before `install` refer to it weakly


def install() -> None:
    AppSession._on_scriptrunner_event = _hold  # type: ignore[method-assign, assignment]
    AppSession.request_rerun = _release_and_rerun  # type: ignore[method-assign, assignment]
    AppSession.flush_browser_queue = _send_waiting  # type: ignore[method-assign, assignment]


def _hold(session: AppSession, run: ScriptRunner, event: ScriptRunnerEvent, **details: Any) -> None:
    """In the run's thread."""
    held = _held.setdefault(session, deque())
    held.append((run, event, details))
    if event is ScriptRunnerEvent.SHUTDOWN:
        session._call_soon_on_event_loop(lambda: _release(session))
    elif len(held) == 1:
        session._call_soon_on_event_loop(lambda: _release_later(session))


def _release_later(session: AppSession) -> None:
    session._event_loop.call_later(LONGEST_HOLD, _release, session)


def _release(session: AppSession) -> None:
    """On the event loop. Streamlit's own handler gets all but the plain messages."""
    held = _held[session]
    while held:
        run, event, details = held.popleft()
        if event is ScriptRunnerEvent.ENQUEUE_FORWARD_MSG and run is session._scriptrunner:
            session._browser_queue.enqueue(details["forward_msg"])
        else:
            session._handle_scriptrunner_event_on_event_loop(run, event, **details)
    if wake_sender := session._message_enqueued_callback:
        wake_sender()


def _release_and_rerun(session: AppSession, client_state: ClientState | None) -> None:
    """Streamlit would ignore what a run has reported once the next has replaced it."""
    if _held.get(session):
        _release(session)
    _request_rerun(session, client_state)


def _send_waiting(session: AppSession) -> list[ForwardMsg]:
    """Returns what was not sent, which Streamlit deals with in its usual way."""
    waiting = _take_waiting(session)
    if not 0 < len(waiting) <= MOST_AT_ONCE:
        return waiting
    runtime, unsent = Runtime.instance(), deque(waiting)
    visitor = runtime._session_mgr.get_active_session_info(session.id)
    with suppress(SessionClientDisconnectedError):
        while visitor and unsent:
            runtime._send_message(visitor, unsent[0])
            unsent.popleft()
    return list(unsent)
