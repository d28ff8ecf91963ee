"""The pgm-lab command, installed outside the checkout. Only the dependencies are borrowed."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.browser.actions import go_to, labels, says, visit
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
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".git", ".venv", ".*_cache"))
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
        "pgm_core",
        "pgm_practice",
        "pgm_ui",
    }
    command, env = (
        [site / "bin" / "pgm-lab", "--no-browser"],
        os.environ | {"PYTHONPATH": str(site)},
    )
    with serve(command, "--port", tmp_path, env) as address:
        visit(page, f"{address}/hacp?model=epidemic")
        assert "Epid" in labels(page, "ground")
        go_to(page, "Clique tree")
        says(page, "product of 13 factors")
