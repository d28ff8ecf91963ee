"""What a site is made from: the built-in chapters, a lecturer's folder, or their uploads."""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from pgm_blocks.text import literal
from pgm_core import PgmError
from pgm_lessons.chapters.catalogue import FIRST, chapters
from pgm_lessons.limits import LIMITS
from pgm_ui.render.downloads import file_stem

INDEX = "index.md"  # opens the table of contents, and is no chapter
INTRODUCTION = """# PGM Lab

Inference in probabilistic graphical models, one step at a time. Each chapter has figures to step
through, and questions that check your answer. You need only basic probability.
"""
_FRONT_MATTER = re.compile(r"\A---\n\w+:.*?\n---\n", re.DOTALL)


class Text(NamedTuple):
    path: str  # inside the source
    markdown: str
    page: str  # the name of its file in the site


@dataclass(frozen=True)
class Source:
    index: Text
    chapters: list[Text]
    read: Callable[[str], bytes | None] = lambda _: None  # by a path inside the source
    lessons: Mapping[tuple[str, str], str] = field(default_factory=dict)  # route, chapter -> page
    is_flat: bool = False  # whether folders in a path are ignored

    def file(self, beside: Text, name: str) -> tuple[str, bytes]:
        """Its path inside the source, and its content."""
        name = posixpath.basename(name) if self.is_flat else name
        path = posixpath.normpath(posixpath.join(posixpath.dirname(beside.path), name))
        if path.startswith("/") or ".." in path.split("/") or re.search(r"\\|^\w:|\0", path):
            raise PgmError(
                f"{name} leaves the source folder. Move it inside, and use a path with /."
            )
        if (content := self.read(path)) is None:
            raise PgmError(f"There is no file {path}.")
        return path, content


def built_in() -> Source:
    pages = {
        (c.route, c.name): f"{c.route}.html" if c.name == FIRST else f"{c.route}-{c.name}.html"
        for c in chapters()
    }
    texts = [Text(f"{c.route}/{c.name}.md", c.source, pages[c.route, c.name]) for c in chapters()]
    return Source(Text(INDEX, INTRODUCTION, "index.html"), texts, lessons=pages)


def on_disk(source: Path, out: Path) -> Source:
    """A folder, or one Markdown file with what is beside it. Nothing in `out` is a chapter."""
    if not source.exists():
        raise PgmError(f"There is no folder or file {source}.")
    folder, out = (source if source.is_dir() else source.parent).resolve(), out.resolve()

    def read(path: str) -> bytes | None:
        if not (file := (folder / path).resolve()).is_relative_to(folder):
            raise PgmError(f"{path} is a link to a place outside the source folder.")
        return file.read_bytes() if file.is_file() else None

    files = folder.rglob("*") if source.is_dir() else [folder / source.name]
    own = (f for f in files if out == folder or out not in f.parents or out in folder.parents)
    return _source(folder.name, [f.relative_to(folder).as_posix() for f in own], read)


def uploaded(files: Mapping[str, bytes]) -> Source:
    """Of loose files, a browser tells only the names. Any path that ends in one then finds it."""
    source = _source("Course", files, files.get)
    return replace(source, is_flat=not any("/" in path for path in files))


def unzipped(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """With the content of each zip file in its place, without a folder that holds all of it."""
    found: dict[str, bytes] = {}
    for name, content in files.items():
        found |= _inside(name, content) if name.lower().endswith(".zip") else {name: content}
    return found


def _inside(name: str, content: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            entries = [x for x in archive.infolist() if not (x.is_dir() or _is_hidden(x.filename))]
            if sum(x.file_size for x in entries) > LIMITS.file_bytes:
                raise PgmError(f"{name} holds more than {LIMITS.file_bytes // 10**6} MB.")
            files = {x.filename: archive.read(x) for x in entries}
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        raise PgmError(f"{name} is damaged, or has a password.") from None
    top = next(iter(files), "").partition("/")[0] + "/"
    is_one_folder = all(path.startswith(top) for path in files)
    return {path.removeprefix(top) if is_one_folder else path: x for path, x in files.items()}


def _source(title: str, paths: Iterable[str], read: Callable[[str], bytes | None]) -> Source:
    texts: dict[str, Text] = {}
    for path in sorted(paths, key=_in_reading_order):
        if not path.lower().endswith(".md") or _is_hidden(path) or (content := read(path)) is None:
            continue
        page = f"{file_stem(literal(PurePosixPath(path).with_suffix(''))) or 'chapter'}.html"
        if page in texts:
            raise PgmError(f"{texts[page].path} and {path} would both become {page}. Rename one.")
        texts[page] = Text(path, _decoded(path, content), page)
    if not texts:
        raise PgmError("There is no Markdown file (.md) to publish.")
    index = texts.pop("index.html", Text(INDEX, f"# {title}", "index.html"))
    return Source(index, [*texts.values()], read)


def _decoded(path: str, content: bytes) -> str:
    """Another tool's front matter becomes empty lines, so that the others keep their numbers."""
    try:
        text = re.sub(r"\r\n?", "\n", content.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise PgmError(f"{path}, line {line}: this is not UTF-8. Save the file as that.") from None
    return _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)


def _is_hidden(path: str) -> bool:
    return any(part.startswith((".", "_")) for part in path.split("/"))


def _in_reading_order(path: str) -> str:
    """Week 2 comes before week 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), path.lower())
