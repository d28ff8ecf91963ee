"""Opening the lesson, and finding the factors that it shows."""

from pgm_blocks.content import walk
from pgm_blocks.tables import Factors
from pgm_blocks.text import plain
from tests.models import joint, summed
from tests.reader import Reader


def lesson(query="", upload=None, **params):
    return Reader(f"message-passing?{query}", upload, **params)


def factors(blocks):
    """By their heads. Of two with the same head, the later one."""
    tables = [block for block in walk(blocks) if isinstance(block, Factors)]
    return {plain(column.head): column.factor for table in tables for column in table.columns}


def posterior(model, evidence):
    """From the enumerated joint, as a function of some variables' names."""
    table = joint(model, evidence)
    return lambda *names: summed(model, table, names) / table.sum()


def labels(reader):
    return [node.label for node in reader.graphs[0].nodes.values()]
