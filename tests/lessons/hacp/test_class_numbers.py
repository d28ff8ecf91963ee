"""A class has one colour and one number, wherever it is shown."""

import re

import pytest

from pgm_lessons.hacp.chips import fill, fill_look
from tests.reader import Reader


def marks(graph):
    """The number and fill of each node that shows a number."""
    found = {x: re.search(r"#(\d+)(\n|$)", node.label) for x, node in graph.nodes.items()}
    return {x: (int(n[1]), graph.nodes[x].look.fill) for x, n in found.items() if n}


@pytest.mark.parametrize("model", ["four_factors", "employees", "epidemic", "path", "commutative"])
def test_every_graph_and_list_agrees_with_the_overview(model):
    for level in Reader("hacp", model=model).page.view.steps.stops or [0]:
        overview = Reader("hacp?tab=tables", model=model, level=level)
        ground, compressed = map(marks, overview.graphs)
        assert set(compressed.values()) == set(ground.values())
        assert compressed.items() <= ground.items()
        assert all(colour == fill(number) for number, colour in ground.values())
        for number, name in re.findall(r"Class #(\d+): ([\w.]+)", overview.text):
            assert ground[f"f{name}"][0] == int(number)

        colours = Reader("hacp?view=colours&step=last", model=model, level=level)
        parfactors = marks(colours.graphs[0])
        final = marks(colours.go(colours.last - 1).graphs[0])
        assert ground.items() <= final.items()
        assert set(parfactors.values()) == set(final.values())
    assert ground


def test_a_growing_class_is_the_same_at_every_level_and_in_the_hierarchy():
    pages = Reader("hacp?model=four_factors&level=1").walk()
    ((number, _),) = {marks(page.graphs[0])["ff2"] for page in pages}
    table = Reader("hacp?view=hierarchy&model=four_factors").tables[1]
    cells = [line.cells[table.heads.index("f2")] for line in table.lines()[2:]]
    assert {(c.content, c.look) for c in cells} == {(f"#{number}", f"grouped {fill_look(number)}")}
