"""Seeded exercises, and a grader that names typical mistakes.

>>> asked = question("marginalise", level=1, seed=1)
>>> grade(asked, asked.answer()).outcome
'right'
"""

from pgm_practice.catalogue import KINDS, LEVELS, question, worksheet
from pgm_practice.grading import grade

__all__ = ["KINDS", "LEVELS", "grade", "question", "worksheet"]
