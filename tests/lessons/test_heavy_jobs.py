from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Event

import pytest

from pgm_lessons.heavy_jobs import BUDGET, LIGHT, room_for
from pgm_lessons.progress import heard_by


class NobodyWaits(BaseException):
    pass


def give_up(doing, share):
    raise NobodyWaits(doing)


def test_a_job_that_does_not_fit_is_told_so_and_runs_after_the_one_before():
    told, order = Event(), []

    def second():
        with heard_by(lambda doing, _: told.set()), room_for(BUDGET // 2 + 1):
            order.append("second")

    with ThreadPoolExecutor() as pool, room_for(BUDGET // 2):
        waiting = pool.submit(second)
        assert told.wait(60)
        order.append("first")
    waiting.result()
    assert order == ["first", "second"]


def test_what_fits_or_is_light_never_waits_and_who_gives_up_leaves_the_line():
    def run(*sizes):
        with heard_by(give_up), ExitStack() as jobs:
            return len([jobs.enter_context(room_for(size)) for size in sizes])

    assert run(BUDGET // 2, BUDGET // 2, LIGHT - 1) == 3
    with pytest.raises(NobodyWaits, match="2 large jobs before yours"):
        run(BUDGET // 2, BUDGET // 2, LIGHT)
    assert run(10 * BUDGET) == 1
