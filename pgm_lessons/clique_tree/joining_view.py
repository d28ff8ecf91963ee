"""The picture, the controls and the wording for joining the cliques by hand."""

from dataclasses import replace
from functools import partial

from pgm_blocks import graph as looks
from pgm_blocks.content import Blocks, Caption, Columns, Sentence, Stack
from pgm_blocks.controls import Button, Link, Picks, Select, put
from pgm_blocks.frames import View, still
from pgm_blocks.tables import Cell, Line, listing
from pgm_blocks.text import Rich, bold, literal, plural, remark, series, span, verdict
from pgm_core import CliqueTree
from pgm_core.inference.structure.tree_checks import find_fault, hopeless_edges
from pgm_lessons.clique_tree import wording
from pgm_lessons.clique_tree.joining import Work, factors_by_clique
from pgm_lessons.graphs.tree_layout import (
    STRIP_WIDTH,
    TreeLayout,
    ring_layout,
    tree_layout,
    wrapped,
)
from pgm_lessons.graphs.tree_picture import Marks, draw_tree
from pgm_lessons.settings import Settings
from pgm_lessons.shared import trees
from pgm_lessons.shared.moves import Moves

RING_PANEL, WIDE_HEIGHTS, ROWS = (740, 425), (425, 640), 8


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

    carried = {**s.carried(*trees.PARAMETERS), "heuristic": heuristic}
    onward = Link("Next: pass messages on your tree", "message-passing", carried)
    table = Stack([*_factors(s, work), None if fault else onward], "homes")
    if ring := ring_layout(tree, *RING_PANEL):
        shown: Stack = Columns([_picture(work, ring), table], widths=[4, 3])
    else:
        at_fault = fault.path[:8] if fault else [min(tree.cliques)]
        placed = tree_layout(
            tree, STRIP_WIDTH, WIDE_HEIGHTS, at_fault if chosen is None else [chosen]
        )
        shown = Stack([_picture(work, placed), table])

    restart = partial(moves.make, edge=None, assign=None) if edges or assigned else None
    solve = partial(work.join, tree.edges) if fault else None
    tools = [
        moves.undo_button(),
        Button("start_over", "Start over", restart, "restart"),
        Button("show_a_solution", "Show a solution", solve, "hint"),
    ]
    menus = Columns([clique, partner, variable, factor, target])
    return still([menus, Sentence(_sentence(work), _verdict(work)), shown], tools=tools)


def _factors(s: Settings, work: Work) -> Blocks:
    """On the screen each factor has a cell to itself, so that it can be clicked."""
    tree, assigned = work.solution, factors_by_clique(work.solution)

    def chips(i: int) -> Line:
        cells = [
            Cell(
                span("chip new" if name == work.factor else "chip plain", literal(name)), pick=name
            )
            for name in assigned[i][: wording.MOST_FACTORS]
        ]
        more = ["…"] if len(assigned[i]) > len(cells) else []
        return Line([wording.clique(tree, i), *(cells or [Cell("1")]), *more], "term")

    ids, heads = list(tree.cliques), ["Clique", "ψ: assigned factors"]
    shown, pager = s.paged(len(ids), ROWS, "cliques")
    table = listing(
        heads, ids, lambda i: [wording.clique(tree, i), wording.product(assigned[i])], []
    )
    return [
        Caption("Where the factors are", [("none", "click one to move it")]),
        replace(table, rows=[chips(ids[k]) for k in shown]),
        Picks(lambda name: put(factor=None if name == work.factor else name, clique=None)),
        pager,
    ]


