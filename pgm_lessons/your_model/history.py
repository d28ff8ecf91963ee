"""Every version of the model since the visit began, of which one is shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from pgm_blocks.controls import Params
from pgm_blocks.text import Rich, bold, series
from pgm_core import Factor, Model, Variable
from pgm_core.editing.drafts import Draft
from pgm_core.factors.model import equations
from pgm_lessons.limits import LIMITS
from pgm_lessons.settings import Settings
from pgm_lessons.shared import choices
from pgm_lessons.shared.choices import OWN, Choice

BLANKS = {"new": "An empty Bayesian network", "new-markov": "An empty Markov network"}
HISTORY = "history"  # its name in the page's memory
REMEMBERED = 100


@dataclass(frozen=True, eq=False)
class Version:
    choice: Choice | None  # the last good model, unless there is no variable yet
    directed: bool
    said: Rich  # what led here
    drafts: Mapping[Factor, Draft] = field(default_factory=dict)  # unfinished tables
    place: Params = field(default_factory=dict)  # what was being edited
    outline: int | None = None  # after a rename, the outline from before it: see Work.outline
    asked: Variable | None = None  # with typed states, until the visitor says what they mean

    @property
    def model(self) -> Model | None:
        return self.choice.model if self.choice else None

    @property
    def name(self) -> str:
        """In an address."""
        return self.choice.name if self.choice else "new" if self.directed else "new-markov"


@dataclass(frozen=True)
class History:
    versions: Sequence[Version] = ()
    at: int = -1
    own: Choice | None = None  # the visitor's own model, when this page last saw it

    def then(self, version: Version) -> "History":
        """What had been undone is forgotten, and so are the oldest versions."""
        kept = [*self.versions[: self.at + 1][-REMEMBERED:], version]
        while len(kept) > 2 and _entries(kept) > 2 * LIMITS.model_entries:
            del kept[0]
        return replace(self, versions=kept, at=len(kept) - 1)

    def opening(self, version: Version) -> "History":
        """Another model takes the place of the one shown."""
        shown = self.versions[self.at].choice if self.versions else None
        if shown and shown.is_own:
            version = replace(version, said=f"{version.said} **Undo brings back your last model.**")
        return self.then(version)

    def showing(self, wanted: Version) -> "History":
        """The browser's Back and Forward move among one's own versions. All else is a new start."""
        is_own = wanted.choice and wanted.choice.is_own
        for k in sorted(range(len(self.versions)), key=lambda k: abs(k - self.at)):
            if (is_own or k == self.at) and self.versions[k].name == wanted.name:
                return replace(self, at=k)
        return self.opening(wanted)


def resumed(s: Settings) -> History:
    """With what was uploaded in a lesson, and what the address names. Undo leads back from both."""
    history, own = s.recall(HISTORY, History) or History(), s.recall(OWN, Choice)
    if own and own is not history.own:
        history = replace(history.opening(opened(own)), own=own)
    if (name := s.get("model")) in BLANKS:
        return history.showing(started(name))
    return history.showing(opened(choices.in_address(s) or choices.named("student")))


def started(name: str) -> Version:
    """From nothing or from a sample."""
    if name not in BLANKS:
        return opened(choices.named(name))
    said = f"{bold(BLANKS[name])}. Name its first variable, and press Enter."
    return Version(None, name == "new", said)


def opened(choice: Choice) -> Version:
    info = choice.model.info
    given = f", and the evidence {series(equations(info.evidence), 3)}" if info.evidence else ""
    said = (
        f"{bold(info.title or 'Your model')} has {choice.sizes}{given}. Click a variable, "
        "and change its name, states, edges or numbers."
    )
    return Version(choice, any(f.child for f in choice.model.factors), said)


def _entries(versions: Sequence[Version]) -> int:
    """Versions share the tables that they did not change."""
    tables = {f for version in versions if version.model for f in version.model.factors}
    drafts = {d for version in versions for d in version.drafts.values()}
    return sum(f.size for f in tables) + sum(d.values.size for d in drafts)
