"""A PGM Lab server on loopback, started as a lecturer would start it."""

import asyncio
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil

LESSONS = ("clique-tree", "message-passing", "calibrated-tree", "factor-division", "hacp")


class Server:
    def __init__(self, port: int, pid: int) -> None:
        self.host, self._process = f"127.0.0.1:{port}", psutil.Process(pid)

    def cpu_seconds(self) -> float:
        times = self._process.cpu_times()
        return float(times.user + times.system)

    def megabytes(self) -> float:
        return float(self._process.memory_info().rss / 1e6)

    async def peak_megabytes(self, job: asyncio.Future[Any]) -> float:
        """Until the job is done."""
        peak = self.megabytes()
        while not (await asyncio.wait([job], timeout=0.02))[0]:
            peak = max(peak, self.megabytes())
        await job
        return peak

    def is_listening(self) -> bool:
        return any(c.status == psutil.CONN_LISTEN for c in self._process.net_connections())


@contextmanager
def serve() -> Iterator[Server]:
    """The server's errors go to this program's standard error."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-c", "from pgm_ui.launcher import main; main()", "--no-browser"]
    command += [f"--port={port}", "--server.address=127.0.0.1", "--logger.level=warning"]
    with subprocess.Popen(command, cwd=Path(__file__).parents[1], stdout=subprocess.DEVNULL) as app:
        try:
            server = Server(port, app.pid)
            while not server.is_listening():
                if app.poll() is not None:
                    sys.exit("The server did not start.")
                time.sleep(0.1)
            yield server
        finally:
            app.kill()
