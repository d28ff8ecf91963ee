"""The cost of a query, and its answer, against the size of one population."""

from collections.abc import Callable, Mapping, Sequence

from pgm_blocks import palette
from pgm_blocks.charts import Axis, Bars, Card, Chart, Dots, Lines, Mark, linear, marker
from pgm_blocks.content import Blocks, Caption, Columns, Figures, Notice, Panel, Sentence, Stack
from pgm_blocks.frames import Frame, View
from pgm_blocks.text import Rich, bold, literal, number, plural
from pgm_core import Factor, PgmError
from pgm_core.explain import lifted_growth
from pgm_core.explain.lifted_query import Question
from pgm_core.factors.model import Point
from pgm_core.limits import count
from pgm_core.parfactors.cost import Cost
from pgm_lessons.cache import cached
from pgm_lessons.heavy_jobs import BYTES_PER_TREE_ENTRY, room_for
from pgm_lessons.lifted_inference import runs, scene
from pgm_lessons.lifted_inference.question import SIZES, asked
from pgm_lessons.progress import with_progress
from pgm_lessons.settings import Settings

HEIGHT = 400
TOP = 15  # the cost axis ends at this power of ten


def varied(s: Settings, question: Question) -> str:
    """The type whose size is on the slider."""
    names = [*question.model.populations]
    return s.one_of("vary", names, names[0]) if names else ""


def cost(s: Settings, question: Question) -> View:
    name, sizes = _population(s, question)
    found = _costs(question, name, sizes)
    lifted = [
        (n, max(c.lifted_entries, 1)) for n, c in found.items() if c.lifted_entries is not None
    ]
    ground = [(n, _clipped(c.ground_entries)) for n, c in found.items() if c.ground_entries]
    read = [(n, _clipped(c.model_entries)) for n, c in found.items()]
    marks = [
        Lines([read], palette.QUIET, 2, (6, 4)),
        *_curve(ground, palette.BAD, square=True),
        *_curve(lifted, palette.GOOD),
    ]
    legend = [
        ("good thick", "lifted elimination"),
        ("bad thick", "ground elimination (squares)"),
        ("dashed", "the ground model's own tables"),
    ]
    ticks = {10.0**k: f"{10**k:,}" if k < 7 else f"1e{k}" for k in range(0, TOP + 1, 3)}
    y = Axis("table entries", 1, 10.0**TOP, ticks, 0)

    def body(n: int) -> Blocks:
        c = found[n]
        here = [marker(n, c.lifted_entries)] if c.lifted_entries else []
        title = f"The work for {asked(question)}"
        chart = Chart(title, _axis(name, sizes), y, [_upright(n, y), *marks, *here], HEIGHT, legend)
        return [Sentence(_work(name, n, c)), Columns([chart, _counts(c)], widths=[2.6, 1])]

    return _slider(s, question, name, [*found], body)


def answer(s: Settings, question: Question) -> View:
    name, sizes = _population(s, question)
    found, reasons = _answers(question, name, sizes)
    state = question.model.atom(question.query).relation.states[0]
    event, y = asked(question, state), linear("probability", 0, 1)
    marks = _curve([(n, float(p.values[0])) for n, p in found.items()], palette.GOOD)

    def body(n: int) -> Blocks:
        here = [marker(n, float(found[n].values[0]))] if n in found else []
        chart = Chart(event, _axis(name, sizes), y, [_upright(n, y), *marks, *here], HEIGHT)
        if n not in found:
            sentence = Sentence(f"With {_objects(name, n)} there is **no answer**.")
            return [sentence, Columns([chart, Notice(reasons[n], "refused")], widths=[2.6, 1])]
        text = f"With {_objects(name, n)}, {bold(f'{event} = {_first(found[n])}')}. {_trend(found)}"
        asked_here = question.with_size(name, n)
        ground = runs.ground_answer(asked_here)
        cards = [Card("Lifted", found[n]), *([Card("Ground", ground)] if ground else [])]
        sentence = Sentence(text, scene.agreement(asked_here, found[n]))
        return [sentence, Columns([chart, Bars(asked(question), cards)], widths=[2.6, 1])]

    return _slider(s, question, name, sizes, body)


