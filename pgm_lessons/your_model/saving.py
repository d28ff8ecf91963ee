"""Keeping the model beyond the visit."""

import re
from dataclasses import replace

from pgm_blocks.content import Blocks, Notice, Row, Text, note
from pgm_blocks.controls import Change, Download, Field, File
from pgm_blocks.text import literal, series
from pgm_core import Model, PgmError
from pgm_core.editing.structure import with_info
from pgm_core.formats import Written, dump, dump_evidence
from pgm_lessons.cache import slow
from pgm_lessons.settings import Settings
from pgm_lessons.shared.choices import UPLOAD
from pgm_lessons.your_model.history import Version
from pgm_lessons.your_model.work import Work

KINDS = {  # by extension: the name, and what it is for
    "json": ("JSON", "PGM Lab's own format. It keeps everything."),
    "bifxml": ("XMLBIF", "The best choice for pyAgrum and pgmpy."),
    "bif": ("BIF", "For bnlearn and others."),
    "net": ("NET", "For Hugin and others."),
    "uai": ("UAI", "For inference solvers."),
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

    names = {extension: name for extension, (name, _) in KINDS.items()}
    kind = work.s.select("Format", "format", names, look="switch")
    fields = Row([field("title"), field("description", "wide")])
    return [fields, Row([kind]), *_offer(work.s, model, kind.chosen)]


def _offer(s: Settings, model: Model, extension: str) -> Blocks:
    """The download, what it leaves out, and a way round what other tools cannot read."""
    name, purpose = KINDS[extension]
    portable = s.toggle("Adapt the file to pyAgrum and pgmpy", "portable")
    file = _written(model, extension, portable.value)
    filename = (re.sub(r"\W+", "-", model.info.title).strip("-")[:60] or "model") + f".{extension}"
    offers = [_download(f"save_{extension}", name, filename, file.text, purpose)]
    if extension == "uai" and file.text and model.info.evidence:
        evidence, remark = dump_evidence(model), "Goes with the UAI file."
        offers.append(_download("save_evidence", "Evidence", f"{filename}.evid", evidence, remark))
    adapted = _written(model, extension, True) if file.cautions else None
    is_of_use = (adapted and adapted.text) or (portable.value and extension != "json")
    return [
        portable if is_of_use else None,
        Notice(" ".join(file.cautions)) if file.cautions else None,
        *offers,
        *map(literal, file.notices),
    ]


def _download(key: str, label: str, filename: str, text: str, remark: str) -> Row:
    save = (lambda: File(filename, text.encode(errors="replace"))) if text else None
    return Row([Download(key, label, save, primary=True), remark], "file")


@slow("Writing the file…")
def _written(model: Model, extension: str, portable: bool) -> Written:
    """The file, or no text and why this format cannot hold the model."""
    try:
        return dump(model, extension, portable=portable)
    except PgmError as error:
        return Written("", (), (str(error),))
