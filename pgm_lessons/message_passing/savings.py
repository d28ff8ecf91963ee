"""Why calibrate: a run per variable, a run per clique and the two passes, counted (slides 1–6)."""

from collections.abc import Collection

from pgm_blocks import graph as looks
from pgm_blocks.content import Columns, Formula, Panel, Sentence, note
from pgm_blocks.frames import Frame, View
from pgm_blocks.tables import Cell, Line, Table, around, listing
from pgm_blocks.text import Rich, bold, literal, plural, span
from pgm_core import CliqueTree
from pgm_core.explain.operation_counts import costs, query_roots, times_sent
from pgm_core.inference.passing.schedule import default_root, two_passes, upward_pass
from pgm_core.inference.structure.tree import Link, link
from pgm_core.limits import count
from pgm_lessons.cache import cached
from pgm_lessons.graphs.tree_layout import overview_layout
from pgm_lessons.graphs.tree_picture import Marks, draw_tree
from pgm_lessons.settings import Settings

WAYS = {"variable": "A run per variable", "clique": "A run per clique", "passes": "The two passes"}
LEGEND = [("now thick", "a new message"), ("done dashed", "computed again"), ("none", "★ root")]
AGAIN_LINE = looks.DONE_LINE._replace(dashes=(6, 6))
ROWS, MOST_CHIPS = 8, 6


def view(s: Settings, tree: CliqueTree) -> View:
    menu = s.select("Get every marginal by", "way", WAYS, resets=["run"])
    way, runs = menu.chosen, _runs(tree, menu.chosen)
    steps = s.steps(len(runs) - 1, "run", wording=lambda k: f"Run {k + 1} of {len(runs)}")
    title = f"{WAYS[way]} {span('small', 'bold: new; dashed: computed again')}"

    def frame(k: int) -> Frame:
        def row(r: int) -> Line:
            cells = [literal(runs[r][0]), str(runs[r][1]), _chips(_messages(tree, way, r))]
            return Line(cells, "current" if r == k else "")

        (goal, root), sent = runs[k], _messages(tree, way, k)
        marks = Marks({root: looks.NOW}, {root: "★"}, arrows=sent.keys())
        marks.lines = {link(*m): looks.NOW_LINE if new else AGAIN_LINE for m, new in sent.items()}
        heads, shown = ["Run for", "Root", "Messages"], around(k, len(runs), ROWS)
        table = listing(heads, range(len(runs)), row, shown)
        body = [
            draw_tree(tree, overview_layout(tree, [root]), marks, LEGEND),
            Sentence(_sentence(way, k, goal, root, sent.values())),
            Columns([Panel([table], "runs", title), _work(tree, way)]),
        ]
        return Frame(body, [menu])

    return View(frame, steps)


@cached
def _runs(tree: CliqueTree, way: str) -> list[tuple[str, int]]:
    """What each run is for, and its root."""
    if way == "passes":
        return [("the upward pass", default_root(tree)), ("the downward pass", default_root(tree))]
    if way == "clique":
        return [(f"clique {i}", i) for i in tree.cliques]
    return list(query_roots(tree).items())


@cached
def _messages(tree: CliqueTree, way: str, k: int) -> dict[Link, bool]:
    """The messages of run k, and whether each is computed for the first time."""
    if way == "passes":
        n = len(tree.edges)
        return dict.fromkeys(two_passes(tree)[k * n : (k + 1) * n], True)
    roots = [root for _, root in _runs(tree, way)]
    before = times_sent(tree, roots[:k])
    return {message: not before[message] for message in upward_pass(tree, roots[k])}


def _sentence(way: str, k: int, goal: str, root: int, new: Collection[bool]) -> Rich:
    sent = plural(len(new), "message")
    if way == "passes" and k == 0:
        return f"The **upward pass** is one ordinary run to clique {root}: {sent}, all kept."
    if way == "passes":
        return (
            f"The **downward pass** sends {sent} more, one back along each edge. Now every "
            "clique has what it would need as a root, and no message was computed twice."
        )
    said = f"For {bold(goal)}, make clique {root} the root and send {sent} toward it."
    if again := len(new) - sum(new):
        return (
            f"{said} Earlier runs computed **{again} of them already**: a message is the same for "
            "every root on the receiver's side."
        )
    if k == 0 and new:
        said += " That answers one question. Press Next to see what the next one has to repeat."
    return said


def _chips(sent: dict[Link, bool]) -> Rich:
    """If there are too many, the new ones are kept."""
    chosen = sorted(sent, key=lambda m: not sent[m])[:MOST_CHIPS]
    kinds = {m: "chip new" if new else "chip again" for m, new in sent.items() if m in chosen}
    chips = "".join(span(look, f"{i}→{j}") for (i, j), look in kinds.items())
    return f"{chips} +{len(sent) - MOST_CHIPS:,}" if len(sent) > MOST_CHIPS else chips


@cached
def _work(tree: CliqueTree, way: str) -> Panel:
    counted, n = costs(tree), len(tree.cliques)
    most = [max(column) or 1 for column in zip(*counted.values(), strict=True)]
    rows = []
    for name, cost in counted.items():
        meters = [Cell(count(x), share=x / top) for x, top in zip(cost, most, strict=True)]
        rows.append(Line([WAYS[name], *meters], "term current" if name == way else "term"))
    blocks = [
        Table(["", "Messages", "Multiplications", "Additions"], rows),
        Formula(rf"2\,({n} - 1) = {len(tree.messages)} \text{{ different messages}}"),
        note(
            f"A tree of {plural(n, 'clique')} has only that many, one each way along each edge. "
            "Calibration computes each once and keeps it: **dynamic programming**. The counts "
            "cover messages, beliefs and the final sums, but not the potentials ψ."
        ),
    ]
    return Panel(blocks, "costs", "The work for all the marginals")
