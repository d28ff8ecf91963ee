"""Predict first: each new message stays hidden until the learner has tried to work it out."""

from functools import lru_cache
from itertools import count

import streamlit as st

from pgm_practice.prediction import prediction
from pgm_ui import blocks, url
from pgm_ui.lessons.passing import wording
from pgm_ui.lessons.passing.run import Run
from pgm_ui.lessons.practice import answering, content
from pgm_ui.lessons.practice.answering import Work

_question = lru_cache(maxsize=64)(prediction)


def switch(run: Run, step: int) -> bool:
    """Show the switch. Returns whether this step's message is hidden."""
    if not url.toggle("Predict first", "predict") or not (message := run.message(step)):
        return False
    if message in run.trace.sp[step - 1].deltas:  # a repeat has been seen before
        return False
    work = _work(run, step)
    if work.solved or work.shown:
        return False
    if st.session_state.pop("playing", None):  # Play waits for the answer
        st.rerun()
    return True


def show(run: Run, step: int) -> None:
    (i, j), work, asked = run.schedule[step - 1], _work(run, step), _question(run.trace, step)
    head = f"<b>Predict {i} → {j}.</b>"
    if asked is None:
        blocks.sentence(
            f"{head} The tables are too much to work by hand. Decide which of them clique {i} "
            "multiplies and which variables it sums out, and then look."
        )
        st.button("Show the message", key="reveal", on_click=setattr, args=(work, "shown", True))
        return

    def check() -> None:
        work.check(asked)
        if work.solved:
            blocks.reply(wording.message(run, step), blocks.verdict(True, "Predicted right"))

    early = f"Clique {i} is not ready, so only belief update sends. " * run.trace.is_early(step)
    hint = f" <b>Hint:</b> {content.html(asked.hint)}" * work.tried
    blocks.sentence(f"{head} {early}{content.html(asked.prompt)}{hint}")
    left, right = st.columns(2)
    with blocks.panel(left, "question", f"What clique {i} has"):
        content.show(asked.given, "given")
    with blocks.panel(right, "answer"):
        with st.form("prediction", border=False):
            answering.show_boxes(asked, work)
            with st.container(horizontal=True, gap="xsmall", key="actions"):
                st.form_submit_button("Check", key="check", type="primary", on_click=check)
                st.form_submit_button(
                    "Show the message",
                    key="reveal",
                    disabled=not work.tried,
                    on_click=setattr,
                    args=(work, "shown", True),
                )
        answering.show_feedback(asked, work)


def _work(run: Run, step: int) -> Work:
    """Kept for one tree and its evidence. Only an early message depends on the schedule."""
    setting = run.tree, dict(run.evidence)
    kept, numbers, works = st.session_state.get("predictions", (None, count(), {}))
    if kept != setting:
        works = {}
    st.session_state["predictions"] = setting, numbers, works
    sent = tuple(run.schedule[:step]) if run.trace.is_early(step) else run.schedule[step - 1]
    if sent not in works:
        works[sent] = Work(f"prediction{next(numbers)}")
    found: Work = works[sent]
    return found
