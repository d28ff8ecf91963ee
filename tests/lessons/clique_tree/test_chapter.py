import networkx as nx
import numpy as np

import pgm_core as pgm
from tests.chapters import assert_numbers
from tests.models import joint, sample, summed

MODEL = sample("student")
TREE = pgm.clique_tree(MODEL)


def test_the_numbers():
    places = sum(map(len, TREE.cliques.values()))
    weights = sorted((len(TREE.sepset(*edge)) for edge in TREE.edges), reverse=True)
    phrases = [
        f"would have {joint(MODEL).size} entries",
        f"with {TREE.total_size} entries in all",
        f"alone has {max(pgm.clique_tree(MODEL, ['G']).sizes.values())} entries",
        f"add up to {places}, and there are {len(MODEL.variables)} variables",
        f"more than {places} − {len(MODEL.variables)} = {places - len(MODEL.variables)}",
        f"weighs {' + '.join(map(str, weights))} = {sum(weights)}",
    ]
    assert_numbers("clique-tree", phrases)


def test_the_loop_that_it_names_has_no_chord():
    moral = nx.compose_all(nx.complete_graph(factor.scope) for factor in MODEL.factors)
    assert nx.is_isomorphic(moral.subgraph("GISL"), nx.cycle_graph(4))
    assert nx.is_path(moral, "GISLG")


def test_given_the_sepset_difficulty_says_nothing_about_the_job():
    table = summed(MODEL, joint(MODEL), "GIDJ")
    job = table / table.sum(axis=3, keepdims=True)
    assert np.allclose(job[:, :, 0], job[:, :, 1])
