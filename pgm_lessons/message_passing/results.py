"""The end of a run, and the result for a tree that is too large to step through."""

from pgm_blocks.content import Blocks, Item, Notice, Sentence
from pgm_blocks.controls import Link
from pgm_blocks.frames import View, still
from pgm_blocks.graph import GOOD
from pgm_blocks.text import Rich, plural, verdict
from pgm_core import CliqueTree
from pgm_core.factors.model import Evidence
from pgm_core.inference.passing.calibration import Calibration
from pgm_core.inference.passing.schedule import default_root
from pgm_lessons.graphs.tree_layout import overview_layout
from pgm_lessons.graphs.tree_picture import Marks, draw_tree
from pgm_lessons.message_passing import details, notation
from pgm_lessons.message_passing.algorithms import BOTH, Methods
from pgm_lessons.message_passing.handout import handout
from pgm_lessons.message_passing.panels import panel
from pgm_lessons.message_passing.picture import focus
from pgm_lessons.message_passing.posteriors import posteriors
from pgm_lessons.message_passing.run import Run, answers
from pgm_lessons.message_passing.settings import PARAMETERS
from pgm_lessons.settings import Settings
from pgm_lessons.shared.evidence import Observations


def end(run: Run, methods: Methods) -> Blocks:
    """With one variable's posterior as an example."""
    agreed = "Both algorithms give the same beliefs" if run.agreed else "The algorithms differ"
    said = _calibrated(run.result, run.evidence, len(run.schedule))
    names = run.tree.cliques[i := focus(run, run.last_step)[-1]]
    blocks: list[Item] = [Sentence(said, verdict(run.agreed, agreed) if methods == BOTH else "")]
    if free := [x for x in names if x not in run.evidence] or names:
        how = "∝ means equal after **normalising**: scaling the numbers so that they sum to 1."
        blocks.append(panel("For example", notation.posterior_formula(run, free[-1], i), how))
    return blocks


def answered(s: Settings, run: Run) -> Blocks:
    prior = answers(run.tree, ()) if run.evidence else None
    return [
        *posteriors(s, run.result, run.evidence, prior),
        Link("Next: what a calibrated tree holds", "calibrated-tree", s.carried(*PARAMETERS)),
    ]


def without_steps(s: Settings, tree: CliqueTree, observations: Observations) -> View:
    result, evidence = answers(tree, observations), dict(observations)
    why = f"This tree has {tree.total_size:,} table entries, too many to keep every step."
    placed = overview_layout(tree, [default_root(tree)])
    body = [
        handout(None),
        Notice(f"{why} Here is the result."),
        draw_tree(tree, placed, Marks(dict.fromkeys(tree.cliques, GOOD))),
        Sentence(_calibrated(result, evidence, len(tree.messages))),
    ]
    below = [*posteriors(s, result, evidence), *details.calibrated_belief(s, result)]
    return still(body, details=below)


def _calibrated(result: Calibration, evidence: Evidence, messages: int) -> Rich:
    name = "Z = " if not result.tree.model.is_bayesian else "P(evidence) = " if evidence else ""
    return (
        f"**Calibrated** after {plural(messages, 'message')}. Every belief β now sums to "
        f"{name}{notation.total_mass(result)}. For a posterior, take any clique that holds the "
        "variable, sum out the others and normalise."
    )
