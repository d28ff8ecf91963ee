"""Recording a view: the frames of a figure, with where each of their controls leads."""

import re
from collections.abc import Callable
from hashlib import blake2b
from html import unescape
from typing import NamedTuple

from pgm_blocks.content import Item, Notice, Row, Stack, note, walk
from pgm_blocks.controls import Control, Link, Picks
from pgm_blocks.text import literal
from pgm_core.errors import LimitError, joined
from pgm_lessons.progress import report
from pgm_lessons.shared.picker import TOO_LARGE
from pgm_ui.render.frames import Drawn, Painter
from pgm_ui.render.html import render
from pgm_ui.static.assets import maths_signs
from pgm_ui.static.choices import PICK, Chooser, cut_down, rebuilt
from pgm_ui.static.exercises import record_exercise
from pgm_ui.static.exploring import Explorer, Run
from pgm_ui.static.reel import Json, Reel, action
from pgm_ui.static.target import PRACTICE, Target, in_app

MOST_STEPS = 1_000
DOING = "Drawing the steps…"


class Budget(NamedTuple):
    """For a view's choices. Its own steps are always recorded."""

    frames: int
    characters: int


USUAL, SMALL = Budget(700, 12_000_000), Budget(150, 1_500_000)


class Recording(NamedTuple):
    text: str  # JSON
    signs: frozenset[str]  # in its formulas
    is_whole: bool  # whether every control is there


def record(target: Target, app: str = "", budget: Budget = USUAL, caption: str = "") -> Recording:
    """What a caption asks for has the usual budget to itself. Links lead to the app, or go."""
    reel, is_whole = Reel(), True
    report(DOING)
    if target.route == PRACTICE:
        record_exercise(reel, target, app)
    else:
        recorder = _Recorder(reel, target, app)
        recorder.explore(USUAL, lambda chooser: chooser.is_named_in(caption))
        recorder.explore(budget, lambda _: True)
        recorder.record()
        is_whole = recorder.is_whole
    return Recording(reel.text(), maths_signs("".join(reel.parts.values())), is_whole)


class _Recorder:
    def __init__(self, reel: Reel, target: Target, app: str) -> None:
        first = Run(target.figure())
        if len(first.all_steps) > MOST_STEPS:
            raise LimitError(
                f"This view has {len(first.all_steps):,} steps, and a saved one may have "
                f"{MOST_STEPS:,}. Choose a smaller model."
            )
        self.reel, self.target, self.app = reel, target, app
        self.explorer = Explorer(target, first)
        self.numbers: dict[Run, int] = {}
        self.is_whole = True
        middle = Painter().draw(first.frame(len(first.all_steps) // 2).body)
        self.frame_size = sum(map(len, middle.parts.values())) + 1

    def explore(self, budget: Budget, wanted: Callable[[Chooser], bool]) -> None:
        frames = min(budget.frames, budget.characters // self.frame_size)
        self.explorer.explore(frames, wanted, DOING)

    def record(self) -> None:
        self.numbers = {run: k for k, run in enumerate(self.explorer.runs)}
        done, total = 0, sum(len(run.steps) for run in self.numbers)
        for run in self.numbers:
            frames = {}
            for step in sorted(run.steps):
                report(DOING, (done := done + 1) / total)
                frames[step] = self._frame(run, step)
            notices = [Notice(text) for text in run.page.settings.notices if text != TOO_LARGE]
            head = {"parameter": run.parameter, "last": run.all_steps[-1]}
            self.reel.runs.append(
                head | {"notices": "".join(map(render, notices)), "frames": frames}
            )

    def _frame(self, run: Run, step: int) -> Json:
        frame, moves = run.frame(step), Json()
        lacking: list[str] = []
        undoing: list[bool] = []

        def works(control: Control, values: list[object]) -> bool:
            found = [self.explorer.move(run, step, control, value) for value in values]
            if None in found:
                return False
            for value, move in zip(values, found, strict=True):
                if isinstance(move, str):
                    moves[action(control.key, value)] = {"refusal": move}
                elif move:
                    undoing.append(move.undoes and not isinstance(control, Picks))
                    to: Json = {"run": self.numbers[move.run]}
                    to |= {"step": move.step} if move.step != step else {}
                    to |= {"said": render(move.say)} if move.say else {}
                    moves[action(control.key, value)] = to
            return True

        def kept(block: Item) -> Item:
            if isinstance(block, Link):
                return in_app(self.app, block.label, block.route, block.params)
            return cut_down(block, works, lacking.append)

        picks = next((x for x in walk(frame.body) if isinstance(x, Picks)), None)

        def pick(found: re.Match[str]) -> str:
            return found[0] if picks and works(picks, [unescape(found[1])]) else ""

        skeleton, drawn = self.reel.draw(rebuilt(frame.body, kept))
        parts = {}
        for name, html in drawn.items():
            if (new := PICK.sub(pick, html)) != html:
                lacking.append("clicking some of the entries")
                new = new if PICK.search(new) else new.replace(' role="grid"', "", 1)
                skeleton = skeleton.replace(name, name := blake2b(new.encode()).hexdigest()[:16])
            parts[name] = new
        self.is_whole &= not lacking
        foot = self.reel.draw([self._foot(lacking, any(undoing))])
        return self.reel.frame(
            Drawn(skeleton + foot.skeleton, parts | foot.parts), frame.waits, moves
        )

    def _foot(self, lacking: list[str], undoes: bool) -> Item:
        """The words around a figure may ask for what this copy cannot do."""
        said = ["A new choice may undo the last one."] if undoes else []
        if lacking:
            things = joined([*dict.fromkeys(lacking)])
            said.insert(0, f"This is a saved copy. Only the app offers {things}.")
        link = in_app(self.app, "Open in the app", self.target.route, self.target.query)
        row = Row([note(literal(" ".join(said))), link], "lacking")
        return Stack([row], "details") if said else None
