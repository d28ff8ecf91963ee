"""A learner's moves, which change the address and can be undone."""

from dataclasses import dataclass
from typing import NamedTuple

from pgm_blocks.controls import Button, Change, Params, Value
from pgm_lessons.settings import Query, Settings, changed

REMEMBERED = 200


class Move(NamedTuple):
    before: Params
    after: Query


@dataclass(frozen=True)
class Moves:
    s: Settings
    listed_in: str  # the parameter that gets one more value with each usual move
    also: tuple[str, ...] = ()  # the other parameters that describe the learner's work

    def make(self, **params: Value) -> Change:
        before = {name: self.s.query.get(name) for name in params}
        move = Move(before, self._work(changed(self.s.query, params)))
        return Change(params, remember={self.listed_in: (*self._history()[-REMEMBERED:], move)})

    def undo_button(self) -> Button:
        possible = self._history() or self.s.get_list(self.listed_in)
        return Button("undo", "Undo", self._undo if possible else None, "undo", repeats=True)

    def _undo(self) -> Change:
        """Work that came in a link has no history, so it loses the last item of its list."""
        if history := self._history():
            return Change(history[-1].before, remember={self.listed_in: history[:-1]})
        return Change({self.listed_in: (self.s.get_list(self.listed_in) or [])[:-1]})

    def _history(self) -> tuple[Move, ...]:
        """The moves so far, if they lead to the work that the page shows."""
        history = self.s.recall(self.listed_in, tuple) or ()
        return history if history and history[-1].after == self._work(self.s.query) else ()

    def _work(self, query: Query) -> Query:
        return Settings(query).carried("model", self.listed_in, *self.also)
