"""The sentence of each step, and what a clique says of itself."""

from pgm_blocks.content import Sentence
from pgm_blocks.text import Rich, remark, series, sub, verdict
from pgm_core.errors import listed
from pgm_core.factors.model import equations
from pgm_core.inference.passing.state import Progress
from pgm_lessons.message_passing.algorithms import BOTH, Methods
from pgm_lessons.message_passing.run import Run


def sentence(run: Run, step: int, methods: Methods) -> Sentence:
    """For the start, or for a message."""
    if not run.message(step):
        return Sentence(_start(run, methods))
    text = message(run, step, methods)
    if run.progress(step).is_finished and not run.progress(step - 1).is_finished:
        text += " **Every clique is now informed:** Next has the posteriors."
    return Sentence(text, _verdict(run, step) if methods == BOTH else "")


def status(progress: Progress, i: int) -> str:
    """Plain text that follows the clique's name."""
    around = progress.tree.neighbours[i]
    due = [j for j in around if progress.is_ready(i, j) and (i, j) not in progress.informed]
    awaited = [k for k in around if (k, i) not in progress.informed]
    if not awaited:
        return "is informed" + (f", and ready to send to {listed(due)}." if due else ".")
    if due:
        return f"is ready to send to {listed(due)}: it has no other neighbour to wait for."
    if len(awaited) == 1:
        return f"has sent what it can, and waits for {awaited[0]}."
    return f"is not ready: it waits for {listed(awaited)}. Once all but one have sent, it can go."


def potentials(run: Run) -> Rich:
    begins = "Each clique starts by multiplying its own factors into a potential ψ."
    return f"{begins} {_evidence(run, len(run.evidence))}".rstrip()


def _evidence(run: Run, most: int = 2) -> Rich:
    """Which clique takes which finding."""
    homes = zip(map(run.takes, run.evidence), equations(run.evidence), strict=True)
    taken = [f"{finding} into clique {i}" for i, finding in homes]
    if len(taken) > most:
        return f"The evidence goes into clique{_numbered(sorted({*map(run.takes, run.evidence)}))}."
    return f"The evidence is multiplied in: {series(taken, most)}." if taken else ""


def _numbered(cliques: list[int]) -> Rich:
    return f"{'s' if len(cliques) > 1 else ''} {series(cliques)}"


def _start(run: Run, methods: Methods) -> Rich:
    if run.plan.kind == "own" and run.tree.edges:
        return (
            "**You choose the messages.** Click an arrow on the tree to send one. Green ones are "
            "ready: the sender has heard from all its other neighbours. Get every clique "
            f"informed (✓). {_evidence(run)}"
        )
    begins = "Each box is a **clique**. So far it knows only its own factors, and its bars show"
    return f"{begins} what it believes from those. {_evidence(run)} {_outlook(run, methods)}"


def _outlook(run: Run, methods: Methods) -> Rich:
    if not run.tree.edges:
        return "There is only one clique, so no message is needed."
    if run.plan.kind == "async":
        return "There is no root: in each round, every clique that is ready sends."
    if run.plan.kind == "random":
        skips = "; sum-product skips those that come too early" if "sp" in methods else ""
        return f"Messages will go in a shuffled order, ready or not{skips}."
    root, first = run.plan.root, run.schedule[0][0]
    return f"Messages will flow up to the root, clique {root}, and back: clique {first} is first."


def message(run: Run, step: int, methods: Methods = BOTH) -> Rich:
    (i, j), steps = run.schedule[step - 1], run.trace
    before = run.progress(step - 1)
    head = f"**{_heading(run, step)}: {i} → {j}.**"
    if steps.is_early(step):
        awaited = series(before.waiting_for(i, j), 4)
        said = f"{head} Clique {i} is **not ready**: it still waits for {awaited}."
        if "bu" not in methods:
            return f"{said} Nothing is sent, and no belief changes."
        sends = "Only belief update sends"
        if "sp" not in methods:
            said, sends = f"{head} Clique {i} has not heard from {awaited}.", "It sends what it has"
        return f"{said} {sends}, but that is only part of the story, so {i} must send again."
    if (i, j) in before.informed:
        return (
            f"{head} A **repeat**. Clique {i} has already told clique {j} everything from its "
            "side of the tree, so no belief changes."
        )
    sepset, heard = run.tree.sepset(i, j), list(steps.sp[step].incoming(i, but=[j]))
    rest = run.summed_out(i, j)
    ready = f"has heard from {series(heard, 4)}" if heard else "has no other neighbour to wait for"
    summed = f"sums out {series(rest, 4)} and " if rest else ""
    about = f"what it knows about {series(sepset, 4)}" if sepset else "its total, a single number"
    who = f"Clique {i} {ready}, so it" if "sp" in methods else f"Clique {i}"
    again = "bu" in methods and (i, j) in run.schedule[: step - 1]
    mends = " This replaces its early message." if again else ""
    return f"{head} {who} {summed}tells clique {j} {about}.{mends}"


def _heading(run: Run, step: int) -> str:
    match run.plan.kind:
        case "passes":
            return "Upward pass" if step <= len(run.tree.edges) else "Downward pass"
        case "async":
            return f"Round {run.rounds[run.schedule[step - 1]]}"
    return f"Message {step}"


def _verdict(run: Run, step: int) -> Rich:
    (i, j), steps = run.schedule[step - 1], run.trace
    beta = sub("β", j)
    if (i, j) in run.schedule[: step - 1] and steps.changes_nothing(step):
        return remark(f"= {beta} is unchanged")
    if steps.is_early(step):
        return remark("Only belief update moves")
    if steps.agree_on(step, j):
        return verdict(True, f"{beta} is the same under both")
    if any(steps.is_early(k) for k in range(1, step)):
        return remark(f"{beta} differs for now, by an early message")
    return verdict(False, f"{beta} differs in both")
