"""Keeping the model beyond the visit."""

import re
from dataclasses import replace

from pgm_blocks.content import Blocks, Row, Text, note
from pgm_blocks.controls import Change, Download, Field, File
from pgm_blocks.text import literal, series
from pgm_core import Model, PgmError
from pgm_core.editing.structure import with_info
from pgm_core.formats import dump, dump_evidence
from pgm_lessons.cache import slow
from pgm_lessons.shared.choices import UPLOAD
from pgm_lessons.your_model.history import Version
from pgm_lessons.your_model.work import Work

PURPOSES = {
    "JSON": "PGM Lab's own format. It keeps everything.",
    "BIF": "For bnlearn, pgmpy, pyAgrum and others.",
    "UAI": "For inference solvers.",
}


def advice(version: Version) -> Text:
    if version.drafts:
        return note(
            f"**Finish {series(f.name for f in version.drafts)}.** Until then, no file or link has "
            "your new numbers, and reloading this tab loses them."
        )
    if version.name.startswith(UPLOAD):
        return note(
            "**Closing or reloading this tab loses this model**: it is too large for a link. "
            "To keep it, download a file under Save."
        )
    return note(
        "**Your work ends with your visit.** To keep this model, download a file under "
        "Save, or bookmark this page: its address holds the whole model."
    )


def save_panel(work: Work, model: Model) -> Blocks:
    def field(name: str, look: str = "") -> Field:
        def write(text: str) -> Change:
            info = replace(model.info, **{name: text.strip()})  # type: ignore[arg-type]
            if info == model.info:
                return Change()
            return work.revise(with_info(model, info), f"Changed the {name}.")

        return Field(name, name.capitalize(), getattr(model.info, name), write, look=look)

    stem = re.sub(r"\W+", "-", model.info.title).strip("-")[:60] or "model"
    offers = [_offer(name, f"{stem}.{name.lower()}", *_written(model, name)) for name in PURPOSES]
    if model.info.evidence and _written(model, "UAI")[0]:
        evidence = dump_evidence(model)
        offers.append(_offer("Evidence", f"{stem}.uai.evid", evidence, "Goes with the UAI file."))
    return [Row([field("title"), field("description", "wide")]), *offers]


def _offer(name: str, filename: str, text: str, remark: str) -> Row:
    save = (lambda: File(filename, text.encode(errors="replace"))) if text else None
    button = Download(f"save_{name.lower()}", name, save, primary=name == "JSON")
    return Row([button, literal(remark)], "file")


@slow("Writing the file…")
def _written(model: Model, format_name: str) -> tuple[str, str]:
    """The file and what to know about it, or no file and why this format cannot hold the model."""
    try:
        written = dump(model, f".{format_name.lower()}")
    except PgmError as error:
        return "", str(error)
    return written.text, " ".join([PURPOSES[format_name], *written.notices])