def _population(s: Settings, question: Question) -> tuple[str, tuple[int, ...]]:
    if not (name := varied(s, question)):
        raise PgmError("This model has no logical variables, so it has no population to grow.")
    question.start()  # refuses a question that is wrong at its own size
    return name, tuple(sorted({*SIZES, question.model.populations[name]}))


def _slider(
    s: Settings, question: Question, name: str, sizes: Sequence[int], body: Callable[[int], Blocks]
) -> View:
    now = sizes.index(question.model.populations[name])
    steps = s.steps(len(sizes) - 1, default=now, wording=lambda k: f"{name}: {sizes[k]:,}")
    return View(lambda k: Frame([Stack(body(sizes[k]), "lifted")]), steps)


@cached
def _costs(question: Question, name: str, sizes: tuple[int, ...]) -> dict[int, Cost]:
    return lifted_growth.costs(question, name, with_progress(sizes, "Planning each size…"))


@cached
def _answers(
    question: Question, name: str, sizes: tuple[int, ...]
) -> tuple[dict[int, Factor], dict[int, str]]:
    with room_for(BYTES_PER_TREE_ENTRY * question.limits.model_entries * 2):
        return lifted_growth.answers(question, name, with_progress(sizes, "Answering each size…"))


def _axis(name: str, sizes: Sequence[int]) -> Axis:
    powers = [k for k in range(1, 10) if 10**k <= sizes[-1]]
    ticks = {10.0**k: "" if k > 3 and k % 3 else f"{10**k:,}" for k in powers}
    ticks[sizes[0]] = str(sizes[0])
    return Axis(f"objects of type {name}", sizes[0], sizes[-1], ticks, 0)


def _curve(points: Sequence[Point], colour: str, square: bool = False) -> list[Mark]:
    return [Lines([points], colour, 3.5), Dots(points, colour, 4, square=square)] if points else []


def _upright(n: int, y: Axis) -> Lines:
    return Lines([[(n, y.low), (n, y.high)]], palette.NOW, 2)


def _clipped(entries: int) -> float:
    return float(min(entries, 10**300))


def _objects(name: str, n: int) -> Rich:
    return f"{plural(n, 'object')} of type {literal(name)}"


def _first(posterior: Factor) -> str:
    return number(float(posterior.values[0]), float(posterior.log_values[0]))


def _work(name: str, n: int, c: Cost) -> Rich:
    if c.lifted_entries is None:
        lifted = "is **refused**: it would pass the limits. The view Eliminate gives the reason."
    else:
        lifted = f"{'has to ground, and ' if c.grounds else ''}computes "
        lifted += f"**{count(c.lifted_entries)} table entries**."
    if c.ground_entries is None:
        ground = f"has to read **{count(c.model_entries)}** before it computes any."
    else:
        ground = f"computes **{count(c.ground_entries)}**."
    return f"With {_objects(name, n)}, lifted elimination {lifted} Ground elimination {ground}"


def _counts(c: Cost) -> Stack:
    def known(n: int | None) -> str:
        return "–" if n is None else count(n)

    lifted = [(known(c.lifted_steps), "operations"), (known(c.lifted_entries), "entries computed")]
    ground = [(count(c.variables), "variables"), (count(c.factors), "factors")]
    ground += [(count(c.ground_entries), "entries computed")] if c.ground_entries else []
    sides = {"Lifted": lifted, "On the ground": ground}
    return Stack(
        [Panel([Caption(side), Figures(items)]) for side, items in sides.items()], "counts"
    )


def _trend(found: Mapping[int, Factor]) -> Rich:
    values = [float(p.values[0]) for p in found.values()]
    if len(values) < 2:
        return ""
    if max(values) - min(values) < 1e-6:
        return "Here the size makes no difference."
    if min(values[-1], 1 - values[-1]) < 0.01:
        return "Every object adds factors, and in the end their product leaves little doubt."
    return "Every object adds factors, so the size is part of the model."
