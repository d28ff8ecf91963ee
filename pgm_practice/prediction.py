"""The next message of any run, as a question."""

import numpy as np

from pgm_core.explain.trace import Trace
from pgm_practice import working
from pgm_practice.content import joined, symbol, whole_tables
from pgm_practice.exercise import Question
from pgm_practice.kinds.messages import message_mistakes
from pgm_practice.numeric import Numbers

# What can still be worked by hand.
MOST_ENTRIES = 12  # of the message
MOST_TERMS = 16  # in the sum for one entry
MOST_LISTED = 6  # neighbours of the sender, or variables in it
MOST_LOG = 100  # beyond this, a product of entries could leave the floats
SLACK = 0.003  # the tables are shown to four digits


def prediction(run: Trace, step: int) -> Question | None:
    """δ, or σ where only belief update can send. None if it is too much to work by hand."""
    (i, j), state, update = run.schedule[step - 1], run.sp[step - 1], run.bu[step].last
    assert update is not None
    tree, entries = state.tree, update.sigma.size
    listed = max(len(tree.neighbours[i]), len(tree.cliques[i]))
    if entries > MOST_ENTRIES or tree.sizes[i] > entries * MOST_TERMS or listed > MOST_LISTED:
        return None
    gone = [x for x in tree.cliques[i] if x not in update.sigma.scope]
    by_sepset = [*update.sigma.scope, *gone]  # so that a row of the table is one sum
    summing = f"sum out {joined(gone)}" if gone else "there is nothing to sum out"
    if run.is_early(step):
        name, key = symbol("σ", i, j), update.sigma
        given = {symbol("β", i): run.bu[step - 1].belief(i).marginal(by_sepset)}
        mistakes = working.wrong_sums(given[symbol("β", i)], key.scope)
        hint = f"Take {symbol('β', i)}, and {summing}."
    else:
        name, key = symbol("δ", i, j), run.sp[step].deltas[i, j]
        given = {symbol("ψ", i): state.potentials[i].marginal(by_sepset)}
        given |= {symbol("δ", k, i): delta for k, delta in state.incoming(i).items()}
        mistakes = message_mistakes(state, i, j)
        hint = f"Multiply {symbol('ψ', i)} by what came from all but the receiver, and {summing}."
    logs = np.concatenate([f.log_values.ravel() for f in [key, *given.values()]])
    if (np.abs(logs[np.isfinite(logs)]) > MOST_LOG).any():
        return None
    part = Numbers.of(name, key, mistakes, may_normalise=True, slack=SLACK)
    return Question(
        f"Work out {name}. You may normalise it.", whole_tables(given), [part], hint, []
    )
