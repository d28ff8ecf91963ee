"""The picture, the controls and the wording for joining the cliques by hand."""

from dataclasses import replace
from functools import partial

from pgm_blocks import graph as looks
from pgm_blocks.content import Blocks, Caption, Columns, Legend, Row, Sentence, Stack
from pgm_blocks.controls import Button, Link, Picks, Select, put
from pgm_blocks.frames import View, still
from pgm_blocks.tables import Cell, Line, listing
from pgm_blocks.text import Rich, bold, literal, plural, remark, series, span, verdict
from pgm_core import CliqueTree
from pgm_core.inference.structure.tree_checks import find_fault, hopeless_edges
from pgm_lessons.clique_tree import lists
from pgm_lessons.clique_tree.joining import Work
from pgm_lessons.clique_tree.judged_picture import fault_legend
from pgm_lessons.graphs.tree_layout import STRIP_WIDTH, ring_layout, tree_layout, wrapped
from pgm_lessons.graphs.tree_picture import Marks, draw_tree
from pgm_lessons.settings import Settings
from pgm_lessons.shared import trees
from pgm_lessons.shared.moves import Moves

RING_PANEL, WIDE_HEIGHTS, ROWS = (740, 505), (440,), 6

Situation = tuple[Rich, Marks, Legend]  # as it is told, and as it is drawn


def view(s: Settings, moves: Moves, tree: CliqueTree, heuristic: str) -> View:
    edges, assigned = trees.edges_in_address(s, tree), trees.assigned_in_address(s, tree)
    cliques, fault = trees.clique_options(tree), find_fault(tree.cliques, edges)
    variables = {"": "None"} | {x: x for x in tree.model.variables}
    factors = {"": "Choose…"} | {name: name for name in tree.model.factor_names}
    clique = s.select("Join or part clique", "clique", {"": "Choose…"} | cliques, resets=["factor"])
    variable = s.select("Light up a variable", "variable", variables)
    factor = s.select("Move a factor", "factor", factors, resets=["clique"])
    chosen = int(clique.chosen) if clique.chosen else None
    solution = trees.rebuilt(tree, tree.edges, assigned)
    work = Work(moves, solution, edges, fault, chosen, variable.chosen, factor.chosen)

    partners = {i: text for i, text in cliques.items() if clique.chosen not in ("", i)}
    partner = Select("partner", "and clique", partners, None, lambda j: work.click(int(j)))
    targets = cliques if work.factor else {}
    target = Select("target", "to clique", targets, None, lambda i: work.click(int(i)))
    menus = Row([clique, partner, variable, factor, target], "joining")

    restart = partial(moves.make, edge=None, assign=None) if edges or assigned else None
    solve = partial(work.join, tree.edges) if fault else None
    tools = [
        moves.undo_button(),
        Button("start_over", "Start over", restart, "restart"),
        Button("show_a_solution", "Show a solution", solve, "hint"),
    ]
    carried = {**s.carried(*trees.PARAMETERS), "heuristic": heuristic}
    onward = None if fault else Link("Next: pass messages on your tree", "message-passing", carried)
    sentence, graph = _board(work)
    homes = Stack([*_factors(s, work), onward], "homes")
    if ring_layout(work.solution, *RING_PANEL):
        return still(
            [sentence, Columns([graph, Stack([menus, homes])], widths=[4, 3])], tools=tools
        )
    return still([sentence, graph, menus], tools=tools, details=[homes])


def _board(work: Work) -> tuple[Sentence, looks.Graph]:
    tree, (text, marks, legend) = work.solution, _situation(work)
    focus = work.fault.path[:8] if work.fault else [min(tree.cliques)]
    if (i := work.clique) is not None and not work.factor:
        text = f"**Now click another clique** to join it to {i}, or {i} again to let go."
        marks.nodes[i], legend, focus = looks.CHOSEN, [*legend, ("node chosen", "chosen")], [i]
    ring = ring_layout(tree, *RING_PANEL)
    placed = ring or tree_layout(tree, STRIP_WIDTH, WIDE_HEIGHTS, focus)
    if placed.sepsets:  # the layout has room for them
        marks.labels = {edge: wrapped(tree.shared(*edge), 12, most=4) for edge in work.edges}
    graph = draw_tree(
        tree,
        placed,
        marks,
        legend,
        edges=work.edges,
        key="cliques",
        title="Your tree",
        on_clique=work.click,
        on_edge=work.toggle,
        edge_click="cut",
    )
    return Sentence(text, _verdict(work)), graph


