import math

import pgm_core as pgm
from pgm_blocks.text import entry
from pgm_core.explain.trellis import best_path, trellis
from pgm_core.inference.passing.sum_product import sp_message
from pgm_lessons.max_product.run import compute
from tests.chapters import assert_numbers
from tests.models import sample, var


def test_the_numbers():
    student, hmm = sample("student"), sample("hmm")
    run = compute(pgm.clique_tree(student), (), 5)
    found, choices = run.found, {c.clique: c for c in run.choices}
    assert " ".join(found.by_marginals.assignment.values()) == "c0 d0 i0 g1 s0 l1 j0 h1"
    psi, delta = run.states[0].potentials[1], run.states[1].deltas[1, 2]
    a, b = var("A"), var("B")
    small = pgm.Factor([a, b], [0.4, 0, 0.3, 0.3])
    asked, heard = pgm.Factor([a, b], [2, 5, 4, 1]), pgm.Factor([b], [3, 1])
    stages = trellis(hmm, hmm.info.evidence)
    steps = hmm.factors[2].values
    assert math.isclose(steps[1, 2], 3 * steps[0, 2])

    def sent(incoming, how):
        return "$({:g}, {:g})$".format(*sp_message(asked, incoming, ["A"], how).values)

    assert_numbers(
        "max-product",
        [
            *(
                "| $a{}$ | {:g} | {:g} | {:g} |".format(k, *row, row.sum())
                for k, row in enumerate(small.values)
            ),
            "| $P(B)$ | {:g} | {:g} |".format(*small.marginal(["B"]).values),
            f"has probability {entry(found.by_marginals.probability)}",
            f"with probability {entry(found.traced.probability)}",
            f"only {math.prod(len(v.states) for v in student.variables.values())} assignments",
            *(
                "| ${}$ | {:g} | {:g} | {:g} |".format(
                    d, *psi.reduce({"D": d}).values, delta[{"D": d}]
                )
                for d in ("d0", "d1")
            ),
            "I can do is {:g}. If you choose $d1$, it is {:g}.".format(*delta.values),
            f"[ ] {sent([heard], pgm.Factor.marginal)}",
            f"[ ] {sent([], pgm.Factor.max_marginal)}",
            f"[x] {sent([heard], pgm.Factor.max_marginal)}",
            "is {} at $i0$ and {} at $i1$".format(
                *(entry(found.max_marginals["I"], k) for k in (0, 1))
            ),
            f"it takes ${', '.join(choices[5].chosen.values())}$",
            "are {} for $i0$ and {} for $i1$".format(*(entry(choices[3].table, k) for k in (0, 1))),
            f"to take ${choices[2].chosen['D']}$",
            f"${choices[1].chosen['C']}$ wins",
            "sun leads cloud by {:g} to {:g}".format(*stages[0].delta.values),
            f"history is {', '.join(best_path(stages))}",
        ],
    )
