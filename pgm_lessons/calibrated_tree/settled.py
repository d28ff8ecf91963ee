"""The runs that the views on using a tree share. They keep no steps, so large trees fit."""

from pgm_core import CliqueTree
from pgm_core.explain.revision import Revision, Settled, revise, settle
from pgm_lessons.cache import slow
from pgm_lessons.heavy_jobs import BYTES_PER_TREE_ENTRY, room_for
from pgm_lessons.shared.evidence import Observations


@slow("Calibrating…")
def settled(tree: CliqueTree, observations: Observations) -> Settled:
    with room_for(BYTES_PER_TREE_ENTRY * tree.total_size):
        return settle(tree, dict(observations))


@slow("Sending the stale messages again…")
def revision(tree: CliqueTree, old: Observations, new: Observations) -> Revision:
    before = settled(tree, old)
    with room_for(BYTES_PER_TREE_ENTRY * tree.total_size):
        return revise(before, dict(new))
