import threading
import tracemalloc
import weakref

import numpy as np
import pytest

import pgm_core as pgm
from pgm_core.explain.trace import trace
from pgm_core.inference.passing.schedule import two_passes
from pgm_lessons import cache
from pgm_lessons.memory_use import Scales
from tests.models import chain, var


@pytest.fixture(autouse=True)
def small_cache(monkeypatch):
    cache.RESULTS.clear()
    monkeypatch.setattr(cache.RESULTS, "most_bytes", 3_500_000)


def megabyte():
    return pgm.Model([pgm.Factor([var("A", 250), var("B", 500)], np.ones(125_000))])


def test_the_least_recently_used_goes_when_the_bytes_run_out():
    make = cache.cached(lambda k: megabyte())
    alive = [weakref.ref(make(k)) for k in (0, 1, 2)]
    make(0)
    make(3)
    assert [ref() is not None for ref in alive] == [True, False, True]
    assert 3_000_000 < cache.RESULTS.scales.total <= 3_500_000


def test_a_model_that_only_keys_keep_alive_counts_once():
    model, count = megabyte(), cache.cached(lambda model, k: k)
    for k in range(20):
        count(model, k)
    assert 1_000_000 < cache.RESULTS.scales.total < 1_200_000
    for _ in range(9):
        count(megabyte(), 0)
    assert cache.RESULTS.scales.total <= 3_500_000


@pytest.mark.parametrize("make", [megabyte, lambda: chain(200, [1, 2, 3, 4])])
def test_the_weight_of_a_trace_is_near_what_it_allocates(make):
    tracemalloc.start()
    tree = pgm.clique_tree(make())
    steps = trace(tree, None, two_passes(tree))
    allocated = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    scales = Scales()
    scales.hold(tree)
    scales.hold(steps)
    assert 0.7 * allocated < scales.total < 4 * allocated  # tracemalloc misses the maps' nodes
    scales.release(tree)
    scales.release(steps)
    assert scales.total == 0


def test_visitors_who_ask_at_once_share_one_computation():
    calls, gate = [], threading.Barrier(6)

    @cache.cached
    def work(k):
        calls.append(k)
        return megabyte()

    results = []
    threads = [
        threading.Thread(target=lambda: results.append(work(gate.wait() * 0))) for _ in range(6)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert calls == [0]
    assert len(results) == 6
    assert len(set(results)) == 1
