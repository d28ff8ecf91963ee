"""Model files. A file is read whole and right, or refused with the cause and the place."""

import gzip
import io
import os
import zlib
from pathlib import Path
from typing import BinaryIO, NamedTuple

from pgm_core.errors import LimitError, PgmError, listed
from pgm_core.factors.model import Model
from pgm_core.files import FilePath
from pgm_core.formats import blog, blog_writer
from pgm_core.formats.other_tools import cautions
from pgm_core.formats.portable import adapted
from pgm_core.formats.reading import Progress, at, check_size, to_text
from pgm_core.formats.registry import FORMATS, Format, recognised
from pgm_core.formats.uai_evidence import dump_evidence, with_evidence
from pgm_core.limits import DEFAULT_LIMITS, Limits
from pgm_core.parfactors.model import ParfactorModel

__all__ = [
    "FORMATS",
    "Written",
    "dump",
    "dump_evidence",
    "dump_parfactors",
    "load_bytes",
    "load_text",
    "parfactors_from",
    "read_file",
    "read_parfactors",
    "with_evidence",
    "write_file",
]

_PROGRESS_STEPS = 40


class Written(NamedTuple):
    text: str
    notices: tuple[str, ...]  # what the format leaves out or changes
    cautions: tuple[str, ...] = ()  # why pyAgrum or pgmpy may not read it right


def read_file(path: FilePath, limits: Limits, evidence_file: FilePath | None) -> Model:
    """Read a model from disk, as `pgm_core.load` describes."""
    file = Path(path)
    known = _format_of(file.name)
    model = _read(known.decode(_contents(file, limits)), known, limits)
    if evidence_file is None and known is FORMATS[".uai"]:
        evidence_file = _evidence_beside(file)
    if evidence_file is None:
        return model
    with at(Path(evidence_file).name):
        return with_evidence(model, _contents(Path(evidence_file), limits), limits=limits)


def load_bytes(
    data: bytes, filename: str, *, limits: Limits = DEFAULT_LIMITS, progress: Progress | None = None
) -> Model:
    """Read a model from a file's contents, such as an upload."""
    known = _format_of(filename)
    check_size(data, filename, limits)
    text = known.decode(_unpacked(io.BytesIO(data), filename, limits))
    return _read(text, known, limits, progress)


def load_text(text: str, *, limits: Limits = DEFAULT_LIMITS) -> Model:
    """Read a pasted model. How it starts tells the format."""
    check_size(text, "The text", limits)
    if not text.strip():
        raise PgmError("The text is empty.")
    text = to_text(text)
    if (known := recognised(text)) is None:
        raise PgmError(
            "Cannot tell the format from how the text starts. Paste a whole file in one of "
            f"these formats: {', '.join(dict.fromkeys(f.name for f in FORMATS.values()))}."
        )
    return _read(text, known, limits)


def read_parfactors(path: FilePath, limits: Limits) -> ParfactorModel:
    """Read a parfactor model from disk, as `pgm_core.load_parfactors` describes."""
    return parfactors_from(_contents(Path(path), limits), limits=limits)


def parfactors_from(source: bytes | str, *, limits: Limits = DEFAULT_LIMITS) -> ParfactorModel:
    """Read a parfactor model from typed text, or from a file's contents."""
    check_size(source, "The text", limits)
    text = to_text(source)
    if (known := recognised(text)) not in (None, FORMATS[".blog"]):
        raise PgmError(
            f"This is a ground model in {known and known.name}. A parfactor model is written in "
            "BLOG, and starts like 'type Person;'."
        )
    return blog.read(text, limits)


def dump_parfactors(model: ParfactorModel) -> Written:
    """A parfactor model as the text of a .blog file."""
    return Written(*blog_writer.write(model))


