"""What the model amounts to: its clique tree's size, and posteriors."""

from collections.abc import Mapping
from dataclasses import replace

from pgm_blocks.content import Blocks, Figures, Notice
from pgm_blocks.controls import Change
from pgm_blocks.text import Rich, bold, verdict
from pgm_core import Model, PgmError
from pgm_core.editing.structure import with_info
from pgm_core.errors import listed
from pgm_core.factors.model import equations
from pgm_core.limits import count
from pgm_lessons.cache import cached
from pgm_lessons.message_passing.posteriors import posteriors
from pgm_lessons.message_passing.run import answers
from pgm_lessons.shared.evidence import evidence_menu
from pgm_lessons.shared.trees import default_tree
from pgm_lessons.your_model.work import Work


@cached
def tree_size(model: Model) -> Figures | Rich:
    try:
        tree = default_tree(model)
    except PgmError:
        return verdict(False, "The clique tree is too large: see Posteriors")
    cliques = count(len(tree.cliques)), "cliques" if len(tree.cliques) > 1 else "clique"
    largest = count(max(tree.sizes.values())), "largest table"
    return Figures([cliques, largest, (count(tree.total_size), "entries in the tree")])


def posteriors_panel(work: Work, model: Model) -> Blocks:
    def observe(new: Mapping[str, str]) -> Change:
        observed = bold(listed(equations(new)) or "nothing")
        said = f"Observed {observed}. The lessons open with that evidence."
        return work.revise(with_info(model, replace(model.info, evidence=new)), said)

    evidence = model.info.evidence
    menu = evidence_menu(model, evidence, observe)
    try:
        tree = default_tree(model)
        result = answers(tree, tuple(evidence.items()))
        return [
            menu,
            *posteriors(work.s, result, evidence, answers(tree, ()) if evidence else None),
        ]
    except PgmError as error:
        return [menu, Notice(str(error), "error")]
