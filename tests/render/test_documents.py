"""Handouts, worksheets and their keys, read as they are printed."""

import re

import pytest

import pgm_core as pgm
from pgm_blocks import content
from pgm_blocks.charts import Bars, Card, Chart, linear
from pgm_blocks.content import Document
from pgm_blocks.controls import File
from pgm_blocks.tables import Table
from pgm_core.factors.variable import assignments
from pgm_lessons.message_passing.handout import handout
from pgm_lessons.message_passing.run import Plan, compute
from pgm_lessons.shared import trees
from pgm_practice import KINDS, worksheet
from pgm_ui.render.downloads import offers
from pgm_ui.render.latex.glyphs import STAND_IN
from tests.latex import pdf_text, pdflatex
from tests.models import grid, var
from tests.odd_models import ODD_MODELS
from tests.reader import Reader
from tests.render.awkward import MARKUP, awkward_model
from tests.render.files import parse_html, saved, text_of, words

OBSERVED = {"S": "s1", "H": "h0"}


def run_of(model, evidence=(), plan=None):
    return compute(trees.default_tree(model), tuple(dict(evidence).items()), plan or Plan(root=1))


def printed(run, label):
    return saved([handout(run)], label)


def on_paper(*sources):
    """The words of these LaTeX files, which share a preamble and are compiled as one."""
    preambles, bodies = zip(*(source.split(r"\begin{document}") for source in sources), strict=True)
    (preamble,) = set(preambles)
    body = "".join(bodies).replace(r"\end{document}", r"\clearpage")
    return pdf_text(pdflatex(rf"{preamble}\begin{{document}}{body}\end{{document}}"))


def numbers(element, look=""):
    """A cell has a title where its text is rounded."""
    cells = (td for td in element.iter("td") if td.get("class", "").startswith(look))
    return [float(td.get("title", td.text)) for td in cells]


def test_the_posteriors_are_those_of_the_enumerated_joint(student):
    weights = {}
    for states in assignments(student.variables.values()):
        at, weight = dict(zip(student.variables, states, strict=True)), 1
        if OBSERVED.items() <= at.items():
            for f in student.factors:
                weight *= f.values[tuple(v.index(at[v.name]) for v in f.variables)]
            weights |= {pair: weights.get(pair, 0) + weight for pair in at.items()}
    run, total = run_of(student, OBSERVED), weights["S", "s1"]
    page, paper = parse_html(printed(run, "HTML")), on_paper(printed(run, "LaTeX"))
    for shown in (words(page), paper):
        assert f"Every belief sums to {total:.6g}." in shown and "S = s1, H = h0" in shown
    tables = {words(table.findall(".//thead//th")[-1]): table for table in page.iter("table")}
    for x, v in student.variables.items():
        wanted = [weights.get((x, s), 0) / total for s in v.states]
        assert numbers(tables[f"P({x} | evidence)"]) == pytest.approx(wanted)
        for state, p in zip(v.states, wanted, strict=True):
            assert f"{state} {p:.4g} " in paper[paper.index("The posteriors") :]


def test_every_message_has_its_sentence_formulas_and_numbers(student):
    run = run_of(student, OBSERVED)
    page = parse_html(printed(run, "HTML"))
    for (i, j), section in zip(run.schedule, page.iter("section"), strict=True):
        assert f"pass: {i} → {j}." in words(section)
        sum_product, update = ("".join(words(x).split()) for x in section.iter("math"))
        assert sum_product.startswith(f"δ{i}→{j}({','.join(run.tree.sepset(i, j))})=∑")
        assert update.startswith(f"σ{i}→{j}=∑")
        delta = run.trace.sp[-1].deltas[i, j].values.ravel()
        assert numbers(section, "out")[: delta.size] == pytest.approx(delta)
    assert len(page.findall(".//svg")) == 2 and "Next" not in words(page)


def test_an_unfinished_schedule_with_an_early_message_says_both(student):
    page = printed(run_of(student, plan=Plan("own", sent=((2, 3),))), "HTML")
    assert "not ready" in page and "Sum-product:" not in page and "Belief update:" in page
    assert "do not inform every clique" in page


