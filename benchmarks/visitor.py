"""A visitor with no browser, who speaks Streamlit's protocol as its front end does."""

import asyncio
import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, NamedTuple

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Common_pb2 import StringArray
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin, Subprotocol

PATIENCE = 120  # seconds for one answer
STEPPING = 0.7  # the share of actions that press Next, where there is such a button


class PageError(Exception):
    """The page showed a traceback, or did not have what the visitor came for."""


class Widget(NamedTuple):
    kind: str
    proto: Any
    fragment: str = ""  # the part of the page that using it reruns


class Visitor:
    def __init__(self, socket: ClientConnection, host: str, route: str) -> None:
        self.socket, self.host, self.route = socket, host, route
        self.query = self.page_hash = self.session_id = ""
        self.widgets: dict[str, Widget] = {}  # on the page, by key
        self.values: dict[str, WidgetState] = {}  # by id; a browser sends them all, every time
        self.cache: dict[
            str, tuple[ForwardMsg, int]
        ] = {}  # by hash, with the run that last used it
        self.runs = self.cache_age = self.bytes = 0

    @property
    def link(self) -> str:
        return f"/{self.route}?{self.query}"

    async def act(self, rng: random.Random) -> str:
        """Take a step, or else make another choice in some box or switch. Returns its key."""
        usable = {key: w for key, w in self.widgets.items() if not getattr(w.proto, "disabled", 0)}
        step = next((key for key in ("next", "first") if key in usable), None)
        choices = [
            (key, states)
            for key, widget in usable.items()
            if (states := [s for s in _options(widget) if s != self.values.get(s.id)])
        ]
        if step and (rng.random() < STEPPING or not choices):
            await self.press(step)
            return step
        if not choices:
            raise PageError("There is nothing to click.")
        key, states = rng.choice(choices)
        await self.change(rng.choice(states))
        return key

    async def press(self, key: str) -> None:
        _, proto, fragment = self.widgets[key]
        await self.rerun(WidgetState(id=proto.id, trigger_value=True), fragment=fragment)

    async def change(self, state: WidgetState) -> None:
        self.values[state.id] = state
        used = next(widget for widget in self.widgets.values() if widget.proto.id == state.id)
        await self.rerun(fragment=used.fragment)

    async def upload(self, file: Path) -> None:
        """Open the picker's popover, and give it this file."""
        await self.change(WidgetState(id=self.widgets["upload_open"].proto.id, bool_value=True))
        uploader = next(w.proto for w in self.widgets.values() if w.kind == "file_uploader")
        ask = BackMsg()
        ask.file_urls_request.request_id, ask.file_urls_request.session_id = "1", self.session_id
        ask.file_urls_request.file_names.append(file.name)
        await self.socket.send(ask.SerializeToString())
        while not (answer := await self._receive()).HasField("file_urls_response"):
            pass
        (urls,) = answer.file_urls_response.file_urls
        await asyncio.to_thread(self._put, urls.upload_url, file)
        state = WidgetState(id=uploader.id)
        state.file_uploader_state_value.uploaded_file_info.add(
            name=file.name, size=file.stat().st_size, file_id=urls.file_id, file_urls=urls
        )
        await self.change(state)
        if "model=" not in self.query:
            raise PageError(f"{file.name} was not opened.")

    async def rerun(self, *triggers: WidgetState, fragment: str = "") -> None:
        """Ask for the page, and read it to its end."""
        ask = BackMsg()
        client = ask.rerun_script
        client.query_string, client.page_script_hash = self.query, self.page_hash
        client.page_name = "" if self.page_hash else self.route
        client.context_info.url = f"http://{self.host}/{self.route}"
        client.context_info.color_scheme = "light"
        client.widget_states.widgets.extend([*self.values.values(), *triggers])
        client.cached_message_hashes.extend(self.cache)
        client.fragment_id = fragment
        await self.socket.send(ask.SerializeToString())
        errors: list[str] = []
        async with asyncio.timeout(PATIENCE):
            while self._take(await self._receive(), errors):
                pass
        self.runs += 1
        self.cache = {h: m for h, m in self.cache.items() if self.runs - m[1] <= self.cache_age}
        shown = {widget.proto.id for widget in self.widgets.values()}
        self.values = {id: state for id, state in self.values.items() if id in shown}
        if errors:
            raise PageError(errors[0])

    async def _receive(self) -> ForwardMsg:
        data = await self.socket.recv(decode=False)
        self.bytes += len(data)
        message: ForwardMsg = ForwardMsg.FromString(data)
        if message.ref_hash:
            message, _ = self.cache[message.ref_hash]
        if message.metadata.cacheable:
            self.cache[message.hash] = message, self.runs
        return message

    def _take(self, message: ForwardMsg, errors: list[str]) -> bool:
        """Note what a message says. Returns whether more are to come."""
        match message.WhichOneof("type"):
            case "new_session":
                self.session_id = message.new_session.initialize.session_id
                self.cache_age = message.new_session.config.max_cached_message_age
                rerun = message.metadata.run.fragment_ids
                kept = self.widgets.items() if rerun else ()
                self.widgets = {key: w for key, w in kept if w.fragment not in rerun}
            case "navigation":
                self.page_hash = message.navigation.page_script_hash
            case "page_info_changed":
                self.query = message.page_info_changed.query_string
            case "page_not_found":
                errors.append("There is no such page.")
            case "delta":
                delta = message.delta
                part = delta.add_block if delta.HasField("add_block") else delta.new_element
                if kind := part.WhichOneof("type"):
                    self._see(Widget(kind, getattr(part, kind), delta.fragment_id), errors)
            case "script_finished":
                if message.script_finished == ForwardMsg.FINISHED_WITH_COMPILE_ERROR:
                    errors.append("The page does not compile.")
                return message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
        return True

    def _see(self, widget: Widget, errors: list[str]) -> None:
        if widget.kind == "exception":
            errors.append(f"{widget.proto.type}: {widget.proto.message}")
        elif id := getattr(widget.proto, "id", ""):
            key = id.split("-", 2)[-1]  # an id is $$ID-hash-key
            self.widgets[id if key == "None" else key] = widget
            if state := _value_set(widget):
                self.values[id] = state

    def _put(self, path: str, file: Path) -> None:
        with requests.Session() as http:
            http.trust_env = False  # no proxy
            token = http.get(f"http://{self.host}/_stcore/health").cookies["_streamlit_xsrf"]
            files = {"file": (file.name, file.read_bytes())}
            url = f"http://{self.host}{path}"
            http.put(url, files=files, headers={"X-Xsrftoken": str(token)}).raise_for_status()


