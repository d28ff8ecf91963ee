"""The pgm-lab command, installed outside the checkout. Only the dependencies are borrowed."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from pgm_lessons.routes import ROUTES
from tests.browser.actions import go_to, labels, press, says, upload, visit
from tests.models import ROOT
from tests.server import serve

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]


def wheel(folder):
    subprocess.run([*PIP, "wheel", *OFFLINE, "-w", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    shutil.copytree(
        ROOT, folder, ignore=shutil.ignore_patterns(".git", ".venv*", "node_modules", ".*_cache")
    )
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy"]):
        subprocess.run([*git, *command], check=True, capture_output=True)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_command_starts_the_whole_app(page, tmp_path, source):
    site = tmp_path / "site"
    subprocess.run([*PIP, "install", *OFFLINE, "-t", site, source(tmp_path / "from")], check=True)
    assert {p.name for p in site.iterdir() if "-" not in p.name} == {
        "bin",
        "pgm_blocks",
        "pgm_core",
        "pgm_lessons",
        "pgm_practice",
        "pgm_ui",
    }
    command, env = (
        [site / "bin" / "pgm-lab", "--no-browser"],
        os.environ | {"PYTHONPATH": str(site)},
    )
    alarm = Path(os.environ.get("PGM_LAB_NETWORKS", tmp_path), "bnlearn/alarm.bif")
    with serve(command, "--port", tmp_path, env) as address:
        visit(page, f"{address}/hacp?model=epidemic")
        assert "Epid" in labels(page, "ground")
        go_to(page, "Clique tree")
        says(page, "product of 13 factors")
        upload(page, alarm if alarm.exists() else ROOT / "sample_networks/asia.json")
        expect(page).to_have_url(re.compile(r"model=own\."))
        for title in ROUTES.values():
            go_to(page, title)
            expect(page.locator(".graph canvas, .grid").first).to_be_visible()
            expect(page.locator(".callout.error, .refusal")).to_have_count(0)
        press(page, "glossary")
        expect(page.get_by_role("dialog")).to_contain_text("Sepset")
