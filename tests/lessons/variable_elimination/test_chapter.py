import pgm_core as pgm
from pgm_blocks.content import Figures, Sentence
from pgm_core.explain.elimination_trace import enumeration_cost, step_costs, total
from pgm_core.inference.variable_elimination import plan_query, run
from tests.chapters import assert_numbers
from tests.models import joint, summed
from tests.reader import Reader

EVIDENCE = {"S": "s1", "H": "h0"}


def operations_shown(step):
    reader = Reader("/variable-elimination?view=distribute", step=step)
    figures: Figures = reader.blocks(Sentence)[0].aside
    return sum(int(n) for n, _ in figures.items)


def test_the_numbers(student):
    plan = plan_query(student, "J", EVIDENCE)
    own, whole = total(step_costs(plan)), enumeration_cost(plan)
    tau = next(run(plan)).tau.values
    no, yes = summed(student, joint(student, EVIDENCE), "J")
    good, bad = (step_costs(plan_query(student, "J", None, o)) for o in ("CDIHGSL", "GCDIHSL"))
    prior, given_score = (pgm.eliminate(student, "I", e).values[1] for e in (None, {"S": "s1"}))
    assert_numbers(
        "variable-elimination",
        [
            f"from {prior:g} to {given_score:.3f}",
            f"have {sum(f.size for f in student.factors)} entries between them",
            f"their product has {joint(student).size}",
            f"cuts that to {whole.largest}, and enumeration takes {whole.operations} ",
            "With 60 of them, a computer that fills in a billion entries a second needs more than "
            f"{int(2**60 / 1e9 / (365.25 * 24 * 3600))} years",
            f"from {operations_shown(0)} operations to {operations_shown(3)}",
            f"the entries {tau[0]:g} and {tau[1]:g}",
            f"{no:.4g} for j0 and {yes:.4g} for j1. Their sum, {no + yes:.4g},",
            f"of the job is {yes / (no + yes):.4f}",
            f"would have made it {pgm.eliminate(student, 'J', {'S': 's1'}).values[1]:.3f}",
            f"took {own.operations} operations instead of {whole.operations}, and no table had "
            f"more than {own.largest} entries",
            f"takes a table of {good[0].largest} entries",
            f"eliminating it first takes {bad[0].largest}.",
            f"costs {total(bad).operations} operations instead of {total(good).operations}",
        ],
    )
