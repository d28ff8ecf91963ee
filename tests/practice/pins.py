"""A digest of what many seeds show and ask. Run as a module, it prints each kind's."""

import hashlib
import json
import re
from functools import cache

from pgm_blocks.graph import Graph
from pgm_blocks.tables import Factors, Table
from pgm_practice import KINDS, LEVELS, question
from pgm_practice.content import figure

cached = cache(question)


def facts(asked):
    """The numbers and the structure, but not the wording, which may be improved."""
    found = [re.findall(r"\d+(?:\.\d+)?|\b[B-J]\b", asked.prompt), asked.answer()]
    for block in asked.given:
        if isinstance(block, Factors):
            factors = [column.factor for column in block.columns]
            found += [[f.scope, list(map(figure, f.values.flat))] for f in factors]
        elif isinstance(block, Table):
            found.append(block.rows)
        elif isinstance(block, Graph):
            found.append([node.label for node in block.nodes.values()])
            found.append([[line.a, line.b, line.to, line.back] for line in block.edges])
    return found


def digest(kind, seeds):
    everything = [facts(cached(kind, level, seed)) for level in LEVELS for seed in range(seeds)]
    return hashlib.sha256(json.dumps(everything).encode()).hexdigest()[:12]


if __name__ == "__main__":
    print(json.dumps({kind: digest(kind, 4) for kind in KINDS}))
