"""The sentence of each sweep, and the verdict on the last."""

from pgm_blocks.content import Figures, Sentence
from pgm_blocks.text import Rich, literal, number, plural
from pgm_core.explain.loopy_history import Entry, History

UNSEEN = 0.0005  # an error that three decimals do not show


def sentence(run: History, step: int) -> Sentence:
    text = _end(run) if step == run.last else _sweep(run, step) if step else _start(run)
    error = run.largest_error(step)
    return Sentence(text, Figures([(f"{error.gap:.3f}", "largest error")]) if error else "")


def _setting(entry: Entry) -> Rich:
    return literal(f"{entry.variable} = {entry.state}")


def _start(run: History) -> Rich:
    shape = (
        f"This graph has **{plural(run.loops, 'loop')}**, on which clusters would wait for each "
        "other for ever. So nobody waits."
        if run.loops
        else "This graph has **no loop**, but nobody waits for a turn."
    )
    return (
        f"{shape} Every message starts uniform, and in each **sweep** all of them are computed "
        "again, from those of the sweep before."
    )


def _sweep(run: History, step: int) -> Rich:
    changed, total = len(run.changed(step)), len(run.graph.edges.variables)
    move = run.largest_move(step)
    head = f"**Sweep {step:,}** changes {changed:,} of the {total:,} messages to variables."
    if f"{move.belief:.3f}" == f"{move.other:.3f}":
        return f"{head} No belief moves by as much as 0.001."
    return (
        f"{head} The belief in {_setting(move)} moves most: from {move.other:.3f} to "
        f"{move.belief:.3f}."
    )


def _end(run: History) -> Rich:
    last, error = run.states[-1], run.largest_error(run.last)
    sweeps = plural(run.last, "sweep")
    if not last.converged:
        due = number(last.residual, digits=2)
        head = f"**Not converged** after {sweeps}: a message still changes by {due}."
        if run.is_swinging:
            more = "more damping" if run.damping else "damping"
            return f"{head} The swings are not dying down, so the beliefs mean little. Try {more}."
        return f"{head} Allow more sweeps."
    if not run.loops:
        return (
            f"**Converged after {sweeps}, and exact.** Without a loop, every factor reaches every "
            "variable by one path, and so is counted once."
        )
    if error is None:
        return (
            f"**Converged after {sweeps}.** This model's clique tree is too large for exact "
            "marginals, so there is no telling how far off the beliefs are."
        )
    if error.gap < UNSEEN:
        return (
            f"**Converged after {sweeps}, and right to three decimals.** With a loop that can "
            "happen, but nothing in the run promises it."
        )
    return (
        f"**Converged after {sweeps}, but not to the exact values.** The belief in "
        f"{_setting(error)} is {error.belief:.3f}, and the truth is {error.other:.3f}. An "
        "echo round a loop is taken for news."
    )
