import pgm_core as pgm
from pgm_core.inference.loopy.messages import damped, to_factor, to_variable
from pgm_lessons.loopy.run import TOLERANCE, compute
from tests.chapters import assert_numbers
from tests.models import grid, sample, var


def run(name, damping=0):
    model = sample(name)
    return compute(model, tuple(model.info.evidence.items()), damping, 100)


def row(*values):
    return pgm.Factor([var("X")], values)


def pair(factor):
    return "({:g}, {:g})".format(*factor.values)


def test_the_numbers():
    loop, flipping, calmed = run("misconception"), run("frustrated"), run("frustrated", 0.5)
    ab, bc, *_ = loop.model.factors
    sums, first = ab.marginal(["B"]).values, to_variable(ab, [], "B")
    second = to_variable(bc, [first], "C").values
    assert loop.message(2, (bc.name, "C")).is_close(to_variable(bc, [first], "C"))
    worst, lattice, side = loop.largest_error(loop.last), run("grid"), 30
    assert (worst.variable, worst.state, lattice.loops) == ("A", "a1", 4)
    heard = [row(0.5, 0.5), row(0.8, 0.2), row(0.2, 0.8)]
    old, new = row(0.9, 0.1), row(0.3, 0.7)
    assert_numbers(
        "loopy",
        [
            f"{side} × {side} black",
            f"at least {side + 1} variables",  # a grid's treewidth is its side
            f"over {2 ** (side + 1) // 10**9 * 1000:,} million",
            f"only {len(grid(side).factors):,} tables",
            f"the total, {sums.sum():g}",
            *(
                "| $b{}$ | {:g} | {:g} | {:g} | {:.3f} |".format(k, *ab.values[:, k], sums[k], p)
                for k, p in enumerate(first.values)
            ),
            f"is {bc.values[0, 0]:g} where Bob and Charles agree",
            f"{second[0]:.4f} and {second[1]:.4f}",
            "told it ${}$, ${}$ and ${}$".format(*map(pair, heard)),
            f"[ ] ${pair(to_factor(row(1, 1), heard))}$",
            f"[x] ${pair(to_factor(row(1, 1), heard[:2]))}$",
            f"multiply to ${pair(heard[0] * heard[1])}$",
            f"[ ] ${pair(row(*(heard[0].values + heard[1].values) / 2))}$",
            f"final after {run('hmm').last} sweeps",
            f"here {TOLERANCE:g}",
            f"converges after {loop.last} sweeps",
            f"is then {worst.belief:.3f}, while the exact probability is {worst.other:.3f}",
            f"at the end is {lattice.largest_error(lattice.last).gap:.3f}",
            "between {1:.3f} and {0:.3f}".format(*flipping.course("A")[-2:, 1]),
            f"is ${pair(old)}$ and the new one ${pair(new)}$, then $d = 0.5$ sends "
            f"${pair(damped(new, old, 0.5))}$",
            f"converges after {calmed.last} sweeps",
            f"settles at {calmed.course('A')[-1, 1]:.3f}, and the truth is "
            f"{calmed.exact['A'].values[1]:.3f}",
        ],
    )


def test_the_claims():
    loop = run("misconception")
    pairs = {f.scope: pgm.calibrate(loop.model).marginal(f.scope) for f in loop.model.factors}
    assert pairs["A", "B"].values.trace() < 0.5  # Alice and Bob usually lose
    assert f"{run('misconception', 0.5).course('A')[-1, 1]:.2f}" == f"{loop.course('A')[-1, 1]:.2f}"
    assert run("frustrated", 0.1).is_swinging
    assert run("frustrated", 0.9).last > run("frustrated", 0.5).last
