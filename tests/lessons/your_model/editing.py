"""The editor's gestures, for a Reader."""

from pgm_blocks.controls import Grid
from pgm_lessons.shared.choices import named
from tests.reader import Reader


def editor(query="", upload=None):
    return Reader(f"your-model?{query}", upload)


def model_of(reader):
    return named(reader.params["model"], *filter(None, [reader.visit.own])).model


def grid(reader):
    return reader.blocks(Grid)[0]


def add(reader, name, states="yes, no"):
    return reader.act("add", {"new_name": name, "new_states": states})


def type_cells(reader, *rows, top=0, left=0):
    return reader.act(grid(reader).key, [top, left, [row.split() for row in rows]])


def paste(reader, text):
    return reader.act("table_use", {"table_pasted": text})


def reloaded(reader):
    return Reader("your-model", **reader.params)
