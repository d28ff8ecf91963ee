"""Write one view, with all its steps and the player, as one HTML file that works offline.

example:
  pgm-lab export "/message-passing?model=student&step=2" --out messages.html
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from pgm_core import PgmError
from pgm_ui.output import write_file
from pgm_ui.static.pages import single_file
from pgm_ui.static.target import app_address, parse_link, read_from_disk


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("link", metavar="LINK", help="from Copy link; model= may name a file")
    parser.add_argument("--out", metavar="FILE.html", type=Path, required=True)
    parser.add_argument("--app", metavar="URL", default="", help="a running app to link to")


def run(options: Namespace) -> str:
    if options.out.suffix.lower() not in (".html", ".htm"):
        raise PgmError(f"--out must name a file that ends in .html, unlike {options.out}.")
    target = parse_link(options.link, read_from_disk).checked()
    content = single_file(target, app_address(options.app))
    write_file(options.out, content)
    return f"Wrote {options.out} ({len(content) / 1e6:.1f} MB)."
