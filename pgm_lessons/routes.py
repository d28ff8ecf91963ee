"""The pages. A route's view is the function `view` in `pgm_lessons/<route>/page.py`."""

from collections.abc import Callable
from importlib import import_module

from pgm_blocks.frames import View
from pgm_lessons.settings import Settings

# route -> title. The first is served at /.
ROUTES = {
    "home": "Home",
    "clique-tree": "Clique tree",
    "message-passing": "Message passing",
    "calibrated-tree": "Calibrated tree",
    "factor-division": "Factor division",
    "hacp": "HACP",
    "practice": "Practice",
    "your-model": "Your model",
}
WITH_A_MODEL = {"clique-tree", "message-passing", "calibrated-tree", "hacp", "your-model"}

# The parameters that hold a visitor's work on a model. They come along from lesson to lesson.
TREE = ("heuristic", "order", "edge", "assign")
RUN = (*TREE, "evidence", "schedule", "root", "seed", "send")
WORK = {"clique-tree": TREE, "message-passing": RUN, "calibrated-tree": RUN}


def view_of(route: str) -> Callable[[Settings], View]:
    module = import_module(f"pgm_lessons.{route.replace('-', '_')}.page")
    view: Callable[[Settings], View] = module.view
    return view
