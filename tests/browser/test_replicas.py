"""deploy/nginx.conf in front of two replicas, all on loopback."""

import os
import shutil
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import pgm_core as pgm
from tests.browser.actions import control, download, press, settled, step, upload, visit
from tests.models import ROOT, binary_model
from tests.server import free_port, serve

REPLICA = [sys.executable, "-c", "from pgm_ui.launcher import main; main()", "--no-browser"]


@contextmanager
def nginx(folder, replicas):
    """The repository's configuration, with other ports and a header that names the replica."""
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed")
    port = free_port()
    text = (ROOT / "deploy/nginx.conf").read_text()
    for old, new in {
        "listen 8080;": f"listen 127.0.0.1:{port};",
        "server 127.0.0.1:8501;": f"server {replicas[0]};",
        "server 127.0.0.1:8502;": f"server {replicas[1]};",
        "location / {": "location / { add_header Replica $upstream_addr;",
    }.items():
        assert text.count(old) == 1
        text = text.replace(old, new)
    (folder / "nginx.conf").write_text(text)
    process = subprocess.Popen([program, "-p", folder, "-c", folder / "nginx.conf"])
    try:
        while not (folder / "nginx.pid").exists():  # written once it listens
            assert process.poll() is None
            time.sleep(0.05)
        yield f"127.0.0.1:{port}"
    finally:
        process.terminate()
        process.wait()


@pytest.fixture
def hall(tmp_path):
    """nginx's address, and for each replica's address the function that stops it."""
    with ExitStack() as stack:
        stops = {}
        for _ in range(2):
            running = stack.enter_context(ExitStack())
            stops[urlsplit(running.enter_context(serve(REPLICA, "--port"))).netloc] = running.close
        yield stack.enter_context(nginx(tmp_path, list(stops))), stops


def get(address, path="/_stcore/health", **headers):
    connection = HTTPConnection(address)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    connection.close()
    assert response.status == 200
    return response.headers


def test_visitors_from_one_address_are_spread_and_then_stay(hall):
    address, stops = hall
    homes = Counter()
    for _ in range(60):
        cookies = get(address).get_all("Set-Cookie")
        mine = next(c for c in cookies if c.startswith("pgm_lab=")).split(";")[0]
        (home,) = {get(address, Cookie=mine)["Replica"] for _ in range(3)}
        homes[home] += 1
    assert homes.keys() == stops.keys()
    assert len({get(address)["Replica"] for _ in range(20)}) == 1  # with no cookie

    link = "/message-passing?model=" + "x" * 17_000
    assert get(address, link, Referer=f"http://{address}{link}")["Replica"] in stops


def upload_and_download(page, file, name):
    pgm.save(binary_model((["A", name], [1, 2, 3, 4]), ([name, "C"], [4, 1, 1, 2])), file)
    upload(page, file)
    expect(control(page, "model").locator("option:checked")).to_contain_text(file.stem)
    press(page, "download")
    svg = page.locator(".offer", has_text="The clique tree").get_by_role("button", name="SVG")
    assert name.encode() in download(page, svg)[1]
    page.keyboard.press("Escape")


def test_a_visitor_carries_on_when_their_replica_stops(hall, page, tmp_path):
    address, stops = hall
    visit(page, f"http://{address}/message-passing")
    upload_and_download(page, tmp_path / "first.json", "Before")
    step(page, "next")
    settled(page)
    link, sentence = page.url, page.locator(".sentence").inner_text()

    stops[page.request.get(f"http://{address}/_stcore/health").headers["replica"]]()
    step(page, "next")
    expect(page).to_have_url(link.replace("step=1", "step=2"))
    upload_and_download(page, tmp_path / "second.json", "After")

    visit(page, link)
    expect(page.locator(".sentence")).to_have_text(sentence, use_inner_text=True)
