import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import pgm_core as pgm
from pgm_core.explain.compression_accuracy import Meter
from pgm_core.lifting.certificate import chan_darwiche
from tests.core.lifting.models import liftable, some_evidence, star
from tests.models import binary_model, joint, sample, summed

seeds = st.integers(0, 10**6)
NO_TREE = pgm.Limits(tree_entries=1)


def compressions(model):
    for epsilon in pgm.hierarchy(model).epsilons[:0:-2]:
        yield epsilon, pgm.hacp(model, epsilon)
        yield epsilon, pgm.epsilon_acp(model, epsilon)


@given(seeds)
def test_the_certificate_is_the_enumerated_chan_darwiche_distance(seed):
    model = liftable(seed)
    before, tree = joint(model), pgm.clique_tree(model)
    assume(before.any())
    for _, lifted in compressions(model):
        distance = np.ptp(np.log(joint(lifted.model)[before > 0] / before[before > 0]))
        assert chan_darwiche(model, lifted.model, tree) == pytest.approx(distance, abs=1e-12)
        assert lifted.certified_deviation() == pytest.approx(np.tanh(distance / 4), abs=1e-12)


@given(seeds)
def test_measured_is_below_certified_is_below_the_posters_bound(seed):
    model = liftable(seed)
    evidence = some_evidence(model, seed)
    before = joint(model, evidence)
    assume(before.any())
    for epsilon, lifted in compressions(model):
        after = joint(lifted.model, evidence)
        change = after / after.sum() - before / before.sum()
        marginal = max(abs(summed(model, change, [x])).max() for x in model.variables)
        any_event = abs(change).sum() / 2
        certified, loose = lifted.certified_deviation(), lifted.certified_deviation(limits=NO_TREE)
        poster = pgm.max_deviation(epsilon, len(model.factors))
        assert np.diff([marginal, any_event, certified, loose, poster]).min() >= -1e-9


@given(seeds, st.floats(0, 0.2))
def test_the_certified_level_is_the_last_of_all_that_qualify(seed, allowed):
    model = liftable(seed)
    assume(joint(model).any())
    levels = pgm.hierarchy(model)
    bounds = [pgm.hacp(model, e).certified_deviation() for e in levels.epsilons]
    for tries in (None, 1):
        found, is_last = Meter(levels, pgm.clique_tree(model)).certified_level(allowed, tries)
        assert found >= levels.safe_level(allowed)
        assert bounds[found] <= allowed + 1e-9
        assert is_last or tries
        assert not is_last or all(bound > allowed for bound in bounds[found + 1 :])


def test_a_higher_level_can_have_a_lower_certificate():
    model = binary_model(("A", [100, 1]), ("A", [110, 1]), ("A", [1, 110]), ("A", [1, 120]))
    meter = Meter(pgm.hierarchy(model), pgm.clique_tree(model))
    assert meter.certified(2) < 0.0002 < meter.certified(1)  # the second merge offsets the first
    assert meter.certified_level(0.0002) == (2, True)


def test_without_a_tree_the_certificate_is_looser():
    lifted = pgm.hacp(sample("employees"), 1)
    assert 0 < lifted.certified_deviation() < lifted.certified_deviation(limits=NO_TREE)


def test_the_certificate_of_four_factors_by_hand():
    ratios = np.log(112.5 / np.array([100, 108, 112, 130]))  # each applies or not, as X chooses
    lifted = pgm.hacp(star(100, 108, 112, 130), 0.3)
    assert lifted.certified_deviation() == pytest.approx(np.tanh(abs(ratios).sum() / 4))


def test_a_model_of_zero_mass_has_no_certificate():
    lifted = pgm.acp(binary_model(("A", [1, 0]), ("A", [0, 1])))
    with pytest.raises(pgm.PgmError, match="contradict"):
        lifted.certified_deviation()
