"""The picture, the widgets and the wording for joining the cliques by hand."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pgm_core import CliqueTree
from pgm_core.inference.structure.tree_checks import hopeless_edges
from pgm_ui import blocks, navigation, picks, url
from pgm_ui.graph import drawing as looks
from pgm_ui.graph.tree_layout import STRIP_WIDTH, TreeLayout, ring_layout, tree_layout, wrapped
from pgm_ui.graph.tree_picture import Marks, draw_tree, show_tree
from pgm_ui.lessons import trees
from pgm_ui.lessons.building import details, joining
from pgm_ui.lessons.building.joining import MOVES, NOTHING, Work
from pgm_ui.text import bold, escape, plural, series

RING_PANEL, WIDE_HEIGHTS = (740, 425), (425, 640)
FAULTS = {"cycle": "A cycle", "intersection": "No running intersection", "apart": "Not connected"}


def show(tree: CliqueTree, heuristic: str, room: DeltaGenerator) -> None:
    work = joining.work_in_url(tree)
    with room:
        MOVES.undo_button()
        started = bool(work.edges or url.get("assign"))
        MOVES.button("Start over", "restart_alt", started, lambda: {"edge": None, "assign": None})
        solved = partial(joining.with_edges, list(tree.edges))
        MOVES.button("Show a solution", "lightbulb", work.fault is not None, solved)
    clique, x, factor = _choices(work)
    picks.listen(lambda name: url.put(factor=None if name == factor else name, clique=None))
    blocks.sentence(_sentence(work, clique, x, factor), _verdict(work))

    placed = ring_layout(tree, *RING_PANEL)
    picture, table = st.columns([4, 3]) if placed else (st.container(), st.container())
    with picture:
        focus = [clique] if clique is not None else list(work.fault.path[:8]) if work.fault else []
        placed = placed or tree_layout(
            tree, STRIP_WIDTH, WIDE_HEIGHTS, focus or [min(tree.cliques)]
        )
        _show_picture(work, placed, clique, x, factor)
    with table:
        blocks.caption("Where the factors are", ("none", "click one to move it"))
        details.show_assignment(work.solution, factor)
        if work.fault is None:
            onward = url.carried(*trees.PARAMETERS) | {"heuristic": [heuristic]}
            navigation.link("message-passing", "Next: pass messages on your tree", onward)


def _choices(work: Work) -> tuple[int | None, str, str]:
    """The clique, the variable and the factor that are chosen."""
    model, cliques = work.solution.model, trees.clique_options(work.solution)
    columns = st.columns(5)
    with columns[0]:
        options = {NOTHING: "Choose…"} | cliques
        chosen = url.select("Join or part clique", "clique", options, NOTHING, resets=["factor"])
    with columns[1]:
        others = {i: text for i, text in cliques.items() if chosen and i != chosen}
        url.action(
            "and clique", "partner", others, lambda j: joining.toggle(work, int(chosen), int(j))
        )
    with columns[2]:
        options = {NOTHING: "None"} | {x: x for x in model.variables}
        x = url.select("Light up a variable", "variable", options, NOTHING)
    with columns[3]:
        options = {NOTHING: "Choose…"} | {name: name for name in model.factor_names}
        factor = url.select("Move a factor", "factor", options, NOTHING, resets=["clique"])
    with columns[4]:
        targets = cliques if factor else {}
        url.action("to clique", "target", targets, lambda i: joining.move(work, factor, int(i)))
    return int(chosen) if chosen else None, x, factor


def _sentence(work: Work, clique: int | None, x: str, factor: str) -> str:
    tree, fault = work.solution, work.fault
    if factor:
        homes = work.homes(factor)
        return f"{bold(factor)} is in clique {tree.assignment[factor]}. " + (
            f"Cliques {series(homes)} hold all its variables: <b>click one</b> to move it there."
            if len(homes) > 1
            else "No other holds all its variables. Click any clique to see what it lacks."
        )
    if clique is not None:
        return (
            f"<b>Now click another clique</b> to join it to {clique}, or {clique} again to let go."
        )
    if fault and fault.kind == "cycle":
        return f"{escape(fault.message)} Around a cycle, a message would come back to its sender."
    if fault and fault.kind == "intersection":
        return f"{escape(fault.message)} Click an edge to remove it."
    if x:
        return _about(work, x)
    if fault and not work.edges:
        return (
            "<b>Click one clique and then another to join them.</b> Make a tree in which the "
            "cliques that hold any one variable are connected (<b>running intersection</b>)."
        )
    if fault and (hopeless := hopeless_edges(tree.cliques, tree.edges, work.edges)):
        (i, j), shared = hopeless[-1], series(tree.shared(*hopeless[-1]), 4)
        return (
            f"Nothing is broken yet, but <b>no clique tree has the edge {i}–{j}</b>. Its ends "
            f"share {shared and 'only '}{shared or 'nothing'}, and can be linked by edges that all "
            "share more. Go on to see running intersection fail, or undo."
        )
    if fault:
        return f"No cycle or broken path so far, but a link is missing. {escape(fault.message)}"
    return (
        "<b>A clique tree.</b> It is connected, has no cycle, and has running intersection. "
        "Light up a variable to see its subtree, or move a factor."
    )


def _about(work: Work, x: str) -> str:
    """For a forest with no broken path."""
    holders = sorted(work.solution.holding(x))
    if len(holders) == 1:
        return f"{bold(x)} is only in clique {holders[0]}, so no message has to carry it."
    pieces = len(holders) - sum({*edge} <= {*holders} for edge in work.edges)
    return f"{bold(x)} is in cliques {series(holders)}. " + (
        "They form one connected <b>subtree</b>, with it in every sepset along the way."
        if pieces == 1
        else f"They are in {pieces} pieces so far, and must end up as one <b>subtree</b>."
    )


def _verdict(work: Work) -> str:
    if work.fault is None:
        return blocks.verdict(True, "A valid clique tree")
    if work.fault.kind == "apart":
        needed = plural(len(work.solution.edges), "edge")
        return blocks.remark(f"{FAULTS['apart']}: {len(work.edges):,} of {needed}")
    return blocks.verdict(False, FAULTS[work.fault.kind])


def _show_picture(work: Work, placed: TreeLayout, clique: int | None, x: str, factor: str) -> None:
    tree, fault, marks = work.solution, work.fault, Marks()
    marks.lines = dict.fromkeys(work.edges, looks.DONE_LINE if fault else looks.GOOD_LINE)
    marks.nodes = {} if fault else dict.fromkeys(tree.cliques, looks.GOOD)
    legend = []
    if factor:
        marks.nodes = dict.fromkeys(work.homes(factor), looks.GOOD)
        marks.nodes[tree.assignment[factor]] = looks.NOW
        legend = [("node now", "has it"), ("node good", "could hold it")]
    elif fault and fault.kind != "apart":
        marks.show_fault(fault)
        legend = [("bad dotted", "the cycle" if fault.kind == "cycle" else "the broken path")]
        if fault.variable:
            legend += [
                ("node now", f"holds {fault.variable}"),
                ("node dashed lacking", "✘ lacks it"),
            ]
    elif x:
        marks.nodes = dict.fromkeys(tree.holding(x), looks.NOW)
        lit = {edge for edge in work.edges if x in tree.shared(*edge)}
        marks.lines = {edge: looks.NOW_LINE if edge in lit else looks.LINE for edge in work.edges}
        legend = [("node now", f"holds {x}"), ("now thick", "carries it")]
    elif fault and work.edges:
        marks.show_fault(fault)
        legend = [("node dashed lacking", "no path between these two yet")]
    if clique is not None:
        marks.nodes[clique] = looks.CHOSEN
        legend.append(("node chosen", "chosen"))
    if placed.sepsets:  # the layout has room for them
        marks.labels = {edge: wrapped(tree.shared(*edge), 12, most=4) for edge in work.edges}
    show_tree(
        tree,
        placed,
        draw_tree(tree, placed, marks, work.edges),
        legend,
        key="cliques",
        title="Your tree",
        on_clique=partial(joining.click, work),
        on_edge=partial(joining.toggle, work),
        edge_click="cut",
    )
