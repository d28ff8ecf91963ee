"""The pgm-lab command."""

import argparse
import socket
import sys
from ipaddress import IPv4Address

from pgm_ui.commands import COMMANDS
from pgm_ui.paths import ROOT

# How the adapters of containers, virtual machines and VPNs are usually named.
_VIRTUAL = ("br", "docker", "tailscale", "tun", "utun", "vbox", "veth", "virbr", "vm", "wg")


def main() -> None:
    if sys.argv[1:] and sys.argv[1] in COMMANDS:
        from pgm_ui.commands.running import run_command  # slow to import

        run_command(sys.argv[1], sys.argv[2:])
    else:
        serve()


def serve() -> None:
    commands = "".join(f"\n  {name:10}{about}" for name, about in COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog="pgm-lab",
        description="Serve PGM Lab on this computer.",
        epilog="Other options go to 'streamlit run', as in --server.baseUrlPath lab.\n\n"
        f"commands that need no server, each with its own --help:{commands}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--port", type=int, help="default: 8501, or the next that is free")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--classroom",
        action="store_true",
        help="serve everyone on this computer's networks, and print the address to share",
    )
    options, others = parser.parse_known_args()
    if sys.argv[1:] and not sys.argv[1].startswith("-"):
        parser.error(f"there is no command {sys.argv[1]}. Choose from {', '.join(COMMANDS)}.")
    if options.port is not None:
        others.append(f"--server.port={options.port}")
    if options.no_browser:
        others.append("--server.headless=true")
    if options.classroom:
        if not (addresses := own_addresses()):
            parser.error("this computer is on no network. Join the classroom's, and try again.")
        print("Anyone who can reach this computer can open PGM Lab. Share the URL below.")
        if addresses[1:]:
            print(f"If it does not open for others, try it with {' or '.join(addresses[1:])}.")
        # Streamlit prints this address. Without one, it would ask a web service for ours.
        others[:0] = ["--server.address=0.0.0.0", f"--browser.serverAddress={addresses[0]}"]

    from streamlit.web import cli  # slow to import, and --help does not need it

    cli.main(["run", str(ROOT / "app.py"), *others], prog_name="pgm-lab")


def own_addresses() -> list[str]:
    """The IPv4 addresses of this computer's network adapters, the likeliest to be shared first."""
    import psutil

    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]
    found.sort(key=lambda pair: (pair[1].is_link_local, pair[0]))
    return [str(address) for _, address in found if not address.is_loopback]