def _sentence(work: Work) -> Rich:
    tree, fault, i = work.solution, work.fault, work.clique
    if work.factor:
        homes = work.homes()
        return f"{bold(work.factor)} is in clique {tree.assignment[work.factor]}. " + (
            f"Cliques {series(homes)} hold all its variables: **click one** to move it there."
            if len(homes) > 1
            else "No other holds all its variables. Click any clique to see what it lacks."
        )
    if i is not None:
        return f"**Now click another clique** to join it to {i}, or {i} again to let go."
    if fault and fault.kind == "cycle":
        return f"{literal(fault.message)} Around a cycle, a message would come back to its sender."
    if fault and fault.kind == "intersection":
        return f"{literal(fault.message)} Click an edge to remove it."
    if work.variable:
        return _about_variable(work)
    if not fault:
        return (
            "**A clique tree.** It is connected, has no cycle, and has running intersection. "
            "Light up a variable to see its subtree, or move a factor."
        )
    if not work.edges:
        return (
            "**Click one clique and then another to join them.** Make a tree in which the "
            "cliques that hold any one variable are connected (**running intersection**)."
        )
    if hopeless := hopeless_edges(tree.cliques, tree.edges, work.edges):
        (i, j), shared = hopeless[-1], series(tree.shared(*hopeless[-1]), 4)
        return (
            f"Nothing is broken yet, but **no clique tree has the edge {i}–{j}**. Its ends "
            f"share {f'only {shared}' if shared else 'nothing'}, and can be linked by edges that "
            "all share more. Go on to see running intersection fail, or undo."
        )
    return f"No cycle or broken path so far, but a link is missing. {literal(fault.message)}"


def _about_variable(work: Work) -> Rich:
    """For a forest with no broken path."""
    x, holders = bold(work.variable), sorted(work.solution.holding(work.variable))
    if len(holders) == 1:
        return f"{x} is only in clique {holders[0]}, so no message has to carry it."
    pieces = len(holders) - sum({*edge} <= {*holders} for edge in work.edges)
    return f"{x} is in cliques {series(holders)}. " + (
        "They form one connected **subtree**, with it in every sepset along the way."
        if pieces == 1
        else f"They are in {pieces} pieces so far, and must end up as one **subtree**."
    )


def _verdict(work: Work) -> Rich:
    if work.fault is None:
        return verdict(True, "A valid clique tree")
    if work.fault.kind == "apart":
        needed = plural(len(work.solution.edges), "edge")
        return remark(f"Not connected: {len(work.edges):,} of {needed}")
    return verdict(False, "A cycle" if work.fault.kind == "cycle" else "No running intersection")


def _picture(work: Work, placed: TreeLayout) -> looks.Graph:
    tree, fault, x = work.solution, work.fault, work.variable
    marks = Marks({} if fault else dict.fromkeys(tree.cliques, looks.GOOD))
    marks.lines = dict.fromkeys(work.edges, looks.DONE_LINE if fault else looks.GOOD_LINE)
    keys = {}
    if work.factor:
        marks.nodes = dict.fromkeys(work.homes(), looks.GOOD)
        marks.nodes[tree.assignment[work.factor]] = looks.NOW
        keys = {"node now": "has it", "node good": "could hold it"}
    elif fault and fault.kind != "apart":
        marks.show_fault(fault)
        keys = {"bad dotted": "the cycle" if fault.kind == "cycle" else "the broken path"}
        if fault.variable:
            keys |= {"node now": f"holds {fault.variable}", "node dashed lacking": "✘ lacks it"}
    elif x:
        marks.nodes = dict.fromkeys(tree.holding(x), looks.NOW)
        marks.lines = {edge: looks.NOW_LINE for edge in work.edges if x in tree.shared(*edge)}
        keys = {"node now": f"holds {x}", "now thick": "carries it"}
    elif fault and work.edges:
        marks.show_fault(fault)
        keys = {"node dashed lacking": "no path between these two yet"}
    if work.clique is not None:
        marks.nodes[work.clique] = looks.CHOSEN
        keys["node chosen"] = "chosen"
    if placed.sepsets:  # the layout has room for them
        marks.labels = {edge: wrapped(tree.shared(*edge), 12, most=4) for edge in work.edges}
    return draw_tree(
        tree,
        placed,
        marks,
        [*keys.items()],
        edges=work.edges,
        key="cliques",
        title="Your tree",
        on_clique=work.click,
        on_edge=work.toggle,
        edge_click="cut",
    )
