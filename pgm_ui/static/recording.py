"""Recording a view: the frames of a figure, with where each of their controls leads."""

import re
from collections.abc import Iterator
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
from pgm_ui.static.choices import PICK, cut_down, rebuilt
from pgm_ui.static.exercises import record_exercise
from pgm_ui.static.exploring import Explorer, Run
from pgm_ui.static.reel import Json, Reel, action
from pgm_ui.static.target import PRACTICE, Target, in_app

MOST_STEPS = 1_000
_ENTRIES = "clicking an entry"


class Budget(NamedTuple):
    """For a view's choices. Its own steps are always recorded."""

    frames: int = 700
    characters: int = 8_000_000


USUAL, SMALL = Budget(), Budget(150, 1_500_000)


class Recording(NamedTuple):
    text: str  # JSON
    signs: frozenset[str]  # in its formulas


def record(target: Target, app: str = "", budget: Budget = USUAL, doing: str = "") -> Recording:
    """With an app, links lead there. Without one they are left out."""
    reel = Reel()
    if target.route == PRACTICE:
        record_exercise(reel, target, app)
    else:
        _Recorder(reel, target, app, doing or "Drawing the steps…").record(budget)
    return Recording(reel.text(), maths_signs("".join(reel.parts.values())))


class _Recorder:
    def __init__(self, reel: Reel, target: Target, app: str, doing: str) -> None:
        first = Run(target.figure())
        if len(first.all_steps) > MOST_STEPS:
            raise LimitError(
                f"This view has {len(first.all_steps):,} steps, and a saved one may have "
                f"{MOST_STEPS:,}. Choose a smaller model."
            )
        self.reel, self.target, self.app, self.doing = reel, target, app, doing
        self.explorer = Explorer(target, first)
        self.numbers: dict[Run, int] = {}
        self.lacking: dict[str, None] = {}
        self.undoes = False

    def record(self, budget: Budget) -> None:
        first = self.explorer.first
        middle = Painter().draw(first.frame(len(first.all_steps) // 2).body)
        each = sum(map(len, middle.parts.values())) + 1
        self.explorer.explore(min(budget.frames, budget.characters // each), self.doing)
        self.numbers = {run: k for k, run in enumerate(self.explorer.runs)}
        done, total = 0, sum(len(run.steps) for run in self.numbers)
        for run in self.numbers:
            frames = {}
            for step in sorted(run.steps):
                report(self.doing, (done := done + 1) / total)
                frames[step] = self._frame(run, step)
            notices = [Notice(text) for text in run.page.settings.notices if text != TOO_LARGE]
            head = {"parameter": run.parameter, "last": run.all_steps[-1]}
            self.reel.runs.append(
                head | {"notices": "".join(map(render, notices)), "frames": frames}
            )
        if foot := [*self._foot()]:
            self.reel.runs[0]["foot"] = render(Stack([Row(foot, "lacking")], "details"))

    def _frame(self, run: Run, step: int) -> Json:
        frame, moves = run.frame(step), Json()

        def works(control: Control, values: list[object]) -> bool:
            found = [self.explorer.move(run, step, control, value) for value in values]
            if None in found:
                return False
            for value, move in zip(values, found, strict=True):
                if isinstance(move, str):
                    moves[action(control.key, value)] = {"refusal": move}
                elif move:
                    self.undoes |= move.undoes and not isinstance(control, Picks)
                    to: Json = {"run": self.numbers[move.run]}
                    to |= {"step": move.step} if move.step != step else {}
                    to |= {"said": render(move.say)} if move.say else {}
                    moves[action(control.key, value)] = to
            return True

        def lacks(what: str) -> None:
            self.lacking[what] = None

        def kept(block: Item) -> Item:
            if isinstance(block, Link):
                return in_app(self.app, block.label, block.route, block.params)
            return cut_down(block, works, lacks)

        picks = next((x for x in walk(frame.body) if isinstance(x, Picks)), None)

        def pick(found: re.Match[str]) -> str:
            if picks and works(picks, [unescape(found[1])]):
                return found[0]
            lacks(_ENTRIES)
            return ""

        skeleton, drawn = self.reel.draw(rebuilt(frame.body, kept))
        parts = {}
        for name, html in drawn.items():
            if (new := PICK.sub(pick, html)) != html:
                left = PICK.findall(new)
                new = new if left else new.replace(' role="grid"', "", 1)
                skeleton = skeleton.replace(name, name := f"{name}-{len(left)}")
            parts[name] = new
        return self.reel.frame(Drawn(skeleton, parts), frame.waits, moves)

    def _foot(self) -> Iterator[Item]:
        """The words around a figure may ask for what this copy cannot do."""
        said = ["One choice may undo another here."] if self.undoes else []
        if self.lacking:
            said.insert(0, f"In this saved copy, {joined([*self.lacking])} would need the app.")
        if said:
            yield note(literal(" ".join(said)))
            yield in_app(self.app, "Open in the app", self.target.route, self.target.query)
