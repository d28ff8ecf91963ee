"""The app's limits, which are tighter than the library's because visitors share one server."""

from dataclasses import replace

from pgm_core import Limits

LIMITS = Limits(tree_entries=30_000_000, factors_per_shape=3_000, comparisons=10**9)
STRUCTURE_LIMITS = replace(LIMITS, tree_entries=10**24)  # for drawing a tree that gets no tables

TRACED_TREE_ENTRIES = 1_000_000  # above this, message passing shows only the result
TRACE_ENTRIES = 10_000_000  # and above this many in all the steps of a run

SWEPT_COMPARISONS = 10**8  # at each ε; above this, ε-ACP is shown on the first tables only
MEASURED_TREE_ENTRIES = 3_000_000  # above this, HACP's error is measured at a few levels only

LINK_BYTES = 6_000  # of a model in a link, compressed: 8,000 characters
LINKED_FILE_BYTES = 500_000  # and before compression

CACHE_BYTES = 400_000_000  # of results that all visitors share
