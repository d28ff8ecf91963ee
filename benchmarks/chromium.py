"""One headless Chromium tab, driven over the DevTools protocol.

Playwright would have the page report each websocket message to it, which slows a click by a third.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from websockets.sync.client import ClientConnection, connect

T = TypeVar("T")

PATIENCE = 60  # seconds
FLAGS = [
    "--headless",
    "--no-sandbox",
    "--no-first-run",
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--remote-debugging-port=0",
]
_FILE_FIELD = "document.querySelector('input[type=file]')"


class Tab:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self._session: dict[str, str] = {}
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", **target, flatten=True)
        size = {"width": 1366, "height": 768, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **size)

    def call(self, method: str, **params: object) -> Any:
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params} | self._session))
        while "id" not in (answer := json.loads(self._socket.recv(PATIENCE))):
            pass
        return answer["result"]

    def evaluate(self, script: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=script, returnByValue=True)
        return answer["result"].get("value")

    def wait_for(self, script: str) -> Any:
        return _awaited(lambda: self.evaluate(script), script)

    def point_at(self, selector: str, k: int = 0) -> dict[str, float]:
        """Move the mouse to the k-th visible match, counting round. Returns the place."""
        boxes = f"[...document.querySelectorAll({selector!r})].map(e => e.getBoundingClientRect())"
        shown = f"{boxes}.filter(box => box.width).map(box => box.toJSON())"
        box = self.wait_for(f"(boxes => boxes.at({k} % boxes.length))({shown})")
        place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        self.call("Input.dispatchMouseEvent", type="mouseMoved", **place)
        return place

    def click(self, place: dict[str, float]) -> None:
        for event in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=event, button="left", clickCount=1, **place)
            time.sleep(0.08)  # as a finger does

    def choose_file(self, file: Path) -> None:
        self.wait_for(f"!!{_FILE_FIELD}")
        field = self.call("Runtime.evaluate", expression=_FILE_FIELD)["result"]
        self.call("DOM.setFileInputFiles", objectId=field["objectId"], files=[str(file.resolve())])


@contextmanager
def browsing() -> Iterator[Tab]:
    program = shutil.which(os.environ.get("PGM_LAB_CHROMIUM", "chromium"))
    if program is None:
        sys.exit("There is no Chromium on PATH. Install it, or name it in PGM_LAB_CHROMIUM.")
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command, note = [program, *FLAGS, f"--user-data-dir={profile}"], "DevToolsActivePort"
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as browser:
            try:
                notes = _awaited(lambda: [f.read_text() for f in Path(profile).glob(note)], note)
                port, path = notes[0].split()
                with connect(f"ws://127.0.0.1:{port}{path}", proxy=None) as socket:
                    yield Tab(socket)
            finally:
                browser.terminate()


def _awaited(look: Callable[[], T], what: str) -> T:
    end = time.monotonic() + PATIENCE
    while not (found := look()):
        if time.monotonic() > end:
            sys.exit(f"Gave up waiting for {what}")
        time.sleep(0.1)
    return found
