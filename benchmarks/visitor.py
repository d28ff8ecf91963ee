"""A visitor with no browser, who sends what the player sends, over Streamlit's protocol."""

import asyncio
import base64
import html
import json
import random
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin, Subprotocol

from pgm_ui.shell.replies import REACH, Reply

PATIENCE = 120  # seconds for one answer
SECONDS = 4  # as in player/run.js

# In the HTML of a menu or a switch: its key, and the choices that are not the current one.
_CONTROL = re.compile(r'<(?:label|div) class="control (?:menu|switch|tabs)" data-key="(\w+)"')
_OTHERS = re.compile(r'<option value="([^"]+)">|data-send="&#34;([^"]+)&#34;" aria-pressed="false"')


class PageError(Exception):
    """The page failed, or did not have what the visitor came for."""


class Visitor:
    def __init__(self, socket: ClientConnection, host: str, route: str) -> None:
        self.socket, self.host, self.route = socket, host, route
        self.query = self.page_hash = self.player_id = ""
        self.first: Reply = {}  # the reply that brought the view on screen
        self.steps: set[int] = set()  # whose frames have arrived
        self.requests = self.bytes = 0

    @property
    def link(self) -> str:
        return f"/{self.route}?{self.query}"

    async def open(self, query: str = "") -> None:
        self.query = query
        self._take(await self._rerun())

    async def act(self, key: str, value: object) -> None:
        self._take(await self._ask(key=key, value=value))

    async def upload(self, name: str, content: bytes) -> None:
        await self.act("upload", {name: base64.b64encode(content).decode()})

    async def choose(self, rng: random.Random) -> None:
        """Make another choice in some menu or switch, such as the model or the view."""
        skeleton = self.first["frames"][str(self.first["page"]["step"])]["skeleton"]
        parts = [part for name, part in self.first["parts"].items() if name in skeleton]
        choices = [
            (control[1], [html.unescape(option or button) for option, button in others])
            for part in parts
            if (control := _CONTROL.match(part)) and (others := _OTHERS.findall(part))
        ]
        if not choices:
            raise PageError("There is nothing to choose.")
        key, values = rng.choice(choices)
        await self.act(key, rng.choice(values))

    async def load_ahead(self) -> None:
        """Fetch the frames around the step, as the player does once the view is on screen."""
        page, seconds = self.first["page"], self.first["seconds"]
        while True:
            reach = max(2, min(REACH, int(SECONDS * len(self.steps) / (seconds + 1e-6))))
            near = range(max(0, page["step"] - reach), min(page["last"], page["step"] + reach) + 1)
            if not (want := sorted(set(near) - self.steps, key=lambda k: abs(k - page["step"]))):
                return
            reply = await self._ask(want=want)
            self.steps.update(map(int, reply["frames"]))
            seconds += reply["seconds"]

    def _take(self, reply: Reply) -> None:
        self.first, self.query = reply, reply["page"]["query"]
        self.steps = set(map(int, reply["frames"]))

    async def _ask(self, **request: object) -> Reply:
        self.requests += 1
        return await self._rerun({"id": str(self.requests), "query": self.query, **request})

    async def _rerun(self, request: dict[str, object] | None = None) -> Reply:
        ask = BackMsg()
        client = ask.rerun_script
        client.query_string, client.page_script_hash = self.query, self.page_hash
        client.page_name = "" if self.page_hash else self.route
        client.context_info.url = f"http://{self.host}/{self.route}"
        if request:
            state = json.dumps({"request": request})
            client.widget_states.widgets.add(id=self.player_id, json_value=state)
        await self.socket.send(ask.SerializeToString())
        async with asyncio.timeout(PATIENCE):
            reply: Reply = await self._read_to_end()
        if "refusal" in reply:
            raise PageError(reply["refusal"])
        return reply

    async def _read_to_end(self) -> Any:
        reply = b'{"refusal": "The page has no player."}'
        while True:
            data = await self.socket.recv(decode=False)
            self.bytes += len(data)
            message = ForwardMsg.FromString(data)
            if message.HasField("navigation"):
                self.page_hash = message.navigation.page_script_hash
            elif (player := message.delta.new_element.bidi_component).id:
                self.player_id, reply = player.id, player.bytes
            elif message.HasField("script_finished"):
                return json.loads(reply)


@asynccontextmanager
async def visiting(host: str, route: str) -> AsyncIterator[Visitor]:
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
