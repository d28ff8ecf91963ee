"""What a click must not compute again."""

from collections import Counter

import pytest

from pgm_core.cliquetree import belief_update, sum_product
from pgm_core.lifting import levels
from pgm_ui.lessons.lifting import details as lifting_details
from pgm_ui.lessons.passing import details, listings, picture
from tests.models import sample
from tests.pages.driver import visit, walk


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
    count(levels, "complete_linkage")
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
    assert calls["complete_linkage"]
    calls.clear()
    assert sum(1 for _ in walk(app)) == 4
    assert not {"complete_linkage", "show_distances"} & set(calls)
