"""Blocks that a visitor acts on.

The browser sends a control's key and a value. The newest frame is then searched for that key, and
`act` says what changes. So a handler sees the newest settings, and a control that has gone does
nothing. A handler refuses with a PgmError, which is shown at its control beside what was typed.
"""

import base64
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pgm_blocks.banks import Bank
from pgm_blocks.content import Block, Blocks, Document, Sentence
from pgm_blocks.text import Rich
from pgm_core import PgmError

Value = str | int | Sequence[str] | None  # of a parameter; None removes it
Params = Mapping[str, Value]


@dataclass(frozen=True)
class Change:
    params: Params = field(default_factory=dict)  # of the address
    afresh: bool = False  # whether the other parameters go
    remember: Mapping[str, object] = field(default_factory=dict)  # see Settings.recall
    say: Sentence | None = None  # stands in for the frame's sentence, until the next step
    notice: str = ""  # for the top of the page, until the next change


def put(**params: Value) -> Change:
    return Change(params)


@dataclass(frozen=True)
class Archive:
    """The files of a folder, which are downloaded as a zip."""

    files: Mapping[str, bytes | str | Document]  # by their paths


class File(NamedTuple):
    name: str
    content: bytes | str | Document | Archive | Bank  # the last two are written as the name says


class Window(NamedTuple):
    """What a Dialog opens."""

    title: str
    blocks: Blocks


Outcome = Change | File | Window | None


class Control(Block):
    key: str  # of its own in a frame

    def act(self, value: object) -> Outcome:
        raise NotImplementedError


@dataclass
class Select(Control):
    """With the value None it acts on a choice and is empty again, like a click on a graph."""

    key: str
    label: Rich
    options: Mapping[str, str]  # value -> wording
    value: str | None
    on_change: Callable[[str], Change]
    look: Literal["menu", "switch", "tabs", "radio"] = "menu"

    @property
    def chosen(self) -> str:
        return self.value or ""

    def act(self, value: object) -> Outcome:
        is_new = isinstance(value, str) and value in self.options and value != self.value
        return self.on_change(str(value)) if is_new else None


@dataclass
class MultiSelect(Control):
    key: str
    label: Rich
    options: Mapping[str, str]
    values: Sequence[str]
    on_change: Callable[[list[str]], Change]
    placeholder: str = ""
    look: Literal["menu", "typed", "pills"] = "menu"  # "typed" also takes what is no option

    def act(self, value: object) -> Outcome:
        """One addition or removal at a time, so that quick ones add up."""
        match value:
            case ["add", str(x)] if x not in self.values:
                if x in self.options or self.look == "typed":
                    return self.on_change([*self.values, x])
            case ["remove", str(x)] if x in self.values:
                return self.on_change([y for y in self.values if y != x])
            case ["clear"]:
                return self.on_change([])
        return None


@dataclass
class Toggle(Control):
    key: str
    label: Rich
    value: bool
    on_change: Callable[[bool], Change]

    def act(self, value: object) -> Outcome:
        return self.on_change(bool(value))


@dataclass
class Field(Control):
    """Text counts on Enter and on leaving the box, so before whatever is clicked next."""

    key: str
    label: Rich
    value: str = ""
    on_change: Callable[[str], Change] | None = None  # None inside a Form
    placeholder: str = ""
    lines: int = 1
    enter: str = ""  # the key of a button that Enter then presses
    look: str = ""

    def act(self, value: object) -> Outcome:
        return self.on_change(str(value)) if self.on_change else None


@dataclass
class WholeNumber(Control):
    key: str
    label: Rich
    value: int
    low: int
    high: int
    on_change: Callable[[int], Change]
    look: Literal["box", "slider", "pager"] = "box"
    step: int = 1

    def act(self, value: object) -> Outcome:
        """Typed text, or 1 or -1 from the buttons beside it."""
        if isinstance(value, int):
            return self.on_change(min(max(self.value + value * self.step, self.low), self.high))
        text = str(value).strip()
        if not (text.isdecimal() and len(text) < 20 and self.low <= int(text) <= self.high):
            raise PgmError(f"Type a whole number from {self.low:,} to {self.high:,}.")
        return self.on_change(int(text))


@dataclass
class Button(Control):
    key: str
    label: Rich
    on_click: Callable[[], Change | File] | None  # None disables it
    icon: str = ""  # a name in pgm_ui/render/icons.py
    primary: bool = False
    repeats: bool = False  # whether a double click counts twice

    def act(self, value: object) -> Outcome:
        return self.on_click() if self.on_click else None


@dataclass
class Download(Button):
    """Its click gives a File."""

    icon: str = "download"


@dataclass
class Dialog(Control):
    """A button that opens a window over the page."""

    key: str
    label: Rich
    icon: str
    make: Callable[[], Window]

    def act(self, value: object) -> Window:
        return self.make()


@dataclass
class Upload(Control):
    key: str
    label: Rich
    on_files: Callable[[Mapping[str, bytes]], Change]  # by their names
    hint: str = ""
    multiple: bool = False

    def act(self, value: object) -> Outcome:
        """The files come by name, in Base64."""
        if not isinstance(value, dict) or not value:
            return None
        return self.on_files({name: base64.b64decode(text) for name, text in value.items()})


@dataclass
class Form(Control):
    """Fields that count together, on Enter or on a click of its button."""

    key: str
    fields: Sequence[Field]
    label: Rich
    on_submit: Callable[[Mapping[str, str]], Change]  # by the fields' keys
    icon: str = ""

    def act(self, value: object) -> Outcome:
        typed = value if isinstance(value, dict) else {}
        return self.on_submit({f.key: str(typed.get(f.key, f.value)) for f in self.fields})


@dataclass
class Grid(Control):
    """A table to type or paste into. Its key names the table, so that no edit reaches another."""

    key: str
    heads: Sequence[str]
    rows: Sequence[Sequence[str]]
    editable: range  # the columns; those before it name the row
    on_edit: Callable[[Mapping[tuple[int, int], str]], Change]  # by row and editable column
    wrong: Sequence[tuple[int, int]] = ()  # cells to mark, counted the same way

    def act(self, value: object) -> Outcome:
        """The first row and editable column, and a block of texts from there on."""
        match value:
            case [int(top), int(left), list(block)] if min(top, left) >= 0 and any(block):
                room = len(self.rows) - top, len(self.editable) - left
                size = len(block), max(map(len, block))
                if size[0] > room[0] or size[1] > room[1]:
                    hint = " Are its rows and columns swapped?" if size[::-1] == room else ""
                    raise PgmError(
                        "Nothing was pasted: the block has {} × {} cells, and from here there is "
                        "room for {} × {}.{}".format(*size, *room, hint)
                    )
                rows = enumerate(block, top)
                return self.on_edit(
                    {(r, c): str(text) for r, row in rows for c, text in enumerate(row, left)}
                )
        return None


@dataclass
class Picks(Control):
    """Unseen. It hears the clicks on a frame's table cells and rows that have a `pick`."""

    on_pick: Callable[[str], Change]
    key: str = "pick"

    def act(self, value: object) -> Outcome:
        return self.on_pick(str(value))


@dataclass
class Link(Block):
    label: Rich
    route: str
    params: Params = field(default_factory=dict)


@dataclass
class Popover(Block):
    """It closes once a form, an upload or a button in it has worked."""

    label: Rich
    blocks: Blocks
    icon: str = ""

    @property
    def children(self) -> Blocks:
        return self.blocks


@dataclass
class Handout(Block):
    """Unseen. Download lists it as HTML and LaTeX."""

    title: str
    detail: Rich
    make: Callable[[], Document] | None  # None past a limit
