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
    stage = {"messages": _messages, "cell": cell.stage, "marginal": marginal.stage}[name](s, driver)
    tab, methods = _tab(s, driver, tabs.chosen), driver.methods

    def frame(step: int) -> Frame:
        asked = question(s, driver, step) if predict.value else []
        shown = Frame(asked) if asked else stage(step)
        strip = picture.strip(driver, step) if asked or name != "messages" else None
        if tabs.chosen in ("tree", "code"):
            in_tab = [*tab(step), *([] if asked else working.tables(run, methods, step))]
        else:
            in_tab = [HIDDEN] if asked else [*tab(step)]
        body = [
            driver.handout(step),
            Picks(partial(cell.pick, run, step)),
            strip,
            Stack(shown.body, "" if strip else "messages"),
        ]
        below = [*shown.details, tabs, Stack(in_tab, "step-details")]
        return Frame(body, driver.settings(step), [predict], waits=bool(asked), details=below)

    return View(frame, driver.steps)


def _messages(s: Settings, driver: Driver) -> Callable[[int], Frame]:
    run, methods = driver.run, driver.methods

    def frame(step: int) -> Frame:
        tree = picture.with_beliefs(driver, step)
        if run.stage(step) == "end":
            return Frame([*tree, *results.end(run, methods)], details=results.answered(s, run))
        said = wording.sentence(run, step, methods)
        return Frame([*tree, said, panels.formulas(run, step, methods)])

    return frame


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
