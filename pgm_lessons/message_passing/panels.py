"""One step under each algorithm, side by side: pseudocode, formula and numbers."""

from collections.abc import Iterator

from pgm_blocks.content import Blocks, Columns, Item, Notice, Panel, Row, note
from pgm_blocks.tables import Column, Factors, compact_table
from pgm_blocks.text import Rich, literal, plural, series, sub
from pgm_core.errors import listed
from pgm_lessons.message_passing import listings, notation, wording
from pgm_lessons.message_passing.notation import delta
from pgm_lessons.message_passing.run import Run

MOST_INPUTS = 3  # tables in one product


def both(run: Run, step: int) -> Blocks:
    """The start, or a message."""
    stage = run.stage(step)
    if stage == "start":
        i, j = next(iter([*run.schedule[:1], *run.tree.messages]), (min(run.tree.cliques), None))
        sp, bu = _first_potential(run, i), _first_belief(run, i, j)
    else:
        sp = _not_ready(run, step) if stage == "early" else _sum_product(run, step)
        bu = _belief_update(run, step)
    panels = [Panel([listings.excerpt(m, stage), *x], m) for m, x in (("sp", sp), ("bu", bu))]
    return [wording.sentence(run, step), Columns(panels)]


def _first_potential(run: Run, i: int) -> Iterator[Item]:
    factors: list[Item] = [compact_table(literal(f.name), f) for f in run.assigned[i]]
    if len(factors) > MOST_INPUTS:
        factors[MOST_INPUTS:] = ["…"]
    product = [item for table in factors for item in ("×", table)][1:] or ["1"]
    psi = compact_table(sub("ψ", i), run.trace.sp[0].potentials[i], "out", str(i))
    yield notation.potential_formula(run, i)
    yield Row([psi, "=", *product], "equation downward")


def _first_belief(run: Run, i: int, j: int | None) -> Iterator[Item]:
    start = run.trace.bu[0]
    mu = None if j is None else compact_table(notation.mu(i, j), start.mu(i, j), "out")
    yield notation.start_formula(i, j)
    yield Row([compact_table(sub("β", i), start.belief(i), "out", str(i)), mu], "equation")
    yield note(
        "A clique's **belief** β is all it knows so far. An edge's μ keeps its last message."
    )


def _not_ready(run: Run, step: int) -> Iterator[Item]:
    (i, j), progress = run.schedule[step - 1], run.trace.sp[step].progress
    awaited = progress.waiting_for(i, j)
    refusal = (
        f"Sum-product cannot send {i} → {j}. Clique {i} must first hear from {listed(awaited)}."
    )
    if early := [k for k in awaited if (k, i) in run.schedule[:step]]:
        refusal += f" What {listed(early)} sent before came too early to count."
    ready = series((f"{a} → {b}" for a, b in progress.due()), 5)
    yield notation.sum_product_formula(run, step)
    yield Notice(refusal, "refused")
    yield note(f"Its messages and beliefs stay as they were. Ready now: **{ready}**.")


def _sum_product(run: Run, step: int) -> Iterator[Item]:
    (i, j), state = run.schedule[step - 1], run.trace.sp[step]
    sent, heard = state.deltas[i, j], state.incoming(i, but=[j])
    row: list[Item] = [f"{len(heard) - MOST_INPUTS} more δ ×"] if len(heard) > MOST_INPUTS else []
    for k in list(heard)[:MOST_INPUTS]:
        row += [compact_table(delta(k, i), heard[k], "in", f"{k}-{i}"), "×"]
    result = Column(f"⇒ {delta(i, j)}", sent, "out", pick=f"{i}-{j}")
    row.append(Factors(sent.variables, [Column(sub("ψ", i), state.potentials[i]), result]))
    yield notation.sum_product_formula(run, step)
    yield Row(row, "equation")
    how = "Multiply matching cells, then add up each row." if heard else "Add up each row."
    if (i, j) in run.trace.sp[step - 1].deltas:
        yield note("**Nothing new.** The same inputs give the same δ, which replaces itself.")
    elif (j, i) in state.deltas:
        yield note(f"{how} {delta(j, i)} is **left out**: {j} knows that already.")
    else:
        yield note(f"{how} Click a δ to see its sum.")


def _belief_update(run: Run, step: int) -> Iterator[Item]:
    sigma, columns = run.update(step).sigma, notation.update_columns(run, step)
    yield notation.update_formula(run, step)
    yield Factors(sigma.variables, columns, spread=4 if sigma.size > 2 else 6)
    yield note(_about_the_ratio(run, step, zeros=int(columns[-1].marks["zero"].sum())))


def _about_the_ratio(run: Run, step: int, zeros: int) -> Rich:
    i, j = run.schedule[step - 1]
    crossed, beta = {(i, j), (j, i)}.intersection(run.schedule[: step - 1]), sub("β", j)
    if (i, j) in crossed and run.trace.changes_nothing(step):
        ones = "all ones, or 0/0" if zeros else "all ones"
        return f"**Nothing new.** σ equals μ, so σ/μ is {ones}, and {beta} stays as it was."
    if run.trace.is_early(step):
        return f"σ is what {i} knows so far. μ keeps it, so that a later σ can **replace** it."
    if (i, j) in crossed:
        return "μ is the last σ on this edge. **Dividing** it out passes on only the news."
    if zeros:
        return (
            f"In {plural(zeros, 'row')}, **0/0 = 0** and σ/μ need not equal {delta(i, j)}. "
            f"No harm: μ = 0 means that {beta} is already 0 there."
        )
    if crossed:
        return f"μ is what {j} sent earlier. **Dividing** it out leaves just {delta(i, j)}."
    return f"σ adds up each row. Nothing has crossed this edge, so μ = 1 and σ/μ = {delta(i, j)}."
