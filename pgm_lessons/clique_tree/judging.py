"""Any typed cliques and edges, judged by the three conditions on a clique tree."""

from collections.abc import Callable, Mapping
from functools import partial

from pgm_blocks.content import Columns, Indicator, Sentence, Stack
from pgm_blocks.controls import Button, Change, Field, Form, put
from pgm_blocks.frames import View, still
from pgm_blocks.text import Rich, bold, literal, plural, series, verdict
from pgm_core import CliqueTree, Model, PgmError
from pgm_core.formats import typed_tree
from pgm_core.formats.typed_tree import read_cliques, read_edges, write_cliques, write_edges
from pgm_core.inference.structure.construction import Construction
from pgm_core.inference.structure.judgement import Judgement, judge, mending_edges
from pgm_core.inference.structure.tree import Link
from pgm_core.inference.structure.tree_checks import Cliques
from pgm_lessons.clique_tree.judged_picture import picture
from pgm_lessons.settings import Settings

CLIQUES_HINT = "Cliques: one on each line, or as {A, B}, {B, C} or AB, BC"


def view(s: Settings, model: Model, build: Callable[[], Construction]) -> View:
    """Until something is typed, the model's own tree is judged."""
    cliques, edges = _in_address(s, model) or _example(build().tree)

    def submit(typed: Mapping[str, str]) -> Change:
        new = read_cliques(typed["cliques"], model.variables)
        return _judging(new, read_edges(typed["edges"], new))

    fields = [
        Field("cliques", CLIQUES_HINT, write_cliques(cliques), placeholder="1: A, B", lines=8),
        Field("edges", "Edges between them, such as 1-2, 2-3", write_edges(edges)),
    ]
    form = Stack([Form("judge", fields, "Judge this tree", submit)], "judging")
    if not cliques:
        ask = (
            "**Type some cliques and the edges between them.** This model's own tree is too "
            f"large to start from: there is room for {typed_tree.MOST_CLIQUES} cliques."
        )
        return still([Sentence(ask), form])
    found = judge(model, cliques, edges)
    is_broken = found.shape or found.intersection
    mended = mending_edges(cliques) if is_broken else None
    mend = None if mended is None else partial(_judging, cliques, mended)
    restart = partial(put, cliques=None, edges=None) if s.carried("cliques") else None
    outcome = verdict(found.is_valid, "A clique tree" if found.is_valid else "Not a clique tree")
    return still(
        [
            Sentence(_reason(found, hopeless=bool(is_broken) and mended is None), outcome),
            Columns(_conditions(cliques, found)),
            Columns([picture(cliques, edges, found), form], widths=[5, 2.4]),
        ],
        tools=[
            Button("start_over", "Start over", restart, "restart"),
            Button("mend", "Mend the edges", mend, "hint"),
        ],
    )


def _judging(cliques: Cliques, edges: list[Link]) -> Change:
    """What is written must fit the limits too, or the link would not open."""
    texts = {"cliques": write_cliques(cliques, " ", ","), "edges": write_edges(edges, ",")}
    for name, text in texts.items():
        typed_tree.check_length(text, name)
    return Change(texts)


def _in_address(s: Settings, model: Model) -> tuple[Cliques, list[Link]] | None:
    cliques: Cliques = {}
    try:
        if (text := s.get("cliques")) is None:
            return None
        cliques = read_cliques(text, model.variables)
        return cliques, read_edges(s.get("edges") or "", cliques)
    except PgmError as error:
        s.reject("edges" if cliques else "cliques", str(error))
        return (cliques, []) if cliques else None


def _example(tree: CliqueTree) -> tuple[Cliques, list[Link]]:
    fits = len(tree.cliques) <= typed_tree.MOST_CLIQUES
    if fits and len(write_cliques(tree.cliques)) <= typed_tree.MOST_CHARACTERS:
        return tree.cliques, list(tree.edges)
    return {}, []


def _reason(found: Judgement, hopeless: bool) -> Rich:
    """Of the fault that the picture shows."""
    if fault := found.fault:
        why = " **No tree on these cliques can work**: even a maximum spanning tree breaks a path."
        return literal(fault.message) + (why if hopeless else "")
    if found.foreign:
        return (
            f"The tree has running intersection, but the model has no {series(found.foreign)}. "
            "Check the names, or type the graph that these cliques belong to."
        )
    if found.homeless:
        factor, i, lacking = found.homeless[0]
        return (
            f"No clique holds all the variables of {bold(factor)}, so that factor would be left "
            f"out of every answer. Clique {i} comes closest, but it lacks {series(lacking)}."
        )
    if found.left_out:
        return f"No clique holds {series(found.left_out)}, and every variable needs one."
    return (
        "**All three conditions hold**, so messages on this tree give exact answers. "
        "Change a clique or an edge to break one, or type the tree from your problem sheet."
    )


def _conditions(cliques: Cliques, found: Judgement) -> list[Indicator]:
    tree = Indicator(True, "A tree", "Connected, and with no cycle.")
    paths = Indicator(True, "Running intersection", "Each variable's cliques are connected.")
    families = Indicator(True, "Family preservation", "Each factor fits into a clique.")
    if found.intersection:
        cut = f"The cliques that hold {bold(found.intersection.variable)} are not connected."
        paths = Indicator(False, "No running intersection", cut)
    if found.shape and found.shape.kind == "cycle":
        tree = Indicator(False, "Not a tree", "It has a cycle.")
        paths = Indicator(False, "Running intersection needs a tree", "Remove the cycle first.")
    elif found.shape:
        needed = f"{plural(len(cliques), 'clique')} need {plural(len(cliques) - 1, 'edge')}"
        tree = Indicator(False, "Not a tree", f"It is not connected: {needed}.")
    if lost := [h.factor for h in found.homeless] or found.left_out:
        families = Indicator(False, "No family preservation", f"No clique holds {series(lost, 3)}.")
    elif found.foreign:
        families = Indicator(False, "Not this model's", f"It has no {series(found.foreign, 3)}.")
    return [tree, paths, families]
