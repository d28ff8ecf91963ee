"""Python 3.11.0 to 3.11.4 mismatch `(?:…)*+` (CPython gh-106052), but not `(?>…)*+`."""

import re

import pytest

from tests.models import ROOT

# An escape, a character class, an opening bracket, or a closing one with any possessive repeat.
PIECE = re.compile(r"\\.|\[(?:\\.|[^]\\])*\]|\((?:\?>)?|\)(?:(?:[*+?]|\{[\d,]+\})\+)?")


def repeats_a_plain_group_possessively(source):
    opened = []
    for piece in PIECE.findall(source):
        if piece.startswith("("):
            opened.append(piece)
        elif piece.startswith(")") and opened:
            is_atomic = opened.pop() == "(?>"
            if piece.endswith("+") and not is_atomic:
                return True
    return False


@pytest.mark.parametrize("pattern", [r"(?:a|b)*+", r"(?>(a)++)*+", r"(?:[)]\)){1,9}+"])
def test_the_search_finds_such_a_group(pattern):
    assert repeats_a_plain_group_possessively(pattern)


def test_every_group_that_is_repeated_possessively_is_atomic():
    sources = {path: path.read_text(encoding="utf-8") for path in ROOT.glob("pgm_core/**/*.py")}
    assert sources
    assert [
        (path.name, line)
        for path, source in sources.items()
        for line in source.splitlines()
        if repeats_a_plain_group_possessively(line)
    ] == []
