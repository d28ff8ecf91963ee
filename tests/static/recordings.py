"""Reading back what a saved page holds."""

import base64
import gzip
import json
import re
from html import unescape
from html.parser import HTMLParser

from pgm_ui.static.reel import action

PART = r'<template data-part="([^"]+)"></template>'


def recordings_in(text):
    for name, packed in re.findall(r'pgmPacked \?\?= \{\}\)\["([^"]+)"\] = "([^"]+)"', text):
        if name not in ("vis", "glossary"):
            yield json.loads(gzip.decompress(base64.b64decode(packed)))


def parts_of(recording, frame):
    return re.findall(PART, frame["skeleton"])


def html_of(recording, run, step):
    frame = recording["runs"][run]["frames"][str(step)]
    return re.sub(PART, lambda found: recording["parts"][found[1]], frame["skeleton"])


def words_of(html):
    return unescape(re.sub(r"<[^>]*>", "", html))


class Actions(HTMLParser):
    """All that the player could send from a part. None stands for what cannot be listed."""

    def __init__(self, html):
        super().__init__()
        self.key, self.found = "", []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        self.key = has.get("data-key", self.key)
        values = []
        if "data-pick" in has:
            self.found.append(action("pick", has["data-pick"]))
        elif "data-graph" in has:
            picture = json.loads(has["data-graph"])
            values += [[x["id"]] for x in picture["nodes"] if picture["nodeClicks"]]
            values += [[x["from"], x["to"]] for x in picture["edges"] if picture["edgeClicks"]]
        elif (
            "data-send" in has and "aria-disabled" not in has and has.get("aria-pressed") != "true"
        ):
            values = [json.loads(has["data-send"])]
        elif tag == "option" and "selected" not in has:
            values = [has["value"]]
        elif has.get("type") == "checkbox":
            values = ["checked" not in has]
        elif has.get("type") == "radio":
            values = [] if "checked" in has else [has["value"]]
        elif tag in ("input", "textarea", "form") and "data-go" not in has:
            values = [None]
        self.found += [action(self.key, value) for value in values]


def assert_nothing_is_dead(recording):
    runs = recording["runs"]
    actions = {name: Actions(html).found for name, html in recording["parts"].items()}
    for run in runs:
        heard = ["check", *runs[run["question"]]["exercise"]["boxes"]] if "question" in run else []
        assert len(run["frames"]) == run["last"] + 1 or run["last"] == runs[0]["last"]
        for step, frame in run["frames"].items():
            moves = recording["moves"][frame["moves"]]
            for sent in (x for name in parts_of(recording, frame) for x in actions[name]):
                assert sent in moves or json.loads(sent)[0] in heard
            for move in moves.values():
                assert (
                    "refusal" in move or str(move.get("step", step)) in runs[move["run"]]["frames"]
                )
