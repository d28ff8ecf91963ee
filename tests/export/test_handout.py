import html
import re

import pytest

import pgm_core as pgm
from pgm_core.factors.variable import assignments
from pgm_ui.export import handout
from pgm_ui.export.writers import Html, Latex
from pgm_ui.lessons import trees
from pgm_ui.lessons.passing.run import Plan, compute
from pgm_ui.samples import sample
from tests.export.awkward import MARKUP, awkward_model
from tests.export.downloads import offered
from tests.latex import pdf_text, pdflatex
from tests.models import grid
from tests.pages.driver import text
from tests.pages.odd_models import ODD_MODELS

OBSERVED = {"S": "s1", "H": "h0"}


def run_of(model, evidence=(), plan=None):
    return compute(trees.default_tree(model), tuple(dict(evidence).items()), plan or Plan(root=1))


def read(page):
    return " ".join(html.unescape(re.sub(r"</?su[bp]>", "", page).replace("<", " <")).split())


def numbers(page, head):
    """The cells of the last table with this head."""
    table = page[page.rindex(head) :].split("</table>")[0]
    return cells(table, "")


def cells(html, start):
    """A cell has a title where its text is rounded."""
    found = re.findall(rf'<td{start}[^>]*?(?: title="([^"]*)")?>([^<]*)', html)
    return [float(title or text) for title, text in found]


def test_the_posteriors_are_those_of_the_enumerated_joint():
    model = sample("student")
    page, weights = handout.write(run_of(model, OBSERVED), Html()), {}
    for states in assignments(model.variables.values()):
        at, weight = dict(zip(model.variables, states, strict=True)), 1
        if OBSERVED.items() <= at.items():
            for f in model.factors:
                weight *= f.values[tuple(v.index(at[v.name]) for v in f.variables)]
            weights |= {pair: weights.get(pair, 0) + weight for pair in at.items()}
    total = weights["S", "s1"]
    assert f"Every belief sums to {total:.6g}." in page and "S = s1, H = h0" in page
    for x, v in model.variables.items():
        wanted = [weights.get((x, s), 0) / total for s in v.states]
        assert numbers(page, f"P({x} | evidence)") == pytest.approx(wanted)


def test_every_message_has_its_sentence_formulas_and_numbers():
    run = run_of(sample("student"), OBSERVED)
    page = handout.write(run, Html())
    sections = re.findall("<section>.*?</section>", page, re.DOTALL)
    for (i, j), section in zip(run.schedule, sections, strict=True):
        assert f"pass: {i} → {j}." in section and f"σ{i}→{j} = ∑" in read(section)
        assert f"δ{i}→{j}({', '.join(run.tree.sepset(i, j))}) = ∑" in read(section)
        delta = run.trace.sp[-1].deltas[i, j].values.ravel()
        assert cells(section, ' class="out')[: delta.size] == pytest.approx(delta)
    assert page.count("<svg") == 2 and "Next" not in page


def test_an_unfinished_schedule_with_an_early_message_says_both():
    page = handout.write(run_of(sample("student"), plan=Plan("own", sent=((2, 3),))), Html())
    assert "not ready" in page and "Sum-product:" not in page and "Belief update:" in page
    assert "do not inform every clique" in page


def test_names_stay_text():
    run = run_of(awkward_model(), {MARKUP[2]: MARKUP[0]})
    page, paper = handout.write(run, Html()), pdf_text(pdflatex(handout.write(run, Latex())))
    assert "<b>x" not in page
    for name in MARKUP:
        assert f"P({html.escape(name)} | evidence)" in page
        assert f"P({name} | evidence)" in paper


def test_long_names_of_stand_ins_stay_within_what_tex_can_hold():
    xs = [pgm.Variable(x * 60, [state * 50 for state in "абвгд"]) for x in "ЖЗИ"]
    run = run_of(pgm.Model([pgm.Factor(xs, range(125), "f")]))
    assert "[0416]" in pdf_text(pdflatex(handout.write(run, Latex())))


@pytest.mark.parametrize("name", ["no factor", "constant", "extreme", "random 1"])
def test_odd_models_compile(name):
    assert "The marginals" in pdf_text(pdflatex(handout.write(run_of(ODD_MODELS[name]), Latex())))


@pytest.mark.parametrize("model", [ODD_MODELS["long chain"], grid(9)])
def test_a_run_past_the_limit_says_so(model):
    app, items = offered("message-passing", model)
    assert "A handout holds up to 200 messages and 30,000 table entries. This run" in text(app)
    assert not any(file.write for file in items[0].files)
    assert all(button.proto.disabled for button in app.get("download_button")[:2])
