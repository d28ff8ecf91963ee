"""The quotient cell by cell."""

from pgm_blocks.content import Formula, Sentence, Stack
from pgm_blocks.tables import Line, Number, Table, Value, Whole, states_at
from pgm_blocks.text import entry, literal, plural, series, tex_list, verdict
from pgm_core import Factor
from pgm_core.explain.cell_division import Division
from pgm_core.factors.variable import cell_at, describe
from pgm_lessons.settings import Settings

ROWS = 12
ROOM = 24  # characters, for the names in the formula


def sentence(division: Division, divisor: Factor) -> Sentence:
    zeros, undefined = int(division.zero_over_zero.sum()), int(division.undefined.sum())
    shared = f"that has the same {series(divisor.scope)}" if divisor.scope else "(it has only one)"
    text = f"Divide each entry of φ₁ by the entry of φ₂ {shared}."
    if undefined:
        variables = division.dividend.variables
        first = literal(describe(variables, cell_at(variables, int(division.undefined.argmax()))))
        where = f"in {undefined} rows, first at {first}" if undefined > 1 else f"at {first}"
        text += f" That is **undefined** {where}, so there is no quotient."
    elif zeros:
        text += f" In {plural(zeros, 'row')} both are 0, and we define **0/0 = 0**."
    back = division.product.is_close(division.dividend)
    outcome = "ψ · φ₂ gives φ₁ back" if back else "No ψ can give φ₁ back"
    return Sentence(text, verdict(back, outcome))


def quotient(s: Settings, division: Division, divisor: Factor) -> Stack:
    top, bottom = tex_list(division.dividend.scope), tex_list(divisor.scope)
    formula = Formula(rf"\psi({top}) = \frac{{\phi_1({top})}}{{\phi_2({bottom})}}")
    if len("".join(division.dividend.scope)) > ROOM:
        formula = Formula(r"\psi = \frac{\phi_1}{\phi_2}")
    first_undefined = int(division.undefined.argmax())
    rows, pager = s.paged(division.dividend.size, ROWS, "quotient", first_undefined)
    return Stack([formula, quotient_table(division, rows), pager], "quotient")


def quotient_table(division: Division, rows: range) -> Table:
    """The arithmetic of these rows. Its download has a column for each number."""
    variables, size = division.dividend.variables, division.dividend.size
    factors = (division.dividend, division.divisor, division.quotient, division.product)
    restored = division.product.matches(division.dividend)

    def arithmetic(row: int) -> Line:
        x, y, q, back = (entry(factor, row) for factor in factors)
        result, look = f"{x} / {y} = **{q}**", ""
        product = f"{q} × {y} = {back} {'✓' if restored.flat[row] else '✗'}"
        if division.undefined.flat[row]:
            result, look = f"{x} / 0 is **undefined**", "undefined"
            product = f"✗ no number times 0 gives {x}"
        elif division.zero_over_zero.flat[row]:
            result, look = "0 / 0 = **0** by definition", "zero"
        return Line([*map(literal, states_at(variables, row)), result, product], look)

    def numbers(row: int) -> list[Value]:
        cells: list[Value] = [Number.of(factor, row) for factor in factors]
        if division.undefined.flat[row]:
            cells[2:] = ["undefined", "undefined"]
        return [*map(literal, states_at(variables, row)), *cells]

    names, title = [literal(v.name) for v in variables], "The quotient"
    saved = [*names, "φ₁", "φ₂", "ψ = φ₁ / φ₂", "ψ · φ₂"]
    whole = Whole(size, len(saved), lambda: Table(saved, [*map(numbers, range(size))], title))
    heads = [*names, "ψ = φ₁ / φ₂", "Back again: ψ · φ₂"]
    return Table(heads, [*map(arithmetic, rows)], title, whole=whole)
