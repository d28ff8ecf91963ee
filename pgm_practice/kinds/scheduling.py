"""Which sum-product messages are ready, and in which order all can be sent."""

from collections.abc import Sequence
from functools import partial

from pgm_blocks.tables import Table
from pgm_core import CliqueTree
from pgm_core.inference.passing.schedule import two_passes, upward_pass
from pgm_core.inference.passing.state import Progress
from pgm_core.inference.structure.tree import Link
from pgm_practice.content import joined, pairs_text
from pgm_practice.draw import Draw
from pgm_practice.exercise import Question
from pgm_practice.part import Mistake
from pgm_practice.structures import Links, Messages, named_pairs
from pgm_practice.tree_tools import after_sending, picture, random_tree

RULE = "A clique may send to a neighbour once it has heard from all its **other** neighbours."
WAITED = Mistake(
    "waited-for-receiver",
    "Waited for the receiver too",
    "A message from i to j does not use the one from j to i, so i need not wait for j.",
)
HASTY = Mistake(
    "heard-from-one",
    "Sent after hearing from just one",
    "One incoming message is not enough: the sender needs one from every other neighbour.",
)
RESENT = Mistake(
    "already-sent",
    "Listed messages that were already sent",
    "Those would only repeat themselves. The question asks for the new ones.",
)
ROOT_FIRST = Mistake(
    "root-first",
    "Started at the root",
    "At first only the leaves are ready. Messages flow inward before they flow out.",
)
ONE_PASS = Mistake(
    "one-pass",
    "Stopped after the upward pass",
    "That informs only the root. Every edge must carry a message in both directions.",
)


def ready(draw: Draw, level: int) -> Question:
    return ask_ready(draw, level, random_tree(draw, (4, 6, 8)[level - 1], shared=1))


def ask_ready(draw: Draw, level: int, tree: CliqueTree) -> Question:
    """On three cliques or more."""
    size = len(tree.cliques)
    # After size - 2 messages, the answer would always be the two directions of one edge.
    counts = range(level, min(size + level - 1, len(tree.messages)))
    count = draw.one_of([n for n in counts if n != size - 2])
    sent, progress = _begun(draw, tree, count)
    due, unsent = progress.due(), [m for m in sorted(tree.messages) if m not in sent]

    def others(i: int, j: int) -> list[int]:
        return [k for k in tree.neighbours[i] if k != j]

    hasty = [(i, j) for i, j in unsent if any((k, i) in sent for k in others(i, j))]
    mistakes = {
        WAITED: named_pairs((i, j) for i, j in due if progress.is_informed(i)),
        HASTY: named_pairs([*due, *hasty]),
        RESENT: named_pairs([*due, *sent]),
    }
    rows = [
        [
            f"{i}→{j}",
            joined(others(i, j)),
            "**ready**" if (i, j) in due else f"waits for {joined(progress.waiting_for(i, j))}",
        ]
        for i, j in unsent
    ]
    return Question(
        f"Sum-product has sent **{pairs_text(sent, '→')}**. Which of the other messages are "
        "ready to be sent now?",
        [picture(tree.cliques, tree.edges, "The clique tree, with the messages so far", sent)],
        [Messages("Ready messages", named_pairs(due), mistakes, list(map(str, tree.cliques)))],
        f"{RULE} A leaf has no other neighbour.",
        [RULE, Table(["Message", "Other neighbours", "State"], rows)],
        after_sending(tree, sent),
        traps=[HASTY.name if level > 1 else RESENT.name],
    )


def schedule(draw: Draw, level: int) -> Question:
    return ask_schedule(draw, level, random_tree(draw, (5, 5, 7)[level - 1], shared=1))


def ask_schedule(draw: Draw, level: int, tree: CliqueTree) -> Question:
    root = draw.one_of(list(tree.cliques))
    sent, progress = _begun(draw, tree, min(4, len(tree.edges) - 1) if level == 3 else 0)
    upward = [m for m in upward_pass(tree, root) if m not in sent]
    key = upward if level == 1 else [m for m in two_passes(tree, root) if m not in sent]
    outward = [m for m in two_passes(tree, root)[len(tree.edges) :] if m not in sent]
    mistakes: dict[Mistake, Sequence[Link]] = (
        {ROOT_FIRST: upward[::-1]} if level == 1 else {ROOT_FIRST: outward + upward}
    )
    if level == 2:
        mistakes[ONE_PASS] = upward
    goal = f"clique **{root}** is informed" if level == 1 else "**every** clique is informed"
    start = f"Sum-product has sent {pairs_text(sent, '→')}. " if sent else ""
    out_again, back = ("", "") if level == 1 else (", and then out again", " and back")
    rows = [
        [str(n), f"{i}→{j}", joined(k for k in tree.neighbours[i] if k != j)]
        for n, (i, j) in enumerate(key, start=1)
    ]
    return Question(
        f"{start}Give an order of {'further' if sent else 'sum-product'} messages after which "
        f"{goal}. Each message must be ready when it is sent.",
        [picture(tree.cliques, tree.edges, sent=sent, lit=root if level == 1 else None)],
        [
            Links(
                "Messages",
                key,
                mistakes,
                list(map(str, tree.cliques)),
                judge=partial(_fault, progress, [root] if level == 1 else list(tree.cliques)),
                directed=True,
            )
        ],
        f"{RULE} So work inward from the leaves{out_again}.",
        [
            f"{RULE} One order of many goes up to clique {root}{back}:",
            Table(["Step", "Message", "Must have heard from"], rows),
        ],
        after_sending(tree, [*sent, *key]),
        traps=[mistake.name for mistake in mistakes],
    )


def _begun(draw: Draw, tree: CliqueTree, count: int) -> tuple[list[Link], Progress]:
    """The first messages of some valid schedule."""
    sent, progress = [], Progress(tree)
    for _ in range(count):
        sent.append(draw.one_of(sorted(progress.due())))
        progress = progress.after(*sent[-1])
    return sent, progress


def _fault(progress: Progress, wanted: Sequence[int], messages: Sequence[Link]) -> str | None:
    for n, (i, j) in enumerate(messages, start=1):
        if j not in progress.tree.neighbours[i]:
            return f"Cliques {i} and {j} are not neighbours, and messages travel along edges."
        if not progress.is_ready(i, j):
            awaited = joined(progress.waiting_for(i, j))
            return f"Message {n}, {i}→{j}, is too early: clique {i} still waits for {awaited}."
        progress = progress.after(i, j)
    if left := [i for i in wanted if not progress.is_informed(i)]:
        return f"Each of these is ready in its turn. Still uninformed: {joined(left)}."
    return None
