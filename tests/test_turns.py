"""Who runs when. No test waits for a slice to run out, except one that is set to nothing."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from pgm_ui import cache, turns

FOREVER = 60


@pytest.fixture
def start(monkeypatch):
    """Starts a run, and returns once it is in the queue."""
    monkeypatch.setattr(turns, "SLICE", FOREVER)
    monkeypatch.setattr(turns, "_queue", [])

    def start(work):
        before = turns._queue[:]
        run = pool.submit(turns.taking()(work))
        while turns._queue == before:
            threading.Event().wait(0.001)
        return run

    with ThreadPoolExecutor(20) as pool:
        yield start


def test_runs_go_one_at_a_time_in_the_order_they_came(start):
    gate, done = threading.Event(), []
    start(gate.wait)
    runs = [start(lambda k=k: done.append(k)) for k in range(10)]
    assert not done
    gate.set()
    runs[-1].result(FOREVER / 2)
    assert done == list(range(10))


def test_a_run_that_fails_or_nests_holds_nobody_up(start):
    failing = start(turns.taking()(lambda: 1 / 0))
    assert start(lambda: "next").result(FOREVER / 2) == "next"
    assert isinstance(failing.exception(), ZeroDivisionError)


@pytest.mark.parametrize("patience", [0, 1e12])
def test_a_long_run_lets_the_next_begin_and_waits_for_it_as_long_as_it_can(
    start, monkeypatch, patience
):
    began, quick_began, gate = (threading.Event() for _ in range(3))

    def long():
        began.set()
        quick_began.wait()
        turns.give_way()
        return gate.is_set()

    monkeypatch.setattr(turns, "PATIENCE", patience)
    monkeypatch.setattr(turns, "SLICE", 0)
    run = start(long)
    began.wait()
    monkeypatch.setattr(turns, "SLICE", FOREVER)
    start(lambda: (quick_began.set(), gate.wait()))
    if patience:
        threading.Timer(0.1, gate.set).start()
    waited = run.result(FOREVER / 2)
    gate.set()
    assert waited == bool(patience)


def test_waiting_for_a_result_that_someone_is_computing_frees_the_turn(start):
    computing, gate = threading.Event(), threading.Event()
    answer = cache.cached(lambda: (computing.set(), gate.wait(), 42)[-1])
    threading.Thread(target=answer).start()
    computing.wait()
    waiting = start(answer)
    start(gate.set)
    assert waiting.result(FOREVER / 2) == 42
