"""The learner joins the cliques and moves the factors: the state of that work, and the moves."""

from dataclasses import dataclass

from pgm_core import CliqueTree, PgmError
from pgm_core.inference.structure.tree import Link, link
from pgm_core.inference.structure.tree_checks import Fault, find_fault
from pgm_ui import blocks, url
from pgm_ui.lessons import trees
from pgm_ui.moves import Moves
from pgm_ui.text import bold, escape, series

MOVES = Moves("edge", also=("assign", "heuristic", "order"))
NOTHING = ""  # as the choice of a clique, a variable or a factor


@dataclass(frozen=True)
class Work:
    solution: CliqueTree  # one valid tree, with the factors where the learner has put them
    edges: list[Link]
    fault: Fault | None

    def homes(self, factor: str) -> list[int]:
        """The cliques that could hold a factor."""
        model = self.solution.model
        return sorted(self.solution.homes(model.factors[model.factor_names.index(factor)].scope))


def work_in_url(tree: CliqueTree) -> Work:
    edges = trees.edges_in_url(tree)
    solution = trees.rebuilt(tree, tree.edges, trees.assigned_in_url(tree))
    return Work(solution, edges, find_fault(tree.cliques, edges))


def with_edges(edges: list[Link]) -> dict[str, url.Value]:
    return {"edge": [trees.pair_text(link(*edge)) for edge in edges] or None}


def toggle(work: Work, i: int, j: int) -> None:
    """Join two cliques, or part them if they are joined."""
    others = [edge for edge in work.edges if edge != link(i, j)]
    url.put(clique=None)
    MOVES.make(**with_edges(others if link(i, j) in work.edges else [*others, (i, j)]))


def click(work: Work, i: int) -> None:
    """A click on a clique drops the chosen factor there, or is one end of an edge."""
    if factor := url.get("factor"):
        move(work, factor, i)
    elif not (chosen := url.get("clique")):
        url.put(clique=i)
    elif int(chosen) == i:
        url.put(clique=None)
    else:
        toggle(work, int(chosen), i)


def move(work: Work, factor: str, i: int) -> None:
    tree = work.solution
    try:
        trees.rebuilt(tree, tree.edges, ((factor, i),))
    except PgmError as error:
        blocks.reply(
            f"{escape(error)} A factor needs all its variables in one clique (<b>family "
            f"preservation</b>). Here that leaves {series(work.homes(factor))}.",
            blocks.verdict(False, "Not moved"),
        )
        return
    others = [text for text in url.get_list("assign") or () if text.rpartition(":")[0] != factor]
    url.put(factor=None)
    MOVES.make(assign=[*others, f"{factor}:{i}"])
    blocks.reply(
        f"{bold(factor)} now belongs to clique {i}. That changes the potentials ψ and some "
        "messages, but no calibrated belief: every factor is still multiplied in once."
    )
