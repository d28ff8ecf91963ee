"""A lecturer's own chapters, by the command and in the app. The browser tests have the course."""

import base64
import io
import re
import zipfile
from urllib.parse import unquote, urlsplit

import pytest

import pgm_core as pgm
from pgm_blocks.controls import Change
from pgm_lessons.settings import Settings
from pgm_lessons.shared.samples import sample
from pgm_lessons.visit import find_control
from pgm_ui.output import zipped
from pgm_ui.publishing import drawing
from pgm_ui.publishing.site import build_site
from pgm_ui.publishing.sources import on_disk
from pgm_ui.publishing.view import view
from tests.commands.running import pgm_lab

WEEK_2 = """---
title: for another tool
---
# Trees & <b>cliques</b>

![A plan](<pictures/the plan.svg>)

![Press Next.](/clique-tree?model=../models/mine.json&step=2)

![Divide.](/practice?kind=divide)

See [week 10][later], [the editor](/your-model) and [a run](/max-product?model=stripes).

[later]: ../week10.md#the-end
"""


@pytest.fixture
def course(tmp_path):
    source = tmp_path / "course"
    for folder in "models", "week2/pictures":
        (source / folder).mkdir(parents=True)
    pgm.save(sample("asia"), source / "models/mine.json")
    (source / "index.md").write_text("# My course\n\nWelcome.")
    (source / "week2/trees.md").write_bytes(WEEK_2.replace("\n", "\r\n").encode("utf-8-sig"))
    (source / "week2/pictures/the plan.svg").write_text("<svg/>")
    (source / "week10.md").write_text("# Last\n\n## The end\n\n$x^2$ [back](week2/trees.md)")
    (source / "_draft.md").write_text("# Not yet")
    (source / "marks.csv").write_text("private")
    return source


def published(source, *more):
    pgm_lab("publish", source, "--out", source.parent / "site", *more)
    files = (source.parent / "site").rglob("*")
    return {f.relative_to(source.parent / "site").as_posix(): f for f in files if f.is_file()}


def test_chapters_come_in_order_with_their_images_and_links(course):
    site = published(course)
    index, week = (site[x].read_text(encoding="utf-8") for x in ("index.html", "week2-trees.html"))
    assert index.index("Welcome") < index.index("Trees &amp; &lt;b&gt;") < index.index("Last")
    assert 'href="week10.html#the-end"' in week
    assert 'id="the-end"' in site["week10.html"].read_text(encoding="utf-8")
    assert "the editor <small>(in the app)</small>" in week
    assert "for another tool" not in week
    for address in re.findall(r'(?:href|src)="(?!data:)([^"]+)"', index + week):
        assert unquote(urlsplit(address).path) in site
    assert not [name for name in site if "marks" in name or "draft" in name or "mine" in name]


def test_with_an_app_links_lead_there(course):
    week = published(course, "--app", "https://lab.example/pgm/")["week2-trees.html"].read_text(
        "utf-8"
    )
    assert 'href="https://lab.example/pgm/your-model"' in week
    assert 'href="https://lab.example/pgm/max-product?model=stripes"' in week


def test_publishing_again_removes_what_has_gone(course):
    before = published(course)
    (course / "week2/trees.md").write_text("# Trees")
    after = published(course)
    assert any(name.startswith("clique-tree") for name in before)
    assert not any(name.startswith(("clique-tree", "files")) for name in after)


def test_several_cores_give_the_same_site(course, monkeypatch):
    monkeypatch.setattr(drawing, "VIEWS_A_PROCESS", 1)
    source = on_disk(course, course / "site")
    assert build_site(source, cores=2) == build_site(source)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("![](/loopi?step=1)", "line 3: /loopi is no lesson"),
        ("![](loopy?step=1)", "line 3: A link to a lesson starts with a slash"),
        ("![](/loopy?model=student&evidence=G:g9)", "line 3: .*g9"),
        ("![](/practice?kind=nothing)", "line 3: .*kind=nothing"),
        ("![](/loopy?model=lost.bif)", "line 3: There is no file lost.bif"),
        ("![](/loopy?model=broken.bif)", "line 3: broken.bif was not opened"),
        ("![](/loopy?model=../outside.json)", "line 3: ../outside.json leaves the source folder"),
        ("![](/loopy?model=linked.json)", "line 3: linked.json is a link to a place outside"),
        ("[it](%2E%2E/outside.json)", "line 3: ../outside.json leaves the source folder"),
        ("![](/pictures/a.png)", "line 3: /pictures/a.png leaves the source folder"),
        ("Text\nand [this](week3.md)", "line 4: There is no file week3.md"),
        ("[this](_draft.md)", "line 3: _draft.md is not among the chapters"),
        ("Text\nand [this](/loopy?view=no)", "line 4: .*view=no"),
        ("Text ![](/loopy)", "line 3: A figure must stand alone"),
        ("$x^1^2$", "line 3: A formula here cannot be read"),
        ("Which?\n\n- [ ] A\n- [ ] B", "line 5: no answer"),
    ],
)
def test_a_fault_stops_the_build_with_file_line_and_cause(course, written, cause):
    pgm.save(sample("asia"), course.parent / "outside.json")
    (course / "linked.json").symlink_to(course.parent / "outside.json")
    (course / "broken.bif").write_text("variable {")
    (course / "bad.md").write_text(f"# Bad\n\n{written}\n")
    with pytest.raises(SystemExit, match=f"bad.md, {cause}"):
        published(course)
    assert not (course.parent / "site").exists()


def test_a_source_without_chapters_is_refused(course):
    with pytest.raises(SystemExit, match="no Markdown file"):
        published(course / "models")
    with pytest.raises(SystemExit, match="no folder or file"):
        published(course / "nowhere")


def act(memory, key, value=None):
    outcome = find_control(view(Settings({}, memory)).frame(0).body, key).act(value)
    return {**memory, **outcome.remember} if isinstance(outcome, Change) else outcome


def add(memory, files):
    return act(memory, "upload", {name: base64.b64encode(x) for name, x in files.items()})


@pytest.mark.parametrize("as_zip", [True, False])
def test_the_app_takes_loose_files_or_a_zip_and_gives_a_zip(course, as_zip):
    files = [file for file in course.rglob("*") if file.is_file()]
    if as_zip:
        inside = {f.relative_to(course.parent).as_posix(): f.read_bytes() for f in files}
        memory = add({}, {"course.zip": zipped(inside)})
    else:
        memory = add({}, {f.name: f.read_bytes() for f in files[1:]})
        memory = add(memory, {files[0].name: files[0].read_bytes()})
    site = zipfile.ZipFile(io.BytesIO(act(memory, "publish_own").content))
    week = "week2-trees.html" if as_zip else "trees.html"
    assert f'href="{week}"' in site.read("week10.html").decode()
    assert any(name.endswith("the plan.svg") for name in site.namelist())
    assert act(act(memory, "forget_files"), "publish_own") is None


def test_a_damaged_zip_is_refused():
    with pytest.raises(pgm.PgmError, match="is damaged"):
        add({}, {"course.zip": b"PK nothing"})
