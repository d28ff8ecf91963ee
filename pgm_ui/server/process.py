"""Settings of the Python process, for many visitors who share it."""

import gc
from functools import cache

import scipy.linalg  # noqa: F401 (loads SciPy's own BLAS, so that it is limited too)
from threadpoolctl import threadpool_limits


@cache
def prepare() -> None:
    """Once per process."""
    threadpool_limits(1)  # after each small matrix product, BLAS's other threads would spin
    gc.collect()
    gc.freeze()  # later collections, which stop everyone, skip the modules
    gc.set_threshold(20_000)  # most of a page's objects are gone by the end of its run
