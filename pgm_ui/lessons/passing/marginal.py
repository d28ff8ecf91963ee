"""One variable's marginal, in each clique that holds it, on its way to the true one."""

import streamlit as st

from pgm_core import Factor
from pgm_core.explain.trace import Trace
from pgm_ui import bars, blocks, charts, palette, url
from pgm_ui.cache import cached
from pgm_ui.lessons.passing.run import Run
from pgm_ui.text import bold, escape, number, plural

MOST_CLIQUES = 6
DASHES = [[1, 0], [9, 4], [2, 3], [9, 3, 2, 3], [5, 5], [14, 4]]


def show(run: Run, step: int) -> None:
    tree, k = run.tree, run.sent_by(step)
    *controls, said = st.columns([1.8, 1.5, 7], vertical_alignment="bottom")
    with controls[0]:
        free = [x for x in tree.model.variables if x not in run.evidence]
        busiest = max(free or tree.model.variables, key=lambda x: len(tree.holding(x)))
        options = {x: x for x in tree.model.variables}
        x = url.select("Variable", "variable", options, busiest, resets=["state"])
    truth, states = run.result.marginal(x), tree.model.variables[x].states
    with controls[1]:
        likeliest = states[int(truth.values.argmax())]
        state = url.select("State to plot", "state", {s: s for s in states}, likeliest)

    holders = sorted(tree.holding(x))
    seen = {i: _history(run.trace, x, i) for i in holders[:MOST_CLIQUES]}
    now = {i: history[max(s for s in history if s <= k)] for i, history in seen.items()}
    right = {i: marginal.is_close(truth) for i, marginal in now.items()}
    with said:
        first = f" The first {MOST_CLIQUES} are shown." * (len(holders) > MOST_CLIQUES)
        blocks.sentence(
            f"{bold(x)} is in {plural(len(holders), 'clique')}.{first} Each sums its belief down "
            f"to {escape(x)} and normalises. The answer moves as messages come in, and is sure "
            "to be right once the clique is informed.",
            blocks.remark(f"{sum(right.values())} of {len(right)} right"),
        )
    left, plot = st.columns(2)
    with left:
        legend = ("done thick", "bar: now, by belief update"), ("tick", "tick: the true marginal")
        blocks.caption(f"What each clique believes about {x}", *legend)
        progress = run.trace.bu[k].progress
        notes = {
            i: "✓ informed"
            if progress.is_informed(i)
            else "right already"
            if right[i]
            else "not right yet"
            for i in now
        }
        cards = (
            bars.card(f"Clique {i}", [notes[i]], now[i], truth, "" if right[i] else "unsure")
            for i in now
        )
        st.html(bars.cards(cards, "True marginal"))
    with plot:
        s = states.index(state)
        blocks.caption(
            f"P({x} = {state}{' | evidence' * bool(run.evidence)}) so far",
            ("good thick", f"true: {number(truth.values[s])}"),
        )
        _plot(seen, s, float(truth.values[s]), k, len(run.schedule))


@cached
def _history(steps: Trace, x: str, i: int) -> dict[int, Factor]:
    return steps.marginals(x, i)


def _plot(seen: dict[int, dict[int, Factor]], s: int, truth: float, now: int, last: int) -> None:
    rows: list[charts.Row] = [{"layer": "truth", "x": float(x), "y": truth} for x in (0, last or 1)]
    for i, history in seen.items():
        points = [(k, float(marginal.values[s])) for k, marginal in history.items() if k <= now]
        points.append((now, points[-1][1]))
        rows += [charts.point("line", *point, clique=str(i)) for point in points]
        rows.append(charts.point("end", *points[-1], clique=str(i)))
    ids = list(map(str, seen))
    colour: dict[str, object] = {
        "field": "clique",
        "title": "Clique",
        "scale": {"domain": ids, "range": palette.LINES},
    }
    colour["legend"] = {"symbolType": "stroke", "symbolSize": 700, "symbolStrokeWidth": 2.5}
    dash = colour | {"scale": {"domain": ids, "range": DASHES}}
    layers = [
        charts.layer("truth", "line", color=palette.GOOD, strokeWidth=9, opacity=0.35),
        charts.layer(
            "line",
            "line",
            {"color": colour, "strokeDash": dash},
            interpolate="step-after",
            size=2.5,
        ),
        charts.layer("end", "circle", {"color": colour}, size=70, opacity=1),
    ]
    x = charts.axis("x", "messages sent", [0, last or 1], tickMinStep=1, format="d")
    y = charts.axis("y", None, [0, 1], tickCount=5)
    charts.show(rows, layers, x, y, 280, "Each clique's probability against the messages sent")
