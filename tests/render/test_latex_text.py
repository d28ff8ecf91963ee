import random

from pgm_blocks.text import literal, tex
from pgm_ui.render.latex.documents import article
from pgm_ui.render.latex.glyphs import MATHS, STAND_IN
from pgm_ui.render.latex.text import latex_formula, latex_rich, latex_text
from tests.latex import pdf_text, pdflatex
from tests.render.awkward import FOREIGN, MARKUP


def test_names_come_out_of_pdflatex_as_they_went_in_or_as_stand_ins():
    names = [*MARKUP, "a<<b>>c", "x,,y", '"q"|', "Größe", "Dvořák", "Łódź", "**a** @b{c}"]
    lines = [*map(latex_text, names), *(latex_rich(literal(x)) for x in [*names, *FOREIGN])]
    shown = pdf_text(pdflatex(article("50% & more", r"\\".join(lines))))
    assert shown.startswith(" ".join(["50% & more", *names, *names]))
    assert all(f"[{code}]" in shown for code in ("0414", "5929", "1F327"))


def test_every_character_compiles_alone_in_a_formula_and_in_any_company():
    codes = [*range(0x500), *range(0x1D00, 0x2300), 0xD800, 0xFEFF, 0xFFFF, 0x1F327]
    letters, rng = [*map(chr, codes), *MATHS], random.Random(0)
    busy = [*map(chr, range(128)), *MATHS, *"₁₂²ᵢ\u0303\u0301\u0323é中"]
    words = letters + ["".join(rng.choices(busy, k=6)) for _ in range(1000)]
    body = "\n\n".join(rf"{latex_text(w)} ${latex_formula(tex(w))}$" for w in words)
    assert pdflatex(article("", body)).startswith(b"%PDF")


def test_the_lectures_signs_need_no_stand_in():
    assert STAND_IN not in latex_text("ψβδσμφετΠΣΦ P̃ φ̃ φ₁ → ← ⇒ × · − ≤ ≠ ∝ ∞ ✓ ✗ ★ ▶ ◆ ½ … ș ệ")
    assert latex_text("e\u0301") == "é"


def test_looks_without_a_form_on_paper_leave_their_words_and_chips_stay_apart():
    assert latex_rich("@small{a} @chip{b}@chip new{c}").split() == ["a", "b", "c"]
