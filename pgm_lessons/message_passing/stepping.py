"""The views that step through a run: the tree, what the view makes of the step, and the tabs."""

from collections.abc import Callable
from functools import partial

from pgm_blocks.content import Blocks, Stack, note
from pgm_blocks.controls import Picks
from pgm_blocks.frames import Frame, View
from pgm_lessons.message_passing import (
    cell,
    details,
    listings,
    marginal,
    panels,
    picture,
    results,
    wording,
    working,
)
from pgm_lessons.message_passing.predicting import question
from pgm_lessons.message_passing.sending import Driver
from pgm_lessons.settings import Settings

TABS = {
    "arithmetic": "This step in full",
    "working": "This step in short",
    "beliefs": "Every clique's belief",
    "tree": "The whole tree",
    "code": "Pseudocode and source",
}
HIDDEN = note("These tables hold the message. They appear once you have tried it.")

Part = Callable[[int], Blocks]  # of a frame, by its step


def view(s: Settings, driver: Driver, name: str) -> View:
    predict, tabs, run = s.toggle("Predict first", "predict"), s.tabs(TABS), driver.run
    stages = {"cell": cell.stage, "marginal": marginal.stage}
    stage, tab = stages[name](s, driver) if name in stages else None, _tab(s, driver, tabs.chosen)

    def frame(step: int) -> Frame:
        asked = question(s, driver, step) if predict.value else []
        if asked:
            shown: Blocks = [picture.strip(driver, step), Stack(asked)]
        elif stage:
            shown = [picture.strip(driver, step), Stack(stage(step))]
        else:
            shown = [Stack(_messages(driver, step), "messages")]
        at_end = name == "messages" and run.stage(step) == "end"
        in_tab = [HIDDEN] if asked and tabs.chosen not in ("tree", "code") else tab(step)
        if not asked and tabs.chosen in ("tree", "code"):
            in_tab = [*in_tab, *working.tables(run, driver.methods, step)]
        below = [*(results.answered(s, run) if at_end else []), tabs, Stack(in_tab, "step-details")]
        body = [driver.handout(step), Picks(partial(cell.pick, run, step)), *shown]
        return Frame(body, driver.settings(step), [predict], waits=bool(asked), details=below)

    return View(frame, driver.steps)


def _messages(driver: Driver, step: int) -> Blocks:
    run, methods, tree = driver.run, driver.methods, picture.with_beliefs(driver, step)
    if run.stage(step) == "end":
        return [*tree, *results.end(run, methods)]
    return [*tree, wording.sentence(run, step, methods), panels.formulas(run, step, methods)]


def _tab(s: Settings, driver: Driver, name: str) -> Part:
    match name:
        case "arithmetic":
            return partial(details.arithmetic, s, driver)
        case "beliefs":
            return partial(details.beliefs, s, driver, details.select_clique(s, driver.run.tree))
        case "tree":
            return lambda step: [picture.whole(driver, step)]
        case "code":
            with_source = s.toggle("Show the Python that runs this step", "source")
            return partial(listings.in_full, driver.run, driver.methods, with_source)
    return partial(working.tables, driver.run, driver.methods)