def test_names_stay_text_in_a_handout():
    run = run_of(awkward_model(), {MARKUP[2]: MARKUP[0]})
    page, paper = printed(run, "HTML"), on_paper(printed(run, "LaTeX"))
    assert "<b>x" not in page
    for shown in (words(parse_html(page)), paper):
        assert all(f"P({name} | evidence)" in shown for name in MARKUP)


def test_odd_models_and_long_names_of_stand_ins_compile():
    xs = [pgm.Variable(x * 60, [state * 50 for state in "абвгд"]) for x in "ЖЗИ"]
    models = [ODD_MODELS[name] for name in ("no factor", "constant", "extreme", "random 1")]
    models.append(pgm.Model([pgm.Factor(xs, range(125), "f")]))
    paper = on_paper(*(printed(run_of(model), "LaTeX") for model in models))
    assert paper.count("The marginals") == len(models) and "[0416]" in paper


@pytest.mark.parametrize("model", [ODD_MODELS["long chain"], grid(9)])
def test_a_run_past_the_limit_says_so(model):
    (offer,) = (
        o for o in offers(Reader("message-passing", model).frame.body) if o.kind == "handout"
    )
    assert "A handout holds up to 200 messages and 30,000 table entries" in offer.detail
    assert [file.make for file in offer.files] == [None, None]


@pytest.mark.parametrize("level", [1, 2, 3])
def test_a_worksheet_and_its_key_of_every_kind_need_no_stand_in(level):
    count = len(KINDS)
    reader = Reader("practice?view=worksheet&seed=3", levels=level).act("all")
    sources = [text_of(reader.act(key).file) for key in ("worksheet_tex", "key_tex")]
    assert STAND_IN not in "".join(sources)
    paper, items = on_paper(*sources), worksheet(list(KINDS), count, seed=3, level=level)
    assert paper.count(f"{count}. {KINDS[items[-1].kind].title}") == 2
    assert re.findall(r"kind=(\w+)&level=(\d)&seed=(\d+)", paper) == [
        tuple(map(str, item)) for item in items
    ]


def test_the_key_has_the_product_of_the_tables_on_the_sheet():
    reader = Reader("practice?view=worksheet&kinds=multiply&levels=1&count=1")
    sheet, key = (parse_html(text_of(reader.act(k).file)) for k in ("worksheet_html", "key_html"))
    pairs, singles = map(numbers, sheet.iter("table"))  # φ₁(A, B) and φ₂(B)
    product = [x * singles[k % len(singles)] for k, x in enumerate(pairs)]
    assert len(sheet.find(".//*[@class='blanks boxes']").findall("span")) == len(product)
    answer = ", ".join(f"{x:g}" for x in product)
    assert answer in words(key) and answer not in words(sheet)
    assert answer in text_of(reader.act("key_tex").file)


def test_any_block_for_paper_is_printed_and_the_page_needs_no_other_file():
    card = Card("Card", pgm.Factor([var("A")], [0.125, 0.875]))
    blocks = [
        content.Panel([content.Sentence("Sentence", "aside"), None], title="Panel"),
        content.Columns([content.Notice("Notice"), content.Caption("Caption")]),
        content.Offstage(["Offstage"]),
        Table(["Head"], [["long " * 30 + "cell"]]),
        Chart("Chart", linear("", 0, 1), linear("", 0, 1), []),
        Bars("Bars", [card]),
    ]
    page, source = (
        text_of(File(name, Document(MARKUP[0], blocks))) for name in ("a.html", "a.tex")
    )
    wanted = f"{MARKUP[0]}.*Panel.*Sentence.*aside.*Notice.*Caption.*cell.*Chart.*Bars.*0.875"
    for shown in (words(parse_html(page).find(".//body")), on_paper(source)):
        assert re.match(wanted, shown) and "Offstage" not in shown
    assert not re.search(r"url\(|<link|<script|@import|src=|href=", page)


def test_a_block_with_no_form_in_latex_is_not_dropped_in_silence():
    with pytest.raises(TypeError, match="Code"):
        text_of(File("a.tex", Document("", [content.Code("pass")])))
