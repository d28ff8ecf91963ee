"""One view as one file: what is recorded, and what is refused."""

import json
import os
from pathlib import Path

import pytest

import pgm_core as pgm
from pgm_lessons.routes import LESSONS, WITH_A_MODEL
from pgm_lessons.settings import parse_query
from pgm_lessons.shared.choices import as_own
from pgm_lessons.shared.samples import sample
from pgm_lessons.visit import FigureVisit, Visit, find_control
from pgm_ui.render.html import render
from pgm_ui.shell.replies import Request, reply
from pgm_ui.static import assets
from pgm_ui.static.recording import SMALL, Budget, record
from pgm_ui.static.reel import action
from pgm_ui.static.target import Target, parse_link
from tests.commands.running import pgm_lab
from tests.static.recordings import assert_nothing_is_dead, html_of, recordings_in, words_of


def recorded(link, *arguments):
    return json.loads(record(parse_link(link, None).checked(), *arguments).text)


def moved(recording, run, step, key, value):
    frame = recording["runs"][run]["frames"][str(step)]
    move = recording["moves"][frame["moves"]][action(key, value)]
    return move["run"], move.get("step", step)


def test_choices_made_one_after_another_lead_to_the_frame_that_the_app_shows():
    query = "model=misconception&view=assignment"
    recording, visit, at = recorded(f"/calibrated-tree?{query}"), FigureVisit(), (0, 0)
    page = visit.open("calibrated-tree", parse_query(query))
    for key in "at_A", "at_C", "at_D", "at_A":
        menu = find_control(page.frame().body, key)
        other = next(x for x in menu.options if x != menu.value)
        page, at = visit.apply(page, menu.act(other)), moved(recording, *at, key, other)
        assert words_of(html_of(recording, *at)) == words_of(
            "".join(map(render, page.frame().body))
        )


def test_what_does_not_fit_is_text_unless_the_caption_asks_for_it():
    link, nothing = "/loopy?model=hmm&view=errors", Budget(0, 0)
    plain = html_of(recorded(link, "https://lab.example", nothing), 0, 0)
    assert 'data-key="damping"' not in plain
    assert "Only the app offers changing “Damping”" in plain
    assert 'href="https://lab.example/loopy?model=hmm&amp;view=errors"' in plain
    assert 'data-key="damping"' in html_of(recorded(link, "", nothing, "Try the damping."), 0, 0)


@pytest.mark.parametrize("route", sorted(WITH_A_MODEL & LESSONS.keys()))
def test_no_control_is_dead_on_a_model_of_ones_own(route):
    alarm = Path(os.environ.get("PGM_LAB_NETWORKS", ""), "bnlearn/alarm.bif")
    model = pgm.load(alarm) if alarm.exists() else sample("asia")
    target = Target(route, {}).with_model(as_own(model)).checked()
    assert_nothing_is_dead(json.loads(record(target, "", SMALL).text))


def test_the_command_takes_a_copied_link_and_a_model_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pgm.save(sample("asia"), "mine.json")
    pgm_lab("export", "http://localhost:8501/lab/clique-tree?model=mine.json", "--out", "a.html")
    (recording,) = recordings_in(Path("a.html").read_text(encoding="utf-8"))
    assert "Dysp" in html_of(recording, 0, 0)
    assert Path("a.html").stat().st_size < 2e6


def test_a_parfactor_model_may_be_a_file_too():
    text = "type Ant; guaranteed Ant a[9]; random Boolean Busy(Ant);"
    text += "parfactor Ant X. MultiArrayPotential[[1, 9]] (Busy(X));"
    target = parse_link("/lifted-inference?model=ants.blog", lambda _: text.encode()).checked()
    assert "Busy" in record(target, "", SMALL).text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["/loopi"], "/loopi is no lesson"),
        (["/loopy?model=studnet"], "no such sample"),
        (["/loopy?view=nothing"], "view=nothing does not work"),
        (["/clique-tree?step=999"], "no step 999"),
        (["/loopy?view=read"], "is a chapter"),
        (["/loopy?model=upload.12345678"], "does not carry its model"),
        (["/practice?view=worksheet"], "only a question"),
        (["/loopy", "--app", "lab.example"], "must start with http"),
        (["/loopy", "--out", "loopy.pdf"], "ends in .html"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match=cause):
        pgm_lab("export", "--out", "a.html", *arguments)
    assert not list(tmp_path.iterdir())


def test_a_view_with_too_many_steps_is_refused_by_the_command_and_by_download():
    chain = [pgm.Variable(f"X{k}", 2) for k in range(600)]
    own = as_own(pgm.Model([pgm.Factor(chain[k : k + 2], [1, 2, 3, 4]) for k in range(599)]))
    with pytest.raises(pgm.PgmError, match="a saved one may have 1,000"):
        record(Target("message-passing", {}).with_model(own))
    request = Request(query=f"model={own.name}", key="download")
    assert "the limit is 1,000" in reply(Visit(own=own), "message-passing", request)["window"][1]


def test_a_module_that_cannot_be_bundled_is_noticed(tmp_path):
    (tmp_path / "a.js").write_text("export default 1;\n")
    with pytest.raises(SyntaxError, match="export default"):
        assets.script(tmp_path / "a.js")
