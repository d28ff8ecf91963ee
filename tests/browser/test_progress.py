"""Progress stays in the browser, in the app and on a published site."""

import json
import random

import pytest
from playwright.sync_api import expect

from pgm_lessons.shared.samples import sample
from pgm_practice import LEVELS, question
from pgm_practice.own.drawing import OWN_KINDS
from pgm_ui.static.exercises import exercise
from tests.browser.actions import arrived, choose, params, press, settled, upload, visit
from tests.browser.conftest import SCREEN, tab, visitor
from tests.browser.test_axe import findings
from tests.browser.test_practice import answer
from tests.browser.test_static_grading import GRADE, grader, typed, verdict_as_json  # noqa: F401
from tests.commands.running import pgm_lab
from tests.models import ROOT
from tests.practice.test_own_models import AWKWARD

# Students' browsers hold records like these. Never edit them: a new version gets its own.
VERSION_1 = {
    "pgm-progress:1:question:message_1_1": '{"kind":"message","level":1,"seed":1,"solved":true,'
    '"missed":true,"shown":false,"mistakes":{"own-message":"Counted the receiver\'s own message"},'
    '"at":1000}',
    "pgm-progress:1:choice:variable-elimination/chapter/1": '{"solved":true,"missed":true,'
    '"at":1000}',
    "pgm-progress:1:chapter:variable-elimination/chapter": '{"at":1000}',
}
STORED = "Object.fromEntries(Object.entries(localStorage).filter(([k]) => k.startsWith('pgm-pro')))"


@pytest.fixture
def student(browser):
    with visitor(browser) as page:
        yield page


def holding(page, lab, records):
    visit(page, f"{lab}/practice")
    page.evaluate("(records) => Object.assign(localStorage, records)", records)
    visit(page, f"{lab}/practice")
    return page.locator(".overview")


def solve(page, mistake=None, kind="message"):
    asked = question(kind, 1, int(params(page).get("seed", 1)))
    slip = next((m for m in asked.mistakes if m.name == mistake), None)
    answer(page, [text for texts in asked.answer(slip) for text in texts])
    expect(page.locator(".feedback")).to_contain_text(slip.title if slip else "Right.")


def read_and_choose(page):
    for look in ("bad", "good"):
        page.locator(".quiz").first.locator(f".{look} summary").first.click()
    name = json.loads(page.locator(".of-chapter").get_attribute("data-facts"))["name"]
    page.wait_for_function(  # figures that load push the end further down
        """(key) => (document.querySelector(".onward").scrollIntoView(false), localStorage[key])""",
        arg=f"pgm-progress:1:chapter:{name}",
    )


def test_what_is_stored_is_version_1(student, lab):
    visit(student, f"{lab}/practice")
    solve(student, "own-message")
    solve(student)
    visit(student, f"{lab}/variable-elimination?view=read")
    settled(student)
    assert len(student.evaluate(STORED)) == 1
    read_and_choose(student)
    stored = {key: json.loads(x) | {"at": 1000} for key, x in student.evaluate(STORED).items()}
    assert stored == {key: json.loads(x) for key, x in VERSION_1.items()}


def test_the_next_chapter_is_not_read_just_by_opening_it(student, lab):
    visit(student, f"{lab}/factor-division?view=read")
    for number in (5, 6):  # on another page, and then on the same one
        read_and_choose(student)
        student.get_by_role("link", name="Next chapter").click()
        expect(student.locator(".chapter")).to_contain_text(f"Chapter {number} of")
        expect(student.locator("[data-figure] .view").first).to_be_attached(timeout=30_000)
        assert sum(":chapter:" in key for key in student.evaluate(STORED)) == number - 4


def test_version_1_is_shown_and_cleared(student, lab):
    overview = holding(student, lab, VERSION_1 | {"somebody-else": "theirs"})
    expect(overview).to_contain_text("chapters read · 1 exercise solved · 0 of 1 chapter question")
    assert not findings(student, "practice", ".overview")
    visit(student, lab)
    expect(overview).to_contain_text("1 exercise solved")
    assert not findings(student, "home", ".overview")
    overview.get_by_role("link", name="See chapter 3").click()
    expect(student.locator(".chapter")).to_contain_text("Chapter 3 of")

    visit(student, f"{lab}/practice")
    student.get_by_role("button", name="Clear progress").dblclick()
    assert student.evaluate(STORED) == VERSION_1
    for label in ("Clear progress", "Yes, clear it"):
        student.get_by_role("button", name=label).click()
    expect(overview).to_contain_text("Read chapter 1")
    assert student.evaluate(STORED) == {}
    assert student.evaluate("localStorage['somebody-else']") == "theirs"
    visit(student, lab)
    expect(overview).to_be_hidden()


def test_the_commonest_mistake_is_suggested_until_it_is_mended(student, lab):
    overview = holding(student, lab, VERSION_1)
    for mistake in ("own-message", "no-incoming"):
        press(student, "another")
        settled(student)
        solve(student, mistake)
    expect(overview).to_contain_text("“Counted the receiver's own message”, in 2 recent questions")
    overview.get_by_role("link", name="Try another").click()
    expect(student).to_have_url(f"{lab}/practice?kind=message&level=1&seed=4")
    solve(student)
    expect(overview).to_contain_text("2 of 4 solved, 1 at the first try")
    expect(overview).to_contain_text("Try “Multiply factors”")


