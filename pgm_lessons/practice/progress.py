"""What a visitor has solved, by topic. It lasts for the visit."""

from collections.abc import Mapping, Sequence

from pgm_blocks.content import Caption, Stack
from pgm_blocks.text import span
from pgm_lessons.practice.answering import Work
from pgm_practice import KINDS
from pgm_practice.catalogue import Item

Works = Mapping[Item, Work]

MOST_MARKS = 12
MARKS = {"good": ("✓", "solved"), "bad": ("✗", "not yet"), "shown": ("–", "solution shown")}


def progress(works: Works) -> Stack:
    by_topic: dict[str, list[Work]] = {kind.topic: [] for kind in KINDS.values()}
    for item, work in works.items():
        if work.tried or work.shown:
            by_topic[KINDS[item.kind].topic].append(work)
    legend = [("none", f"{sign} {meaning}") for sign, meaning in MARKS.values()]
    cards = [_card(topic, begun) for topic, begun in by_topic.items()]
    return Stack([Caption("Your progress in this visit", legend), Stack(cards, "topics")])


def _card(topic: str, works: Sequence[Work]) -> Stack:
    """With a mark for each of the latest questions."""
    solved = [work for work in works if _look(work) == "good"]
    count = f"{len(solved)} of {len(works)} solved" if works else "not tried yet"
    if at_once := sum(not work.wrong for work in solved):
        count += f", {at_once} at the first try"
    marks = [span(f"attempt {look}", MARKS[look][0]) for look in map(_look, works[-MOST_MARKS:])]
    return Stack([f"**{topic}** {span('small', count)}", "".join(marks)], "topic")


def _look(work: Work) -> str:
    if work.shown:
        return "shown"
    return "good" if work.solved else "bad"
