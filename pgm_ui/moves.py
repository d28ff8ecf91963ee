"""A learner's moves, which change the URL and can be undone."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import streamlit as st

from pgm_ui import url

REMEMBERED = 200


@dataclass(frozen=True)
class Moves:
    listed_in: str  # the parameter that gets one more value with each usual move
    also: tuple[str, ...] = ()  # the other parameters that describe the learner's work

    def make(self, **changes: url.Value) -> None:
        before = self._work() | {name: url.get_list(name) for name in changes}
        url.put(**changes)
        history = st.session_state.setdefault(f"moves_{self.listed_in}", [])
        history[:] = [*history[-REMEMBERED:], (before, self._work())]

    def undo_button(self) -> None:
        nothing = not (self._history() or url.get_list(self.listed_in))
        st.button("Undo", key="undo", icon=":material/undo:", disabled=nothing, on_click=self._undo)

    def button(
        self, label: str, icon: str, enabled: bool, changes: Callable[[], Mapping[str, url.Value]]
    ) -> None:
        """A move of many steps at once, such as starting over. Undo takes that back too."""
        st.button(
            label,
            key=label.lower().replace(" ", "_"),
            icon=f":material/{icon}:",
            disabled=not enabled,
            on_click=lambda: self.make(**changes()),
        )

    def _undo(self) -> None:
        """Work that came in a link has no history, so it loses the last item of its list."""
        if history := self._history():
            url.put(**history.pop()[0])
        else:
            url.put(**{self.listed_in: (url.get_list(self.listed_in) or [])[:-1]})

    def _history(self) -> list[tuple[dict[str, url.Value], dict[str, url.Value]]]:
        """The moves as (before, after), if they lead to the work that the page shows."""
        history = st.session_state.get(f"moves_{self.listed_in}")
        return history if history and history[-1][1] == self._work() else []

    def _work(self) -> dict[str, url.Value]:
        return {name: url.get_list(name) for name in ("model", self.listed_in, *self.also)}
