"""A link to a view, checked strictly: where the app would leave something out, this refuses."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from urllib.parse import urlsplit

from pgm_blocks.content import Heading, Notice, walk
from pgm_blocks.controls import Link, Params
from pgm_core import PgmError
from pgm_core.errors import listed
from pgm_core.formats import load_bytes
from pgm_core.formats.reading import to_text
from pgm_core.formats.registry import FORMATS
from pgm_lessons.cache import cached
from pgm_lessons.chapters.page import is_chapter
from pgm_lessons.lifted_inference import sources as parfactors
from pgm_lessons.limits import LIMITS
from pgm_lessons.routes import LESSONS
from pgm_lessons.settings import Query, Settings, changed, parse_query
from pgm_lessons.shared.choices import OWN, UPLOAD, Choice, as_own
from pgm_lessons.visit import MODES, FigureVisit, Page, Visit

PRACTICE = "practice"
RECORDED = [*LESSONS, PRACTICE]


@dataclass(frozen=True)
class Target:
    route: str
    query: Query
    memory: Mapping[str, object] = field(default_factory=dict)  # see Settings.memory

    @property
    def is_chapter(self) -> bool:
        return is_chapter(self.route, Settings(self.query))

    def figure(self, query: Query | None = None) -> Page:
        visit = FigureVisit(memory={self.route: dict(self.memory)})
        return visit.open(self.route, self.query if query is None else query)

    def with_model(self, own: Choice) -> "Target":
        return Target(self.route, changed(self.query, {"model": own.name}), {OWN: own})

    def heading(self) -> Heading:
        page = Visit(memory={self.route: dict(self.memory)}).open(self.route, self.query)
        return next(block for block in walk(page.frame().body) if isinstance(block, Heading))

    def checked(self) -> "Target":
        if self.route not in RECORDED:
            raise PgmError(f"/{self.route} is no lesson. There are {listed(RECORDED, 20)}.")
        if self.is_chapter:
            raise PgmError("This is a chapter, and not one view. pgm-lab publish saves chapters.")
        if needs_file(self.query) and not self.memory:
            raise PgmError("The link does not carry its model. Put the model's file after model=.")
        page = self.figure()
        steps, s = page.view.steps, page.settings
        if s.rejections:
            raise PgmError(" ".join(s.rejections).replace(" was left out:", " does not work:"))
        if steps and (step := s.get(steps.name) or "").isdecimal() and int(step) > steps.last:
            raise PgmError(f"There is no {steps.name} {step}: the last is {steps.last}.")
        for block in walk(page.frame().body):
            if isinstance(block, Notice) and block.kind == "error":
                raise PgmError(block.text)
        if self.route == PRACTICE and s.get("view") not in (None, "solve"):
            raise PgmError("Of Practice, only a question can be saved. A worksheet has Download.")
        return self


def parse_link(link: str, read: Callable[[str], bytes]) -> Target:
    """A path such as /loopy?step=2, or a whole address. `read` gives a file that `model=` names."""
    try:
        parts = urlsplit(link)
    except ValueError:
        raise PgmError(f"{link} is no address.") from None
    route = parts.path.rstrip("/").rpartition("/")[2] or "home"
    dropped = dict.fromkeys([*MODES, "embed", "embed_options"])
    target = Target(route, changed(parse_query(parts.query), dropped))
    name = Settings(target.query).get("model") or ""
    if PurePath(name.lower().removesuffix(".gz")).suffix not in FORMATS:
        return target
    content = read(name)
    try:
        if route == "lifted-inference":
            source = parfactors.written(to_text(content))
            query = changed(target.query, {"model": source.name})
            return Target(route, query, {parfactors.YOURS: source})
        return target.with_model(_model_in(name, content))
    except PgmError as error:
        raise PgmError(f"{name} was not opened. {error}") from None


def read_from_disk(name: str) -> bytes:
    try:
        return Path(name).read_bytes()
    except OSError as error:
        raise PgmError(f"The model {name} was not opened: {error.strerror}.") from None


@cached
def _model_in(name: str, content: bytes) -> Choice:
    """A model without a title goes by its file's name."""
    model = load_bytes(content, name, limits=LIMITS)
    model.info = replace(model.info, title=model.info.title or PurePath(name).stem)
    return as_own(model)


def app_address(text: str) -> str:
    """Where the app is served, without the last slash."""
    if text and not text.lower().startswith(("http://", "https://")):
        raise PgmError(f"The app's address must start with http:// or https://, unlike {text}.")
    return text.partition("?")[0].partition("#")[0].rstrip("/")


def in_app(app: str, label: str, route: str, params: Params) -> Link | None:
    """None without an app, or for a model that no link can carry."""
    if not app or needs_file(params):
        return None
    return Link(label, f"{app}/{'' if route == 'home' else route}", params)


def needs_file(params: Params) -> bool:
    return (Settings(changed({}, params)).get("model") or "").partition(".")[0] == UPLOAD
