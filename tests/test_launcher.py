"""The options that pgm-lab passes to Streamlit. No server is started, and no socket is opened."""

import socket
import sys
from types import SimpleNamespace

import psutil
import pytest
from streamlit import config, net_util
from streamlit.web import bootstrap, cli

from pgm_ui import launcher

ADAPTERS = {
    "lo": "127.0.0.1",
    "eth1": "169.254.7.7",
    "docker0": "198.51.100.1",
    "unplugged": "203.0.113.9",
    "wlan0": "192.0.2.17",
}


@pytest.fixture
def launch(monkeypatch):
    """Returns Streamlit's options, as its own parser reads them."""

    def launch(*arguments, adapters=ADAPTERS):
        six = SimpleNamespace(family=socket.AF_INET6, address="::1")
        entries = {
            name: [six, SimpleNamespace(family=socket.AF_INET, address=address)]
            for name, address in adapters.items()
        }
        states = {name: SimpleNamespace(isup=name != "unplugged") for name in adapters}
        passed = []
        with monkeypatch.context() as patch:
            patch.setattr(psutil, "net_if_addrs", lambda: entries)
            patch.setattr(psutil, "net_if_stats", lambda: states)
            patch.setattr(cli, "main", lambda arguments, prog_name: passed.extend(arguments))
            patch.setattr(sys, "argv", ["pgm-lab", *arguments])
            for name in ("socket", "getaddrinfo", "gethostbyname"):
                patch.setattr(socket, name, None)
            launcher.main()
        parsed = cli.main_run.make_context("run", passed[1:]).params
        options = {name.replace("_", ".", 1): value for name, value in parsed.items()}
        return {k: v for k, v in options.items() if "." in k and v not in (None, ())}

    return launch


def test_by_default_the_address_stays_loopback_as_configured(launch):
    assert launch() == {}
    assert launch("--port", "9000", "--no-browser") == {
        "server.port": 9000,
        "server.headless": True,
    }


def test_a_classroom_is_served_on_every_adapter_and_told_the_likeliest(launch, capsys):
    assert launch("--classroom") == {
        "server.address": "0.0.0.0",
        "browser.serverAddress": "192.0.2.17",
    }
    assert "try it with 198.51.100.1 or 169.254.7.7." in capsys.readouterr().out


def test_streamlit_prints_that_address_and_looks_up_no_other(launch, monkeypatch, capsys):
    options = launch("--classroom", "--no-browser", "--port", "9000")
    default = config.get_option
    monkeypatch.setattr(config, "get_option", lambda name: options.get(name, default(name)))
    monkeypatch.setattr(config, "is_manually_set", options.__contains__)
    monkeypatch.delattr(net_util, "get_internal_ip")
    monkeypatch.delattr(net_util, "get_external_ip")
    bootstrap._print_url(is_running_hello=False)
    assert "URL: http://192.0.2.17:9000" in capsys.readouterr().out


def test_the_lecturers_own_options_win(launch):
    options = launch("--classroom", "--browser.serverAddress", "lab.example")
    assert options["browser.serverAddress"] == "lab.example"


def test_with_no_network_there_is_no_classroom(launch, capsys):
    with pytest.raises(SystemExit):
        launch("--classroom", adapters={"lo": "127.0.0.1"})
    assert "on no network" in capsys.readouterr().err


def test_this_computers_adapters_can_be_listed():
    real = {entry.address for entries in psutil.net_if_addrs().values() for entry in entries}
    assert set(launcher.own_addresses()) <= real - {"127.0.0.1"}
