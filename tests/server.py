"""A PGM Lab server on loopback, for the length of a test."""

import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager

from tests.models import ROOT

STREAMLIT = [sys.executable, "-m", "streamlit", "run", "app.py", "--server.headless=true"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serve(command=STREAMLIT, port_option="--server.port", cwd=ROOT, env=None, port=None):
    """Yields the address. The server must log no traceback."""
    port = port or free_port()
    with tempfile.TemporaryFile("w+") as log:
        arguments = [*command, f"{port_option}={port}"]
        process = subprocess.Popen(arguments, cwd=cwd, env=env, stdout=log, stderr=log)
        try:
            for _ in range(600):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0 or process.poll() is not None:
                        break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()
            process.wait()
            log.seek(0)
            print(output := log.read())
    assert "Traceback" not in output
    assert f"URL: http://127.0.0.1:{port}" in output  # and not every interface
