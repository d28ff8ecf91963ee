"""What the model amounts to: its clique tree's size, and posteriors."""

from dataclasses import replace

from pgm_core import Model, PgmError
from pgm_core.editing.structure import with_info
from pgm_core.errors import listed
from pgm_core.factors.model import Evidence, equations
from pgm_core.limits import count
from pgm_ui import blocks, notices
from pgm_ui.evidence import edit_evidence
from pgm_ui.lessons import trees
from pgm_ui.lessons.editor import work
from pgm_ui.lessons.passing.results import show_posteriors
from pgm_ui.lessons.passing.run import answers
from pgm_ui.text import bold


def tree_size(model: Model) -> str:
    """Returns HTML."""
    try:
        tree = trees.default_tree(model)
    except PgmError:
        return blocks.verdict(False, "The clique tree is too large: see Posteriors")
    return blocks.figures(
        (count(len(tree.cliques)), "clique" + "s" * (len(tree.cliques) > 1)),
        (count(max(tree.sizes.values())), "largest table"),
        (count(tree.total_size), "entries in the tree"),
    )


def show(model: Model) -> None:
    def observe(evidence: Evidence) -> None:
        observed = bold(listed(equations(evidence)) or "nothing")
        said = f"Observed {observed}. The lessons open with that evidence."
        work.revise(with_info(model, replace(model.info, evidence=evidence)), said)

    observations = edit_evidence(model, model.info.evidence, observe)
    with notices.refusals():
        tree = trees.default_tree(model)
        result = answers(tree, observations)
        prior = answers(tree, ()) if observations else None
        show_posteriors(result, dict(observations), prior)
