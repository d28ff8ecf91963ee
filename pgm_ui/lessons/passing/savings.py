"""Why calibrate: a run per variable, a run per clique and the two passes, counted (slides 1–6)."""

from collections.abc import Collection

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pgm_core import CliqueTree
from pgm_core.explain.operation_counts import Cost, costs, query_roots, times_sent
from pgm_core.inference.passing.schedule import default_root, two_passes, upward_pass
from pgm_core.inference.structure.tree import Link, link
from pgm_core.limits import count
from pgm_ui import blocks, url
from pgm_ui.cache import cached
from pgm_ui.graph import drawing as looks
from pgm_ui.graph.tree_layout import overview_layout
from pgm_ui.graph.tree_picture import Marks, draw_tree, show_tree
from pgm_ui.stepper import stepper
from pgm_ui.tables import around, list_part, list_table
from pgm_ui.text import bold, escape, plural

WAYS = {"variable": "A run per variable", "clique": "A run per clique", "passes": "The two passes"}
AGAIN_LINE = looks.DONE_LINE._replace(dashes=(6, 6))
ROWS, MOST_CHIPS = 8, 6

_costs = cached(costs)


def show(tree: CliqueTree, room: DeltaGenerator, corner: DeltaGenerator) -> None:
    with corner:
        way = url.select("Get every marginal by", "way", WAYS, "variable", resets=["run"])
    runs = _runs(tree, way)
    with room:
        k = stepper(len(runs) - 1, "run", wording=lambda k: f"Run {k + 1} of {len(runs)}")
    (goal, root), messages = runs[k], _messages(tree, way, runs, k)

    marks = Marks({root: looks.NOW}, {root: "★"}, arrows=messages.keys())
    marks.lines = {link(*m): looks.NOW_LINE if new else AGAIN_LINE for m, new in messages.items()}
    placed = overview_layout(tree, [root])
    legend = [("now thick", "a new message"), ("done dashed", "computed again"), ("none", "★ root")]
    show_tree(tree, placed, draw_tree(tree, placed, marks), legend)
    blocks.sentence(_sentence(way, k, goal, root, list(messages.values())))

    def row(r: int) -> list[str]:
        return [escape(runs[r][0]), str(runs[r][1]), _chips(_messages(tree, way, runs, r))]

    left, right = st.columns(2)
    with blocks.panel(
        left, "runs", f"{WAYS[way]} <small>bold: new; dashed: computed again</small>"
    ):
        heads, shown = ["Run for", "Root", "Messages"], around(k, len(runs), ROWS)
        st.html(list_part(heads, range(len(runs)), row, shown, lambda r: "current" * (r == k)))
    with blocks.panel(right, "costs", "The work for all the marginals"):
        _show_costs(tree, way)


def _runs(tree: CliqueTree, way: str) -> list[tuple[str, int]]:
    """What each run is for, and its root."""
    if way == "passes":
        return [("the upward pass", default_root(tree)), ("the downward pass", default_root(tree))]
    if way == "clique":
        return [(f"clique {i}", i) for i in tree.cliques]
    return [(x, i) for x, i in query_roots(tree).items()]


def _messages(tree: CliqueTree, way: str, runs: list[tuple[str, int]], k: int) -> dict[Link, bool]:
    """The messages of run k, and whether each is computed for the first time."""
    if way == "passes":
        n = len(tree.edges)
        return dict.fromkeys(two_passes(tree)[k * n : (k + 1) * n], True)
    before = times_sent(tree, [root for _, root in runs[:k]])
    return {message: not before[message] for message in upward_pass(tree, runs[k][1])}


def _sentence(way: str, k: int, goal: str, root: int, new: Collection[bool]) -> str:
    sent = plural(len(new), "message")
    if way == "passes":
        return (
            f"The <b>downward pass</b> sends {sent} more, one back along each edge. Now every "
            "clique has what it would need as a root, and no message was computed twice."
            if k
            else f"The <b>upward pass</b> is one ordinary run to clique {root}: {sent}, all kept."
        )
    again = len(new) - sum(new)
    return f"For {bold(goal)}, make clique {root} the root and send {sent} toward it. " + (
        f"Earlier runs computed <b>{again} of them already</b>: a message is the same for "
        "every root on the receiver's side."
        if again
        else "That answers one question. Press Next to see what the next one has to repeat."
        * (k == 0 and bool(new))
    )


def _chips(messages: dict[Link, bool]) -> str:
    chosen = sorted(messages, key=lambda m: not messages[m])[:MOST_CHIPS]
    chips = "".join(
        f'<span class="chip {"new" if new else "again"}">{i}→{j}</span>'
        for (i, j), new in messages.items()
        if (i, j) in chosen
    )
    return chips + f" +{len(messages) - MOST_CHIPS:,}" * (len(messages) > MOST_CHIPS)


def _show_costs(tree: CliqueTree, way: str) -> None:
    counted = _costs(tree)
    most = Cost(*map(max, zip(*counted.values(), strict=True)))
    rows = [
        [
            WAYS[name],
            *(
                f'<div class="meter"><i style="width:{n / (top or 1):.1%}"></i>{count(n)}</div>'
                for n, top in zip(cost, most, strict=True)
            ),
        ]
        for name, cost in counted.items()
    ]
    heads = ["", "Messages", "Multiplications", "Additions"]
    st.html(list_table(heads, rows, [f"term {'current' * (name == way)}" for name in counted]))
    n = len(tree.cliques)
    st.latex(rf"2\,({n} - 1) = {len(tree.messages)} \text{{ different messages}}")
    blocks.note(
        f"A tree of {plural(n, 'clique')} has only that many, one each way along each edge. "
        "Calibration computes each once and keeps it: <b>dynamic programming</b>. The counts "
        "cover messages, beliefs and the final sums, but not the potentials ψ."
    )
