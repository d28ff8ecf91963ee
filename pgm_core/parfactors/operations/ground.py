"""Ground: the last resort. Every object of one cell gets its own copy of each parfactor."""

from collections.abc import Sequence

from pgm_core.limits import check_limit
from pgm_core.parfactors.atoms import Constant, LogVar
from pgm_core.parfactors.operations.split import MAX_NEW_PARFACTORS, in_pieces, ranges
from pgm_core.parfactors.operations.step import Step
from pgm_core.parfactors.parfactor import Parfactor


def ground_title(x: LogVar) -> str:
    return f"Ground {x} ∈ {x.cell}"


def ground(parfactors: Sequence[Parfactor], x: LogVar, obstacle: str) -> Step:
    """Other cells stay lifted. The obstacle says why nothing else applies."""
    cell, doing = x.cell, f"Grounding {x}"
    check_limit(cell.size - 1, MAX_NEW_PARFACTORS, f"{doing} would add at least", "parfactors")
    parts = {whole: [whole] for whole in ranges(parfactors)}
    parts[cell] = [Constant(cell.domain, k).cell for k in cell]
    why = f"{obstacle} So each of the {cell.size:,} objects of {x} is taken by itself."
    return Step("ground", ground_title(x), why, *in_pieces(parfactors, parts, doing))
