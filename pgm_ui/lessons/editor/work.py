"""The visitor's work: every version since the visit began, of which one is shown."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import streamlit as st

from pgm_core import Factor, Model
from pgm_core.editing.drafts import Draft
from pgm_core.factors.model import equations
from pgm_ui import choices, picker, url
from pgm_ui.choices import Choice
from pgm_ui.limits import LIMITS
from pgm_ui.text import bold, escape, series

BLANKS = {"new": "An empty Bayesian network", "new-markov": "An empty Markov network"}
REMEMBERED = 100


@dataclass(frozen=True, eq=False)
class Version:
    choice: Choice | None  # the last good model, unless there is no variable yet
    directed: bool
    said: str  # what led here, as HTML
    drafts: Mapping[Factor, Draft] = field(default_factory=dict)  # unfinished tables
    place: Mapping[str, str | None] = field(default_factory=dict)  # what was being edited

    @property
    def name(self) -> str:
        """In a URL."""
        return self.choice.name if self.choice else "new" if self.directed else "new-markov"


@dataclass
class History:
    versions: list[Version] = field(default_factory=list)
    at: int = -1
    own: Choice | None = None  # the visitor's own model, when this page last saw it
    refused: tuple[str, object, str] | None = None  # the widget, what was typed, and the cause


def history() -> History:
    found: History = st.session_state.setdefault("history", History())
    return found


def current() -> Version:
    return history().versions[history().at]


def resume(default: str) -> Version:
    """Take up what a link asks for, or what was uploaded in a lesson. Undo leads back from both."""
    past = history()
    if (own := choices.own()) and own is not past.own:
        _push(_opened(own))
    if (name := url.get("model")) in BLANKS:
        if not past.versions or name != current().name:
            _push(_blank(name == "new"))
    elif choice := picker.in_url():
        _follow_link(choice)
    elif not past.versions:
        _push(_opened(choices.named(st.session_state.get("chosen", default))))
    past.own = choices.own()
    if len(past.versions) > 1 or past.own:
        _publish()
    return current()


def start(name: str) -> None:
    """From nothing or from a sample."""
    _show(_blank(name == "new") if name in BLANKS else _opened(choices.named(name)))


def open_own(model: Model) -> None:
    _show(_opened(choices.as_own(model)))


def revise(model: Model | None, said: str, renames: bool = False, **place: str | None) -> None:
    """A change to the model. An unfinished table stays, unless the change reshaped it."""
    old = current()
    before, after = old.choice.model.factors if old.choice else (), model.factors if model else ()
    became = dict(zip(before, after, strict=True)) if renames else {f: f for f in after}
    drafts = {became[f]: replace(d, factor=became[f]) for f, d in old.drafts.items() if f in became}
    if dropped := [f.name for f in old.drafts if f not in became]:
        said += f" What was unfinished in {series(dropped)} is set aside; Undo brings it back."
    choice = choices.as_own(model) if model else None
    _show(Version(choice, old.directed, said, drafts, _here() | place))


def revise_table(draft: Draft, finish: Callable[[Factor], Model], said: str) -> None:
    """A draft replaces the model's table only once all of it is valid."""
    old, here = current(), _here()
    others = {f: d for f, d in old.drafts.items() if f is not draft.factor}
    if problem := draft.problem():
        said = f"{bold(draft.factor.name)} keeps its last good numbers for now. {escape(problem)}"
        _show(replace(old, said=said, drafts=others | {draft.factor: draft}, place=here))
    else:
        _show(Version(choices.as_own(finish(draft.finished())), old.directed, said, others, here))


def move(by: int) -> None:
    """Undo or redo, and show the place of that change."""
    past = history()
    if 0 <= past.at + by < len(past.versions):
        changed = past.versions[max(past.at, past.at + by)]
        past.at, past.refused = past.at + by, None
        _publish(**changed.place)


def look_at(**place: str | None) -> None:
    history().refused = None
    url.put(**place)


def _here() -> dict[str, str | None]:
    return {name: url.get(name) for name in ("variable", "factor")}


def _follow_link(choice: Choice) -> None:
    """An own model next to the current version was reached by the browser's Back or Forward."""
    past = history()
    for k in (past.at, past.at - 1, past.at + 1) if choice.is_own else (past.at,):
        if 0 <= k < len(past.versions) and past.versions[k].name == choice.name:
            past.at = k
            return
    _push(_opened(choice))


def _opened(choice: Choice) -> Version:
    directed = any(f.child for f in choice.model.factors)
    info = choice.model.info
    given = f", and the evidence {series(equations(info.evidence), 3)}" * bool(info.evidence)
    said = (
        f"{bold(info.title or 'Your model')} has {choice.sizes}{given}. Click a variable, "
        "and change its name, states, edges or numbers."
    )
    return Version(choice, directed, said)


def _blank(directed: bool) -> Version:
    name = BLANKS["new" if directed else "new-markov"]
    return Version(None, directed, f"{bold(name)}. Name its first variable, and press Enter.")


def _show(version: Version) -> None:
    _push(version)
    _publish(**{"variable": None, "factor": None, **version.place})


def _push(version: Version) -> None:
    past = history()
    kept = [*past.versions[: past.at + 1][-REMEMBERED:], version]
    while len(kept) > 2 and _entries(kept) > 2 * LIMITS.model_entries:
        del kept[0]
    past.versions, past.at, past.refused = kept, len(kept) - 1, None


def _entries(versions: list[Version]) -> int:
    """Versions share the tables that they did not change."""
    tables = {f for version in versions if version.choice for f in version.choice.model.factors}
    drafts = {d for version in versions for d in version.drafts.values()}
    return sum(f.size for f in tables) + sum(d.values.size for d in drafts)


def _publish(**place: str | None) -> None:
    """The address and the lessons follow the version that is shown."""
    version = current()
    if (choice := version.choice) is not None:
        if choice.is_own:
            choices.keep(choice)
            history().own = choice
        picker.follow(choice)
        choices.mark_unfinished(choice, [str(f.name) for f in version.drafts])
    if place or url.get("model") != version.name:
        url.put(model=version.name, **place)