def dump(model: Model, extension: str, *, portable: bool = False) -> Written:
    """A model as the text of a file with this extension, such as '.bif'.

    If `portable`, the model is first adapted to what pyAgrum and pgmpy can read.
    """
    known = FORMATS.get("." + extension.lower().removeprefix("."))
    if known is None or known.write is None:
        writable = listed(e for e, f in FORMATS.items() if f.write)
        raise PgmError(f"Cannot write this format: the name must end in one of {writable}.")
    model, changes = adapted(model, known.tools) if portable and known.tools else (model, [])
    model, renamed = known.fit(model)
    text, notices = known.write(model), (*changes, *renamed, *known.notices(model))
    return Written(text, notices, tuple(cautions(model, known.tools)))


def write_file(
    model: Model | ParfactorModel, path: FilePath, *, portable: bool = False
) -> tuple[str, ...]:
    """Write a model to disk. Returns what the format leaves out, and where it may not open."""
    file = Path(path)
    extension = _extension(file.name)
    if isinstance(model, ParfactorModel):
        if extension != ".blog":
            return write_file(model.ground(), path, portable=portable)
        written = dump_parfactors(model)
    elif extension == ".blog":
        raise PgmError("A .blog file holds parfactors: save pgm.acp(model).parfactor_model().")
    elif extension == ".evid":
        written = Written(dump_evidence(model), ())
    else:
        written = dump(model, extension, portable=portable)
    data = written.text.encode()
    try:
        file.write_bytes(gzip.compress(data, mtime=0) if _is_packed(file.name) else data)
    except OSError as error:
        raise PgmError(f"Cannot write {path}: {error.strerror}.") from error
    remedy = "" if portable else " pgm_core.formats.write_file(…, portable=True) adapts the file."
    return (*written.notices, *(caution + remedy for caution in written.cautions))


def _read(text: str, named: Format, limits: Limits, progress: Progress | None = None) -> Model:
    shown = 0

    def report(done: float) -> None:
        nonlocal shown
        if progress and (step := min(int(done * _PROGRESS_STEPS), _PROGRESS_STEPS)) > shown:
            shown = step
            progress(step / _PROGRESS_STEPS)

    model = (recognised(text) or named).read(text, limits, report)  # Weka's .bif is XMLBIF
    report(1)
    return model


def _format_of(filename: str) -> Format:
    extension = _extension(filename)
    if extension == ".evid":
        raise PgmError(f"{filename} holds only evidence. Open it together with its .uai file.")
    if extension not in FORMATS:
        raise PgmError(
            f"Cannot tell the format of {filename}: the name must end in "
            f"{' or '.join(FORMATS)}, optionally followed by .gz."
        )
    return FORMATS[extension]


def _extension(filename: str) -> str:
    return Path(filename.lower().removesuffix(".gz")).suffix


def _is_packed(filename: str) -> bool:
    return filename.lower().endswith(".gz")


def _evidence_beside(file: Path) -> Path | None:
    """For x.uai or x.uai.gz, the file x.uai.evid or x.evid."""
    plain = file.with_suffix("") if _is_packed(file.name) else file
    endings = (".evid", ".EVID", ".evid.gz")
    beside = (file.with_name(name + end) for name in (plain.name, plain.stem) for end in endings)
    return next(filter(os.path.isfile, beside), None)


def _contents(path: Path, limits: Limits) -> bytes:
    try:
        with path.open("rb") as file:
            return _unpacked(file, path.name, limits)
    except OSError as error:
        raise PgmError(f"Cannot open {path}: {error.strerror}.") from error


def _unpacked(file: BinaryIO, filename: str, limits: Limits) -> bytes:
    try:
        source = gzip.GzipFile(fileobj=file) if _is_packed(filename) else file
        data = source.read(limits.file_bytes + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise PgmError(f"{filename} is damaged or is not a gzip file: {error}.") from error
    if len(data) > limits.file_bytes:
        raise LimitError(f"{filename} holds more than the limit of {limits.file_bytes:,} bytes.")
    return data
