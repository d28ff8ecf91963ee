"""Predict first: each message stays hidden until the learner has tried to work it out."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import NamedTuple

from pgm_blocks.content import Blocks, Columns, Panel, Row, Sentence
from pgm_blocks.controls import Button, Change
from pgm_blocks.text import verdict
from pgm_lessons.cache import cached
from pgm_lessons.message_passing import wording
from pgm_lessons.message_passing.sending import Driver
from pgm_lessons.practice import answering
from pgm_lessons.practice.answering import Work
from pgm_lessons.settings import Settings
from pgm_practice.prediction import prediction

_question = cached(prediction)


class Predictions(NamedTuple):
    """Kept for one tree and its evidence."""

    setting: object
    works: Mapping[Hashable, Work]


def question(s: Settings, driver: Driver, step: int) -> Blocks:
    """What stands in for a hidden message. Nothing, if it may be seen."""
    run, methods = driver.run, driver.methods
    message = run.message(step)
    if not message or ("bu" not in methods and run.trace.is_early(step)):
        return []
    (i, j), is_early, setting = message, run.trace.is_early(step), (run.tree, run.evidence)
    kept = s.recall("predictions", Predictions)
    works = kept.works if kept and kept.setting == setting else {}
    sent = tuple(run.schedule[:step]) if is_early else message  # all that the answer depends on
    work = works.get(sent) or Work(f"{i}_{j}_{step}")
    if work.solved or work.shown:
        return []

    def keep(new: Work) -> Change:
        return Change(remember={"predictions": Predictions(setting, {**works, sent: new})})

    said, asked = f"**Predict {i} → {j}.**", _question(run.trace, step)
    reveal = Button("reveal", "Show the message", lambda: keep(work.revealed()))
    if asked is None:
        said += (
            f" The tables are too much to work by hand. Decide which of them clique {i} "
            "multiplies and which variables it sums out, and then look."
        )
        return [Sentence(said), Row([reveal])]

    def check() -> Change:
        checked = work.checked(asked)
        praise = Sentence(wording.message(run, step, methods), verdict(True, "Predicted right"))
        return replace(keep(checked), say=praise if checked.solved else None)

    if is_early:
        said += f" Clique {i} is not ready, so only belief update sends."
    said += f" {asked.prompt} **Hint:** {asked.hint}" if work.tried else f" {asked.prompt}"
    buttons = [
        Button("check", "Check", check, primary=True),
        reveal if work.tried else replace(reveal, on_click=None),
    ]
    answer = [
        answering.boxes(asked, work, keep),
        Row(buttons, "actions"),
        answering.feedback(asked, work),
    ]
    given = Panel([answering.content(asked.given)], "question", f"What clique {i} has")
    return [Sentence(said), Columns([given, Panel(answer, "answer")])]