def _situation(work: Work) -> Situation:
    fault = work.fault
    marks = Marks(lines=dict.fromkeys(work.edges, looks.DONE_LINE if fault else looks.GOOD_LINE))
    if work.factor:
        return _moving(work, marks)
    if work.variable and (not fault or fault.kind == "apart"):
        return _lit(work, work.variable)
    if not fault:
        text = (
            "**A clique tree.** It is connected, has no cycle, and has running intersection. "
            "Light up a variable to see its subtree, or move a factor."
        )
        return text, replace(marks, nodes=dict.fromkeys(work.solution.cliques, looks.GOOD)), []
    if not work.edges:
        text = (
            "**Click one clique and then another to join them.** Make a tree in which the "
            "cliques that hold any one variable are connected (**running intersection**)."
        )
        return text, marks, []
    marks.show_fault(fault)
    why = literal(fault.message)
    if fault.kind == "cycle":
        text = f"{why} Around a cycle, a message would come back to its sender."
    elif fault.kind == "intersection":
        text = f"{why} Click an edge to remove it."
    else:
        text = _dead_end(work) or f"No cycle or broken path so far, but a link is missing. {why}"
    return text, marks, fault_legend(fault)


def _moving(work: Work, marks: Marks) -> Situation:
    home, homes = work.solution.assignment[work.factor], work.homes()
    advice = f"Cliques {series(homes)} hold all its variables: **click one** to move it there."
    if len(homes) == 1:
        advice = "No other holds all its variables. Click any clique to see what it lacks."
    marks.nodes = dict.fromkeys(homes, looks.GOOD) | {home: looks.NOW}
    legend = [("node now", "has it"), ("node good", "could hold it")]
    return f"{bold(work.factor)} is in clique {home}. {advice}", marks, legend


def _lit(work: Work, x: str) -> Situation:
    """For a forest with no broken path."""
    holders = sorted(work.solution.holding(x))
    lines = {edge: looks.NOW_LINE for edge in work.edges if {*edge} <= {*holders}}
    text = f"{bold(x)} is in cliques {series(holders)}. "
    if len(holders) == 1:
        text = f"{bold(x)} is only in clique {holders[0]}, so no message has to carry it."
    elif (pieces := len(holders) - len(lines)) == 1:
        text += "They form one connected **subtree**, with it in every sepset along the way."
    else:
        text += f"They are in {pieces} pieces so far, and must end up as one **subtree**."
    legend = [("node now", f"holds {x}"), ("now thick", "carries it")]
    return text, Marks(dict.fromkeys(holders, looks.NOW), lines=lines), legend


def _dead_end(work: Work) -> Rich | None:
    tree = work.solution
    if not (hopeless := hopeless_edges(tree.cliques, tree.edges, work.edges)):
        return None
    (i, j), shared = hopeless[-1], series(tree.shared(*hopeless[-1]), 4)
    return (
        f"Nothing is broken yet, but **no clique tree has the edge {i}–{j}**. Its ends "
        f"share {f'only {shared}' if shared else 'nothing'}, and can be linked by edges that "
        "all share more. Go on to see running intersection fail, or undo."
    )


def _verdict(work: Work) -> Rich:
    if work.fault is None:
        return verdict(True, "A valid clique tree")
    if work.fault.kind == "apart":
        needed = plural(len(work.solution.edges), "edge")
        return remark(f"Not connected: {len(work.edges):,} of {needed}")
    return verdict(False, "A cycle" if work.fault.kind == "cycle" else "No running intersection")


def _factors(s: Settings, work: Work) -> Blocks:
    """On the screen each factor has a cell to itself, so that it can be clicked."""
    title, heads, length, row, _ = lists.cliques(work.solution)
    ids = list(work.solution.cliques)

    def chip(name: str) -> Cell:
        look = "chip new" if name == work.factor else "chip plain"
        return Cell(span(look, literal(name)), pick=name)

    def chips(k: int) -> Line:
        names = lists.factors_in(work.solution, ids[k])
        cells = [chip(name) for name in names[: lists.MOST_FACTORS]] or [Cell("1")]
        return Line([row(k).cells[0], *cells, *(["…"] if len(names) > len(cells) else [])], "term")

    shown, pager = s.paged(length, ROWS, "cliques")
    table = listing(heads[:2], range(length), lambda k: row(k).cells[:2], [], title)
    return [
        Caption("Where the factors are", [("none", "click one to move it")]),
        replace(table, rows=[chips(k) for k in shown]),
        Picks(lambda name: put(factor=None if name == work.factor else name, clique=None)),
        pager,
    ]
