"""A model of the visitor's own: opened or typed in, edited, saved, and carried into the lessons."""

from pgm_blocks.content import Blocks, Columns, Heading, Notice, Panel, Row, Sentence, Stack
from pgm_blocks.controls import Link
from pgm_blocks.frames import View, still
from pgm_core import Model
from pgm_lessons.routes import ROUTES
from pgm_lessons.settings import Settings
from pgm_lessons.shared.choices import Choice
from pgm_lessons.shared.page import Thing, lesson_page, things_to_try
from pgm_lessons.your_model.answers import posteriors_panel, tree_size
from pgm_lessons.your_model.opening import opening_tools
from pgm_lessons.your_model.picture import adding_form, network
from pgm_lessons.your_model.saving import advice, save_panel
from pgm_lessons.your_model.table_panel import table_panel
from pgm_lessons.your_model.variable_panel import variable_panel
from pgm_lessons.your_model.work import Work

HEADING = Heading("Your model", "Open a file, change a sample, or type in a network from a sheet.")
TABS = {"edit": "Edit", "posteriors": "Posteriors", "save": "Save"}
LESSONS = ("clique-tree", "message-passing", "calibrated-tree", "hacp")
WIDTHS = (5.4, 7.2)
THINGS = [
    Thing(
        "Type in your homework",
        "Three variables take a minute. Then let the messages check your answer.",
        {"model": "new"},
    ),
    Thing(
        "Make inference harder",
        "Give H (Happy) the parent C. One arrow: what does it do to the largest table?",
        {"model": "student", "variable": "H"},
    ),
    Thing(
        "Explain a symptom away",
        "Observe XRay = yes, and then Tub = yes as well. What happens to Lung?",
        {"model": "asia", "tab": "posteriors"},
    ),
]


def view(s: Settings) -> View:
    work = Work(s)
    choice = work.version.choice
    return lesson_page(
        HEADING,
        lambda: still(_editor(work, choice) if choice else _first_steps(work)),
        [opening_tools(work)],
        below=[things_to_try("your-model", THINGS)],
    )


def _first_steps(work: Work) -> Blocks:
    edges = "parents" if work.version.directed else "neighbours"
    steps = [
        "1. **Add each variable** with its states.",
        f"2. Click a variable, and **choose its {edges}**. That draws the edges.",
        "3. **Type its table** into the grid, or paste it from a spreadsheet.",
        "4. Look at the **posteriors**, or carry the model into a lesson.",
        "Undo takes back any change, even starting afresh.",
    ]
    left, right = Stack([adding_form(work)]), Panel(steps, "first-steps", "From a sheet to a model")
    return [Sentence(work.version.said), Columns([left, right], "editor", WIDTHS)]


def _editor(work: Work, choice: Choice) -> Blocks:
    s, model = work.s, choice.model
    s.notices += model.notices
    x, tabs = _chosen_variable(s, model), s.tabs(TABS)
    if tabs.chosen == "edit":
        panel = [*variable_panel(work, model, x), *table_panel(work, model, x)]
    else:
        make = save_panel if tabs.chosen == "save" else posteriors_panel
        panel = [Notice(choice.warning) if choice.warning else None, *make(work, model)]
    links = [Link(ROUTES[route], route, {"model": choice.name}) for route in LESSONS]
    left = Stack([adding_form(work), network(work, model, x), advice(work.version)])
    right = Stack([Row(["**Use it in**", *links], "onward"), tabs, *panel])
    return [Sentence(work.version.said, tree_size(model)), Columns([left, right], "editor", WIDTHS)]


def _chosen_variable(s: Settings, model: Model) -> str:
    """Undo may have taken the address's variable away, so an unknown one gets no notice."""
    if (name := s.get("variable") or "") in model.variables:
        return name
    showy = sorted(model.factors, key=lambda f: (f.size > 16, -f.size))  # large, yet in one view
    return next((f.child or f.scope[0] for f in showy if f.scope), next(iter(model.variables)))
