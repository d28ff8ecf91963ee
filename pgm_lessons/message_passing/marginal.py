"""One variable's marginal, in each clique that holds it, on its way to the true one."""

from collections.abc import Callable, Mapping

from pgm_blocks import palette
from pgm_blocks.charts import Bars, Card, Chart, Dots, Lines, Mark, linear
from pgm_blocks.content import Columns, Row, Sentence
from pgm_blocks.frames import Frame
from pgm_blocks.text import bold, literal, number, plural, remark
from pgm_core import Factor
from pgm_lessons.cache import cached
from pgm_lessons.message_passing.algorithms import TITLES
from pgm_lessons.message_passing.run import Run
from pgm_lessons.message_passing.sending import Driver
from pgm_lessons.settings import Settings

DASHES = [(), (9, 4), (2, 3), (9, 3, 2, 3), (5, 5), (14, 4)]  # one for each clique that is shown
TICK = ("tick", "tick: the true marginal")

History = Mapping[int, Factor]  # a clique's marginal, from each step on which it changes


def stage(s: Settings, driver: Driver) -> Callable[[int], Frame]:
    run, variables = driver.run, driver.run.tree.model.variables
    free = [x for x in variables if x not in run.evidence]
    busiest = max(free or variables, key=lambda x: len(run.tree.holding(x)))
    variable = s.select("Variable", "variable", {x: x for x in variables}, busiest, ["state"])
    x, holders = variable.chosen, sorted(run.tree.holding(variable.chosen))
    truth, states = run.result.marginal(x), variables[x].states
    state = s.select(
        "State to plot", "state", {y: y for y in states}, states[truth.values.argmax()]
    )
    method = driver.methods[-1]
    seen = {i: _history(run, method, x, i) for i in holders[: len(DASHES)]}
    first = f" The first {len(seen)} are shown." if len(holders) > len(seen) else ""
    said = (
        f"{bold(x)} is in {plural(len(holders), 'clique')}.{first} Each sums its belief down "
        f"to {literal(x)} and normalises. The answer moves as messages come in, and is sure "
        "to be right once the clique is informed."
    )
    title = f"P({x} = {state.chosen}{' | evidence' if run.evidence else ''}) so far"

    def frame(step: int) -> Frame:
        known = None if driver.keeps_back(step) else truth
        so_far = {i: {k: m for k, m in seen[i].items() if k <= step} for i in seen}
        cards = [_card(run, step, i, found[max(found)], known) for i, found in so_far.items()]
        right = remark(f"{sum(not card.look for card in cards)} of {len(cards)} right")
        legend = [
            ("done thick", f"bar: now, by {TITLES[method].lower()}"),
            *([TICK] if known else []),
        ]
        bars = Bars(f"What each clique believes about {x}", cards, legend, "True marginal")
        body = [
            Row([variable, state, Sentence(said, right if known else "")], "with-sentence"),
            Columns([bars, _plot(run, step, title, so_far, states.index(state.chosen), known)]),
        ]
        return Frame(body)

    return frame


@cached
def _history(run: Run, method: str, x: str, i: int) -> History:
    states, steps = run.states([method]), [0, *run.trace.received(i)]
    return {k: states[k].belief(i).marginal([x]).normalized() for k in steps}


def _card(run: Run, step: int, i: int, now: Factor, truth: Factor | None) -> Card:
    if run.progress(step).is_informed(i):
        return Card(f"Clique {i}", now, truth, ["✓ informed"])
    if truth and now.is_close(truth):
        return Card(f"Clique {i}", now, truth, ["right already"])
    return Card(f"Clique {i}", now, truth, ["not right yet" if truth else "uninformed"], "unsure")


def _plot(
    run: Run, step: int, title: str, seen: Mapping[int, History], state: int, truth: Factor | None
) -> Chart:
    last, legend = len(run.schedule) or 1, []
    marks: list[Mark] = []
    if truth:
        p = float(truth.values[state])
        marks.append(Lines([[(0, p), (last, p)]], palette.GOOD, 9, opacity=0.35))
        legend.append(("good thick", f"true: {number(p)}"))
    for (i, history), colour, dashes in zip(seen.items(), palette.LINES, DASHES, strict=False):
        points = [(k, float(marginal.values[state])) for k, marginal in history.items()]
        now = run.sent_by(step), points[-1][1]
        marks.append(
            Lines([[*points, now]], colour, dashes=dashes, stepped=True, name=f"clique {i}")
        )
        marks.append(Dots([now], colour))
    x = linear("messages sent", 0, last, ticks=10, whole=True)
    description = "Each clique's probability against the messages sent"
    return Chart(title, x, linear("", 0, 1), marks, 270, legend, description)
