"""A view has a frame for each step, made on demand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pgm_blocks.content import Block, Blocks


@dataclass(frozen=True)
class Steps:
    """Steps 0 to `last`. The player keeps the one on screen in the parameter `name`."""

    name: str = "step"
    last: int = 0
    start: int = 0  # where the address stood; frames must not depend on it
    wording: Callable[[int], str] | None = None
    stops: Sequence[int] = ()  # if given, Next, Back and Play go only to these and to both ends

    def label(self, step: int) -> str:
        return self.wording(step) if self.wording else f"Step {step:,} of {self.last:,}"


@dataclass(frozen=True)
class Stepper(Block):
    """First, Back, Next, Last, Play and the slider."""

    steps: Steps
    step: int


@dataclass(frozen=True)
class Frame:
    body: Blocks  # one idea: all that a slide, or a figure in a chapter, shows
    settings: Blocks = ()  # join the page's top row
    tools: Blocks = ()  # stand beside the stepper
    waits: bool = False  # whether Play stops here
    details: Blocks = ()  # below the body, for whoever scrolls


@dataclass(frozen=True)
class View:
    frame: Callable[[int], Frame]
    steps: Steps | None = None


def still(body: Blocks, settings: Blocks = (), tools: Blocks = (), details: Blocks = ()) -> View:
    """A view without steps."""
    return View(lambda _: Frame(body, settings, tools, details=details))
