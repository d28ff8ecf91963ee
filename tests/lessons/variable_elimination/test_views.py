import math
import re

import pytest

from pgm_blocks.content import Sentence, Text
from pgm_blocks.text import plain
from pgm_core.explain.elimination_trace import enumeration_cost, step_costs, total
from pgm_core.inference.variable_elimination import plan
from pgm_lessons.variable_elimination.distributing import Chain
from tests.reader import Reader, assert_works

LINK = "/variable-elimination"


def test_a_click_on_a_variable_reads_its_table():
    reader = Reader(LINK, view="model").act("network", ["G"])
    assert "if I = i0 and D = d0, then G = g1 has the probability 0.3." in reader.sentence
    assert_works(reader, "i0 d1 0.05 0.25 0.7")
    reader = Reader(LINK, model="misconception", view="model").act("network", ["C"])
    assert "the weight for B = b0 and C = c0 is 100." in reader.sentence


def test_each_factor_operation_shows_where_an_entry_comes_from():
    reader = Reader(LINK, view="factors")
    assert_works(reader, "Row i1, s1: 0.3 × 0.8 = 0.24")
    assert_works(reader.act("pick", "0 1"), "Row i0, s1: 0.7 × 0.05 = 0.035")
    assert_works(reader.go(1), "Row s1: 0.035 + 0.24 = 0.275")
    assert_works(reader.go(2), "P(I, S=s1) i0 0.035 i1 0.24")
    assert_works(reader.go(3), "Row i1: 0.24 ÷ 0.275 = 0.8727")


def value(expression):
    """Of sums of products, with one level of brackets."""
    flat = re.sub(r"\((.*?)\)", lambda inner: str(value(inner[1])), expression)
    return sum(math.prod(map(float, term.split("×"))) for term in flat.split("+"))


def test_the_distributive_law_saves_what_elimination_saves_and_every_line_is_true():
    counts = []
    for reader in Reader(LINK, view="distribute").walk():
        lines = [plain(t.text).split(" = ") for t in reader.blocks(Text) if " = " in t.text]
        assert [float(line[2]) for line in lines[-3:]] == [0.74, 0.168, 0.092]
        assert [value(line[1]) for line in lines] == pytest.approx([float(x[2]) for x in lines])
        counts.append(tuple(int(n) for n, _ in reader.blocks(Sentence)[0].aside.items))
    chain = Chain()
    variables = [*chain.d.variables, *chain.answer.variables]
    planned = plan([chain.c, chain.d, chain.g], variables, chain.answer.variables, "CD")
    first, last = enumeration_cost(planned)[1:], total(step_costs(planned))[1:]
    assert counts == [first, first, (18, 9), last]


def test_orders_are_compared_by_their_cost():
    reader = Reader(LINK, view="orders", evidence=[], order="G")
    assert_works(reader, "Your order G, C, D, I, H, S, L 96 ")
    assert "The model's own order (saved with this example) C, D, I, H, G, S, L 24 " in reader.text
    assert "Enumeration all at once 384 3,070" in reader.text
    assert_works(reader.act("order", ["remove", "G"]), "Your order C, D, I, H, G, S, L 24 ")
