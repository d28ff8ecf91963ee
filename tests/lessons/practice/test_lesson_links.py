"""The link under a solution opens the same problem in its lesson."""

import re

import pytest

from pgm_blocks import palette
from pgm_blocks.content import Sentence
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
    assert edges(lesson_of(kind).graphs[0]) == edges(question(kind, 3, 5).given[0])


def test_a_factor_that_fits_no_clique_is_judged_in_the_lesson():
    asked = {seed: question("judge", 2, seed) for seed in range(30)}
    seed = next(seed for seed, q in asked.items() if q.parts[0].key.startswith("Family"))
    lesson = lesson_of("judge", 2, seed)
    assert edges(lesson.graphs[0]) == edges(asked[seed].given[0])
    assert re.search(r"No clique holds all the variables of (φ\(.*?\))", lesson.text)[1] in (
        asked[seed].prompt
    )


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kind", ["eliminate", "loopy"])
def test_the_same_tables(kind, level):
    parts, lesson = question(kind, level, 5).parts, lesson_of(kind, level)
    shown = [float(x) for x in re.findall(r"\d+(?:\.\d+)?", lesson.text)]
    for part in parts if kind == "loopy" else [parts[1]]:
        assert all(pytest.approx(x, abs=0.001) in shown for x in part.key)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("kind", "part"), [("exponent", -1), ("counting", 0)])
def test_the_same_parfactor(kind, part, level):
    shown = re.findall(r"\d+", lesson_of(kind, level).text.replace(",", ""))
    assert set(question(kind, level, 5).answer()[part]) <= set(shown)


@pytest.mark.parametrize("level", LEVELS)
def test_the_same_stale_messages(level):
    stale, *needed = question("stale", level, 5).parts
    lesson = lesson_of("stale", level)
    buttons = lesson.graphs[0].buttons
    assert {ends for ends, look in buttons.items() if look.colour == palette.BAD} == stale.key
    assert lesson.last - 1 == len([stale, *needed][-1].key)


@pytest.mark.parametrize("level", LEVELS)
def test_the_same_best_assignment(level):
    chosen = " ".join(p.key for p in question("max", level, 5).parts if isinstance(p.key, str))
    [sentence] = lesson_of("max", level).blocks(Sentence)
    assert set(re.findall(r"\b[a-d]\d\b", sentence.text)) == set(chosen.split())


@pytest.mark.parametrize("seed", range(4))
def test_the_same_search(seed):
    asked, lesson = question("chordal", 3, seed), lesson_of("chordal", seed=seed)
    verdict, _, first = asked.parts
    assert edges(lesson.graphs[0]) == edges(asked.given[0])
    assert f"{verdict.key}. " in lesson.text
    assert set(re.findall(r"\b[1-4]\. ([A-I])\b", lesson.go(4).text)) == first.key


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
