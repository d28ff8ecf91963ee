"""The model, the evidence and the schedule of a run: their controls, and their parameters."""

from typing import NamedTuple

from pgm_blocks.content import Blocks, Heading
from pgm_core import CliqueTree, Model
from pgm_core.inference.passing.schedule import default_root
from pgm_core.inference.structure.tree import Link
from pgm_lessons.message_passing.run import Plan
from pgm_lessons.routes import RUN
from pgm_lessons.settings import Settings
from pgm_lessons.shared import trees
from pgm_lessons.shared.evidence import Observations, select_evidence
from pgm_lessons.shared.picker import pick_model

SCHEDULES = {"passes": "Two passes", "async": "Asynchronous", "random": "Random", "own": "Your own"}
PARAMETERS = ("model", *RUN)


class Header(NamedTuple):
    model: Model
    observations: Observations
    heading: Heading
    controls: Blocks


def header(s: Settings, title: str) -> Header:
    """The top row, and what is chosen in it."""
    choice, picker = pick_model(s, "student")
    observations, evidence = select_evidence(s, choice.model, choice.model.info.evidence)
    heading = Heading(title, choice.description)
    return Header(choice.model, observations, heading, [picker, evidence])


def select_plan(s: Settings, tree: CliqueTree) -> tuple[Plan, Blocks]:
    """The kind of schedule, and its root or seed."""
    default = "passes" if s.get("send") is None else "own"
    kind = s.select("Schedule", "schedule", SCHEDULES, default, resets=["step"])
    match kind.chosen:
        case "passes":
            root = s.select("Root", "root", trees.clique_options(tree), str(default_root(tree)))
            return Plan("passes", root=int(root.chosen)), [kind, root]
        case "random":
            seed = s.seed(1)
            return Plan("random", seed=seed.value), [kind, seed]
        case "own":
            return Plan("own", sent=_sent_in_address(s, tree)), [kind]
    return Plan("async"), [kind]


def _sent_in_address(s: Settings, tree: CliqueTree) -> tuple[Link, ...]:
    messages = {trees.pair_text(message): message for message in tree.messages}
    texts = s.get_list("send") or []
    if not all(text in messages for text in texts):
        s.reject("send", "write each message as the numbers of two neighbours, such as 1-2.")
        return ()
    return tuple(messages[text] for text in texts)
