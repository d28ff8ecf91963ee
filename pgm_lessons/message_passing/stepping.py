"""The views that step through a run: the tree, what the view makes of the step, and the tabs."""

from collections.abc import Callable
from functools import partial

from pgm_blocks.content import Blocks, Stack, note
from pgm_blocks.controls import Picks
from pgm_blocks.frames import Frame, View
from pgm_lessons.message_passing import cell, details, listings, marginal, panels, picture, results
from pgm_lessons.message_passing.predicting import question
from pgm_lessons.message_passing.sending import Driver
from pgm_lessons.settings import Settings

TABS = {
    "arithmetic": "This step in full",
    "beliefs": "Every clique's belief",
    "tree": "The whole tree",
    "code": "Pseudocode and source",
}
HIDDEN = note("These tables hold the message. They appear once you have tried it.")

Part = Callable[[int], Blocks]  # of a frame, by its step


def view(s: Settings, driver: Driver, name: str) -> View:
    predict, tabs = s.toggle("Predict first", "predict"), s.tabs(TABS)
    stage = {"messages": _messages, "cell": cell.stage, "marginal": marginal.stage}[name](s, driver)
    tab = _tab(s, driver, tabs.chosen)

    def frame(step: int) -> Frame:
        asked = question(s, driver.run, step) if predict.value else []
        hides_tab = asked and tabs.chosen in ("arithmetic", "beliefs")
        body = [
            driver.handout(step),
            Picks(partial(cell.pick, driver.run, step)),
            picture.strip(driver, step),
            Stack(asked or stage(step)),
            tabs,
            Stack([HIDDEN] if hides_tab else tab(step), "step-details"),
        ]
        return Frame(body, driver.settings(step), [predict], waits=bool(asked))

    return View(frame, driver.steps)


def _messages(s: Settings, driver: Driver) -> Part:
    run = driver.run
    return lambda step: results.end(s, run) if run.stage(step) == "end" else panels.both(run, step)


def _tab(s: Settings, driver: Driver, name: str) -> Part:
    match name:
        case "beliefs":
            return partial(details.beliefs, s, driver, details.select_clique(s, driver.run.tree))
        case "tree":
            return lambda step: [picture.whole(driver, step)]
        case "code":
            with_source = s.toggle("Show the Python that runs this step", "source")
            return partial(listings.in_full, driver.run, with_source)
    return partial(details.arithmetic, s, driver.run)
