"""Settings of the Python process, for many visitors who share it."""

import gc
import sys
from functools import cache

import scipy.linalg  # noqa: F401 (loads SciPy's own BLAS, so that it is limited too)
from threadpoolctl import threadpool_limits

OPEN_FILES = 10_240  # the most that macOS grants


@cache
def prepare() -> None:
    """Once per process."""
    _allow_more_connections()
    threadpool_limits(1)  # after each small matrix product, BLAS's other threads would spin
    gc.collect()
    gc.freeze()  # later collections, which stop everyone, skip the modules
    gc.set_threshold(20_000)  # most of a page's objects are gone by the end of its run


def _allow_more_connections() -> None:
    """Each visitor holds a few open files, and macOS starts a process with room for 256."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
        if 0 <= now < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
