"""The main views: the graph beside some beliefs' courses, and all the errors at once."""

from collections.abc import Callable

from pgm_blocks.content import Blocks, Columns, Notice, Stack
from pgm_blocks.controls import Change, MultiSelect, put
from pgm_blocks.frames import Frame
from pgm_core.explain.loopy_history import History
from pgm_lessons.loopy import plots
from pgm_lessons.loopy.layout import PANEL
from pgm_lessons.loopy.picture import cluster_graph
from pgm_lessons.loopy.wording import sentence
from pgm_lessons.settings import Settings

MOST_PLOTS = 4
CAPTION = 26  # the height of a chart's title
NO_TRUTH = (
    "This model's clique tree is too large for exact marginals, so only the beliefs are shown. "
    "This is the kind of model that loopy propagation is used on."
)


def courses(s: Settings, run: History) -> Callable[[int], Frame]:
    plotted = _select_plotted(s, run)
    names = plotted.values

    def add(node: str) -> Change:
        is_new = node.startswith("v") and node[1:] not in names
        return plotted.on_change([*names, node[1:]]) if is_new else Change()

    def frame(step: int) -> Frame:
        meaning = [("now", "changed")]
        graph = cluster_graph(run, step, names[-1], run.changed(step), meaning)
        graph.on_node = add
        height = PANEL[1] if len(names) == 1 else (PANEL[1] - CAPTION) // 2
        charts = [plots.belief_chart(run, step, x, height) for x in names]
        rows: Blocks = charts if len(charts) < 3 else [Columns(charts[:2]), Columns(charts[2:])]
        return Frame(
            [sentence(run, step), Columns([graph, Stack(rows)])],
            details=[Stack([plotted], "plotted")],
        )

    return frame


def errors(s: Settings, run: History) -> Callable[[int], Frame]:
    def frame(step: int) -> Frame:
        dots = plots.against_exact(run, step, PANEL[1]) or Notice(NO_TRUTH)
        return Frame([sentence(run, step), Columns([dots, plots.settling(run, step, PANEL[1])])])

    return frame


def _select_plotted(s: Settings, run: History) -> MultiSelect:
    """By default the worst variables that are not observed. One too many replaces the first."""
    variables, evidence = run.model.variables, run.graph.evidence
    names = list(dict.fromkeys(s.get_list("plot") or ()))[-MOST_PLOTS:]
    if not all(x in variables for x in names):
        s.reject("plot", "the model has no such variable.")
        names = []
    if not names:
        free = [x for x in run.worst_first() if not isinstance(evidence.get(x), str)]
        worst = (free or list(variables))[:MOST_PLOTS]
        names = [x for x in variables if x in worst]
    options = {x: x for x in variables}
    return MultiSelect(
        "plot",
        f"Variables to plot, at most {MOST_PLOTS}",
        options,
        names,
        lambda new: put(plot=new[-MOST_PLOTS:] or None),
    )
