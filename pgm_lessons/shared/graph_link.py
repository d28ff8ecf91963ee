"""A typed graph inside a link: model=graph.A-B,B-C, or model=dag.A-B,B-C for A → B → C.

Such links are in slides and homework, so this form opens in every later release.
"""

import re
from urllib.parse import quote

from pgm_core import Model
from pgm_core.formats.typed_graph import TypedGraph, graph_model, read_graph, write_graph
from pgm_core.limits import check_limit
from pgm_lessons.cache import cached
from pgm_lessons.limits import LIMITS

UNDIRECTED, DIRECTED = PREFIXES = ("graph.", "dag.")
MOST_CHARACTERS = 6_000


def graph_parameter(graph: TypedGraph) -> str:
    """An address would write > as %3E, so the prefix says that the edges are arrows."""
    text = write_graph(graph, ",").replace("->", "-")
    check_limit(len(quote(text, ",")), MOST_CHARACTERS, "In a link, the graph takes", "characters")
    return (DIRECTED if graph.directed else UNDIRECTED) + text


def linked_graph(parameter: str) -> TypedGraph:
    text = parameter.partition(".")[2]
    check_limit(len(text), MOST_CHARACTERS, "In a link, the graph takes", "characters")
    graph = read_graph(text)
    if parameter.startswith(DIRECTED) and not graph.directed:
        return read_graph(re.sub("-+", "->", text))
    return graph


@cached
def linked_model(parameter: str) -> Model:
    return graph_model(linked_graph(parameter), LIMITS)
