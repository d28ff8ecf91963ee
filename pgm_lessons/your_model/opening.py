"""Where a model comes from: nothing, a sample, a file or pasted text. And Undo."""

from functools import partial

from pgm_blocks.content import Row
from pgm_blocks.controls import Button, Change, Field, Form, Popover, Select
from pgm_core.formats import load_text
from pgm_lessons.limits import LIMITS
from pgm_lessons.shared import choices
from pgm_lessons.shared.picker import upload
from pgm_lessons.shared.samples import STEMS
from pgm_lessons.your_model.history import BLANKS, opened, started
from pgm_lessons.your_model.work import Work


def opening_tools(work: Work) -> Row:
    def start(name: str) -> Change:
        return work.open(started(name))

    def read(text: str) -> Change:
        return work.open(opened(choices.as_own(load_text(text, limits=LIMITS))))

    def mover(label: str, by: int) -> Button:
        move = partial(work.move, by) if work.can_move(by) else None
        return Button(label.lower(), label, move, label.lower(), repeats=True)

    starts = BLANKS | {stem: choices.named(stem).title for stem in STEMS}
    text = Field("pasted", "The text of a model file, in any of the formats", lines=10)
    tools = [
        Select("start", "Start from nothing, or from a sample", starts, None, start),
        upload(work.s, lambda own: work.open(opened(own))),
        Popover("Paste", [Form("open_pasted", [text], "Open", lambda form: read(form["pasted"]))]),
        mover("Undo", -1),
        mover("Redo", 1),
    ]
    return Row(tools, "opening")
