"""Compiling what the app writes."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest


def pdflatex(source):
    """The PDF's bytes. An error, or a character that the font lacks, fails the test."""
    with tempfile.TemporaryDirectory() as folder:
        tex = Path(folder, "document.tex")
        tex.write_text(source, encoding="utf-8")
        flags = ["-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape"]
        done = subprocess.run(
            [_program("pdflatex"), *flags, tex.name], cwd=folder, capture_output=True, timeout=300
        )
        log = tex.with_suffix(".log").read_text(encoding="utf-8", errors="replace")
        assert done.returncode == 0, log[-2000:]
        assert "Missing character" not in log
        return tex.with_suffix(".pdf").read_bytes()


def pdf_text(pdf):
    """What a reader sees, with single spaces."""
    command = [_program("pdftotext"), "-layout", "-", "-"]
    found = subprocess.run(command, input=pdf, capture_output=True, check=True).stdout
    return " ".join(found.decode().split())


def _program(name):
    if not (path := shutil.which(name)):
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"no {name} on PATH; install TeX Live and Poppler")
    return path
