"""The time and size of the published course, and of each lesson as a single file."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil

from benchmarks.timing import heading, row
from pgm_lessons.routes import LESSONS

PGM_LAB = [sys.executable, "-c", "from pgm_ui.launcher import main; main()"]


def measure(out: Path, *arguments: str) -> None:
    """As a lecturer runs it, with the program's start. CPU time is that of all its processes."""
    began, before = perf_counter(), _cpu_of_children()
    subprocess.run([*PGM_LAB, *arguments, "--out", str(out)], check=True, capture_output=True)
    seconds, cpu = perf_counter() - began, _cpu_of_children() - before
    size = sum(file.stat().st_size for file in (out, *out.rglob("*")) if file.is_file())
    row([f"`{' '.join(arguments)}`", f"{seconds:.1f}", f"{cpu:.1f}", f"{size / 1e6:.2f}"])


def _cpu_of_children() -> float:
    times = psutil.Process().cpu_times()
    return float(times.children_user + times.children_system)


def main() -> None:
    heading("pgm-lab", "Seconds", "CPU seconds", "MB")
    with TemporaryDirectory() as folder:
        measure(Path(folder, "site"), "publish")
        for route in LESSONS:
            measure(Path(folder, f"{route}.html"), "export", f"/{route}")


if __name__ == "__main__":
    main()
