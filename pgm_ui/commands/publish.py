"""Write chapters as a site that works from disk or from any web space, offline.

examples:
  pgm-lab publish --out site
  pgm-lab publish my-course --out site --app https://lab.example.edu
"""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from pgm_blocks.text import plural
from pgm_ui.output import write_folder
from pgm_ui.publishing.site import CONTENTS, build_site
from pgm_ui.publishing.sources import built_in, on_disk

MOST_CORES = 4  # each takes a copy of the program in memory


def configure(parser: ArgumentParser) -> None:
    about = "a Markdown file, or a folder of them with their models; default: the built-in chapters"
    parser.add_argument("source", metavar="SOURCE", type=Path, nargs="?", help=about)
    parser.add_argument("--out", metavar="DIR", type=Path, required=True)
    parser.add_argument("--app", metavar="URL", default="", help="a running app to link to")


def run(options: Namespace) -> str:
    source = on_disk(options.source, options.out) if options.source else built_in()
    files = build_site(source, options.app, min(os.cpu_count() or 1, MOST_CORES))
    write_folder(options.out, files, replacing="site")
    count, size = plural(len(source.chapters), "chapter"), sum(map(len, files.values())) / 1e6
    return f"Wrote {count} ({size:.1f} MB). Open {options.out / CONTENTS}."
