"""The samples, for the pages that have not moved yet."""

from pgm_lessons.shared.samples import STEMS, SYMMETRIES, sample

__all__ = ["STEMS", "SYMMETRIES", "sample"]
