"""The half-rounds of colour passing, and the parfactor graph that they end on."""

import itertools
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pgm_core as pgm
from pgm_core.explain.class_history import class_history
from pgm_core.explain.colour_rounds import FACTORS, VARIABLES, half_round
from pgm_core.lifting.compression import first_colours
from pgm_core.lifting.generated_models import Recipe
from pgm_core.lifting.parfactors import ground, parfactor_graph
from pgm_core.lifting.symmetry import equal_groups
from tests.core.lifting.models import liftable, rings
from tests.models import binary_model, joint

seeds = st.integers(0, 10**6)
PAIR, EITHER = [1, 2, 3, 4], [1, 2, 2, 3]


def written(lifted):
    """Each parfactor by its domain sizes: 'A(2) #B(3)' counts B over three objects."""
    graph = parfactor_graph(lifted)

    def atom(c, counted):
        sizes = ",".join(str(v.size) for v in graph.logvars(c))
        return "#" * len(counted) + lifted.variable_classes[c][0] + (sizes and f"({sizes})")

    return [atoms and " ".join(atom(*a) for a in atoms) for atoms in graph.parfactors]


@pytest.mark.parametrize(
    ("factors", "expected"),
    [
        ([("AB", PAIR), ("CB", PAIR)], ["A(2) B"]),
        ([("AB", EITHER)], ["#A(2)"]),
        ([("AB", PAIR), ("BC", [1, 3, 2, 4])], ["A(2) B"]),
        ([("AB", PAIR), ("BC", [5, 6, 6, 7]), ("CD", [1, 3, 2, 4])], ["A(2) B(2)", "#B(2)"]),
        ([("AB", EITHER), ("BC", EITHER)], ["A(2) B"]),
        ([("AB", EITHER), ("CD", EITHER), ("EF", EITHER)], ["#A(3,2)"]),
        ([(a + b, PAIR) for a in "AB" for b in "XYZ"], ["A(2) X(3)"]),
        ([("AB", PAIR), ("BA", PAIR)], [None]),
        ([("AB", PAIR), ("AB", PAIR)], [None]),
        ([*((e, PAIR) for e in ("AB", "BC", "CA")), *((x, [1, 2]) for x in "ABC")], [None, "A(3)"]),
    ],
)
def test_parfactors(factors, expected):
    assert written(pgm.acp(binary_model(*factors))) == expected


def test_rings_have_no_parfactor():
    assert written(pgm.acp(rings("ABCDEF", "GHI", "JKL"))) == [None]


def test_the_families_have_their_textbook_form():
    employees = written(pgm.hacp(Recipe().model(), 1))
    assert employees == ["Com1(8)", "Com1(8) Rev", "Com1(8) Rev Sal1(8)"]
    epidemic = written(pgm.hacp(Recipe("epidemic", 4).model(), 1))
    assert epidemic == ["Epid", "Travel1(4) Sick1(4) Epid", "Sick1(4) Epid Treat1.1(4,2)"]


@given(seeds, st.sampled_from([0, 0.1, 1]))
def test_grounding_the_notation_gives_the_distribution_back(seed, epsilon):
    lifted = pgm.hacp(liftable(seed), epsilon)
    graph, model, factors = parfactor_graph(lifted), lifted.model, []
    for group, atoms in zip(lifted.members, graph.parfactors, strict=True):
        members = [model.factors[member.factor] for member in group]
        if atoms is None:
            factors += [pgm.Factor(f.variables, f.values) for f in members]
            continue
        first, instances = members[0], list(ground(atoms, graph.namings))
        own = next(i for i in instances if {*itertools.chain(*i)} == {*first.scope})
        table = first.marginal(itertools.chain(*own)).values
        factors += [
            pgm.Factor([model.variables[x] for x in itertools.chain(*instance)], table)
            for instance in instances
        ]
    np.testing.assert_allclose(joint(pgm.Model(factors, model.variables)), joint(model))


@given(seeds)
def test_half_rounds_split_by_signature_and_end_on_the_classes(seed):
    model = liftable(seed)
    groups = pgm.hierarchy(model).groups(len(pgm.hierarchy(model).epsilons) - 1)
    total = len(list(first_colours(model, groups).half_rounds()))
    numbers = class_history(pgm.hierarchy(model)).numbers
    steps = [half_round(first_colours(model, groups), n, numbers) for n in range(total + 1)]
    for before, now in itertools.pairwise(steps):
        assert now.colours[1 - now.side] == before.colours[1 - now.side]
        assert not {*now.colours[VARIABLES]} & {*now.colours[FACTORS]}
        assert len({(part.before, part.signature) for part in now.parts}) == len(now.parts)
        for part in now.parts:
            for node in part.members:
                assert before.colours[now.side][node] == part.before
                assert now.colours[now.side][node] == part.after
                heard = Counter(
                    before.colours[VARIABLES][k]
                    if now.side == FACTORS
                    else before.colours[FACTORS][f]
                    for f, factor in enumerate(model.factors)
                    for k, x in enumerate(model.variables)
                    if x in factor.scope and node == (f if now.side == FACTORS else k)
                )
                assert heard == Counter(colour for _, colour in part.signature)
    assert not steps[-1].splits
    lifted = pgm.hacp(model, pgm.hierarchy(model).epsilons[-1])
    assert len({*steps[-1].colours[VARIABLES]}) == len(lifted.variable_classes)
    assert len({*steps[-1].colours[FACTORS]}) == len(lifted.factor_classes)


def test_a_split_spreads_along_a_path():
    model = binary_model(*((a + b, EITHER) for a, b in itertools.pairwise("ABCDEFG")))
    groups, numbers = equal_groups(model.factors), class_history(pgm.hierarchy(model)).numbers
    steps = [half_round(first_colours(model, groups), n, numbers) for n in range(8)]
    assert [len(step.splits) for step in steps] == [0, 0, 1, 1, 1, 1, 1, 0]
