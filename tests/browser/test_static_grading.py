"""A saved page grades in the browser. It must agree with pgm_practice on every kind."""

import json
import random

import pytest

from pgm_practice import KINDS, LEVELS, grade, question
from pgm_practice.numeric import Numbers
from pgm_practice.structures import Choice, Links
from pgm_ui.static import assets
from pgm_ui.static.exercises import exercise
from tests.browser.conftest import tab

ODD_NUMBERS = [
    "",
    " ",
    "x",
    "-1",
    "1/0",
    "4^3",
    "0.5 ^ 2",
    "2^999",
    "1/2/3",
    "1,000",
    "1e999",
    "1e-999",
    "0",
    "1_0",
    ".",
    "５",
]
ODD_TEXTS = ["", "none", "?", "Z", "{A", "A<-B", "1-1", "1 2 3", "A, B", "1->2->3", "{A}{A}", "ü"]
SPELLINGS = [
    str.lower,
    lambda text: "φ" + text.replace(", ", ", φ"),
    lambda text: text.replace(", ", " and "),
    lambda text: text.replace("→", " to ").replace("–", "-"),
    lambda text: text.replace("} {", "; ").strip("{}"),
    lambda text: text.replace(", ", "").replace("} {", " ").strip("{}"),
    lambda text: f"[{text}]",
    lambda text: text.replace("φ", "").replace("f", "φ_"),
]
NUMBERS = [
    "{:.1g}",
    "{:.2g}",
    "{:.3g}",
    "{:.0f}",
    "{:.2f}",
    "{:.1%}",
    "{:.2e}",
    "{!r}/1",
    " {:.4f} ",
]


def numbers_typed(part, value, draw):
    scale = draw.choice([1, 1, 1 / (sum(value) or 1)])
    form, comma = draw.choice(NUMBERS), draw.choice(".,")
    texts = [form.format(float(x * scale)).replace(".", comma) for x in value]
    if draw.random() < 0.3:
        texts[draw.randrange(len(texts))] = draw.choice([*ODD_NUMBERS, "7", "0.5"])
    return texts


def typed(part, mistake, draw):
    """Right, rounded, spelt another way, reordered, incomplete or unreadable."""
    if isinstance(part, Numbers):
        return numbers_typed(part, part.value(mistake), draw)
    if isinstance(part, Choice):
        return [draw.choice([part.value(mistake), *part.names, ""])]
    items = part.written(part.value(mistake))[0].split(", ")
    k = draw.randrange(len(items))
    match draw.randrange(7):
        case 0:
            return [draw.choice(ODD_TEXTS)]
        case 1:
            del items[k]
        case 2:
            items[k - 1], items[k] = items[k], items[k - 1]
        case 3:
            items[k] = "-".join(draw.sample(list(part.names), 2))
        case 4:
            items.append(items[k])
    return [draw.choice(SPELLINGS)(", ".join(items))]


def verdict_as_json(asked, answer, are_remarks_alike):
    outcome, checks, mistake = grade(asked, answer)
    said = [[list(c.wrong), list(c.unreadable), c.remark * are_remarks_alike] for c in checks]
    return [outcome, asked.mistakes.index(mistake) if mistake else None, said]


GRADE = """([exercise, answers, areRemarksAlike]) => answers.map((answer) => {
    const { outcome, checks, mistake } = grade(JSON.parse(exercise), answer);
    const remark = (c) => (areRemarksAlike && c.remark) || "";
    const said = checks.map((c) => [c.wrong ?? [], c.unreadable ?? [], remark(c)]);
    return [outcome, mistake ?? null, said];
})"""


@pytest.fixture(scope="module")
def grader(window, tmp_path_factory):
    entry = tmp_path_factory.mktemp("grader") / "entry.js"
    entry.write_text(f'import {{ grade }} from "{assets.HERE}/grading.js";\nwindow.grade = grade;')
    with tab(window) as page:
        page.add_script_tag(content=assets.script(entry))
        yield page


@pytest.mark.parametrize("kind", KINDS)
def test_the_verdict_the_marks_the_mistake_and_the_remarks_agree(grader, kind):
    draw, outcomes = random.Random(kind), set()
    for level, seed in ((level, seed) for level in LEVELS for seed in (1, 2)):
        asked = question(kind, level, seed)
        slips = [None, *asked.mistakes]
        answers = [asked.answer(mistake) for mistake in slips]
        for mistake in draw.choices([None, *slips], k=80):
            answers.append([typed(part, mistake, draw) for part in asked.parts])
        # Of a wrong tree, the browser knows only that it is none of the right ones.
        alike = not any(isinstance(part, Links) and not part.directed for part in asked.parts)
        found = grader.evaluate(GRADE, [json.dumps(exercise(asked)), answers, alike])
        for answer, verdict in zip(answers, found, strict=True):
            assert verdict == verdict_as_json(asked, answer, alike), (level, seed, answer)
        outcomes |= {verdict[0] for verdict in found}
    assert outcomes == {"right", "wrong", "unreadable"}
