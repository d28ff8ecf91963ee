"""The first view: raising ε shrinks the graph, and raises the error bound."""

from functools import cache, partial

import pgm_core as pgm
from pgm_blocks.content import Blocks, Columns, Formula, Item, Stack, Title, note
from pgm_blocks.frames import Frame, View
from pgm_core.lifting.levels import Hierarchy
from pgm_lessons.hacp import (
    bound_plots,
    class_tables,
    dendrogram,
    details,
    findings,
    pictures,
    summary,
    tradeoff,
)
from pgm_lessons.hacp import levels as ladder
from pgm_lessons.hacp.lists import symbol_key
from pgm_lessons.hacp.sections import OURS
from pgm_lessons.settings import Settings

ROOM = 440  # for the pictures, in pixels
TABS = {
    "levels": "Compression against accuracy",
    "distances": "Distance matrix",
    "tables": "Averaged tables",
    "method": "How it works",
}
METHOD = Stack(
    [
        "1. **Measure** how far apart every two tables are. The one-dimensional ε-equivalence "
        "distance, 1DEED, is the largest relative gap between their entries. ε is the most "
        "allowed within a group.",
        "2. **Cluster** them by complete linkage. Each height at which groups merge is a "
        "level, and a higher level only ever joins the groups of a lower one.",
        "3. **Pass colours**, starting from the level's groups: nodes keep a shared colour "
        "only while their neighbours' colours match too. Level 0, with equal tables "
        "only, is plain advanced colour passing (ACP).",
        "4. **Average** the tables of each final class. Of all tables, their mean has the least "
        "squared difference from them.",
        "With m factors, no probability moves by more than this, whatever the evidence:",
        Formula(
            r"|p - p'| \le \frac{\sqrt{e^d} - 1}{\sqrt{e^d} + 1}, \qquad d = m \ln "
            r"\frac{(1 + \frac{m-1}{m}\varepsilon)(1 + \varepsilon)}{1 + \varepsilon / m}"
        ),
        note(
            "1DEED, HACP and the bounds: Speller, Luttermann, Gehrke and Braun, @i{Compression "
            "versus Accuracy: A Hierarchy of Lifted Models}. ε-ACP: Luttermann, Speller, Gehrke, "
            "Braun, Möller and Hartwig (2025). ACP: Luttermann, Braun, Möller and Gehrke (2024). "
            f"{OURS} The lifted queries, the certified bound, and the handling of zeros, ties and "
            "permuted arguments in the hierarchy are PGM Lab's."
        ),
    ]
)


def view(s: Settings, model: pgm.Model) -> View:
    allowed, field = ladder.deviation_in_address(s), ladder.deviation_field(s)
    levels, tabs = ladder.hierarchy(model), s.tabs(TABS)
    means = cache(partial(details.means, s))  # for levels with the same classes
    key = symbol_key(s, model, model.factor_names)

    def tab(level: int) -> Blocks:
        if tabs.chosen == "levels":
            return tradeoff.all_levels(s, levels, level)
        if tabs.chosen == "distances":
            return details.distances(s, levels, level)
        if tabs.chosen == "tables":
            return means(ladder.lifted(levels, level))
        return [METHOD]

    def frame(level: int) -> Frame:
        plots = [
            bound_plots.against_epsilon(levels, level),
            bound_plots.against_m(levels, level),
            bound_plots.safe_epsilon(levels, level, allowed),
        ]
        below = [
            key,
            dendrogram.chart(levels, level),
            findings.report(levels),
            tabs,
            *tab(level),
            Title("The bound for a model of m factors", 3),
            Columns(plots),
        ]
        body = [summary.sentence(levels, level, allowed), _pictures(levels, level, allowed)]
        return Frame(body, [field], details=below)

    return View(frame, ladder.class_slider(s, levels))


def _pictures(levels: Hierarchy, level: int, allowed: float | None) -> Columns:
    """The graph, what it shrinks to, and what that may cost."""
    lifted = ladder.lifted(levels, level)
    bound = bound_plots.of_this_model(levels, level, ROOM, allowed)
    if not pictures.is_narrow(levels.model):
        graphs = Stack([pictures.ground(lifted), pictures.compressed(lifted)])
        return Columns([graphs, bound], widths=[2, 1])
    sides: list[list[Item]] = [
        [pictures.ground(lifted, pictures.NARROW)],
        [pictures.compressed(lifted, pictures.NARROW)],
    ]
    if class_tables.fit(levels.model):
        sides[0].append(class_tables.before(lifted))
        sides[1].append(class_tables.after(lifted))
    return Columns([*map(Stack, sides), bound], "shrinking")
