"""Publishing for those who use no terminal: files in, and the site back as a zip file."""

from collections.abc import Mapping

from pgm_blocks.content import Blocks, Code, Columns, Panel, Row, note
from pgm_blocks.controls import Button, Change, Download, Field, File, Upload, put
from pgm_blocks.frames import View, still
from pgm_blocks.text import literal, plural
from pgm_core import PgmError
from pgm_core.errors import listed
from pgm_lessons.cache import once
from pgm_lessons.chapters.catalogue import chapters
from pgm_lessons.limits import LIMITS
from pgm_lessons.settings import Settings
from pgm_ui.output import zipped
from pgm_ui.publishing.site import build_site
from pgm_ui.publishing.sources import built_in, unzipped, uploaded
from pgm_ui.static.target import app_address

FILES = "course_files"
EXAMPLE = """# Week 3: messages

Text, with mathematics such as $\\psi_1$.

![Press Next four times.](/message-passing?model=student)

![Now compute one.](/practice?kind=message&level=1&seed=2)
"""


def view(s: Settings) -> View:
    app = s.get("app") or ""
    address = Field(
        "app",
        "The address of a running PGM Lab for the site to link to, if your students have one",
        app,
        lambda text: put(app=app_address(text.strip()) or None),
        "https://…",
    )
    panels = [
        Panel(_built_in(app), title="The built-in course"),
        Panel(_own(s.recall(FILES, dict) or {}, app), title="Your own chapters"),
    ]
    after = (
        "Unpack the zip file and open **index.html**, or put the folder on a web space or in your "
        "learning platform. It needs no server and no internet."
    )
    return still([Columns(panels, widths=(2, 3)), address, after])


def _built_in(app: str) -> Blocks:
    def make() -> File:
        return File("course.zip", once((FILES, app), lambda: zipped(build_site(built_in(), app))))

    return [
        f"All {len(chapters())} chapters, with their figures and exercises.",
        Row([Download("publish_built_in", "Download the site", make, primary=True)]),
        note("The first time, this takes about a minute."),
    ]


def _own(files: Mapping[str, bytes], app: str) -> Blocks:
    def add(new: Mapping[str, bytes]) -> Change:
        together = {**files, **unzipped(new)}
        if sum(map(len, together.values())) > LIMITS.file_bytes:
            raise PgmError(f"Together the files may take {LIMITS.file_bytes // 10**6} MB.")
        return Change(remember={FILES: together})

    def make() -> File:
        return File("course.zip", zipped(build_site(uploaded(files), app)))

    def forget() -> Change:
        return Change(remember={FILES: {}})

    held = f"**{plural(len(files), 'file')}:** {literal(listed(sorted(files), 12))}"
    buttons = [
        Upload("upload", "Add files", add, "A file replaces an earlier one of its name.", True),
        Download("publish_own", "Download the site", make if files else None, primary=bool(files)),
        Button("forget_files", "Remove the files", forget) if files else None,
    ]
    return [
        "Add a Markdown file for each chapter, with the models and images that they name, or a "
        "zip file of their folder. An image whose target is a lesson's link becomes a live figure:",
        Code(EXAMPLE, "markdown"),
        Row(buttons),
        held if files else note("Your files are held only while this tab is open."),
    ]
