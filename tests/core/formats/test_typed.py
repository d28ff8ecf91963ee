"""Graphs, cliques and edges as people type them."""

import random
import re

import networkx as nx
import numpy as np
import pytest

from pgm_core import PgmError
from pgm_core.formats.typed_graph import graph_model, read_graph, write_graph
from pgm_core.formats.typed_tree import read_cliques, read_edges, write_cliques
from tests.models import joint
from tests.odd_models import MARKUP

PATH = (("A", "B"), ("B", "C"))


@pytest.mark.parametrize(
    "text",
    [
        "A-B, B-C",
        "A-B-C",
        "A-B B-C",
        "A - B\tB - C",
        "A–B; B—C.",
        "\ufeffA -- B;\r\n\r\nB\xa0−\xa0C;\r\n",
        "A-B, B-A, and B-C",
        "V = {A, B, C}, E = {A-B, B-C}",
        r"$\{A-B, B-C\}$",
        "- A-B\n- B-C",
        "1. A-B\n2) B-C",
        "𝐴 − 𝐵 −\n𝐶",
    ],
)
def test_edges(text):
    assert read_graph(text) == (("A", "B", "C"), PATH, False)


@pytest.mark.parametrize(
    "text",
    [
        "A->B->C",
        "A → B ⟶ C",
        "B <- A\nC ← B",
        "A-->B, B=>C",
        "A –> B > C",
        r"$A \to B \rightarrow C$",
    ],
)
def test_arrows(text):
    assert read_graph(text) == (("A", "B", "C"), PATH, True)


def test_names_and_lone_nodes():
    graph = read_graph("X10-X₂, X_{3}-Straße, b′, Band")
    assert graph.nodes == ("b'", "Band", "Straße", "X2", "X10", "X_3")
    assert graph.lone == ["b'", "Band"]
    assert read_graph("A, B").nodes == ("A", "B")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "There is no edge"),
        ("AB, BC", "There is no edge"),
        ("A,B\nB,C", "There is no edge"),
        ("A-B, B->C", "undirected edges, such as A-B, with directed ones, such as B->C"),
        ("A->B->C->A", "directed cycle: A → B → C → A"),
        ("A-B-B", "joins B to itself"),
        ("A ↔ B", "points both ways"),
        ("A-B, C-", "In “C-”, an edge lacks a node"),
        ("A -> Lung cancer -> B", "a space in “Lung cancer”"),
        ("A B\nB C", "a space in “A B”"),
        ("(A, B), (B, C)", "the sign ( is not understood"),
        ("A -> {B, C}", "the sign { is not understood"),
        ("=" * 100_000, "the sign = is not understood"),
        (",".join(f"P{k}->C" for k in range(11)), "C has 11 parents; the limit is 10"),
        ("A-B," * 30_000, "120,000 characters; the limit is 100,000"),
    ],
    ids=lambda text: text[:24],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(PgmError, match=re.escape(cause)):
        graph_model(read_graph(text))


@pytest.mark.parametrize("seed", range(20))
def test_the_model_has_the_graph_and_the_graph_can_be_written_again(seed):
    known, directed = nx.relabel_nodes(nx.gnp_random_graph(7, 0.3, seed), "X{}".format), seed % 2
    parts = [*known, *(f"{a}{'->' if directed else '-'}{b}" for a, b in known.edges)]
    graph = read_graph("\n".join(random.Random(seed).sample(parts, len(parts))))
    model = graph_model(graph)
    assert read_graph(write_graph(graph)) == graph
    assert list(model.variables) == list(known)
    pairs = model.arrows if directed else [f.scope for f in model.factors if len(f.scope) == 2]
    assert sorted(pairs) == sorted(known.edges)
    assert np.all(joint(model) > 0)
    assert not directed or joint(model).sum() == pytest.approx(1)


def test_a_chain_of_5000():
    assert len(graph_model(read_graph("->".join(f"X{k}" for k in range(5000)))).arrows) == 4999


@pytest.mark.parametrize(
    "text",
    [
        "A, B\nB, C, D",
        "A B; B C D;",
        "AB, BCD",
        "{A, B}, {B, C, D}.",
        "{{A,B},\n{B,C,D}}",
        "C₁ = {A, B}, C_2 = (B, C, D)",
        "1:A,B 2:B,C,D",
        "Clique 1: AB\r\nClique 2:\r\nBCD",
        "1. A, B\n2. B, C, D",
    ],
)
def test_cliques(text):
    assert read_cliques(text) == {1: ("A", "B"), 2: ("B", "C", "D")}


def test_known_names_stay_whole():
    assert read_cliques("SAT, IQ", ["SAT", "IQ"]) == {1: ("SAT", "IQ")}
    assert read_cliques("Rain, Wet; X1X2") == {1: ("Rain", "Wet"), 2: ("X1", "X2")}
    for names in (list(MARKUP.variables), ["0", "1", "2"], ["X-ray", "Lung cancer", "C1"]):
        cliques = {2: tuple(names[:2]), 7: tuple(names[1:])}
        assert read_cliques(write_cliques(cliques), names) == cliques
        assert read_cliques(write_cliques(cliques, " ", ","), names) == cliques


@pytest.mark.parametrize("text", ["1-2, 2-3", "1 – 2 – 3", "C2--C1\n3-2; 2-3", "AB-BC DC-BC"])
def test_edges_between_cliques(text):
    assert read_edges(text, read_cliques("AB, BC, CD")) == [(1, 2), (2, 3)]


@pytest.mark.parametrize(
    ("cliques", "edges", "cause"),
    [
        (" ", "", "There is no clique"),
        ("1: A\n1: B", "", "Two cliques have the number 1"),
        ("1:\n2: B", "", "Clique 1 has no variable"),
        ("AB - BC", "", "The edges have a box of their own"),
        ("A;" * 61, "", "61 cliques; the limit is 60"),
        ("AB, BC", "1-3", "ends at 3, but the cliques are 1, 2"),
        ("AB, BC", "1-1", "joins a clique to itself"),
        ("AB, BC", "1, 2", "“1” is no edge"),
    ],
)
def test_a_refused_tree(cliques, edges, cause):
    with pytest.raises(PgmError, match=cause):
        read_edges(edges, read_cliques(cliques))
