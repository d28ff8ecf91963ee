"""Write a question bank for Moodle or Canvas, with many variants of each exercise.

  pgm-lab quiz --format moodle --kinds message update --variants 20 --out week3.xml
  pgm-lab quiz --format qti --kinds fill --levels 1 2 --out week2.zip
  pgm-lab quiz --format moodle --model asia.bif --kinds multiply ready --out asia.xml

Import an .xml in Moodle as "Moodle XML format", and a .zip in Canvas as "QTI .zip file".
"""

import argparse
from pathlib import Path

from pgm_blocks.text import plural
from pgm_core import PgmError, load
from pgm_lessons.course.variants import FORMATS, MOST_QUESTIONS, MOST_VARIANTS, bank, new_seed
from pgm_practice import KINDS, LEVELS
from pgm_practice.own.drawing import OWN_KINDS
from pgm_ui.output import write_file
from pgm_ui.render.banks.files import bank_bytes


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--format", required=True, choices=FORMATS, help="qti is for Canvas")
    kinds = f"any of {', '.join(KINDS)}; left out, all"
    add("--kinds", nargs="+", metavar="KIND", help=kinds)
    model = f"a model file to ask about, with any of the kinds {', '.join(OWN_KINDS)}"
    add("--model", type=Path, metavar="FILE", help=model)
    levels = "from 1 (easy) to 3 (hard); left out, all"
    add("--levels", nargs="+", type=int, choices=LEVELS, default=list(LEVELS), help=levels)
    limits = f"at most {MOST_VARIANTS}, and {MOST_QUESTIONS:,} questions in all"
    variants = f"of each kind and level: {limits}; left out, 10"
    add("--variants", type=int, default=10, metavar="N", help=variants)
    add("--seed", type=int, help="makes the same bank again; left out, one that nobody can guess")
    add("--out", required=True, type=Path, metavar="FILE", help=".xml for moodle, .zip for qti")


def run(options: argparse.Namespace) -> str:
    suffix = FORMATS[options.format]
    if options.out.suffix.lower() != suffix:
        raise PgmError(f"With --format {options.format}, the file's name must end in {suffix}.")
    model = load(options.model) if options.model else None
    picked = options.kinds or (OWN_KINDS if model else KINDS)
    kinds = [kind for given in picked for kind in given.split(",") if kind]
    seed = new_seed() if options.seed is None else options.seed
    made = bank(kinds, options.levels, options.variants, seed, model)
    write_file(options.out, bank_bytes(made, options.out.name))
    counts = {category.title: len(category.variants) for category in made.categories}
    lines = [f"Wrote {plural(sum(counts.values()), 'question')} to {options.out}."]
    lines += [
        f"{title} has only {plural(count, 'different question')}."
        for title, count in counts.items()
        if count < options.variants
    ]
    return "\n".join([*lines, f"Keep --seed {seed} private: it makes the same bank again."])
