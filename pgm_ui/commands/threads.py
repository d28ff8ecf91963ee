"""A layout's matrices are so small that more threads only slow it down."""

from contextlib import AbstractContextManager
from importlib import import_module

from threadpoolctl import threadpool_limits


def one_thread() -> AbstractContextManager[object]:
    import_module("scipy.optimize")  # the limit reaches only the libraries that are loaded
    limit: AbstractContextManager[object] = threadpool_limits(1)
    return limit
