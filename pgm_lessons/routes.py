"""The pages. A route's view is the function `view` in `pgm_lessons/<route>/page.py`."""

from collections.abc import Callable
from importlib import import_module

from pgm_blocks.frames import View
from pgm_lessons.settings import Settings

# A menu of the navigation bar -> its routes and their titles, in the order of study.
TOPICS = {
    "Inference": {
        "variable-elimination": "Variable elimination",
        "clique-tree": "Clique tree",
        "message-passing": "Message passing",
        "factor-division": "Factor division",
        "calibrated-tree": "Calibrated tree",
        "max-product": "Max-product",
        "loopy": "Loopy propagation",
    },
    "Lifting": {"hacp": "HACP", "lifted-inference": "Lifted inference"},
}
LESSONS = {route: title for topic in TOPICS.values() for route, title in topic.items()}
# Home is served at /.
OTHERS = {
    "home": "Home",
    "practice": "Practice",
    "your-model": "Your model",
    "course": "For lecturers",
}
ROUTES = OTHERS | LESSONS
# Those that take a ground model, which follows the visitor. Lifted inference takes parfactors.
WITH_A_MODEL = {*LESSONS, "your-model"} - {"factor-division", "lifted-inference"}

# The parameters that hold a visitor's work on a model. They come along from lesson to lesson.
TREE = ("heuristic", "order", "edge", "assign")
RUN = (*TREE, "evidence", "schedule", "root", "seed", "send")
WORK = {
    "variable-elimination": ("heuristic", "order", "evidence"),
    "clique-tree": TREE,
    "message-passing": RUN,
    "calibrated-tree": RUN,
    "max-product": (*TREE, "evidence", "root"),
    "loopy": ("evidence",),
}


def view_of(route: str) -> Callable[[Settings], View]:
    module = import_module(f"pgm_lessons.{route.replace('-', '_')}.page")
    view: Callable[[Settings], View] = module.view
    return view