@asynccontextmanager
async def visiting(host: str, route: str) -> AsyncIterator[Visitor]:
    """Connect. The first `rerun` opens the page."""
    async with connect(
        f"ws://{host}/_stcore/stream",
        origin=Origin(f"http://{host}"),
        subprotocols=[Subprotocol("streamlit")],
        proxy=None,
        max_size=None,
        ping_interval=None,
        open_timeout=PATIENCE,
    ) as socket:
        yield Visitor(socket, host, route)


def _value_set(widget: Widget) -> WidgetState | None:
    """The value that the server has just given a widget, if it has."""
    kind, proto, _ = widget
    if kind == "popover":
        return WidgetState(id=proto.id, bool_value=proto.open)
    if not getattr(proto, "set_value", False):
        return None
    state = WidgetState(id=proto.id)
    if kind == "selectbox":
        if proto.HasField("raw_value"):
            state.string_value = proto.raw_value
    elif kind in ("button_group", "multiselect"):
        state.string_array_value.data[:] = proto.raw_values
    elif kind == "slider" and proto.options:
        state.string_array_value.data[:] = proto.raw_value
    elif kind == "slider":
        state.double_array_value.data[:] = proto.value
    elif kind == "checkbox":
        state.bool_value = proto.value
    elif kind == "text_input":
        state.string_value = proto.value
    elif kind == "number_input":
        state.double_value = proto.value
    else:
        return None
    return state


def _options(widget: Widget) -> list[WidgetState]:
    kind, proto, _ = widget
    if kind == "selectbox":
        return [WidgetState(id=proto.id, string_value=option) for option in proto.options]
    if kind == "button_group":
        labels = (f"{option.content_icon} {option.content}".strip() for option in proto.options)
        return [WidgetState(id=proto.id, string_array_value=StringArray(data=[x])) for x in labels]
    return []
