"""Max-product on a chain, drawn as a trellis: a column for each variable, a node for each state."""

from collections.abc import Iterator, Sequence

from pgm_blocks import graph as looks
from pgm_blocks.content import Columns, Formula, Item, Notice, Panel, Sentence, note
from pgm_blocks.controls import Link
from pgm_blocks.frames import Frame, View, still
from pgm_blocks.graph import Graph
from pgm_blocks.layout.geometry import Curve, Layout, box
from pgm_blocks.tables import Column, Factors, around
from pgm_blocks.text import Rich, bold, capped, entry, literal, sub, tex, verdict
from pgm_core import Model, PgmError
from pgm_core.explain.guesses import winners
from pgm_core.explain.trellis import Stage, best_path, trellis
from pgm_core.inference.passing.calibration import check_possible
from pgm_core.limits import check_limit
from pgm_lessons.cache import slow
from pgm_lessons.graphs.beliefs import cut
from pgm_lessons.max_product.wording import settled
from pgm_lessons.settings import Settings
from pgm_lessons.shared.evidence import Observations

PANEL = (760, 420)
COLUMNS, MOST_STATES = 4, 8
LEGEND = [
    ("now thick", "new pointer"),
    ("done", "pointer kept"),
    ("good thick", "✓ traced back"),
    ("none", "number: δ, the best weight so far"),
]


def view(s: Settings, model: Model, observations: Observations) -> View:
    try:
        stages = _filled(model, observations)
    except PgmError as error:
        chain = Link(
            "Open the hidden Markov chain", "max-product", {"model": "hmm", "view": "viterbi"}
        )
        return still([Notice(str(error)), chain])
    check_possible(float(stages[-1].delta.log_values.max()), dict(observations))
    path = best_path(stages)

    def frame(step: int) -> Frame:
        t = _position(stages, step)
        columns = [_graph(stages, path, step), Panel([*_working(stages, t)], "stage")]
        return Frame([_sentence(stages, path, step), Columns(columns, widths=(3, 2))])

    return View(frame, s.steps(2 * len(stages) - 1))


@slow("Filling the trellis…")
def _filled(model: Model, observations: Observations) -> list[Stage]:
    evidence = dict(observations)
    hidden = (v for x, v in model.variables.items() if not isinstance(evidence.get(x), str))
    most = max((len(v.states) for v in hidden), default=0)
    subject = "The view Messages works on any model. A trellis of this one would have"
    check_limit(most, MOST_STATES, subject, "rows")
    return trellis(model, evidence)


def _position(stages: Sequence[Stage], step: int) -> int:
    """Out along the chain, and back."""
    return min(step, 2 * len(stages) - 1 - step)


def _sentence(stages: Sequence[Stage], path: Sequence[str], step: int) -> Sentence:
    t = _position(stages, step)
    x, state = stages[t].name, path[t]
    if step == 0:
        return Sentence(
            "**On a chain, max-product is the Viterbi algorithm.** A path from left to right is an "
            "assignment, and its **weight** is the product of the factors along it. The states of "
            f"{bold(x)} start with the product of its own factors"
            f"{_seen(stages[0])}."
        )
    if step < len(stages):
        return Sentence(
            f"**Forward to {literal(x)}.** Each state compares the ways in from "
            f"{literal(stages[t - 1].name)}{_seen(stages[t])}. It keeps the weight of the best, "
            "and a **pointer** to where that came from."
        )
    chosen = bold(f"{x} = {state}")
    if step == len(stages):
        text = f"**Traceback.** The best path ends where the last δ is largest: {chosen}."
    else:
        later = literal(f"{stages[t + 1].name} = {path[t + 1]}")
        text = f"**Traceback.** The pointer of {later} leads back to {chosen}."
        delta = stages[t].delta
        if not winners(delta, delta.max_marginal([]))[delta.variables[0].index(state)]:
            text += " It was not the best of its column: what came later decides too."
    if t:
        return Sentence(text)
    whole = literal(", ".join(capped([cut(state) for state in path], 6)))
    weight = entry(stages[-1].delta.max_marginal([]))
    return Sentence(text, verdict(True, f"{whole}: weight {weight}"))


def _seen(stage: Stage) -> Rich:
    return f", given {settled(stage.seen, 3)}" if stage.seen else ""


