"""A widget whose input is refused keeps what was typed, and shows the cause."""

from collections.abc import Callable

from pgm_core import PgmError
from pgm_ui import notices
from pgm_ui.lessons.editor.work import history


def guarded(widget: str, act: Callable[[object], None]) -> Callable[..., None]:
    """A widget's callback whose refusal is kept, with what was typed, for `show`."""

    def attempt(typed: object = None) -> None:
        try:
            act(typed)
        except PgmError as error:
            history().refused = widget, typed, str(error)

    return attempt


def typed_in(widget: str, otherwise: str) -> str:
    refused = history().refused
    return str(refused[1]) if refused and refused[0] == widget else otherwise


def show(*widgets: str) -> None:
    if (refused := history().refused) and refused[0] in widgets:
        notices.show(f"{refused[2]} The model is unchanged.", "error")
