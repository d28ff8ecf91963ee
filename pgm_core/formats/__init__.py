"""Model files. A file is read whole and right, or refused with the cause and the place."""

import gzip
import io
import os
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, NamedTuple

from pgm_core.errors import LimitError, PgmError, listed
from pgm_core.formats import bif, lab_json
from pgm_core.limits import DEFAULT_LIMITS, Limits
from pgm_core.model import Model


class Format(NamedTuple):
    read: Callable[[bytes, Limits], Model]
    write: Callable[[Model], str] | None = None


FORMATS = {
    ".json": Format(lab_json.read, lab_json.write),
    ".bif": Format(bif.read),
}


def load(path: str | os.PathLike[str], *, limits: Limits = DEFAULT_LIMITS) -> Model:
    """Read a model. The extension picks the format, and may be followed by .gz."""
    try:
        with Path(path).open("rb") as file:
            return _read(file, Path(path).name, limits)
    except OSError as error:
        raise PgmError(f"Cannot open {path}: {error.strerror}.") from error


def load_bytes(data: bytes, filename: str, *, limits: Limits = DEFAULT_LIMITS) -> Model:
    """Read a model from a file's contents, such as an upload."""
    return _read(io.BytesIO(data), filename, limits)


def save(model: Model, path: str | os.PathLike[str]) -> None:
    """Write a model. The extension picks the format."""
    writers = {extension: f.write for extension, f in FORMATS.items() if f.write}
    if (write := writers.get(Path(path).suffix.lower())) is None:
        raise PgmError(f"Cannot write {Path(path).name}: the name must end in {listed(writers)}.")
    text = write(model)
    try:
        Path(path).write_text(text, encoding="utf-8")
    except OSError as error:
        raise PgmError(f"Cannot write {path}: {error.strerror}.") from error


def _read(file: BinaryIO, filename: str, limits: Limits) -> Model:
    name = filename.lower()
    known = FORMATS.get(Path(name.removesuffix(".gz")).suffix)
    if known is None:
        raise PgmError(
            f"Cannot tell the format of {filename}: the name must end in "
            f"{' or '.join(FORMATS)}, optionally followed by .gz."
        )
    try:
        source = gzip.GzipFile(fileobj=file) if name.endswith(".gz") else file
        data = source.read(limits.file_bytes + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise PgmError(f"{filename} is damaged or is not a gzip file: {error}.") from error
    if len(data) > limits.file_bytes:
        raise LimitError(f"{filename} holds more than the limit of {limits.file_bytes:,} bytes.")
    return known.read(data, limits)
