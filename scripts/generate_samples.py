"""Write the generated models in sample_networks/. Run: python -m scripts.generate_samples"""

from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from pgm_core import Factor, Model, Variable, save
from pgm_core.factors.model import Info, Point, conditional_name
from pgm_core.factors.variable import assignments
from pgm_core.lifting.generated_models import employees, epidemic

FOLDER = Path(__file__).parents[1] / "sample_networks"


def conditional(scope: list[Variable], rows: list[list[float]]) -> Factor:
    *parents, child = (v.name for v in scope)
    return Factor(scope, rows, conditional_name(child, parents), child)


def hidden_markov_chain(days: int = 4) -> Model:
    weather = [Variable(f"W{t}", ("sun", "cloud", "rain")) for t in range(1, days + 1)]
    umbrella = [Variable(f"U{t}", ("no", "yes")) for t in range(1, days + 1)]
    change = [[0.7, 0.2, 0.1], [0.3, 0.4, 0.3], [0.2, 0.3, 0.5]]
    factors = [conditional(weather[:1], [[0.5, 0.3, 0.2]])]
    positions: dict[str, Point] = {}
    for t, (w, u) in enumerate(zip(weather, umbrella, strict=True)):
        if t:
            factors.append(conditional([weather[t - 1], w], change))
        factors.append(conditional([w, u], [[0.95, 0.05], [0.7, 0.3], [0.1, 0.9]]))
        positions |= {w.name: (130 * t, 0), u.name: (130 * t, 120)}
    info = Info(
        title="Hidden Markov chain",
        description="Hidden weather, seen through umbrellas: the two passes are forward–backward.",
        labels={v.name: f"Weather on day {v.name[1:]}" for v in weather}
        | {v.name: f"Umbrella seen on day {v.name[1:]}" for v in umbrella},
        positions=positions,
        evidence={u.name: "no" if t == 0 else "yes" for t, u in enumerate(umbrella)},
    )
    return Model(
        factors, [v for day in zip(umbrella, weather, strict=True) for v in day], info=info
    )


def grid(n: int = 3) -> Model:
    cells = [(row, column) for row in range(n) for column in range(n)]
    at = {(r, c): Variable(f"{'ABCDEFGH'[r]}{c + 1}", ("off", "on")) for r, c in cells}
    factors = [
        Factor([at[r, c], at[other]], table, f"φ({at[r, c].name}, {at[other].name})")
        for r, c in cells
        for other, table in (((r, c + 1), [3, 1, 2, 4]), ((r + 1, c), [5, 2, 1, 3]))
        if other in at
    ]
    info = Info(
        title=f"Grid, {n} × {n}",
        description="Loops everywhere: no order avoids fill edges, and a bad one costs more.",
        positions={v.name: (140 * c, 140 * r) for (r, c), v in at.items()},
        evidence={at[0, 0].name: "on"},
    )
    return Model(factors, at.values(), info=info)


def described(model: Model, title: str, description: str, evidence: dict[str, str]) -> Model:
    credit = "Generated with nested noise; the numbers are PGM Lab's."
    info = replace(
        model.info, title=title, description=description, credit=credit, evidence=evidence
    )
    return Model(model.factors, model.variables, info=info)


def pairwise_model(
    title: str, description: str, tables: dict[str, list[float]], at: dict[str, Point]
) -> Model:
    """A factor for each pair of one-letter variables, drawn halfway between the two."""
    factors = [
        Factor([Variable(x, ("true", "false")) for x in pair], table, f"f{k}")
        for k, (pair, table) in enumerate(tables.items(), start=1)
    ]
    between = {
        f"f{k}": ((at[a][0] + at[b][0]) / 2, (at[a][1] + at[b][1]) / 2)
        for k, (a, b) in enumerate(map(tuple, tables), start=1)
    }
    return Model(factors, info=Info(title, description, positions=at, factor_positions=between))


def commutative() -> Model:
    levels = ("high", "low")
    coms, rev = [Variable(f"Com{i}", levels) for i in (1, 2, 3)], Variable("Rev", levels)
    by_count = {3: [9, 1], 2: [7, 3], 1: [4, 6], 0: [2, 8]}
    factors = [
        Factor([*coms, rev], [by_count[row.count("high")] for row in assignments(coms)], "r")
    ]
    at: dict[str, Point] = {"Rev": (0, 90)}
    factor_at: dict[str, Point] = {"r": (130, 90)}
    for i, com in enumerate(coms, start=1):
        factors.append(Factor([com, Variable(f"Sal{i}", levels)], [8, 2, 3, 7], f"s{i}"))
        at |= {com.name: (290, 90 * i - 90), f"Sal{i}": (550, 90 * i - 90)}
        factor_at[f"s{i}"] = 420, 90 * i - 90
    description = "Revenue depends only on how many of three employees are competent."
    return Model(
        factors,
        info=Info("Commutative arguments", description, positions=at, factor_positions=factor_at),
    )


def symmetries() -> dict[str, Model]:
    """The examples for colour passing."""
    line: dict[str, Point] = {x: (190 * k, 0) for k, x in enumerate("ABCDEFG")}
    corners: list[Point] = [(0, 0), (190, 0), (380, 0), (380, 180), (190, 180), (0, 180)]
    corners += [(x + dx, y) for x in (490, 800) for dx, y in ((0, 180), (105, 0), (210, 180))]
    rings = [a + b for ring in ("ABCDEFA", "GHIG", "JKLJ") for a, b in pairwise(ring)]
    return {
        "permuted": pairwise_model(
            "Permuted arguments",
            "f2(B, C) is f1(A, B) with its arguments the other way round.",
            {"AB": [1, 2, 3, 4], "BC": [1, 3, 2, 4]},
            {x: line[x] for x in "ABC"},
        ),
        "commutative": commutative(),
        "path": pairwise_model(
            "Path",
            "Seven variables in a row, with one symmetric table between each two.",
            {a + b: [1, 2, 2, 3] for a, b in pairwise(line)},
            line,
        ),
        "rings": pairwise_model(
            "Rings",
            "A ring of six beside two triangles. Every node's surroundings look the same.",
            {pair: [5, 1, 1, 4] for pair in rings},
            dict(zip("ABCDEFGHIJKL", corners, strict=True)),
        ),
    }


def generated() -> dict[str, Model]:
    return {
        "hmm": hidden_markov_chain(),
        "grid": grid(),
        "employees": described(
            employees(),
            "Employees",
            "Eight nearly alike employees: teams merge first, then departments, then everyone.",
            {"Sal1": "high"},
        ),
        "epidemic": described(
            epidemic(),
            "Epidemic",
            "Four people in two towns, two medicines each: symmetry within symmetry.",
            {"Travel1": "yes"},
        ),
        **{f"symmetries/{stem}": model for stem, model in symmetries().items()},
    }


if __name__ == "__main__":
    for stem, model in generated().items():
        save(model, FOLDER / f"{stem}.json")
