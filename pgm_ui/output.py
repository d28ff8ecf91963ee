"""Writing results: all of them or none, and never over somebody else's file.

A hidden record in the folder holds a digest of each file that was written there. A file is ours
only while it has that digest, so one that has been edited since is safe too.
"""

import io
import json
import zipfile
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from pgm_core import PgmError
from pgm_core.errors import listed

Files = Mapping[str, bytes]  # by their paths inside a folder, with / between the parts

RECORD = ".pgm-lab-files.json"


def write_file(path: Path, content: bytes) -> None:
    write_folder(path.parent, {path.name: content})


def write_folder(folder: Path, files: Files, replacing: str = "") -> None:
    """With a name in `replacing`, the files last written under that name go, unless edited."""
    record = _read_record(folder)

    def is_ours(name: str) -> bool:
        return _digest_at(folder / name) in {digests.get(name, "") for digests in record.values()}

    if outside := [name for name in files if not _is_inside(folder, name)]:
        raise PgmError(f"Nothing was written: {listed(outside)} would lie outside {folder}.")
    new = {name: x for name, x in files.items() if _digest_at(folder / name) != _digest(x)}
    if taken := [x for x in new if _is_there(folder / x) and not is_ours(x)]:
        raise PgmError(
            f"Nothing was written, since it would replace {listed(folder / x for x in taken)}, "
            "which PGM Lab did not write or which has been changed since. "
            "Move that away, or choose another place."
        )
    before = record.get(replacing, {})
    stale = [x for x in before if replacing and x not in files and _is_inside(folder, x)]
    stale = [*filter(is_ours, stale)]
    record[replacing] = ({} if replacing else before) | {x: _digest(files[x]) for x in files}
    _exchange(folder, new | {RECORD: json.dumps(record, indent=1).encode()}, stale)


def zipped(files: Files) -> bytes:
    """The same files as one download."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def _exchange(folder: Path, new: Files, stale: list[str]) -> None:
    """Everything is written aside first. If a move then fails, the earlier ones are undone."""
    with ExitStack() as made:
        _make_folder(folder, made.callback)
        with TemporaryDirectory(dir=folder, prefix=".pgm-lab-") as aside, ExitStack() as moved:
            for k, content in enumerate(new.values()):
                Path(aside, f"new{k}").write_bytes(content)
            for k, name in enumerate([*new, *stale]):
                path = folder / name
                if _is_there(path):
                    moved.callback(path.replace(Path(aside, f"old{k}")).replace, path)
                if name in new:
                    _make_folder(path.parent, moved.callback)
                    moved.callback(Path(aside, f"new{k}").replace(path).unlink)
            moved.pop_all()
        made.pop_all()
    for inner in sorted({p for name in stale for p in Path(name).parents[:-1]}, reverse=True):
        with suppress(OSError):  # it is not empty
            (folder / inner).rmdir()


def _make_folder(folder: Path, to_undo: Callable[[Callable[[], None]], object]) -> None:
    for path in reversed([folder, *folder.parents]):
        if not path.is_dir():
            if _is_there(path):
                raise PgmError(f"Nothing was written: {path} is a file, and not a folder.")
            path.mkdir()
            to_undo(path.rmdir)


def _read_record(folder: Path) -> dict[str, dict[str, str]]:
    with suppress(OSError, ValueError, AttributeError, TypeError):
        return {k: dict(v) for k, v in json.loads((folder / RECORD).read_bytes()).items()}
    return {}


def _is_inside(folder: Path, name: str) -> bool:
    return folder.resolve() in (folder / name).resolve().parents


def _is_there(path: Path) -> bool:
    return path.is_symlink() or path.exists()


def _digest_at(path: Path) -> str | None:
    return _digest(path.read_bytes()) if path.is_file() else None


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()
