import hashlib
import re

import pytest

from pgm_blocks.content import walk
from pgm_blocks.text import bold
from pgm_practice import KINDS, LEVELS, question, worksheet
from pgm_ui.render.downloads import file_bytes
from pgm_ui.render.inline import inline
from pgm_ui.render.latex.glyphs import STAND_IN
from tests.latex import pdflatex
from tests.reader import Reader, words

# The questions that release 0.1 put on these sheets. Never change a digest.
RELEASED = {
    "": "4cf32cecda9a",
    "kinds=message&kinds=update&count=6&seed=3": "cdcca7491faa",
    "kinds=deed&kinds=groups&kinds=colours&kinds=bound&count=8": "4b4a894fc547",
    "kinds=update&kinds=fill&kinds=update&levels=3&seed=0": "eaabdc015ef8",
    "count=60&levels=1&seed=999999999": "90e2f7ede505",
    "kinds=&count=4": "2c174333181e",
}


def printing(query=""):
    return Reader(f"practice?view=worksheet&{query}")


def download(reader, key):
    return file_bytes(reader.act(key).file).decode()


def questions_in_key(reader):
    text = " ".join(map(words, walk(reader.act("key_html").file.content.blocks)))
    return re.findall(r"kind=(\w+)&level=(\d)&seed=(\d+)", text)


@pytest.mark.parametrize("query", RELEASED)
def test_a_released_link_gives_the_same_sheet(query):
    found = questions_in_key(printing(query))
    assert hashlib.sha256(repr(found).encode()).hexdigest()[:12] == RELEASED[query]


def test_a_link_with_no_kinds_gives_the_sheet_of_release_0_1_and_says_what_it_lacks():
    reader = printing("seed=3")
    assert " ".join("/".join(item) for item in questions_in_key(reader)) == (
        "multiply/1/920017 marginalise/1/336082 divide/1/99513 fill/1/888078 judge/1/680891 "
        "repair/2/330110 ready/2/727000 schedule/2/832063 message/2/99939 update/2/196201 "
        "marginal/3/708373 deed/3/590752 groups/3/647634 colours/3/131566 bound/3/697515"
    )
    assert "the 15 standard kinds: all but Eliminate a variable, Test for" in reader.text
    assert [kind for kind, *_ in questions_in_key(reader.act("all"))] == list(KINDS)
    assert "standard" not in reader.text
    assert reader.act("none").params == {"view": "worksheet", "seed": "3"}


def test_only_the_key_has_answers_and_neither_needs_another_file():
    reader = printing("seed=3").act("all")
    sheet, key = download(reader, "worksheet_html"), download(reader, "key_html")
    assert sheet.count("<section") == key.count("<section") == len(KINDS)
    for item in worksheet(list(KINDS), len(KINDS), seed=3):
        asked = question(*item)
        assert inline(asked.prompt) in sheet
        assert inline(bold(", ".join(asked.answer()[-1]))) in key
        assert all(inline(mistake.title) in key for mistake in asked.mistakes)
        assert f"seed={item.seed}" in key
    assert not re.search("seed|Typical mistake", sheet)
    assert not re.search(r"src=|href=|url\(|@import", sheet + key)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("key", ["worksheet_tex", "key_tex"])
def test_a_sheet_with_every_kind_compiles(key, level):
    source = download(printing(f"levels={level}&seed=3").act("all"), key)
    assert STAND_IN not in source  # every character has a glyph
    assert pdflatex(source).startswith(b"%PDF")


def test_the_files_follow_the_settings():
    reader = printing().act("kinds", ["add", "deed"]).act("kinds", ["add", "repair"])
    reader.act("count", "3").act("levels", "2").act("seed", "4")
    assert "2. Repair a clique tree (medium)" in reader.text
    found = [(kind, int(level), int(seed)) for kind, level, seed in questions_in_key(reader)]
    assert found == worksheet(["deed", "repair"], 3, 4, level=2)
    assert reader.act("worksheet_tex").file.name == "worksheet-4.tex"
    assert "from 1 to 60" in reader.act("count", "61").refusal
    assert "1 kind will not come up" in reader.act("count", "1").text
    assert "kinds" not in reader.act("kinds", ["clear"]).params
