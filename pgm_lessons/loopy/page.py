"""Belief propagation on a cluster graph that may have loops, against the exact marginals."""

from dataclasses import replace

from pgm_blocks.charts import Bars, Card
from pgm_blocks.content import Blocks, Heading
from pgm_blocks.frames import Frame, View
from pgm_core.explain.loopy_history import History
from pgm_lessons.loopy import one_message, sweeps
from pgm_lessons.loopy.run import compute
from pgm_lessons.settings import Settings
from pgm_lessons.shared.evidence import select_evidence
from pgm_lessons.shared.page import Thing, lesson_page, things_to_try
from pgm_lessons.shared.picker import pick_model

VIEWS = {"sweeps": "Sweeps", "message": "One message", "errors": "All errors"}
FRAMES = {"sweeps": sweeps.courses, "message": one_message.worked_out, "errors": sweeps.errors}
DAMPINGS = {"0": "No damping"} | {d: f"Damping {d}" for d in ("0.1", "0.25", "0.5", "0.75", "0.9")}
SWEEPS = {str(n): f"{n:,}" for n in (10, 30, 100, 300, 1000)}
VARIABLES_PER_PAGE = 12
THINGS = [
    Thing(
        "Run it on a tree",
        "The weather chain has no loop. Watch the changes die out, and the lines meet.",
        {"model": "hmm"},
    ),
    Thing(
        "Calm an oscillation",
        "These beliefs flip for ever. How much damping settles them? Is more always faster?",
        {"model": "frustrated", "step": "last"},
    ),
    Thing(
        "Cut the loop with evidence",
        "Once B is observed, nothing gets past it. What becomes of the error?",
        {"model": "misconception", "evidence": "B:b1", "step": "last"},
    ),
]
BELOW = [things_to_try("loopy", THINGS)]


def view(s: Settings) -> View:
    choice, picker = pick_model(s, "misconception")
    observations, evidence = select_evidence(s, choice.model, choice.model.info.evidence)
    switch, damping = s.views(VIEWS), s.select("Damping", "damping", DAMPINGS)
    most = s.select("Most sweeps", "sweeps", SWEEPS, "100")

    def make() -> View:
        run = compute(choice.model, observations, float(damping.chosen), int(most.chosen))
        inner = FRAMES[switch.chosen](s, run)

        def frame(step: int) -> Frame:
            made = inner(step)
            return replace(made, tools=[damping], details=[*made.details, *_beliefs(s, run, step)])

        return View(frame, s.steps(run.last, wording=lambda k: f"Sweep {k:,} of {run.last:,}"))

    heading = Heading("Loopy propagation", choice.description)
    return lesson_page(heading, make, [picker, evidence, most], switch, below=BELOW)


def _beliefs(s: Settings, run: History, step: int) -> Blocks:
    names, labels = list(run.model.variables), run.model.info.labels

    def card(x: str) -> Card:
        observed = "observed" if isinstance(run.graph.evidence.get(x), str) else ""
        belief, exact = run.states[step].marginal(x), run.exact[x] if run.exact else None
        return Card(x, belief, exact, [labels.get(x, ""), observed], observed or "unsure")

    shown, pager = s.paged(len(names), VARIABLES_PER_PAGE, "beliefs")
    legend = [("done thick", "bar: belief"), ("tick", "tick: exact")] if run.exact else []
    title = f"Every belief after sweep {step:,}" if step else "Every belief at the start"
    cards = [card(names[k]) for k in shown]
    return [Bars(title, cards, legend, "Exact", lambda: [*map(card, names)]), pager]
