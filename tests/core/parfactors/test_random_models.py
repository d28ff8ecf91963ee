"""Random parfactor models against the enumeration of their grounding."""

import itertools
import os
import random

import numpy as np
import pytest

import pgm_core as pgm
from pgm_core.formats import dump_parfactors, parfactors_from
from pgm_core.parfactors.options import options
from tests.core.parfactors.models import (
    assert_keeps_the_distribution,
    enumerated,
    marginal,
    random_case,
)

SEEDS = range(40 * int(os.environ.get("PGM_LAB_SEEDS", "1")))


@pytest.mark.parametrize("most_logvars", [2, 3])
@pytest.mark.parametrize("seed", SEEDS)
def test_elimination_and_the_junction_tree_equal_enumeration(seed, most_logvars):
    model, evidence, query = random_case(seed, most_logvars)
    ground = model.ground()
    joint = enumerated(ground.factors, ground.variables.values(), evidence)
    if not joint.any():
        for ask in (model.query, lambda x, e: model.marginals([x], e)):
            with pytest.raises(pgm.PgmError, match="probability zero"):
                ask(query, evidence)
        return
    assert model.log_z(evidence) == pytest.approx(np.log(joint.sum()), abs=1e-9)
    assert model.junction_tree(evidence).log_z == pytest.approx(np.log(joint.sum()), abs=1e-9)
    names = random.Random(seed).sample(list(ground.variables), min(4, len(ground.variables)))
    answers = [(query, model.query(query, evidence)), *model.marginals(names, evidence).items()]
    for name, answer in answers:
        assert answer.variables == (ground.variable(name),)
        expected = marginal(joint, ground.variables, name) / joint.sum()
        np.testing.assert_allclose(answer.values, expected, rtol=1e-9)


@pytest.mark.parametrize("seed", SEEDS)
def test_two_logical_variables_never_need_grounding(seed):
    model, evidence, query = random_case(seed, counts=False)
    assert not model.trace(query, evidence).notices


@pytest.mark.parametrize("seed", SEEDS)
def test_any_allowed_operation_keeps_the_answer(seed):
    model, evidence, query = random_case(seed, 2 + seed % 2)
    state, rng = model.start(query, evidence), random.Random(seed)
    for _ in range(rng.randint(2, 9)):
        offered = list(itertools.islice(options(state), 300))
        assert all(option.reason.endswith(".") for option in offered)
        assert len({option.title for option in offered}) == len(offered)
        allowed = [o.step for o in offered if o.step and o.step.size < 10**4]
        if not allowed:
            break
        kind = rng.choice(sorted({step.kind for step in allowed}))
        step = rng.choice([step for step in allowed if step.kind == kind])
        if step.kind != "absorb":
            assert_keeps_the_distribution(step.inputs, step.outputs)
        state = state.after(step)
    ground = model.ground()
    joint = enumerated(ground.factors, ground.variables.values(), evidence)
    assert np.exp(state.trace().end.log_z) == pytest.approx(joint.sum(), rel=1e-9, abs=0)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_written_model_reads_back_the_same(seed):
    model, _, _ = random_case(seed, 3)
    text = dump_parfactors(model).text
    again = parfactors_from(text)
    assert dump_parfactors(again).text == text
    for f, g in zip(model.ground().factors, again.ground().factors, strict=True):
        assert (f.variables, f.values.tolist()) == (g.variables, g.values.tolist())


@pytest.mark.parametrize("seed", SEEDS)
def test_a_compressed_grounding_has_the_same_distribution_or_a_reason(seed):
    ground = random_case(seed, 3)[0].ground()
    try:
        model = pgm.acp(ground).parfactor_model()
    except pgm.PgmError as error:
        assert "has no parfactor form" in str(error)
        return
    back = parfactors_from(dump_parfactors(model).text).ground()
    assert sorted(back.variables) == sorted(model.atom_of.values())
    np.testing.assert_allclose(
        enumerated(back.factors, [back.variable(model.atom_of[x]) for x in ground.variables]),
        enumerated(ground.factors, ground.variables.values()),
    )