def test_an_unreadable_answer_and_a_shown_solution_do_not_count(student, lab):
    visit(student, f"{lab}/practice")
    answer(student, ["x", "1"])
    expect(student.locator(".feedback")).to_contain_text("Not checked yet")
    assert student.evaluate(STORED) == {}
    visit(student, f"{lab}/practice?help=solution")
    visit(student, f"{lab}/practice")
    solve(student)
    expect(student.locator(".topics")).to_contain_text("0 of 1 solved–")


def test_an_exercise_in_a_chapter_counts(student, lab):
    visit(student, f"{lab}/message-passing?view=read")
    figure = student.locator(".asks").first
    expect(figure.locator(".answers")).to_be_visible(timeout=30_000)
    facts = json.loads(figure.locator(".of-question").get_attribute("data-facts"))
    [key] = question(facts["kind"], facts["level"], facts["seed"]).answer()
    for box, text in zip(figure.locator(".answers input").all(), key, strict=True):
        box.fill(text)
    figure.get_by_role("button", name="Check").click()
    expect(figure.locator(".feedback")).to_contain_text("Right.")
    visit(student, f"{lab}/practice")
    expect(student.locator(".topics")).to_contain_text("1 of 1 solved, 1 at the first try")


def test_two_tabs_add_to_each_other(browser, lab):
    with browser.new_context(viewport=SCREEN) as context, tab(context) as a, tab(context) as b:
        visit(a, f"{lab}/practice?seed=1")
        visit(b, f"{lab}/practice?seed=2")
        solve(a)
        solve(b)
        for page in (a, b):
            expect(page.locator(".topics")).to_contain_text("2 of 2 solved")


def test_damaged_records_are_passed_over(student, lab):
    [(key, whole), *_] = VERSION_1.items()
    damaged = ["", "{", "null", "7", "[]", whole.replace('"level":1', '"level":"x"')]
    damaged += [whole.replace('"message"', '"constructor"').replace("true", "false")]
    overview = holding(student, lab, {key: "{"} | {f"{key}{k}": x for k, x in enumerate(damaged)})
    expect(overview).to_contain_text("0 exercises solved")
    solve(student)
    expect(overview).to_contain_text("1 of 1 solved")


@pytest.mark.parametrize("methods", [["setItem"], ["setItem", "getItem", "removeItem"]])
def test_storage_that_is_full_or_blocked_leaves_the_page_working(student, lab, methods):
    student.add_init_script(
        f"""for (const name of {methods}) {{
            const usual = Storage.prototype[name];
            Storage.prototype[name] = function (key, ...rest) {{
                if (key.startsWith("pgm-progress")) throw new DOMException("No", "SecurityError");
                return usual.call(this, key, ...rest);
            }};
        }}"""
    )
    visit(student, f"{lab}/practice")
    solve(student)
    expect(student.locator(".overview")).to_contain_text("1 of 1 solved")
    expect(student.locator(".overview")).to_contain_text("will be lost on a reload")


def test_a_published_exercise_on_a_model_is_graded_and_counted(student, tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    source.mkdir()
    (source / "asia.json").write_bytes((ROOT / "sample_networks/asia.json").read_bytes())
    (source / "week.md").write_text(
        "# A week\n\n![Try it](/practice?kind=fill&model=asia.json)\n\nWhich?\n\n"
        "- [ ] This\n  > No.\n- [x] That\n  > Yes.\n"
    )
    pgm_lab("publish", source, "--out", site)
    student.goto((site / "week.html").as_uri())
    answer(student, [text for [text] in question("fill", 1, 1, sample("asia")).answer()])
    expect(student.locator(".feedback")).to_contain_text("Right.")
    student.locator(".quiz .good summary").click()
    student.goto((site / "index.html").as_uri())
    expect(student.locator(".overview")).to_contain_text(
        "1 of 1 chapters read · 1 exercise solved · 1 of 1 chapter question right at once"
    )


def test_a_model_is_chosen_and_uploaded_in_practice(student, lab):
    visit(student, f"{lab}/practice?kind=multiply&seed=3")
    choose(student, "model", "Student")
    expect(student.locator(".exercise.given")).to_contain_text("From Student")
    upload(student, ROOT / "sample_networks/asia.json")
    expect(student.locator(".exercise.given")).to_contain_text("From Asia")
    student.reload()
    answer(student, question("multiply", 1, 3, sample("asia")).answer()[0])
    student.get_by_role("link", name="Open this problem").click()
    arrived(student, "Message passing")


@pytest.mark.parametrize("kind", OWN_KINDS)
def test_a_saved_page_reads_long_names_as_the_app_does(grader, kind):  # noqa: F811
    draw = random.Random(kind)
    for level, model in zip(LEVELS, [AWKWARD, sample("asia"), AWKWARD], strict=True):
        asked = question(kind, level, 1, model)
        slips = [None, *asked.mistakes]
        answers = [asked.answer(mistake) for mistake in slips]
        answers += [[typed(x, m, draw) for x in asked.parts] for m in draw.choices(slips, k=40)]
        # A remark may list sets of such names in another order.
        found = grader.evaluate(GRADE, [json.dumps(exercise(asked)), answers, False])
        for typed_in, verdict in zip(answers, found, strict=True):
            assert verdict == verdict_as_json(asked, typed_in, False), typed_in
