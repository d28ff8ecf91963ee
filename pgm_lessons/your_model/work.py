"""What an edit does to the history, the address and the model that the lessons open."""

import zlib
from collections.abc import Mapping
from copy import copy
from dataclasses import replace

import numpy as np

from pgm_blocks.content import Sentence
from pgm_blocks.controls import Change, Params, Value
from pgm_blocks.text import Rich, bold, literal, series
from pgm_core import Factor, Model, Variable
from pgm_core.editing.drafts import Draft, draft_of
from pgm_core.editing.structure import replace_factor
from pgm_core.errors import listed
from pgm_lessons.settings import Settings
from pgm_lessons.shared.choices import OWN, Choice, as_own
from pgm_lessons.your_model.history import HISTORY, History, Version, resumed

PLACE = ("variable", "factor", "grid_page")  # the parameters that say what is being edited


def place(**params: Value) -> Params:
    """Go to a variable or a table. What is not given is at its default."""
    return dict.fromkeys(PLACE) | params


class Work:
    def __init__(self, s: Settings) -> None:
        self.s, self.history = s, resumed(s)
        self.version = self.history.versions[self.history.at]
        self.factors = self.version.model.factors if self.version.model else ()
        self.here = {name: s.get(name) for name in PLACE}

    @property
    def outline(self) -> int:
        """It stays the same while every cell of every table means the same, as after a rename."""
        scopes = [(f.child, [(v.name, v.states) for v in f.variables]) for f in self.factors]
        return self.version.outline or zlib.crc32(ascii(scopes).encode())

    def open(self, version: Version) -> Change:
        return _show(self.history.opening(version), place())

    def ask(self, new: Variable, said: Rich) -> Change:
        """The model stays as it is until the visitor answers."""
        assert self.version.model
        warning = (
            f"The new states of {new.name} are not in the model yet. Say where its numbers go "
            "under Edit, on the page Your model."
        )
        choice = as_own(self.version.model)._replace(warning=warning)
        where = self.here | {"variable": new.name}
        return self._record(replace(self.version, choice=choice, said=said, place=where, asked=new))

    def answering(self, x: str) -> "Work":
        """For a change of this variable's states, which settles any question about them."""
        work = copy(self)
        if self.version.asked and self.version.asked.name == x:
            work.version = replace(self.version, asked=None)
        return work

    def revise(self, model: Model | None, said: Rich, where: Params | None = None) -> Change:
        """An unfinished table stays, unless the change reshaped it. What else goes is named."""
        drafts = self.version.drafts
        kept = {f: d for f, d in drafts.items() if model and f in model.factors}
        lost = _lost(self.version.model, model)
        lost += [f"what was unfinished in {f.name}" for f in drafts if f not in kept]
        if lost:
            said += f" **That drops** {series(lost)}. Undo takes it back."
        return self._edit(model, said, kept, where or self.here)

    def rename(self, model: Model, said: Rich, variable: str) -> Change:
        """The same table stays in view, and all that is unfinished stays, under the new names."""
        became = dict(zip(self.factors, model.factors, strict=True))
        drafts = {became[f]: replace(d, factor=became[f]) for f, d in self.version.drafts.items()}
        names = {old.name: new.name for old, new in became.items()}
        where = self.here | {"variable": variable, "factor": names.get(self.here["factor"])}
        return self._edit(model, said, drafts, where, self.outline)

    def draft(self, factor: Factor) -> Draft:
        return self.version.drafts.get(factor) or draft_of(factor)

    def revise_table(self, model: Model, draft: Draft, verb: str) -> Change:
        """A draft replaces the model's table only once all of it is valid."""
        drafts, name = dict(self.version.drafts), bold(draft.factor.name)
        if _same_cells(draft, self.draft(draft.factor)):
            return Change(say=Sentence(f"That changes nothing in {name}."))
        if problem := draft.problem():
            said = f"{name} keeps its last good numbers for now. {literal(problem)}"
            drafts[draft.factor] = draft
        else:
            said = f"{verb} {name}. The model has the new numbers."
            drafts.pop(draft.factor, None)
            model = replace_factor(model, draft.factor, draft.finished())
        return self._edit(model, said, drafts, self.here, self.outline)

    def can_move(self, by: int) -> bool:
        return 0 <= self.history.at + by < len(self.history.versions)

    def move(self, by: int) -> Change:
        """Undo or redo, and show the place of that change."""
        old, new = self.history.at, self.history.at + by
        return _show(replace(self.history, at=new), self.history.versions[max(old, new)].place)

    def _edit(
        self,
        model: Model | None,
        said: Rich,
        drafts: Mapping[Factor, Draft],
        where: Params,
        outline: int | None = None,
    ) -> Change:
        choice = _as_own(model, drafts) if model else None
        if asked := self.version.asked:
            said += f" The states that you typed for {literal(asked.name)} are set aside."
        return self._record(Version(choice, self.version.directed, said, drafts, where, outline))

    def _record(self, version: Version) -> Change:
        return _show(self.history.then(version), place(**version.place))


def _lost(old: Model | None, new: Model | None) -> list[str]:
    """What the old model stored, and the new one has no place for."""
    if not (old and new):
        return []
    states = {x: v.states for x, v in new.variables.items()}
    lost = [
        f"the evidence {x} = {state}"
        for x, state in old.info.evidence.items()
        if x not in new.info.evidence and states.get(x) != old.variables[x].states
    ]
    return [*lost, "the stored clique tree"] if old.info.tree and not new.info.tree else lost


def _show(history: History, where: Params) -> Change:
    """The address and the lessons follow the version that is shown."""
    version = history.versions[history.at]
    own = version.choice if version.choice and version.choice.is_own else history.own
    memory = {HISTORY: replace(history, own=own), OWN: own}
    return Change({"model": version.name, **where}, remember=memory)


def _same_cells(a: Draft, b: Draft) -> bool:
    close = np.allclose(a.values, b.values, rtol=1e-12, atol=0, equal_nan=True)
    return close and a.unreadable == b.unreadable


def _as_own(model: Model, drafts: Mapping[Factor, Draft]) -> Choice:
    warning = (
        f"Your edit of {listed([str(f.name) for f in drafts])} is not finished, so the last good "
        "numbers are used here. Finish it under Edit, on the page Your model."
    )
    return as_own(model)._replace(warning=warning if drafts else "")
