import random

from pgm_ui.export.documents import (
    html_document,
    latex_document,
    latex_formula,
    latex_html,
    latex_text,
)
from pgm_ui.export.glyphs import MATHS, STAND_IN
from pgm_ui.text import escape, tex
from tests.export.awkward import FOREIGN, MARKUP
from tests.latex import pdf_text, pdflatex


def test_names_come_out_of_pdflatex_as_they_went_in():
    names = [*MARKUP, "a<<b>>c", "x,,y", '"q"|', "Größe", "Dvořák", "Łódź"]
    for write in (latex_text, lambda x: latex_html(escape(x))):
        lines = r"\\".join(map(write, names))
        assert pdf_text(pdflatex(latex_document("50% & more", lines))).startswith(
            " ".join(["50% & more", *names])
        )


def test_every_character_compiles_alone_in_a_formula_and_in_any_company():
    codes = [*range(0x500), *range(0x1D00, 0x2300), 0xD800, 0xFEFF, 0xFFFF, 0x1F327]
    letters, rng = [*map(chr, codes), *MATHS], random.Random(0)
    busy = [*map(chr, range(128)), *MATHS, *"₁₂²ᵢ\u0303\u0301\u0323é中"]
    words = letters + ["".join(rng.choices(busy, k=6)) for _ in range(1000)]
    body = "\n\n".join(rf"{latex_text(w)} ${latex_formula(tex(w))}$" for w in words)
    assert pdflatex(latex_document("", body)).startswith(b"%PDF")


def test_the_lectures_signs_are_drawn_and_other_scripts_get_a_stand_in():
    assert STAND_IN not in latex_text("ψβδσμφετΠΣΦ P̃ φ̃ φ₁ → ← ⇒ × · − ≤ ≠ ∝ ∞ ✓ ✗ ★ ▶ ◆ ½ … ș ệ")
    assert latex_text("e\u0301") == "é"
    shown = pdf_text(pdflatex(latex_document("", latex_text(" ".join(FOREIGN)))))
    assert all(code in shown for code in ("0414", "5929", "1F327"))


def test_a_printable_page_needs_no_other_file():
    page = html_document("<b>x</b>", "<p>body</p>")
    assert "<h1>&lt;b&gt;x&lt;/b&gt;</h1>\n<p>body</p>" in page
    assert not any(word in page for word in ("http", "url(", "<link", "<script", "@import"))
