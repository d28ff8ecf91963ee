"""Finding the states of a view that are worth recording: its steps, and its small choices.

A run is one choice of settings. From the first run, each control is tried with all its values at
every step, and kept if the frames that it leads to fit the budget. The budget counts frames and
characters, and not time, so the same link always gives the same file.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from pgm_blocks.content import Sentence, walk
from pgm_blocks.controls import Change, Control, Select
from pgm_blocks.frames import Frame
from pgm_core import PgmError
from pgm_lessons.progress import report
from pgm_lessons.settings import Query, Settings, changed
from pgm_lessons.visit import Page
from pgm_ui.static.choices import Chooser, choosers
from pgm_ui.static.target import Target

# A change of one of these leads to another view, or to one of endlessly many runs.
LEFT_TO_THE_APP = ("view", "model", "predict", "seed", "send", "edge", "assign")
MOST_COMBINED = 64  # frames, for choices that are made on top of each other

Key = tuple[tuple[str, tuple[str, ...]], ...]  # a run's parameters, without the step


@dataclass(eq=False)
class Run:
    page: Page
    steps: set[int] = field(default_factory=set)  # recorded; the others are the first run's
    _frames: dict[int, Frame] = field(default_factory=dict)

    @property
    def parameter(self) -> str:
        return self.page.view.steps.name if self.page.view.steps else ""

    @property
    def all_steps(self) -> range:
        return range(self.page.view.steps.last + 1 if self.page.view.steps else 1)

    def frame(self, step: int) -> Frame:
        if step not in self._frames:
            self._frames[step] = self.page.view.frame(step)
        return self._frames[step]


class Move(NamedTuple):
    run: Run
    step: int
    say: Sentence | None = None
    undoes: bool = False  # whether an earlier choice is lost


State = tuple[Run, int]


class Explorer:
    def __init__(self, target: Target, first: Run) -> None:
        self._target, self.first = target, first
        self._defaults = _defaults(first)
        self._runs = {self._key(first.page.settings.query): first}
        self._uses = defaultdict[str, list[tuple[int, Chooser]]](list)
        for step in first.all_steps:
            first.steps.add(step)
            for chooser in choosers(first.frame(step).body):
                self._uses[chooser.name].append((step, chooser))

    @property
    def runs(self) -> list[Run]:
        return [run for run in self._runs.values() if run.steps]

    def explore(self, budget: int, wanted: Callable[[Chooser], bool], doing: str) -> None:
        """Up to so many frames more. Menus come first, then clicks on graphs, then on cells."""
        menus = set()
        for kind, lasting in ("menu", True), ("graph", True), ("graph", False), ("cell", False):
            for name, uses in self._uses.items():
                if uses[0][1].kind != kind or not wanted(uses[0][1]):
                    continue
                report(doing)
                reached = (x for k, use in uses for x in self._reached(self.first, k, use, lasting))
                if (new := self._new(reached, budget)) is not None:
                    budget -= self._record(new)
                    menus |= {name} if kind == "menu" else set()
        if len(menus) > 1:
            self._record(self._new(self._combined(menus), min(budget, MOST_COMBINED)) or set())

    def move(self, run: Run, step: int, control: Control, value: object) -> Move | str | None:
        """Or a refusal, or None. If this choice was not recorded on top of others, those go."""
        try:
            change = control.act(value)
        except PgmError as error:
            return str(error)
        if not isinstance(change, Change):
            return None
        for start in dict.fromkeys([run, self.first]):
            if (query := self._after(start, step, change)) is None:
                continue
            to = self._runs.get(self._key(query))
            if to and (at := _step(to, query)) in to.steps:
                return Move(to, at, change.say, start is not run)
        return None

    def _reached(self, run: Run, step: int, use: Chooser, lasting: bool) -> Iterator[State | None]:
        """None for what cannot be recorded. A choice that is not lasting ends with its step."""
        for value in use.values:
            try:
                change = use.control.act(value)
            except PgmError:
                continue
            query = self._after(run, step, change) if isinstance(change, Change) else None
            if query is None:
                yield None
                continue
            if (key := self._key(query)) not in self._runs:
                self._runs[key] = Run(self._target.figure(dict(key)))
            to = self._runs[key]
            if lasting or to.all_steps != self.first.all_steps:
                yield from ((to, k) for k in to.all_steps)
            else:
                yield to, _step(to, query)

    def _combined(self, menus: set[str]) -> Iterator[State | None]:
        queue = [(run, k) for run in self.runs for k in run.steps]
        seen = set(queue)
        for run, step in queue:
            for use in choosers(run.frame(step).body):
                for state in self._reached(run, step, use, True) if use.name in menus else ():
                    if state and state not in seen:
                        seen.add(state)
                        queue.append(state)
                        yield state

    def _new(self, states: Iterable[State | None], most: int) -> set[State] | None:
        new = set()
        for state in states:
            if state and state[1] not in state[0].steps:
                new.add(state)
            if state is None or len(new) > most:
                return None
        return new

    def _record(self, states: set[State]) -> int:
        for run, step in states:
            run.steps.add(step)
        return len(states)

    def _after(self, run: Run, step: int, change: Change) -> Query | None:
        now = changed(run.page.settings.query, {run.parameter: step} if run.parameter else {})
        query = changed(now, change.params)
        leaves = any(query.get(name) != now.get(name) for name in LEFT_TO_THE_APP)
        return None if leaves or change.afresh or change.remember else query

    def _key(self, query: Query) -> Key:
        stepped = self.first.parameter or "step"
        return tuple(
            sorted(x for x in query.items() if x[0] != stepped and x not in self._defaults)
        )


def _step(run: Run, query: Query) -> int:
    return Settings(query).position(run.parameter, run.page.step, run.all_steps[-1])


def _defaults(run: Run) -> set[tuple[str, tuple[str, ...]]]:
    """What a menu shows at every step though the link does not say so."""
    shown = (
        {(x.key, (x.chosen,)) for x in walk(run.frame(step).body) if isinstance(x, Select)}
        for step in run.all_steps
    )
    return {x for x in set.intersection(*shown) if x[0] not in run.page.settings.query}
