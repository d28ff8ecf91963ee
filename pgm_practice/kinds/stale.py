"""Which messages new evidence makes stale, and which of those one belief needs."""

from pgm_blocks.content import Item
from pgm_blocks.tables import Table
from pgm_blocks.text import literal
from pgm_core import CliqueTree
from pgm_core.inference.passing.schedule import upward_pass
from pgm_core.inference.passing.state import evidence_home
from pgm_core.inference.passing.updates import stale_messages
from pgm_practice.content import joined
from pgm_practice.draw import Draw
from pgm_practice.exercise import Lesson, Question
from pgm_practice.part import Mistake
from pgm_practice.structures import Messages, named_pairs
from pgm_practice.tree_tools import picture, random_tree

RULE = "A message sums up the potentials on its **sender's** side of the edge."
TOWARDS = Mistake(
    "towards",
    "Took the messages towards the change",
    "Those sum up the other side of their edge, where nothing has changed. The stale ones point "
    "away from the change.",
)
FIRST_STEP = Mistake(
    "first-step",
    "Stopped at the neighbours",
    "A message that is computed from a stale one is stale too, and so on out to the leaves.",
)
EVERYTHING = Mistake(
    "everything",
    "Sent everything again",
    "A message whose sender has no change on its side of the edge is still right.",
)
ALL_STALE = Mistake(
    "all-stale",
    "Sent every stale message",
    "A belief uses only the messages that point towards its clique. The other stale ones can wait.",
)
WHOLE_PASS = Mistake(
    "whole-pass",
    "Sent a whole upward pass",
    "The belief uses all of those, but the ones that are not stale can be reused.",
)
NO_RETRACTION = Mistake(
    "ignored-retraction",
    "Overlooked the retraction",
    "Taking an observation out changes a potential, just as putting one in does.",
)


def stale(draw: Draw, level: int) -> Question | None:
    return ask_stale(draw, level, random_tree(draw, (5, 6, 7)[level - 1], shared=1))


def ask_stale(draw: Draw, level: int, tree: CliqueTree) -> Question | None:
    """On three cliques or more."""
    names = draw.shuffled(sorted(tree.model.variables))[: 2 if level == 3 else 1]
    states = [draw.one_of(tree.model.variable(x).states) for x in names]
    changed = [evidence_home(tree, x) for x in names]
    asked = draw.one_of([i for i in tree.cliques if i not in changed])
    causes = {k: named_pairs(stale_messages(tree, [k])) for k in changed}
    key, inward = named_pairs(stale_messages(tree, changed)), named_pairs(upward_pass(tree, asked))
    if len(causes) < len(changed) or (level > 1 and len(key & inward) < 2):
        return None

    wrong = {
        TOWARDS: frozenset((j, i) for i, j in key),
        FIRST_STEP: named_pairs((k, j) for k in changed for j in tree.neighbours[k]),
        EVERYTHING: named_pairs(tree.messages),
    }
    needed = {ALL_STALE: key, WHOLE_PASS: inward}
    findings = [literal(f"{x} = {state}") for x, state in zip(names, states, strict=True)]
    news = f"We observe {findings[0]} in clique **{changed[0]}**"
    if level == 3:
        news += f", and retract {findings[1]} from clique **{changed[1]}**"
        wrong[NO_RETRACTION] = causes[changed[0]]
        needed[NO_RETRACTION] = causes[changed[0]] & inward
    ids = list(map(str, tree.cliques))
    parts = [Messages("Stale messages", key, wrong, ids)]
    heads = ["Stale", "Points away from"]
    rows = [[f"{i}→{j}", joined(k for k in changed if (i, j) in causes[k])] for i, j in sorted(key)]
    task, hint = "Which messages are stale?", f"{RULE} Is a changed clique among them?"
    solution: list[Item] = [f"{RULE} So it is stale if it points away from a change."]
    if level > 1:
        parts.append(Messages(f"Those that clique {asked} needs", key & inward, needed, ids))
        task += f" Which of them must be sent again for the belief of clique **{asked}**?"
        hint += f" Clique {asked} uses only the messages that point towards it."
        heads.append(f"Towards {asked}?")
        for row, message in zip(rows, sorted(key), strict=True):
            row.append("**yes**" if message in inward else "no")
    new, *old = (f"{x}:{state}" for x, state in zip(names, states, strict=True))
    parameters = {"evidence": old or "", "new": new} | ({"ask": str(asked)} if level > 1 else {})
    return Question(
        f"Sum-product has calibrated this tree. {news}. {task}",
        [picture(tree.cliques, tree.edges)],
        parts,
        hint,
        [*solution, Table(heads, rows)],
        Lesson("calibrated-tree", {"view": "update", **parameters, "step": "1"}, tree.model),
        traps=[mistake.name for mistake in (wrong if level == 1 else wrong | needed)],
    )
