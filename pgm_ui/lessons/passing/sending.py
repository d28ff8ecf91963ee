"""Driving a run: stepping through it, and sending a message by a click or from a list."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pgm_core import CliqueTree
from pgm_core.inference.structure.tree import Link
from pgm_ui import blocks, url
from pgm_ui.evidence import Observations
from pgm_ui.export import handout
from pgm_ui.lessons import trees
from pgm_ui.lessons.passing import settings, wording
from pgm_ui.lessons.passing.run import Run, compute
from pgm_ui.moves import Moves
from pgm_ui.stepper import stepper
from pgm_ui.text import escape

MOVES = Moves("send", also=("schedule",))


def drive(
    tree: CliqueTree,
    observations: Observations,
    room: DeltaGenerator,
    corner: DeltaGenerator,
    with_posteriors: bool = True,
) -> tuple[Run, int]:
    """The schedule's settings in the corner and the stepper in the room, and where they stand."""
    left, right = corner.columns([4, 5.4], gap="xsmall", vertical_alignment="bottom")
    plan = settings.select_plan(tree, left, right)
    run = compute(tree, observations, plan)
    with room:  # an own schedule opens on its latest message
        step = stepper(
            run.last_step if with_posteriors else len(run.schedule), default=len(plan.sent)
        )
    if not settings.is_predicting(run, step):
        handout.offer(run)
    if plan.kind == "own":
        with right:
            _show_controls(run, step)
    return run, step


def send(run: Run, step: int, message: Link) -> None:
    """Unless the schedule goes on this way anyway, it becomes the learner's own from here."""
    if run.message(step + 1) == message:
        url.put(step=step + 1)
    else:
        sent = [trees.pair_text(m) for m in [*run.schedule[:step], message]]
        MOVES.make(schedule="own", send=sent, step=None)


def ask(run: Run, step: int, i: int) -> None:
    """A click on a clique: it says what it can send, or whom it waits for."""
    status = wording.status(run.trace.bu[run.sent_by(step)].progress, i)
    blocks.reply(f"<b>Clique {i}</b> {escape(status)} To send, click an edge near the receiver.")


def _show_controls(run: Run, step: int) -> None:
    progress = run.trace.bu[run.sent_by(step)].progress
    due = set(progress.due())
    messages = {
        f"{i} → {j}{' ready' * ((i, j) in due)}{' again' * ((i, j) in progress.informed)}": (i, j)
        for i, j in sorted(run.tree.messages, key=lambda message: message not in due)
    }
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False):
        options = {text: text for text in messages}
        url.action("Send", "send", options, lambda text: send(run, step, messages[text]))
        MOVES.undo_button()
