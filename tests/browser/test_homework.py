"""Homework the whole way, with the installed commands and in the app."""

import pytest
from playwright.sync_api import expect

from pgm_lessons.course.homework.assignment import questions_of
from pgm_lessons.course.homework.handed_in import assignment_in, read_assignment
from pgm_practice.structures import Choice
from pgm_ui.output import zipped
from tests.browser.actions import visit
from tests.browser.test_published import installed  # noqa: F401
from tests.homework.classroom import ROSTER, handed_in, rows_of


def type_in(page, questions, answers):
    for q, (asked, answer) in enumerate(zip(questions, answers, strict=True), start=1):
        for p, (part, texts) in enumerate(zip(asked.parts, answer, strict=True), start=1):
            boxes = page.locator(f'input[name="q{q}-{p}"]')
            if isinstance(part, Choice):
                boxes.nth(list(part.names).index(texts[0])).check()
            else:
                for box, text in zip(boxes.all(), texts, strict=True):
                    box.fill(text)


def save(page, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save answers").click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


@pytest.fixture
def pgm_lab(installed):  # noqa: F811
    return lambda *arguments: installed("pgm-lab", *map(str, arguments))


@pytest.fixture
def week(pgm_lab, tmp_path):
    (roster := tmp_path / "roster.csv").write_text(ROSTER, encoding="utf-8")
    kinds = ["message", "fill", "judge"]
    pgm_lab("homework", roster, "--kinds", *kinds, "--level", 1, "--out", tmp_path / "week")
    return tmp_path / "week"


def test_from_the_roster_to_the_gradebook(page, tmp_path, week, pgm_lab):
    assignment = read_assignment("it", (week / "private/assignment.json").read_bytes())
    files, status = [], page.get_by_role("status")
    for k, stem in enumerate(["ann-alpha-1001", "cy-gamma-1003"]):
        questions = questions_of(assignment, assignment.students[k])
        answers = [asked.answer() for asked in questions]
        if k:
            mistake = next(m for m in questions[0].mistakes if m.name == "own-message")
            answers[0] = questions[0].answer(mistake)
        page.goto((week / f"sheets/{stem}.html").as_uri())
        expect(status).to_contain_text("Empty boxes in question 1, 2, 3")
        type_in(page, questions, answers)
        page.reload()
        files.append(save(page, tmp_path / "in"))
        expect(status).to_contain_text("Every box is filled. Now hand in")

    late = {"Ann_7_file/again.txt": files[0].read_bytes(), "cut.json": files[1].read_bytes()[:-20]}
    (tmp_path / "late.zip").write_bytes(zipped(late))
    said = pgm_lab(
        "grade", week, tmp_path / "in", tmp_path / "late.zip", "--out", tmp_path / "grades.csv"
    )
    ann, cy, zoe = rows_of((tmp_path / "grades.csv").read_text(encoding="utf-8"))
    assert (ann["Points"], cy["Points"], zoe["Points"], zoe["Status"]) == ("3", "2", "", "missing")
    assert cy["Mistakes"] == f"Q1: {mistake.title}"
    assert ann["Notes"].startswith("Repeated") and cy["Notes"].startswith("Damaged")
    assert "Missing: Zoë van Beta (1002)" in said
    page.goto((tmp_path / "grades-feedback/cy-gamma-1003.html").as_uri())
    expect(page.locator("body")).to_contain_text(mistake.title)
    page.goto((tmp_path / "grades-summary.html").as_uri())
    for words in (mistake.title, "again.txt", "cut.json", "Zoë van Beta"):
        expect(page.locator("body")).to_contain_text(words)


def test_saved_answers_open_again_on_their_own_sheet_only(page, tmp_path, week):
    own, other = sorted(week.glob("sheets/*"))[:2]
    box, status = page.locator("input").first, page.get_by_role("status")
    page.goto(own.as_uri())
    box.fill("1/4")
    saved = save(page, tmp_path)
    box.fill("")
    expect(status).to_contain_text("save again")
    page.locator("[type=file]").set_input_files(saved)
    expect(box).to_have_value("1/4")
    page.goto(other.as_uri())
    page.locator("[type=file]").set_input_files(saved)
    expect(status).to_contain_text("does not hold answers to this sheet")
    expect(box).to_have_value("")


def test_a_lecturer_with_no_terminal_sets_and_grades(page, lab):
    def open_file(name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        page.locator('[data-key="upload"] input').set_input_files(file)

    def downloaded(label):
        with page.expect_download() as download:
            page.get_by_role("button", name=label).click()
        return download.value.path().read_bytes()

    shown = page.locator(".pgm .view")
    visit(page, f"{lab}/course?view=publish")
    expect(shown).to_contain_text("The built-in course")
    page.get_by_role("button", name="Homework", exact=True).click()
    expect(shown).to_contain_text("Open your class list")
    open_file("class.csv", ROSTER.encode())
    expect(shown).to_contain_text("3 students")
    content = downloaded("Download the homework")
    page.get_by_role("button", name="Grade", exact=True).click()
    expect(shown).to_contain_text("made-up class")
    open_file("homework.zip", content)
    expect(shown).to_contain_text("for 3 students")
    open_file("in.zip", zipped({"a.json": handed_in(assignment_in("zip", content), 0, wrong=[0])}))
    expect(shown).to_contain_text("Graded 1 of 3 students")
    assert [row["Points"] for row in rows_of(downloaded("Gradebook only").decode())] == [
        "3",
        "",
        "",
    ]
