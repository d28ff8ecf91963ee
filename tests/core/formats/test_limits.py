import sys
from dataclasses import replace

import pytest

import pgm_core as pgm
from benchmarks.reading import banded, file, past_the_limits, refusals
from pgm_core.errors import LimitError
from pgm_core.formats import load_bytes, load_text
from tests.core.formats.examples import TEXTS

NEEDED = {"variables": 3, "factors": 3, "states": 7, "model_entries": 17}  # by the example
CAUSES = {
    "huge table": "entries; the limit is 20,000,000",
    "huge state count": "states; the limit is 500,000",
    "entity expansion": "entities",
    "deep nesting": "nested",
    "40x40 grid": "the limit is 100,000,000",
    "gzip bomb": "limit of 20,000,000 bytes",
    "too many cells": "cells; the limit is 500,000",
    "too many variables": "variables; the limit is 20,000",
    "too many factors": "factors; the limit is 50,000",
    "too many states": "states; the limit is 500,000",
}


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on the address space")
def test_each_limit_is_refused_under_a_memory_cap():
    for name, (_, message) in refusals(past_the_limits(500_000)).items():
        (cause,) = (words for kind, words in CAUSES.items() if name.startswith(kind))
        assert cause in message, name


@pytest.mark.parametrize("extension", TEXTS)
@pytest.mark.parametrize("field", [*NEEDED, "file_bytes"])
def test_a_limit_is_exact_and_can_be_set(extension, field):
    text = TEXTS[extension]
    needed = NEEDED | {"file_bytes": len(text.encode())}
    limits = pgm.Limits(**needed)
    assert len(load_text(text, limits=limits).variables) == 3
    with pytest.raises(LimitError, match=f" {needed[field]} .*the limit is {needed[field] - 1}"):
        load_text(text, limits=replace(limits, **{field: needed[field] - 1}))


@pytest.mark.parametrize(
    ("extension", "nodes"),
    [*((e, banded(60, 5)) for e in TEXTS if e != ".json"), (".bif", banded(15, 14)[-1:])],
)
def test_progress_advances_in_a_few_steps(extension, nodes):
    steps = []
    parents = [p for p in nodes[0].parents if p not in nodes]
    load_bytes(file(extension, [*parents, *nodes]), "x" + extension, progress=steps.append)
    assert steps == sorted(set(steps))
    assert 10 <= len(steps) <= 40
    assert steps[-1] == 1


@pytest.mark.parametrize(
    "text", ["network { } " * 6000, "<BIF>" + "<x/>" * 11_000], ids=["BIF", "XML"]
)
def test_endless_filler_is_refused(text):
    with pytest.raises(LimitError, match=r"The file has at least 10,0\d\d (statements|elements)"):
        load_text(text, limits=pgm.Limits(**NEEDED))
