from pgm_core.formats import parfactors_from
from pgm_lessons.lifted_inference.sources import sample
from tests.chapters import assert_numbers


def entries(step):
    return [round(x) for x in step.outputs[0].table.values.flat]


def test_its_numbers_are_the_engines():
    cyclists, weak = sample("cyclists").model, sample("weak_ties").model
    late, _, _ = cyclists.trace("Rain").steps
    cyclist, other = entries(late)
    rain, dry = entries(cyclists.resized({"Person": 1}).trace("Rain").steps[-1])
    steps = sample("workshops").model.resized({"Person": 5}).trace("Series").steps
    assert (steps[0].title, steps[3].title) == ("Count W in g1", "Sum out Hot(W)")
    attending = entries(steps[0])[:3]
    topics = parfactors_from(
        "type T; guaranteed T t[3]; random Boolean H(T);"
        "parfactor T W. MultiArrayPotential[[2, 1]] (H(W));"
    )
    (total,) = entries(topics.trace(None).steps[-1])
    ten, thousand, million = (
        weak.resized({"Person": n}).query("Smokes(p1)").values[0] for n in (10, 1000, 10**6)
    )
    assert million < 0.01
    answer = cyclists.query("Rain").values[0]
    assert_numbers(
        "lifted-inference",
        [
            f"$3^2 = {cyclist}$ for a cyclist, and $2^2 = {other}$",
            rf"1 \cdot {cyclist} + 3 \cdot {other} = {rain}$",
            rf"2 \cdot {cyclist} + 4 \cdot {other} = {dry}$",
            rf"\frac{{{rain}^3}}{{{rain}^3 + {dry}^3}} \approx {answer:.3f}",
            r"$1^2 = {}$, then $1 \cdot 2 = {}$, then $2^2 = {}$".format(*attending),
            f"8 + 4 + 2 + 1 = {8 + 4 + 2 + 1}",
            rf"8 + 3 \cdot 4 + 3 \cdot 2 + 1 = {total}",
            f"{ten:.3f} among ten people, {thousand:.3f} among a thousand",
        ],
    )
