"""What all subcommands share: their help, a line of progress, and refusals without a traceback."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module

from pgm_core import PgmError
from pgm_lessons.progress import heard_by


def run_command(name: str, arguments: Sequence[str]) -> None:
    """The module's docstring is its help. What `run` returns is printed."""
    module = import_module(f"pgm_ui.commands.{name}")
    parser = argparse.ArgumentParser(
        prog=f"pgm-lab {name}",
        description=module.__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    module.configure(parser)
    options = parser.parse_args(arguments)
    try:
        with _progress_shown():
            outcome = module.run(options)
    except PgmError as error:
        sys.exit(f"{parser.prog}: {error}")
    except OSError as error:
        sys.exit(f"{parser.prog}: {error.filename or 'A file'}: {error.strerror or error}.")
    except KeyboardInterrupt:
        sys.exit(f"{parser.prog}: stopped.")
    encoding = sys.stdout.encoding or "utf-8"  # a console may not have every letter of a name
    print(str(outcome).encode(encoding, "backslashreplace").decode(encoding))


@contextmanager
def _progress_shown() -> Iterator[None]:
    """On one line of a terminal, or else a line for each stage."""
    last, told, in_place = "", set[str](), sys.stderr.isatty()

    def tell(doing: str, share: float | None) -> None:
        nonlocal last
        line = f"{doing} {share:.0%}" if in_place and share is not None else doing
        if line != last and (in_place or doing not in told):
            told.add(doing)
            sys.stderr.write(f"\r{line:{len(last)}}" if in_place else f"{line}\n")
            sys.stderr.flush()
            last = line

    try:
        with heard_by(tell):
            yield
    finally:
        if in_place and last:
            sys.stderr.write(f"\r{'':{len(last)}}\r")
