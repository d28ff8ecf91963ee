"""Where each link, image and figure of a chapter leads in the site, and what it needs there."""

from hashlib import blake2b
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from pgm_core import PgmError
from pgm_core.errors import LimitError
from pgm_lessons.chapters.catalogue import FIRST
from pgm_lessons.chapters.source import lesson_in
from pgm_lessons.routes import ROUTES
from pgm_lessons.settings import Query, Settings, changed, query_text
from pgm_ui.publishing.sources import Source, Text
from pgm_ui.static.recording import SMALL, record
from pgm_ui.static.target import RECORDED, Target, in_app, parse_link

MOST_VIEWS = 500


class Wanted(NamedTuple):
    """A view to record."""

    target: Target
    where: str  # the file and line that ask for it
    captions: str = ""  # of the figures that show it


class Place(NamedTuple):
    recording: str
    step: Query

    @property
    def address(self) -> str:
        return f"{self.recording}.html?{query_text(self.step)}".removesuffix("?")


class Linker:
    def __init__(self, source: Source, app: str) -> None:
        self.source, self.app = source, app
        self.views: dict[str, Wanted] = {}  # by the name of the recording, and of its page
        self.files: dict[str, bytes] = {}  # images and the like, by their paths in the site
        self._pages = {text.path: text.page for text in (source.index, *source.chapters)}

    def figure(self, text: Text, address: str, where: str, caption: str) -> Place:
        return self._place(Wanted(self._target(text, address).checked(), where, caption))

    def link(self, text: Text, address: str, where: str) -> str | None:
        """None for what only the app can show, if there is no app."""
        parts = urlsplit(address)
        if parts.scheme or parts.netloc or not parts.path:
            return address
        if lesson_in(address) is None:
            return self._file(text, unquote(parts.path), parts.fragment)
        target = self._target(text, address)
        s = Settings(target.query)
        if target.is_chapter and self.source.lessons:
            if page := self.source.lessons.get((target.route, s.get("chapter") or FIRST)):
                return page
            raise PgmError(f"/{target.route} has no chapter {s.get('chapter')}.")
        needs_app = target.is_chapter or s.get("view") == "worksheet"
        needs_app |= target.route in ROUTES and target.route not in RECORDED
        if not needs_app:
            target.checked()
        if live := in_app(self.app, "", target.route, target.query):
            return f"{live.route}?{query_text(live.params)}".removesuffix("?")
        if needs_app or not (target.figure().view.steps or record(target, "", SMALL).is_whole):
            return None
        return self._place(Wanted(target, where)).address

    def image(self, text: Text, address: str) -> str:
        parts = urlsplit(address)
        if lesson_in(address) is not None:
            raise PgmError("A figure must stand alone in its paragraph, between empty lines.")
        if parts.scheme or parts.netloc:
            return address
        if parts.path in RECORDED:
            raise PgmError(f"A link to a lesson starts with a slash: /{parts.path}.")
        return self._file(text, unquote(parts.path), parts.fragment)

    def _file(self, text: Text, name: str, fragment: str) -> str:
        path, content = self.source.file(text, name)
        if not (page := self._pages.get(path)):
            if path.lower().endswith(".md"):
                raise PgmError(f"{path} is not among the chapters that are published.")
            self.files[page := f"files/{path}"] = content
        return f"{quote(page)}#{fragment}".removesuffix("#")

    def _target(self, text: Text, address: str) -> Target:
        return parse_link(address, lambda name: self.source.file(text, name)[1])

    def _place(self, wanted: Wanted) -> Place:
        """Links that differ only in their step share a recording."""
        target, page = wanted.target, wanted.target.figure()
        step: Query = {page.view.steps.name: (str(page.step),)} if page.view.steps else {}
        others = sorted(changed(target.query, dict.fromkeys(step)).items())
        name = f"{target.route}-{blake2b(ascii(others).encode(), digest_size=4).hexdigest()}"
        first = self.views.get(name, wanted)
        self.views[name] = first._replace(captions=f"{first.captions} {wanted.captions}")
        if len(self.views) > MOST_VIEWS:
            raise LimitError(f"A site may have {MOST_VIEWS} different views. Publish it in parts.")
        return Place(name, step)
