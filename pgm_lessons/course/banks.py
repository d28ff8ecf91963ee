"""The lecturer's view: choosing a question bank, and downloading it for Moodle or Canvas."""

from collections.abc import Iterator
from functools import partial

from pgm_blocks.banks import Boxes, Variant
from pgm_blocks.content import Blanks, Caption, Columns, Item, Notice, Panel, Row, Stack, note
from pgm_blocks.controls import Button, Download, File, WholeNumber, put
from pgm_blocks.frames import View, still
from pgm_blocks.text import literal, plural
from pgm_core import PgmError
from pgm_lessons.cache import cached
from pgm_lessons.course.variants import FORMATS, MOST_VARIANTS, bank, check_size, new_seed
from pgm_lessons.practice.printing import select_kinds
from pgm_lessons.practice.questions import FIRST, LEVEL_NAMES
from pgm_lessons.settings import Settings
from pgm_practice import KINDS, LEVELS

SUBTITLE = "Questions for Moodle or Canvas, with many variants, feedback and worked solutions."
VARIANTS = 10
LINE = 45  # letters of options that fit side by side
PLATFORMS = {
    "moodle": ("Moodle XML", "In Moodle: Question bank, Import, Moodle XML format."),
    "qti": ("QTI for Canvas", "In Canvas: Settings, Import Course Content, QTI .zip file."),
}


def view(s: Settings) -> View:
    pills = select_kinds(s)
    kinds = pills.values or list(KINDS)
    level = s.select("Level", "levels", {"": "All three"} | LEVEL_NAMES)
    levels = [int(level.chosen)] if level.chosen else list(LEVELS)
    variants = _enter_variants(s)

    def file(platform: str) -> File:
        """The seed is not in the address, since a link would then give the solutions away."""
        seed = new_seed()
        return File(f"bank-{seed}{FORMATS[platform]}", bank(kinds, levels, variants.value, seed))

    total = len(kinds) * len(levels) * variants.value
    picked = plural(len(kinds), "kind") if pills.values else f"All {len(kinds)} kinds"
    size = f"{picked} × {plural(len(levels), 'level')} × {plural(variants.value, 'variant')}"
    choices: list[Item] = [
        pills,
        Row([Button("none", "Clear", partial(put, kinds=None) if pills.values else None)]),
        f"{size}: up to **{plural(total, 'question')}**. Each download has new ones.",
    ]
    try:
        check_size(kinds, levels, variants.value)
    except PgmError as error:
        choices.append(Notice(str(error), "refused"))
    else:
        for platform, (label, how) in PLATFORMS.items():
            choices.append(Row([Download(platform, label, partial(file, platform)), note(how)]))
    shown = _example(kinds[-1] if pills.values else FIRST.kind, levels[0])
    preview = Stack([Caption(shown.name), *shown.given, *_blanks(shown)], "paper")
    panels = [Panel(choices, "", "Kinds of exercise"), Panel([preview], "preview", "An example")]
    return still([Columns(panels, widths=[1, 1])], [level, variants])


@cached
def _example(kind: str, level: int) -> Variant:
    return bank([kind], [level], 1, 0).categories[0].variants[0]


def _blanks(variant: Variant) -> Iterator[Item]:
    for part in variant.parts:
        if isinstance(part, Boxes):
            yield Blanks(part.label, [literal(box.name) for box in part.boxes], "boxes")
            continue
        texts = [literal(option.text) for option in part.options]
        if sum(map(len, texts)) <= LINE:
            yield Blanks(part.label, texts, "choice")
        else:
            yield from [part.label, *(f"□ {text}" for text in texts)]


def _enter_variants(s: Settings) -> WholeNumber:
    count = s.whole_number("variants", VARIANTS)
    if not 1 <= count <= MOST_VARIANTS:
        s.reject("variants", f"a bank has 1 to {MOST_VARIANTS} variants of a question.")
        count = VARIANTS
    return WholeNumber("variants", "Variants", count, 1, MOST_VARIANTS, lambda n: put(variants=n))
