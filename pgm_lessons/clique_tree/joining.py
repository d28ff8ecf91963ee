"""The learner joins the cliques and moves the factors: the state of that work, and the moves."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from pgm_blocks.content import Sentence
from pgm_blocks.controls import Change, Value, put
from pgm_blocks.text import bold, literal, series, verdict
from pgm_core import CliqueTree, PgmError
from pgm_core.inference.structure.tree import Link, link
from pgm_core.inference.structure.tree_checks import Fault
from pgm_lessons.shared import trees
from pgm_lessons.shared.moves import Moves


@dataclass(frozen=True)
class Work:
    moves: Moves
    solution: CliqueTree  # one valid tree, with the factors where the learner has put them
    edges: list[Link]
    fault: Fault | None
    clique: int | None  # these three are what is chosen, if anything
    variable: str
    factor: str

    def homes(self) -> list[int]:
        """The cliques that could hold the chosen factor."""
        model = self.solution.model
        factor = model.factors[model.factor_names.index(self.factor)]
        return sorted(self.solution.homes(factor.scope))

    def click(self, i: int) -> Change:
        """A click on a clique drops the chosen factor there, or is one end of an edge."""
        if self.factor:
            return self.move_factor(i)
        if self.clique is None:
            return put(clique=i)
        return put(clique=None) if self.clique == i else self.toggle(self.clique, i)

    def toggle(self, i: int, j: int) -> Change:
        """Join two cliques, or part them if they are joined."""
        others = [edge for edge in self.edges if edge != link(i, j)]
        return self.join(others if link(i, j) in self.edges else [*others, (i, j)])

    def join(self, edges: Iterable[Link]) -> Change:
        move = self.moves.make(edge=[trees.pair_text(link(*edge)) for edge in edges] or None)
        return replace(move, params={**move.params, "clique": None})

    def move_factor(self, i: int) -> Change:
        try:
            trees.rebuilt(self.solution, self.solution.edges, ((self.factor, i),))
        except PgmError as error:
            why = (
                f"{literal(error)} A factor needs all its variables in one clique (**family "
                f"preservation**). Here that leaves {series(self.homes())}."
            )
            return Change(say=Sentence(why, verdict(False, "Not moved")))
        moved = self.moves.s.get_list("assign") or []
        others = [text for text in moved if text.rpartition(":")[0] != self.factor]
        move = self.moves.make(assign=[*others, f"{self.factor}:{i}"])
        effect = (
            f"{bold(self.factor)} now belongs to clique {i}. That changes the potentials ψ and "
            "some messages, but no calibrated belief: every factor is still multiplied in once."
        )
        return replace(move, params={**move.params, "factor": None}, say=Sentence(effect))


def with_other_cliques(moves: Moves, **params: Value) -> Change:
    """Another order gives other cliques, so the learner's edges and moved factors must go."""
    move = moves.make(**params, **dict.fromkeys(trees.OF_THE_CLIQUES))
    watching = moves.s.get("view") in (None, "watch")
    if not moves.s.carried("edge", "assign"):
        return Change(move.params) if watching else move
    undo = "Undo, in Join yourself," if watching else "Undo"
    lost = f"A new order can give other cliques, so **your own tree was taken apart**. {undo}"
    return replace(move, say=Sentence(f"{lost} brings it back."))
