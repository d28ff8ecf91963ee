"""One visitor's way through the pages: opening an address, and acting on what it shows."""

from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pgm_blocks.content import Item, walk
from pgm_blocks.controls import Change, Control
from pgm_blocks.frames import Frame, View
from pgm_core import PgmError
from pgm_lessons.chapters import page as chapter
from pgm_lessons.routes import WITH_A_MODEL, WORK, view_of
from pgm_lessons.settings import Query, Settings, changed
from pgm_lessons.shared import choices
from pgm_lessons.shared.choices import EARLIER, OWN, Choice, FileNeededError
from pgm_lessons.shared.page import as_figure
from pgm_lessons.shared.picker import ask_for_file

MODES = ("present", "predict")  # these stay when a page starts afresh


class Page(NamedTuple):
    route: str
    settings: Settings
    view: View
    kind: Literal["tool", "chapter", "figure"] = "tool"

    @property
    def step(self) -> int:
        return self.view.steps.start if self.view.steps else 0

    def frame(self) -> Frame:
        return self.view.frame(self.step)

    @property
    def identity(self) -> tuple[Hashable, ...] | None:
        """The same for all pages with the same frames. None if it holds a visitor's own work."""
        if self.settings.memory.keys() - {OWN, EARLIER}:
            return None
        stepped = self.view.steps.name if self.view.steps else ""
        others = sorted(changed(self.settings.query, {stepped: None}).items())
        return self.route, self.kind, tuple(others), *choices.owned(self.settings)


@dataclass
class Visit:
    """The little that is not in the address. Without it, every link still opens."""

    own: Choice | None = None
    earlier: tuple[Choice, ...] = ()
    chosen: str | None = None  # the model that follows the visitor from page to page
    work: Query = field(default_factory=dict)  # and their tree and run, with the model of those
    memory: dict[str, dict[str, object]] = field(default_factory=dict)  # by route

    def arrive(self, route: str, query: Query) -> Page:
        """By a link. If that names no model, the chosen one comes along.

        If it names nothing, as in the navigation bar, the work on that model does too.
        """
        if chapter.is_chapter(route, Settings(query)):
            return self.open(route, query)
        is_bare = query.keys() <= {*MODES}
        if route in WITH_A_MODEL and self.chosen:
            query = {"model": (self.chosen,), **query}
        if is_bare and self.work.get("model") == query.get("model"):
            query = query | Settings(self.work).carried(*WORK.get(route, ()))
        return self.open(route, query)

    def open(self, route: str, query: Query) -> Page:
        if chapter.is_chapter(route, s := Settings(query)):
            return Page(route, s, chapter.view(route, s), "chapter")
        if route in WITH_A_MODEL:
            self._note_model(Settings(query).get("model"))
        if route in WORK:
            self._note_work(query, WORK[route])
        own = {OWN: self.own, EARLIER: self.earlier} if self.own else {}
        settings = Settings(query, {**self.memory.get(route, {}), **own})
        settings.is_on("present")
        try:
            return Page(route, settings, view_of(route)(settings))
        except FileNeededError:
            return Page(route, settings, ask_for_file(settings))

    def apply(self, page: Page, change: Change) -> Page:
        remembered = dict(change.remember)
        if isinstance(own := remembered.pop(OWN, None), Choice):
            before = [c for c in (self.own, *self.earlier) if c and c.name != own.name]
            self.own, self.earlier = own, choices.worth_keeping(before)
        self.memory.setdefault(page.route, {}).update(remembered)
        kept = page.settings.carried(*MODES) if change.afresh else page.settings.query
        new = self.open(page.route, changed(kept, change.params))
        new.settings.rejections.clear()  # what a change has outdated is no fault of a link
        if change.notice:
            new.settings.notices.append(change.notice)
        return new

    def _note_work(self, query: Query, names: Sequence[str]) -> None:
        """A lesson that has no use for the evidence leaves it as it was."""
        same = self.work if self.work.get("model") == query.get("model") else {}
        self.work = changed(same, {name: query.get(name) for name in ("model", *names)})

    def _note_model(self, name: str | None) -> None:
        if name is None:
            self.chosen = None  # the browser's Back has led to before the choice
            return
        with suppress(PgmError, FileNeededError):
            choice = choices.named(name, *filter(None, [self.own]), *self.earlier)
            self.chosen = choice.name
            if choice.is_own and not self.own:  # it stays in the picker after another is chosen
                self.own = choice


class FigureVisit(Visit):
    """To a figure in a chapter. It shares only the reader's memory, so their model stays chosen."""

    def open(self, route: str, query: Query) -> Page:
        page = super().open(route, query)
        return page._replace(view=as_figure(page.view), kind="figure")


def find_control(blocks: Iterable[Item], key: str) -> Control | None:
    return next((b for b in walk(blocks) if isinstance(b, Control) and b.key == key), None)
