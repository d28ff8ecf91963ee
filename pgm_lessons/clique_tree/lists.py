"""The list that each phase works through."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from pgm_blocks.tables import Line
from pgm_blocks.text import Rich, braces, capped, literal, series
from pgm_core import CliqueTree, Model
from pgm_core.inference.structure.construction import Construction
from pgm_core.inference.structure.spanning_tree import Choice
from pgm_core.limits import count
from pgm_lessons.clique_tree.facts import married, spanning

MOST_FACTORS = 8  # named in a clique's product


class Listing(NamedTuple):
    title: str
    heads: Sequence[Rich]
    length: int
    row: Callable[[int], Line]
    current: int | None = None  # the row to keep in sight; without one, the list has pages


def dashes(pairs: Iterable[tuple[object, object]]) -> Rich:
    return series((f"{a}–{b}" for a, b in pairs), most=4)


def cluster(names: Sequence[str]) -> Rich:
    return literal(braces(names if len(names) <= 6 else [*names[:5], "…"]))


def factors(model: Model, with_marriages: bool) -> Listing:
    def row(k: int) -> Line:
        f = model.factors[k]
        cells = [literal(f.name), cluster(f.scope), count(f.size)]
        if not with_marriages:
            return Line(cells)
        pairs = dashes(edge for edge in married(model) if {*edge} <= {*f.scope})
        return Line([*cells, pairs], "now" if pairs else "")

    heads = [
        "Factor",
        "Its variables",
        "Entries in its table",
        *(["Marries"] if with_marriages else []),
    ]
    return Listing("The factors", heads, len(model.factors), row)


def eliminations(built: Construction, current: int | None) -> Listing:
    def row(k: int) -> Line:
        step, i, maximal = built.steps[k], built.clique_of[k], built.is_maximal(k)
        name, result = f"{k + 1}. {literal(step.variable)}", "clique" if maximal else "inside"
        cells = [cluster(step.cluster), dashes(step.fill) or "none", count(step.size)]
        if current is None:
            return Line([name, *cells, f"{result} {i}"], "now" if maximal else "dropped")
        if k > current:
            return Line([name, "", "", "", ""], "later")
        return Line([name, *cells, f"{result} {i}"], "now" if k == current else "")

    heads = ["Eliminate", "Cluster", "Fill", "Entries", "Result"]
    return Listing("The eliminations", heads, len(built.steps), row, current)


def edges(tree: CliqueTree, made: Sequence[Choice]) -> Listing:
    """After these choices of the spanning tree."""
    candidates, taken = spanning(tree).candidates, {choice.edge for choice in made}
    current = candidates.index(made[-1].edge) if made else None

    def row(k: int) -> Line:
        (i, j), shared = candidates[k], tree.shared(*candidates[k])
        cells = [f"{i}–{j}", cluster(shared), str(len(shared))]
        if current is None:
            return Line([*cells, ""])
        if k > current:
            return Line([*cells, "not needed" if len(made) == len(tree.edges) else ""], "later")
        fate = "✓ taken" if (i, j) in taken else "skipped: closes a cycle"
        return Line([*cells, fate], "now" if k == current else "")

    heads = ["Edge", "Shared variables", "Weight", ""]
    return Listing("The candidate edges", heads, len(candidates), row, current)


def cliques(tree: CliqueTree) -> Listing:
    ids = list(tree.cliques)

    def row(k: int) -> Line:
        i = ids[k]
        name = literal(f"{i}: {braces(tree.cliques[i])}")
        psi = literal(" · ".join(capped(factors_in(tree, i), MOST_FACTORS))) or "1"
        return Line([name, psi, series(tree.neighbours[i], most=4), count(tree.sizes[i])])

    heads = ["Clique", "Its factors, whose product is ψ", "Joined to", "Entries"]
    return Listing("The cliques", heads, len(ids), row)


def factors_in(tree: CliqueTree, i: int) -> list[str]:
    return [name for name, home in tree.assignment.items() if home == i]
