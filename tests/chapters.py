"""Checking the numbers in a chapter's prose."""

import re

from pgm_lessons.chapters.catalogue import FIRST, chapters_of

NO_CLAIMS = r"\]\([^)]*\)|(?:Theorem|Algorithm|[Cc]hapter|§) ?[\d.]+|\b(?:19|20)\d\d\b(?=\))"


def assert_numbers(route, phrases, name=FIRST):
    """Each phrase is in the chapter, and no decimal or number above 12 is outside them."""
    rest = text = " ".join(chapters_of(route)[name].source.split())
    assert [phrase for phrase in phrases if phrase not in text] == []
    for phrase in sorted(phrases, key=len, reverse=True):
        rest = rest.replace(phrase, " ")
    numbers = re.findall(r"(?<![A-Za-z])\d+(?:[.,]\d{3})*(?:\.\d+)?", re.sub(NO_CLAIMS, " ", rest))
    assert [x for x in numbers if not x.isdecimal() or int(x) > 12] == []
