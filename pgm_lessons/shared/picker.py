"""Choosing a sample, typing a graph, or uploading a model file and its evidence file."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from hashlib import blake2b
from pathlib import PurePath

from pgm_blocks.content import Heading, Notice, Row
from pgm_blocks.controls import Change, Field, Form, Popover, Select, Upload
from pgm_blocks.frames import View, still
from pgm_core import Model, PgmError
from pgm_core.errors import listed
from pgm_core.formats import load_bytes, with_evidence
from pgm_core.formats.typed_graph import read_graph, unjoined, write_graph
from pgm_lessons.cache import once
from pgm_lessons.heavy_jobs import BYTES_PER_FILE_BYTE, room_for
from pgm_lessons.limits import LIMITS
from pgm_lessons.progress import report
from pgm_lessons.settings import Settings
from pgm_lessons.shared import choices, graph_link
from pgm_lessons.shared.choices import OWN, Choice
from pgm_lessons.shared.page import lesson_page
from pgm_lessons.shared.samples import STEMS

HINT = (
    "A BIF, XMLBIF, Hugin NET, GeNIe XDSL, Netica, libDAI, UAI, BLOG or PGM Lab JSON file, "
    "which may be gzipped. Choose a UAI file's .evid with it, or after it. No other visitor sees "
    "your files."
)
GRAPH_HINT = (
    "Edges such as **A-B** or arrows such as **A->B**, with commas or new lines between them. "
    "A-B-C is a chain. Every variable gets two states, and you need no tables."
)
READING = "Reading the file…"
TOO_LARGE = (
    "This model is too large to be kept in the address. After a reload you will be asked for its "
    "file again."
)
YOUR_WORK = {
    "order": "elimination order",
    "edge": "tree",
    "assign": "moved factors",
    "cliques": "typed cliques",
    "evidence": "evidence",
    "send": "messages",
}


def pick_model(
    s: Settings, default: str, more: Sequence[str] = (), structural: bool = False
) -> tuple[Choice, Row]:
    """The model, and the controls that choose another. A structural lesson needs only a graph."""
    choice = choices.in_address(s) or choices.named(default)
    warning = "" if structural and choice.is_typed else choice.warning
    s.notices += filter(None, [*choice.model.notices, warning])
    if choice.needs_file:
        s.notices.append(TOO_LARGE)
    latest = {own.title: own for own in reversed(choices.owned(s))}  # of each model's versions
    offered = [*map(choices.named, (*STEMS, *more)), *latest.values(), choice]
    menu = _menu(s, offered, choice.name)
    opener = upload(s, lambda own: _start_with(s, own.name, own))
    if structural:
        return choice, Row([menu, opener, _type_a_graph(s, choice)], "picker structural")
    return choice, Row([menu, opener], "picker")


def ask_for_file(s: Settings) -> View:
    """In place of a view whose link could not carry its model."""
    text = "This link was made with a file that it does not carry. Upload it again."
    menu = _menu(s, [*map(choices.named, STEMS)], None)
    again = upload(s, lambda own: Change({"model": own.name}, remember={OWN: own}))
    heading = Heading("A file is needed", "Upload it to see the view, or choose a sample.")
    return lesson_page(heading, lambda: still([Notice(text)]), [Row([menu, again], "picker")])


def upload(s: Settings, on_open: Callable[[Choice], Change]) -> Upload:
    def read(files: Mapping[str, bytes]) -> Change:
        try:
            model = _model_in(files, s.recall(OWN, Choice))
        except PgmError as error:
            raise PgmError(
                f"{' with '.join(files)} was not opened, and the model in use is unchanged. {error}"
            ) from None
        return on_open(choices.as_own(model))

    return Upload("upload", "Upload", read, HINT, multiple=True)


def _type_a_graph(s: Settings, current: Choice) -> Popover:
    def use(typed: Mapping[str, str]) -> Change:
        choice = choices.typed(graph_link.graph_parameter(read_graph(typed[text.key])))
        change = _start_with(s, choice.name, choice)
        if alone := unjoined(typed[text.key]):
            said = f"Read as a node, and not as an edge's end: {listed(alone)}."
            return replace(change, notice=f"{said} {change.notice}".strip())
        return change

    now = write_graph(graph_link.linked_graph(current.name)) if current.is_typed else ""
    text = Field("graph_text", GRAPH_HINT, now, placeholder="A-B, B-C, C-D, D-A", lines=4)
    return Popover("Type a graph", [Form("graph", [text], "Use this graph", use)])


def _menu(s: Settings, offered: Sequence[Choice], value: str | None) -> Select:
    titles = {option.name: option.title for option in offered}
    return Select("model", "Model", titles, value, partial(_start_with, s))


def _start_with(s: Settings, name: str, own: Choice | None = None) -> Change:
    """Stay in the view, and drop the settings that belonged to the last model."""
    params = {"model": name, **s.carried("view", "algorithm")}
    notice = ""
    if left := [what for parameter, what in YOUR_WORK.items() if s.get_list(parameter)]:
        notice = f"Left with the last model: your {listed(left)}. The browser's Back returns there."
    return Change(params, afresh=True, remember={OWN: own} if own else {}, notice=notice)


def _model_in(files: Mapping[str, bytes], own: Choice | None) -> Model:
    evidence = [name for name in files if name.lower().endswith(".evid")]
    models = [name for name in files if name not in evidence]
    if len(models) > 1 or len(evidence) > 1:
        raise PgmError("Choose one model file, and at most one .evid file with it.")
    if models:
        name, content = models[0], files[models[0]]  # a class that uploads one file shares it
        report(READING)
        model = once((name, blake2b(content).digest()), partial(_read, name, content))
    elif own and all(map(str.isdecimal, own.model.variables)):  # as in UAI
        model = own.model
    else:
        raise PgmError("It holds only evidence. Upload its .uai file first, or both together.")
    return with_evidence(model, files[evidence[0]], limits=LIMITS) if evidence else model


def _read(name: str, content: bytes) -> Model:
    size = LIMITS.file_bytes if name.lower().endswith(".gz") else len(content)
    with room_for(BYTES_PER_FILE_BYTE * size):
        model = load_bytes(content, name, limits=LIMITS, progress=partial(report, READING))
    model.info = replace(model.info, title=model.info.title or PurePath(name).stem)
    return model
