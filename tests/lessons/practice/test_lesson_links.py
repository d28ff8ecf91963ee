"""The link under a solution opens the same problem in its lesson."""

import re

import pytest

from pgm_blocks import palette
from pgm_blocks.text import number
from pgm_practice import LEVELS, question
from pgm_practice.content import figure
from tests.reader import Reader


def lesson_of(kind, level=3, seed=5):
    solved = Reader("practice", kind=kind, level=level, seed=seed, help="solution")
    lesson = solved.follow("Open this problem")
    assert not lesson.errors
    assert not lesson.notices
    return lesson


def edges(graph):
    return {frozenset(edge[:2]) for edge in graph.edges}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    "kind", ["multiply", "marginalise", "divide", "message", "update", "marginal", "deed", "bound"]
)
def test_the_same_numbers(kind, level):
    parts = question(kind, level, 5).parts
    part = parts[{("bound", 2): 0, ("deed", 3): 1}.get((kind, level), -1)]
    shown = set(re.findall(r"\d+(?:\.\d+)?", lesson_of(kind, level).text))
    for x in part.key:
        assert {figure(x), number(x, digits=3), f"{x:.3f}", f"{x:.4f}"} & shown


def test_the_same_fill_edges_and_cliques():
    (network, cliques), (fill, maximal) = lesson_of("fill").graphs, question("fill", 3, 5).parts
    assert edges(network) > fill.key
    assert {frozenset(re.findall("[A-Z]", x.label)) for x in cliques.nodes.values()} == maximal.key


@pytest.mark.parametrize("kind", ["repair", "judge", "ready", "schedule"])
def test_the_same_tree(kind):
    seed = next(seed for seed in range(5, 20) if question(kind, 3, seed).lesson)
    assert edges(lesson_of(kind, seed=seed).graphs[0]) == edges(question(kind, 3, seed).given[0])


def test_the_same_ready_messages():
    buttons = lesson_of("ready").graphs[0].buttons
    green = {ends for ends, look in buttons.items() if look.colour == palette.GOOD}
    assert green == question("ready", 3, 5).parts[0].key


def test_the_same_groups():
    nested = re.sub(r"[\[\] ]", "", lesson_of("groups").text)
    found = [set(names.split(",")) for names in re.findall(r"f\d(?:,f\d)+", nested)]
    assert all(any(g <= f for f in found) for g in question("groups", 3, 5).parts[0].key)


def test_the_same_colours():
    lesson = lesson_of("colours")
    nodes = lesson.go(lesson.last - 1).graphs[0].nodes
    colours = {name[1:]: node.label.split("#")[1] for name, node in nodes.items()}
    classes = {frozenset(x for x in colours if colours[x] == c) for c in colours.values()}
    assert classes == set().union(*(part.key for part in question("colours", 3, 5).parts))
