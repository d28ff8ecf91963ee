"""Changing a variable's states. The visitor is asked before a number is moved or made up."""

from functools import partial

from pgm_blocks.content import Row, Stack
from pgm_blocks.controls import Button, Change, Field
from pgm_blocks.text import Rich, bold, plural, series
from pgm_core import Model, Variable
from pgm_core.editing import structure
from pgm_core.editing.drafts import draft_of
from pgm_core.editing.names import join_names, split_states
from pgm_core.editing.tables import Origins, readings
from pgm_lessons.limits import LIMITS
from pgm_lessons.your_model.work import Work


def states_field(work: Work, model: Model, old: Variable) -> Field:
    shown = _asked(work, old) or old

    def write(text: str) -> Change:
        if (new := Variable(old.name, split_states(text))) == shown:
            return Change()
        origins, *others = readings(old.states, new.states)
        if others:
            return work.ask(new, f"**Where do the numbers go?** Choose for {bold(new.name)} below.")
        if _emptied_rows(model, new, origins):
            return work.ask(new, f"**That leaves rows with only zeros.** {bold(new.name)} waits.")
        return _restate(work, model, new, origins)

    label = "States: add, rename or remove"
    return Field("states", label, join_names(shown.states), write, look="wide")


def states_question(work: Work, model: Model, old: Variable) -> Stack | None:
    """A button for each thing that the typed states can mean."""
    if not (new := _asked(work, old)):
        return None
    found = readings(old.states, new.states)
    labels = ["Rename in order", "Match by name"] if len(found) > 1 else ["Go ahead"]
    rows = []
    for k, (label, origins) in enumerate(zip(labels, found, strict=True)):
        button = Button(f"reading_{k}", label, partial(_restate, work, model, new, origins))
        rows.append(Row([button, _effects(model, new, origins)]))
    keep = Button(
        "keep_states", "Cancel", partial(_restate, work, model, old, range(len(old.states)))
    )
    return Stack([*rows, Row([keep, f"The states stay {series(old.states)}."])], "readings")


def _asked(work: Work, old: Variable) -> Variable | None:
    new = work.version.asked
    return new if new and new.name == old.name else None


def _restate(work: Work, model: Model, new: Variable, origins: Origins) -> Change:
    x, work = new.name, work.answering(new.name)
    revised = structure.change_variable(model, x, new, LIMITS, origins)
    said = f"{bold(x)} has the states {series(new.states)}. {_effects(model, new, origins)}"
    if list(origins) == list(range(len(model.variables[x].states))):
        return work.rename(revised, said, x)
    return work.revise(revised, said, work.here | {"variable": x})


def _effects(model: Model, new: Variable, origins: Origins) -> Rich:
    old, table = model.variables[new.name].states, structure.table_of(model, new.name)
    pairs = list(zip(origins, new.states, strict=True))
    renamed = [
        f"{old[k]} becomes {state}" for k, state in pairs if k is not None and old[k] != state
    ]
    added = [state for k, state in pairs if k is None]
    removed = [state for k, state in enumerate(old) if k not in origins]
    said = [f"{series(renamed)}, with the same numbers."] if renamed else []
    if added:
        said.append(f"New: {series(added)}, with {_fillings(model, new.name)}.")
    if removed:
        rest = ", and the rest of each row is rescaled to sum to 1" if table else ""
        said.append(f"Removed: {series(removed)}{rest}.")
    if emptied := _emptied_rows(model, new, origins):
        said.append(f"**Equal probabilities fill {plural(emptied, 'row')}** left with only zeros.")
    return " ".join(said) or "Each keeps its numbers."


def _fillings(model: Model, x: str) -> Rich:
    """What a new state starts with."""
    tables = [f for f in model.factors if x in f.scope]
    kinds = {
        "probability 0": [f for f in tables if f.child == x],
        "uniform rows": [f for f in tables if f.child not in (x, None)],
        "ones": [f for f in tables if not f.child],
    }
    said = [f"{what} in {series((f.name for f in fs), 3)}" for what, fs in kinds.items() if fs]
    return ", and ".join(said) or "no table yet"


def _emptied_rows(model: Model, new: Variable, origins: Origins) -> int:
    if not (table := structure.table_of(model, new.name)):
        return 0
    kept = [k for k in origins if k is not None]
    return int((~draft_of(table).values[:, kept].any(axis=1)).sum())
