"""The order in which messages are sent."""

import random

from pgm_core.inference.passing.state import Progress
from pgm_core.inference.structure.tree import CliqueTree, Link
from pgm_core.limits import check_limit

MAX_RANDOM_MESSAGES = 5_000


def default_root(tree: CliqueTree) -> int:
    """The clique with the highest id, which is where variable elimination ended."""
    return max(tree.cliques)


def two_passes(tree: CliqueTree, root: int | None = None) -> list[Link]:
    """Upward to the root, each clique after its children; then downward to the leaves."""
    root = default_root(tree) if root is None else root
    tree.check_id(root)
    upward: list[Link] = []
    downward: list[Link] = []
    stack = [(root, root)]
    while stack:
        i, parent = stack.pop()
        children = [k for k in tree.neighbours[i] if k != parent]
        if i != root:
            upward.append((i, parent))
        downward += [(i, k) for k in children]
        stack += [(k, i) for k in children]
    return upward[::-1] + downward


def upward_pass(tree: CliqueTree, root: int) -> list[Link]:
    """The messages that the root needs: one across each edge."""
    return two_passes(tree, root)[: len(tree.edges)]


def waves(tree: CliqueTree) -> dict[Link, int]:
    """The asynchronous schedule: each message, in order, with the round in which it is ready."""
    wave: dict[Link, int] = {}
    # The last two messages to reach each clique, as (round, sender). At most one is from j.
    last_two: dict[int, list[tuple[int, int]]] = {i: [] for i in tree.cliques}
    for i, j in two_passes(tree):
        wave[i, j] = 1 + max((when for when, k in last_two[i] if k != j), default=0)
        last_two[j] = sorted([*last_two[j], (wave[i, j], i)])[-2:]
    return {message: wave[message] for message in sorted(wave, key=lambda m: (wave[m], m))}


def random_schedule(tree: CliqueTree, seed: int) -> list[Link]:
    """For belief update: all the messages, shuffled again and again until all are informed."""
    draw = random.Random(seed).random  # unlike shuffle(), the same in every version of Python
    progress = Progress(tree)
    schedule: list[Link] = []
    while not progress.is_finished:
        for i, j in sorted(tree.messages, key=lambda _: draw()):
            if not progress.is_finished:
                progress = progress.after(i, j)
                schedule.append((i, j))
        sent = len(schedule)
        check_limit(sent, MAX_RANDOM_MESSAGES, "A random schedule needs at least", "messages")
    return schedule
