from pgm_lessons.factor_division.presets import preset
from tests.chapters import assert_numbers
from tests.models import joint, sample, summed


def test_the_numbers():
    example, model = preset("slide26"), sample("student")
    top, bottom = example.dividend.values.flat[0], example.divisor.values[0]
    belief = summed(model, joint(model, {"S": "s1", "H": "h0"}), "D")[1]
    sent = summed(model, joint(model), "D")[1]
    phrases = [
        f"{top:g} / {bottom:g} = {top / bottom:g}",
        f"sums to {belief:.5f}, and clique 1 had sent {sent:g}",
        f"The quotient is {belief / sent:.4f}",
    ]
    assert_numbers("factor-division", phrases)
