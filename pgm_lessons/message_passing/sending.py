"""Driving a run: stepping through it, and sending a message by a click or from a list."""

from dataclasses import dataclass, replace

from pgm_blocks.content import Blocks, Row, Sentence
from pgm_blocks.controls import Button, Change, Handout, Select, put
from pgm_blocks.frames import Steps
from pgm_blocks.text import literal
from pgm_core import CliqueTree
from pgm_lessons.message_passing import wording
from pgm_lessons.message_passing.algorithms import BOTH, Methods
from pgm_lessons.message_passing.handout import handout
from pgm_lessons.message_passing.run import Run, compute
from pgm_lessons.message_passing.settings import select_plan
from pgm_lessons.settings import Settings
from pgm_lessons.shared.evidence import Observations
from pgm_lessons.shared.moves import Moves
from pgm_lessons.shared.trees import pair_text


@dataclass(frozen=True)
class Driver:
    run: Run
    steps: Steps
    schedule_controls: Blocks
    moves: Moves
    predicts: bool  # whether "Predict first" is on
    whole_run: Handout
    methods: Methods

    def settings(self, step: int) -> Blocks:
        """For a frame's top row."""
        if self.run.plan.kind != "own":
            return self.schedule_controls
        return [*self.schedule_controls, Row([self._menu(step), self._undo(step)], "sending")]

    def keeps_back(self, step: int) -> bool:
        """Whether whatever holds the run's later messages must stay out of sight."""
        return self.predicts and step <= len(self.run.schedule)

    def handout(self, step: int) -> Handout | None:
        return None if self.keeps_back(step) else self.whole_run

    def send(self, step: int, i: int, j: int) -> Change:
        """Unless the schedule goes on this way anyway, it becomes the learner's own from here."""
        if self.run.message(step + 1) == (i, j):
            return put(step=step + 1)
        sent = [pair_text(message) for message in [*self.run.schedule[:step], (i, j)]]
        return self.moves.make(schedule="own", send=sent, step=None)

    def ask(self, step: int, i: int) -> Change:
        """A click on a clique: it says what it can send, or whom it waits for."""
        status = literal(wording.status(self.run.progress(step), i))
        how = "To send, click an edge near the receiver."
        return Change(say=Sentence(f"**Clique {i}** {status} {how}"))

    def _menu(self, step: int) -> Select:
        progress = self.run.progress(step)
        due = set(progress.due())
        remarks = dict.fromkeys(due, " ready") | dict.fromkeys(progress.informed, " again")
        ready_first = sorted(self.run.tree.messages, key=lambda message: message not in due)
        messages = {pair_text(message): message for message in ready_first}
        options = {text: f"{i} → {j}{remarks.get((i, j), '')}" for text, (i, j) in messages.items()}
        return Select("send", "Send", options, None, lambda text: self.send(step, *messages[text]))

    def _undo(self, step: int) -> Button:
        """If the last message is out of sight, Undo goes there and names what it took back."""
        button = self.moves.undo_button()
        undo = button.on_click
        if undo is None or step >= len(self.run.schedule):
            return button

        def undo_and_say() -> Change:
            change, (i, j) = undo(), self.run.schedule[-1]
            assert isinstance(change, Change)
            said = Sentence(f"**Undo** took back your last message, {i} → {j}.")
            return replace(change, params={"step": None, **change.params}, say=said)

        return replace(button, on_click=undo_and_say)


def drive(
    s: Settings,
    tree: CliqueTree,
    observations: Observations,
    with_posteriors: bool = True,
    methods: Methods = BOTH,
) -> Driver:
    """The run that the address describes. An own schedule opens on its latest message."""
    plan, controls = select_plan(s, tree)
    run = compute(tree, observations, plan)
    steps = s.steps(run.last_step if with_posteriors else len(run.schedule), default=len(plan.sent))
    moves = Moves(s, "send", also=("schedule",))
    whole_run = handout(run, methods=methods)
    return Driver(run, steps, controls, moves, s.is_on("predict"), whole_run, methods)
