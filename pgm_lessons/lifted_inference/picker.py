"""Choosing, typing or uploading a parfactor model."""

from collections.abc import Mapping
from dataclasses import replace

from pgm_blocks.content import Row
from pgm_blocks.controls import Change, Field, Form, Popover, Select, Upload
from pgm_core import PgmError
from pgm_core.formats import parfactors_from
from pgm_core.formats.reading import to_text
from pgm_lessons.heavy_jobs import BYTES_PER_FILE_BYTE, room_for
from pgm_lessons.lifted_inference import sources
from pgm_lessons.lifted_inference.sources import SAMPLES, UPLOAD, YOURS, Source
from pgm_lessons.limits import LIMITS
from pgm_lessons.settings import Settings
from pgm_lessons.shared.picker import TOO_LARGE

TYPING = "Change anything. Tables list true before false, and the last argument changes fastest."
HINT = "A .blog file with parfactors. No other visitor sees it."
LONGEST_EDITED = 20_000  # characters; every frame carries the text


def pick_parfactors(s: Settings) -> tuple[Source, Row]:
    source = sources.in_address(s)
    if source.name.startswith(UPLOAD):
        s.notices.append(TOO_LARGE)

    def start_with(name: str) -> Change:
        return Change({"model": name, "view": s.get("view")}, afresh=True)

    def use(text: str) -> Change:
        new = sources.written(text)
        return replace(start_with(new.name), remember={YOURS: new})

    def upload(files: Mapping[str, bytes]) -> Change:
        name, content = next(iter(files.items()))
        try:
            with room_for(BYTES_PER_FILE_BYTE * len(content)):
                parfactors_from(content, limits=LIMITS)
            return use(to_text(content))
        except PgmError as error:
            reason = f"{name} was not opened, and the model in use is unchanged. {error}"
            raise PgmError(reason) from None

    titles = SAMPLES | {x.name: x.title for x in (s.recall(YOURS, Source), source) if x}
    fits = len(source.text) <= LONGEST_EDITED
    too_long = "This model is too long to edit here. Download it, or type a new one."
    text = Field("text", TYPING if fits else too_long, source.text if fits else "", lines=16)
    form = Form("typed", [text], "Use this model", lambda typed: use(typed["text"]))
    controls = [
        Select("model", "Model", titles, source.name, start_with),
        Popover("Edit", [form]),
        Upload("upload", "Upload", upload, HINT),
    ]
    return source, Row(controls, "picker parfactors")
