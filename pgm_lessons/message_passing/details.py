"""The tabs under a step: its tables in full, and any clique's belief."""

from collections.abc import Sequence

from pgm_blocks.content import Blocks, Caption, Columns, Stack, note
from pgm_blocks.controls import Select
from pgm_blocks.tables import Column, Factors
from pgm_blocks.text import Rich, sub
from pgm_core import CliqueTree, State, Variable
from pgm_core.factors.factor import table_size
from pgm_core.inference.passing.calibration import Calibration
from pgm_lessons.message_passing import working
from pgm_lessons.message_passing.algorithms import BOTH, TITLES, Methods
from pgm_lessons.message_passing.notation import delta, received
from pgm_lessons.message_passing.run import Run
from pgm_lessons.message_passing.sending import Driver
from pgm_lessons.settings import Settings
from pgm_lessons.shared.trees import clique_options

ROWS, MOST_INCOMING = 24, 4


def arithmetic(s: Settings, driver: Driver, step: int) -> Blocks:
    """The message's tables in full, and what it does to the receiver."""
    run, methods = driver.run, driver.methods
    message = run.message(step)
    if not message or ("bu" not in methods and run.trace.is_early(step)):
        return [note("No message is sent at this step."), *working.tables(run, methods, step)]
    return [Columns([part(s, run, methods, step, *message) for part in (_sender, _receiver)])]


def select_clique(s: Settings, tree: CliqueTree) -> Select:
    return s.select("Clique", "clique", clique_options(tree), resets=["belief_page"])


def beliefs(s: Settings, driver: Driver, clique: Select, step: int) -> Blocks:
    """What each algorithm has at this step, beside the calibrated belief."""
    run, i = driver.run, int(clique.chosen)
    before, now = max(step - 1, 0), run.sent_by(step)
    columns = [Column(sub("ψ", i), run.trace.sp[0].potentials[i])]
    for method in driver.methods:
        name, states = TITLES[method].lower(), run.states([method])
        columns.append(_changes(f"{sub('β', i)} now, by {name}", states[before], states[now], i))
    if not driver.keeps_back(step):
        columns.append(_calibrated(run.result, i))
    return [clique, *_paged(s, "belief", columns[0].factor.variables, columns)]


def calibrated_belief(s: Settings, result: Calibration) -> Blocks:
    clique = select_clique(s, result.tree)
    column = _calibrated(result, int(clique.chosen))
    return [clique, *_paged(s, "belief", column.factor.variables, [column])]


def _sender(s: Settings, run: Run, methods: Methods, step: int, i: int, j: int) -> Stack:
    sp, sigma, pick = run.trace.sp[step], run.update(step).sigma, f"{i}-{j}"
    title, columns = f"At the sender, clique {i}", []
    if "sp" in methods and not run.trace.is_early(step):
        heard = received(sp, i, but=[j], look="in")
        if len(heard) > MOST_INCOMING:
            title += f": the product has {len(heard) - MOST_INCOMING:,} more δ than shown"
        columns += [Column(sub("ψ", i), sp.potentials[i]), *heard[:MOST_INCOMING]]
        columns.append(Column("product", sp.summand(i, j)))
        columns.append(Column(f"sum: {delta(i, j)}", sp.deltas[i, j], "out", pick=pick))
    if "bu" in methods:
        columns.append(Column(sub("β", i), run.trace.bu[step].belief(i), pick=str(i)))
        columns.append(Column("sum: σ", sigma, pick=pick))
    over = [*sigma.variables, *run.tree.variables(run.summed_out(i, j))]
    return Stack([Caption(title), *_paged(s, "sender", over, columns)])


def _receiver(s: Settings, run: Run, methods: Methods, step: int, i: int, j: int) -> Stack:
    sp, states, beta = run.trace.sp, run.states(methods), sub("β", j)
    if "bu" in methods:
        head, factor = "σ/μ", run.update(step).ratio
    else:
        head, factor = delta(i, j), sp[step].deltas[i, j]
    columns = [Column(f"{beta} before", states[step - 1].belief(j))]
    if "bu" in methods or (i, j) not in sp[step - 1].deltas:  # a repeated δ only replaces itself
        columns.append(Column(f"× {head}", factor, pick=f"{i}-{j}"))
    columns.append(_changes(f"= {beta}", states[step - 1], states[step], j))
    if methods == BOTH:
        columns.append(_changes(f"{sub('ψ', j)} · Πδ", sp[step - 1], sp[step], j))
    caption = Caption(f"At the receiver, clique {j}: changed cells are bold")
    return Stack([caption, *_paged(s, "receiver", columns[0].factor.variables, columns)])


def _changes(head: Rich, before: State, now: State, i: int) -> Column:
    """A clique's belief, with the cells marked that have just changed."""
    beta = now.belief(i)
    return Column(head, beta, marks={"changed": ~beta.matches(before.belief(i))}, pick=str(i))


def _calibrated(result: Calibration, i: int) -> Column:
    return Column(f"calibrated {sub('β', i)}", result.beliefs[i], "result")


def _paged(s: Settings, name: str, over: Sequence[Variable], columns: list[Column]) -> Blocks:
    rows, pager = s.paged(table_size(over), ROWS, name)
    return [pager, Factors(over, columns, rows)]
