"""The instructor's view: choosing a worksheet, and downloading it with its key."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from pgm_blocks.content import Caption, Columns, Document, Notice, Panel, Row, Stack, Title, note
from pgm_blocks.controls import Button, Download, File, MultiSelect, Select, WholeNumber, put
from pgm_blocks.frames import View, still
from pgm_blocks.text import plural, series
from pgm_lessons.practice import sheets
from pgm_lessons.practice.questions import FIRST, LEVEL_NAMES, on_model
from pgm_lessons.settings import Settings
from pgm_lessons.shared.choices import Choice
from pgm_practice import KINDS, worksheet
from pgm_practice.catalogue import MOST_QUESTIONS, STANDARD_KINDS, Item
from pgm_practice.own.drawing import OWN_KINDS

SUBTITLE = "Questions to print and hand out, with worked answers to mark them by."
PREVIEWED = 3


def view(s: Settings, switch: Select, choice: Choice | None, picker: Row) -> View:
    pills = select_kinds(s)
    kinds = pills.values or (list(OWN_KINDS) if choice else STANDARD_KINDS)
    count = _enter_count(s, len(kinds))
    level = s.select("Level", "levels", {"": "Rising"} | LEVEL_NAMES)
    seed = s.seed(FIRST.seed)
    items = worksheet(kinds, count.value, seed.value, int(level.chosen) if level.chosen else None)

    remark = "The kinds take turns. The same settings always give the same sheet."
    if choice and not pills.values:
        remark = f"With none picked, the sheet has the {len(OWN_KINDS)} kinds that can use a model."
    elif not pills.values:
        others = [kind.title for name, kind in KINDS.items() if name not in STANDARD_KINDS]
        remark = (
            f"With none picked, the sheet has the {len(STANDARD_KINDS)} standard kinds: all but "
            f"{series(others, len(others))}."
        )
    if (left_out := len(kinds) - count.value) > 0:
        remark += f" **Too few questions:** {plural(left_out, 'kind')} will not come up."
    pick_all = partial(put, kinds=list(KINDS)) if len(pills.values) < len(KINDS) else None
    clear = partial(put, kinds=None) if pills.values else None
    choices = [
        pills,
        Row([Button("all", f"Pick all {len(KINDS)}", pick_all), Button("none", "Clear", clear)]),
        note(remark),
        Caption("Worksheet"),
        _downloads("worksheet", seed.value, lambda: sheets.sheet(items, seed.value, choice)),
        Caption("Answer key"),
        _downloads("key", seed.value, lambda: sheets.key(items, seed.value, choice)),
        *(_unfit(items, choice) if choice else ()),
    ]
    start = sheets.sheet(items[:PREVIEWED], seed.value, choice)
    preview = Stack([Title(start.title), *start.blocks], "paper")
    panels = [
        Panel(choices, "", "Kinds of exercise"),
        Panel([preview], "preview", "How the sheet begins"),
    ]
    return still([Columns(panels, widths=[2, 3])], [picker, count, level, seed, switch])


def _unfit(items: Sequence[Item], choice: Choice) -> Iterator[Notice]:
    numbers: dict[str, list[int]] = {}
    for n, item in enumerate(items, start=1):
        if isinstance(reason := on_model(item, choice.model), str):
            numbers.setdefault(reason, []).append(n)
    for reason, found in numbers.items():
        which = f"{'Questions' if found[1:] else 'Question'} {series(found, len(found))}"
        yield Notice(f"{which} will have made-up tables, and not this model. {reason}")


def select_kinds(s: Settings) -> MultiSelect:
    chosen = list(dict.fromkeys(s.get_list("kinds") or []))
    if not set(chosen) <= set(KINDS):
        s.reject("kinds", "it is not one of the choices here.")
        chosen = []
    titles = {name: kind.title for name, kind in KINDS.items()}
    return MultiSelect(
        "kinds", "Kinds of exercise", titles, chosen, lambda x: put(kinds=x or None), look="pills"
    )


def _enter_count(s: Settings, default: int) -> WholeNumber:
    count = s.whole_number("count", default)
    if not 1 <= count <= MOST_QUESTIONS:
        s.reject("count", f"a worksheet has 1 to {MOST_QUESTIONS} questions.")
        count = default
    return WholeNumber("count", "Questions", count, 1, MOST_QUESTIONS, lambda new: put(count=new))


def _downloads(stem: str, seed: int, make: Callable[[], Document]) -> Row:
    def button(suffix: str, label: str) -> Download:
        return Download(f"{stem}_{suffix}", label, lambda: File(f"{stem}-{seed}.{suffix}", make()))

    return Row([button("html", "Printable HTML"), button("tex", "LaTeX")])