def _working(stages: Sequence[Stage], t: int) -> Iterator[Item]:
    stage, n = stages[t], t + 1
    x, over, rows = tex(stage.name), stage.delta.variables, range(stage.delta.size)
    result = Column(sub("δ", n), stage.delta, "out")
    if not t:
        yield Formula(rf"\delta_1({x}) = \psi_1({x})")
        yield Factors(over, [result], rows)
        yield note(f"{sub('ψ', 1)} is the product of the factors on {literal(stage.name)} alone.")
        return
    y, before = tex(stages[t - 1].name), stages[t - 1].name
    product = rf"\delta_{{{t}}}({y}) \cdot \psi_{{{n}}}({y}, {x})"
    lit = {"lit": winners(stage.paths, stage.delta)}
    ways = Column(f"{sub('δ', t)} · {sub('ψ', n)}", stage.paths, marks=lit)
    yield Formula(rf"\textstyle \delta_{{{n}}}({x}) = \max_{{{y}}} {product}")
    if stage.delta.size <= MOST_STATES // 2:
        yield Factors(over, [Column(sub("ψ", n), stage.psi)], rows, MOST_STATES)
    yield Factors(over, [ways, result], rows, MOST_STATES)
    yield note(
        f"{sub('ψ', n)} is the product of the factors that lead from {literal(before)} to "
        f"{literal(stage.name)}. The largest entry of each row is underlined."
    )


def _graph(stages: Sequence[Stage], path: Sequence[str], step: int) -> Graph:
    now, is_back = _position(stages, step), step >= len(stages)
    shown = around(now, len(stages), COLUMNS)
    part = f" ({len(shown)} of {len(stages):,} variables)" if len(shown) < len(stages) else ""
    graph = Graph("trellis", f"The trellis{part}", _layout(stages, shown), PANEL[1], LEGEND)
    for t in shown:
        stage = stages[t]
        graph.node(str(t), _head(stage), looks.PLAIN, "variable", stage.name)
        for k, state in enumerate(stage.delta.variables[0].states):
            look, weight = looks.DONE, entry(stage.delta, k)
            is_traced = is_back and t >= now and state == path[t]
            if is_traced:
                look = looks.GOOD._replace(border=looks.NOW.border) if t == now else looks.GOOD
            elif not is_back and t >= now:
                look, weight = (looks.NOW, weight) if t == now else (looks.PLAIN, "?")
            label = f"{cut(state)}{' ✓' if is_traced else ''}\n{weight}"
            graph.node(f"{t} {state}", label, look, "clique", f"{stage.name} = {state}")
    for t in shown[1:]:
        for state in stages[t].delta.variables[0].states:
            for before in stages[t - 1].delta.variables[0].states:
                is_kept = stages[t].pointers.get(state) == before and (is_back or t <= now)
                line = looks.DONE_LINE if is_kept else looks.FADED_LINE
                if is_kept and is_back and t > now and state == path[t]:
                    line = looks.GOOD_LINE._replace(width=6)
                elif t == now and not is_back:
                    line = looks.NOW_LINE if is_kept else looks.THIN_LINE
                graph.edge(f"{t} {state}", f"{t - 1} {before}", line, to=is_kept, curve=Curve())
    return graph


def _head(stage: Stage) -> str:
    seen = [f"{cut(x)} = {cut(state)}" for x, state in stage.seen.items()]
    return "\n".join([cut(stage.name), *seen[:1]]) + (" …" if len(seen) > 1 else "")


def _layout(stages: Sequence[Stage], shown: range) -> Layout:
    at, sizes = {}, {}
    for column, t in enumerate(shown):
        at[str(t)], sizes[str(t)] = (column, 0.1), box(_head(stages[t]))
        for k, state in enumerate(stages[t].delta.variables[0].states):
            label = f"{cut(state)} ✓\n{entry(stages[t].delta, k)}"
            at[f"{t} {state}"], sizes[f"{t} {state}"] = (column, k + 1), box(label)
    across = max(width for width, _ in sizes.values()) + 70
    down = 90 if len(at) <= 5 * len(shown) else 64
    return Layout({node: (across * x, down * y) for node, (x, y) in at.items()}, sizes)
