"""One step's working under each algorithm: its lines of pseudocode, and its tables in short."""

from pgm_blocks.content import Blocks, Columns, Item, Panel, Row, note
from pgm_blocks.tables import Column, Factors, compact_table
from pgm_blocks.text import literal, sub
from pgm_lessons.message_passing import listings, notation
from pgm_lessons.message_passing.algorithms import Methods
from pgm_lessons.message_passing.notation import delta
from pgm_lessons.message_passing.run import Run

MOST_INPUTS = 3  # tables in one product


def tables(run: Run, methods: Methods, step: int) -> Blocks:
    stage, made = run.stage(step), {"sp": _sum_product, "bu": _belief_update}
    shown = {m: [] if stage == "end" else made[m](run, step) for m in methods}
    return [Columns([Panel([listings.excerpt(m, stage), *shown[m]], m) for m in methods])]


def _sum_product(run: Run, step: int) -> Blocks:
    if not (message := run.message(step)):
        return [_potential(run, run.example[0])]
    if run.trace.is_early(step):
        return [note("Its messages and beliefs stay as they were.")]
    (i, j), state = message, run.trace.sp[step]
    sent, heard = state.deltas[i, j], state.incoming(i, but=[j])
    row: list[Item] = [f"{len(heard) - MOST_INPUTS} more δ ×"] if len(heard) > MOST_INPUTS else []
    for k in list(heard)[:MOST_INPUTS]:
        row += [compact_table(delta(k, i), heard[k], "in", f"{k}-{i}"), "×"]
    result = Column(f"⇒ {delta(i, j)}", sent, "out", pick=f"{i}-{j}")
    row.append(Factors(sent.variables, [Column(sub("ψ", i), state.potentials[i]), result]))
    how = "Multiply matching cells, then add up each row." if heard else "Add up each row."
    return [Row(row, "equation"), note(f"{how} Click a δ to see its sum.")]


def _potential(run: Run, i: int) -> Row:
    factors: list[Item] = [compact_table(literal(f.name), f) for f in run.assigned[i]]
    if len(factors) > MOST_INPUTS:
        factors[MOST_INPUTS:] = ["…"]
    product = [item for table in factors for item in ("×", table)][1:] or ["1"]
    psi = compact_table(sub("ψ", i), run.trace.sp[0].potentials[i], "out", str(i))
    return Row([psi, "=", *product], "equation downward")


def _belief_update(run: Run, step: int) -> Blocks:
    if not run.message(step):
        (i, j), start = run.example, run.trace.bu[0]
        mu = None if j is None else compact_table(notation.mu(i, j), start.mu(i, j), "out")
        return [Row([compact_table(sub("β", i), start.belief(i), "out", str(i)), mu], "equation")]
    sigma, columns = run.update(step).sigma, notation.update_columns(run, step)
    table = Factors(sigma.variables, columns, spread=4 if sigma.size > 2 else 6)
    return [table, note("σ adds up each row.")]
