"""What a click must not compute again."""

from collections import Counter

import pytest

from pgm_core import Factor
from pgm_core.explain.compression_accuracy import at_level
from pgm_core.inference.passing import belief_update, sum_product
from pgm_core.lifting import levels
from pgm_ui.lessons.lifting import details as lifting_details
from pgm_ui.lessons.lifting import levels as ladder
from pgm_ui.lessons.passing import details, listings, picture
from tests.models import sample
from tests.pages.driver import text, visit, walk


@pytest.fixture
def calls(monkeypatch):
    counts = Counter()

    def count(module, name):
        function = getattr(module, name)

        def counted(*args, **kwargs):
            counts[name] += 1
            return function(*args, **kwargs)

        monkeypatch.setattr(module, name, counted)

    count(belief_update, "bu_message")
    count(sum_product, "sp_message")
    count(levels, "fast_complete_linkage")
    for module, name in [
        (details, "show_arithmetic"),
        (details, "show_beliefs"),
        (picture, "show_whole"),
        (listings, "show_both"),
        (lifting_details, "show_distances"),
    ]:
        count(module, name)
    return counts


def test_stepping_sends_no_message_again_and_fills_only_the_open_tab(calls):
    app = visit("message-passing", sample("student"), evidence="")  # a model that no cache knows
    assert calls["bu_message"] == 8
    calls.clear()
    assert sum(1 for _ in walk(app)) == 10
    assert calls == {"show_arithmetic": 9}


def test_moving_epsilon_measures_no_distance_again(calls):
    app = visit("hacp", sample("four_factors"), level="0")
    assert calls["fast_complete_linkage"]
    calls.clear()
    assert sum(1 for _ in walk(app)) == 4
    assert not {"fast_complete_linkage", "show_distances"} & set(calls)


def test_levels_with_the_same_classes_share_one_compressed_model():
    hierarchy = ladder.hierarchy(sample("employees"))
    shared = [ladder.lifted(hierarchy, k) for k in range(len(hierarchy.epsilons))]
    assert len(set(shared)) == len({lifted.factor_classes for lifted in shared}) < len(shared)
    for level, lifted in enumerate(shared):
        own = at_level(hierarchy, level)
        assert lifted.variable_classes == own.variable_classes
        assert all(map(Factor.is_close, lifted.model.factors, own.model.factors))


def test_a_link_with_a_level_skips_the_search_for_one(monkeypatch):
    searches = []
    monkeypatch.setattr(ladder, "_opening_level", lambda levels: searches.append(levels) or 1)
    visit("hacp", level="0")
    assert not searches
    assert "within" in text(visit("hacp", level="many")) and searches
