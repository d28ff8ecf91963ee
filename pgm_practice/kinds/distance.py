"""1DEED between tables."""

from collections.abc import Callable
from itertools import combinations

import numpy as np

from pgm_blocks.content import Item
from pgm_blocks.tables import Table
from pgm_core import Factor, deed
from pgm_core.factors.scaled_arrays import Array
from pgm_core.lifting.distance import gaps
from pgm_practice.content import figure, symbol
from pgm_practice.draw import Draw, variable
from pgm_practice.exercise import Lesson, Question
from pgm_practice.numeric import Numbers
from pgm_practice.part import Mistake

SCOPE = [variable("A"), variable("B")]
BASES = (4, 5, 8, 10, 16, 20, 25, 40, 50)  # easy to divide by

LARGER = Mistake(
    "larger-entry",
    "Divided by the larger entry",
    "Each entry must lie within ±ε of the other. The smaller entry has the narrower band, so "
    "divide by the minimum.",
)
ABSOLUTE = Mistake(
    "absolute-gap", "Did not divide", "1DEED is relative: divide each gap by the smaller entry."
)
WIDEST_ROW = Mistake(
    "widest-row",
    "Took the row with the largest difference",
    "Divide in every row first. A small difference between small entries can weigh more.",
)
SUMMED = Mistake("summed-rows", "Added up the rows", "The one worst row decides: take the maximum.")

SLIPS: dict[Mistake, Callable[[Array, Array], float]] = {
    LARGER: lambda a, b: (abs(a - b) / np.maximum(a, b)).max(),
    ABSOLUTE: lambda a, b: abs(a - b).max(),
    WIDEST_ROW: lambda a, b: (abs(a - b) / np.minimum(a, b))[abs(a - b).round(9).argmax()],
    SUMMED: lambda a, b: (abs(a - b) / np.minimum(a, b)).sum(),
}


def measure(draw: Draw, level: int) -> Question:
    count, scale = (3 if level == 3 else 2), (1 if level == 1 else 100)
    rows, percent = [], draw.between(15, 90)
    for base in draw.shuffled(BASES)[:4]:
        most = base * percent // 100 + 1
        raised = [base + draw.between(0 if level == 1 else 1, most) for _ in range(count - 1)]
        rows.append([entry / scale for entry in draw.shuffled([base, *raised])])
    tables = {k + 1: Factor(SCOPE, [row[k] for row in rows]) for k in range(count)}
    pairs = {
        f"d({symbol('φ', a)}, {symbol('φ', b)})": (tables[a], tables[b])
        for a, b in combinations(tables, 2)
    }
    parts = [
        Numbers(
            name,
            [deed(f, g)],
            {m: [float(slip(f.values.ravel(), g.values.ravel()))] for m, slip in SLIPS.items()},
        )
        for name, (f, g) in pairs.items()
    ]
    solution: list[Item] = ["In each row, divide the gap by the smaller entry. Take the largest."]
    solution += [Table(["Row", name], _working(f, g)) for name, (f, g) in pairs.items()]
    entries = {f"table{k}": " ".join(map(figure, f.values.flat)) for k, f in tables.items()}
    which = "each two of these tables" if count > 2 else "these tables"
    traps = [LARGER, ABSOLUTE] if level == 1 else [LARGER, ABSOLUTE, WIDEST_ROW]
    return Question(
        f"Compute the distance 1DEED between {which}: the smallest ε at which they are "
        "ε-equivalent.",
        [
            Table(
                ["Row", *(symbol("φ", k) for k in tables)],
                [[str(k), *map(figure, row)] for k, row in enumerate(rows, start=1)],
            )
        ],
        parts,
        "d(φ, ψ) is the largest |φ − ψ| / min(φ, ψ) over the rows.",
        solution,
        Lesson(
            "hacp",
            {"view": "distance", "preset": "transitivity" if count > 2 else "salaries", **entries},
        ),
        traps=[mistake.name for mistake in traps],
    )


def _working(f: Factor, g: Factor) -> list[list[str]]:
    rows = []
    for k, gap in enumerate(gaps(f, g)):
        low, high = map(figure, sorted([f.values.flat[k], g.values.flat[k]]))
        result = f"**{figure(gap)}**" if gap == deed(f, g) else figure(gap)
        rows.append([str(k + 1), f"({high} − {low}) / {low} = {result}"])
    return rows
