"""The glossary. It opens over any page, so that looking up a word costs no work in progress."""

import tomllib
from pathlib import Path

from pgm_blocks.content import Text
from pgm_blocks.controls import Field, Window
from pgm_blocks.tables import Line, Table
from pgm_blocks.text import bold, literal


def glossary() -> Window:
    terms = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    rows = [Line([bold(term), *map(literal, texts)], "term") for term, texts in terms.items()]
    hint = "A word from any book, such as separator or Hugin"
    return Window(
        "Glossary",
        [
            Field("look_up", "Look up", placeholder=hint, look="filter"),
            Table(["Term", "Meaning", "In other books"], rows),
            Text("No entry mentions that.", "note if-none"),
        ],
    )
