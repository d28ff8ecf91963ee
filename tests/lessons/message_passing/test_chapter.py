import pgm_core as pgm
from pgm_core.explain.operation_counts import costs
from tests.chapters import assert_numbers
from tests.models import joint, sample, summed


def test_the_numbers():
    model = sample("student")
    tables = {factor.child: factor.values for factor in model.factors}
    easy, hard = summed(model, joint(model), "D")
    psi, grade = summed(model, joint(model), "DC")[0], tables["G"][0, :, 0]
    first = f"{grade[0]:g} · {easy:g} + {grade[1]:g} · {hard:g} = {grade @ [easy, hard]:g}"
    d = summed(model, joint(model, {"S": "s1", "H": "h0"}), "D")
    sent = {way: cost.messages for way, cost in costs(pgm.clique_tree(model)).items()}
    phrases = [
        f"{psi[0]:g} + {psi[1]:g} = {easy:g}, and for a hard one {hard:g}",
        first,
        f"{d[0]:.4f} and {d[1]:.4f}. The total, {d.sum():.4f},",
        f"probability {d[1] / d.sum():.3f}, where without the evidence it was {hard:g}",
        f"needs {sent['passes']} messages",
        f"would send {len(model.variables)} · {sent['passes'] // 2} = {sent['variable']}",
    ]
    assert_numbers("message-passing", phrases)
