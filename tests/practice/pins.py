"""A digest of what many seeds show and ask. Run as a module, it prints each kind's."""

import hashlib
import json
from functools import cache

from pgm_lessons.course.homework.assignment import facts
from pgm_practice import KINDS, LEVELS, question

cached = cache(question)


def digest(kind, seeds):
    everything = [facts(cached(kind, level, seed)) for level in LEVELS for seed in range(seeds)]
    return hashlib.sha256(json.dumps(everything).encode()).hexdigest()[:12]


if __name__ == "__main__":
    print(json.dumps({kind: digest(kind, 4) for kind in KINDS}))
