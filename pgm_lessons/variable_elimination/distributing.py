"""The distributive law on a chain of three, with every multiplication and addition in sight."""

from collections.abc import Callable, Sequence

from pgm_blocks.content import Blocks, Figures, Formula, Row, Sentence, Stack, Text
from pgm_blocks.frames import Frame, View
from pgm_blocks.tables import compact_table
from pgm_blocks.text import Rich, entry, number, span
from pgm_core import Factor
from pgm_lessons.settings import Settings
from pgm_lessons.shared import choices

TITLES = ["Every term", "Spot the repeats", "Pull them out", "Keep the brackets"]
SENTENCES = [
    "Which grade G does an intelligent student (i1) get? Add over the course's coherence C and its "
    "difficulty D. Each grade takes four terms, and each term is a product of three entries.",
    "The last entry of a term does not depend on C. So it is the same in two terms, and we "
    "multiply by it twice.",
    "Pull it out, by the **distributive law**: a × c + b × c = (a + b) × c. The sum over C has "
    "moved inside. Now look down the lines: the same two brackets come up for every grade.",
    "Work out each bracket once, and keep it in a small table, τ. That **eliminates** C: "
    "the lines for the grades no longer mention it.",
]
_GRADE, _COURSE = r"P(G \mid \text{i1}, D)", r"P(C) \, P(D \mid C)"
_SUM_C, _SUM_D = r"\textstyle\sum_C", r"P(G \mid \text{i1}) = \textstyle\sum_D"
FORMULAS = [
    *[rf"{_SUM_D} {_SUM_C} {_COURSE} \, {_GRADE}"] * 2,
    rf"{_SUM_D} \left( {_SUM_C} {_COURSE} \right) {_GRADE}",
    rf"\tau(D) = {_SUM_C} {_COURSE} \qquad {_SUM_D} \tau(D) \, {_GRADE}",
]
SHADES = ("chip plain", "chip new")  # for the two states of D


def view(s: Settings) -> View:
    chain = Chain()

    def frame(step: int) -> Frame:
        return Frame([Stack(_shown(step, chain), "distributing")])

    return View(frame, s.steps(len(TITLES) - 1, wording=TITLES.__getitem__))


class Chain:
    """C → D → G of the Student network, for I = i1."""

    def __init__(self) -> None:
        tables = {f.child: f for f in choices.named("student").model.factors}
        self.c, self.d, self.g = tables["C"], tables["D"], tables["G"].reduce({"I": "i1"})
        self.tau = (self.c * self.d).marginal("D")
        self.answer = (self.tau * self.g).marginal("G")

    def lines(self, step: int) -> list[Rich]:
        """All the arithmetic at a step."""
        writers: list[Callable[[str, str, str], Rich]] = [
            lambda d, last, _: " + ".join(_term(f"{x} × {last}") for x in self._products(d)),
            lambda d, last, shade: " + ".join(
                _term(f"{x} × {span(shade, last)}") for x in self._products(d)
            ),
            lambda d, last, shade: _term(f"{span(shade, f'({self._sum(d)})')} × {last}"),
            lambda d, last, shade: _term(f"{span(shade, number(self.tau[{'D': d}]))} × {last}"),
        ]
        shades, lines = dict(zip(_states(self.tau), SHADES, strict=True)), []
        if step == len(writers) - 1:
            for k, (d, shade) in enumerate(shades.items()):
                lines.append(f"τ({d}) = {self._sum(d)} = {span(shade, entry(self.tau, k))}")
        for k, g in enumerate(_states(self.answer)):
            parts = [writers[step](d, number(self.g[{"D": d, "G": g}]), shades[d]) for d in shades]
            lines.append(f"P({g} | i1) = {' + '.join(parts)} = **{entry(self.answer, k)}**")
        return lines

    def _products(self, d: str) -> list[str]:
        cells = [{"C": c, "D": d} for c in _states(self.c)]
        return [f"{number(self.c[cell])} × {number(self.d[cell])}" for cell in cells]

    def _sum(self, d: str) -> str:
        return " + ".join(self._products(d))


def _shown(step: int, chain: Chain) -> Blocks:
    """The cost is the number of signs that the lines show."""
    lines, given = (
        chain.lines(step),
        {"P(C)": chain.c, "P(D | C)": chain.d, "P(G | i1, D)": chain.g},
    )
    signs = {"multiplications": "×", "additions": "+"}
    cost = Figures([(str("".join(lines).count(sign)), name) for name, sign in signs.items()])
    return [
        Sentence(SENTENCES[step], cost),
        Row([compact_table(head, f) for head, f in given.items()], "gallery"),
        Formula(FORMULAS[step]),
        Stack([Text(line) for line in lines], "sums"),
    ]


def _states(f: Factor) -> Sequence[str]:
    return f.variables[0].states


def _term(text: Rich) -> Rich:
    return span("term", text)
