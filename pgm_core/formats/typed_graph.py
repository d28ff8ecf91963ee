"""A graph as a problem sheet gives it, `A-B, B-C` or `A -> B`, and a model with that graph."""

import random
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from pgm_core.errors import PgmError
from pgm_core.factors.factor import Factor
from pgm_core.factors.model import Info, Model, conditional_name
from pgm_core.factors.variable import Variable
from pgm_core.inference.structure.moral_graph import Edge
from pgm_core.limits import DEFAULT_LIMITS, Limits, check_limit

MOST_CHARACTERS, MOST_PARENTS = 100_000, 10
MADE_UP = (
    "A typed graph has made-up tables: each variable has two states, and the entries are "
    "arbitrary, but the same each time. The page Your model lets you change them."
)

NAME = r"\w++'*+"
SYMBOL = r"(?:[^\W\d_]_?\d*+|\d++)'*+"  # such as A, X1 or 7: no word of a longer name
_SPELLINGS = {
    r"\\(?:to|(?:long)?rightarrow)(?![a-z])|[→⟶⇒⟹➔➜➝➞⭢\uf0e0]": "->",  # the last is Word's
    r"\\(?:gets|(?:long)?leftarrow)(?![a-z])|[←⟵⇐⟸⭠\uf0df]": "<-",
    r"\\leftrightarrow|[↔⟷⇔]": "<->",
    r"[‐‑‒–—―−─]": "-",
    r"[′’]": "'",
    r"_\{(\w++)\}": r"_\1",
    r"\\(?=[{}])|[$\u200b\ufeff\xad]": "",
    r"(?m)^[ \t]*+(?:[-*•]|\d++[.)])[ \t]++(?=\w)": "",  # the marks of a list
}
_LINK = re.compile(r"(<[-=]*+>?|[-=]{0,4}+>|-++)")
_SET = r"(?m)(?:^|(?<=[,;]))[ \t]*+(?:\w++ *+[=:] *+)?\{([^{}]*+)\}(?= *+(?:[,;]|$))"  # E = {…}


class TypedGraph(NamedTuple):
    nodes: tuple[str, ...]  # in alphabetical order, with X2 before X10
    edges: tuple[Edge, ...]  # as they were typed; an arrow is (parent, child)
    directed: bool

    @property
    def lone(self) -> list[str]:
        """The nodes without an edge."""
        joined = {x for edge in self.edges for x in edge}
        return [x for x in self.nodes if x not in joined]


def tidied(text: str) -> str:
    """With one spelling for what word processors, PDFs and LaTeX write in many ways."""
    check_limit(len(text), MOST_CHARACTERS, "The text has", "characters")
    text = "\n".join(unicodedata.normalize("NFKC", text).splitlines())
    for pattern, plain in _SPELLINGS.items():
        text = re.sub(pattern, plain, text)
    return text.strip().removesuffix(".")


def read_graph(text: str) -> TypedGraph:
    """Edges, chains and lone nodes, between commas, semicolons or line breaks.

    >>> read_graph("A – B – C; D")
    TypedGraph(nodes=('A', 'B', 'C', 'D'), edges=(('A', 'B'), ('B', 'C')), directed=False)
    >>> read_graph("A → B <- C").edges
    (('A', 'B'), ('C', 'B'))
    """
    named: list[str] = []
    lines: dict[frozenset[str], Edge] = {}
    arrows: dict[Edge, None] = {}
    for chain in _chains(text):
        names, links = chain[::2], chain[1::2]
        named += names
        for (a, b), sign in zip(pairwise(names), links, strict=True):
            if a == b:
                raise PgmError(f"{a}{sign}{b} joins {a} to itself. An edge needs two nodes.")
            if "<" in sign and ">" in sign:
                raise PgmError(f"{a}{sign}{b} points both ways. Write {a}->{b}, or else {a}-{b}.")
            if "<" in sign or ">" in sign:
                arrows[(a, b) if ">" in sign else (b, a)] = None
            else:
                lines.setdefault(frozenset((a, b)), (a, b))
    if lines and arrows:
        line, arrow = "-".join(next(iter(lines.values()))), "->".join(next(iter(arrows)))
        raise PgmError(
            f"The graph mixes undirected edges, such as {line}, with directed ones, such as "
            f"{arrow}. Use one kind throughout. Inside a name, write _ for a hyphen."
        )
    nodes = sorted(set(named), key=_alphabetical)
    is_list = 0 < len(nodes) == len(named) and all(re.fullmatch(SYMBOL, x) for x in nodes)
    if not (lines or arrows or is_list):  # AB, BC or A,B on each line were meant as edges
        raise PgmError("There is no edge. Write the edges as A-B, B-C or as A->B, B->C.")
    return TypedGraph(tuple(nodes), tuple(arrows or lines.values()), bool(arrows))


def unjoined(text: str) -> list[str]:
    """The names that stand on their own, which may have been meant as an edge's end.

    >>> unjoined("A -> B, C; C -> D")
    ['C']
    """
    return list(dict.fromkeys(chain[0] for chain in _chains(text) if len(chain) == 1))


def write_graph(graph: TypedGraph, separator: str = ", ") -> str:
    """Edges that follow on each other become a chain.

    >>> write_graph(read_graph("A->B, B->C, D, A->C"))
    'A->B->C, A->C, D'
    """
    chains: list[list[str]] = []
    for a, b in graph.edges:
        if not chains or chains[-1][-1] != a:
            chains.append([a])
        chains[-1].append(b)
    return separator.join([*map(("->" if graph.directed else "-").join, chains), *graph.lone])


def graph_model(graph: TypedGraph, limits: Limits = DEFAULT_LIMITS) -> Model:
    """A Bayesian network, or a Markov network with a factor for each edge and each lone node.

    >>> graph_model(read_graph("A->C<-B")).factor_names
    ['P(A)', 'P(B)', 'P(C | A, B)']
    """
    check_limit(len(graph.nodes), limits.variables, "The graph has", "nodes")
    variables = {x: _variable(x) for x in graph.nodes}
    if graph.directed:
        parents: dict[str, list[Variable]] = {x: [] for x in graph.nodes}
        for a, b in graph.edges:
            parents[b].append(variables[a])
        factors = [_conditional(variables[x], parents[x]) for x in graph.nodes]
    else:
        scopes: list[Sequence[str]] = [*graph.edges, *([x] for x in graph.lone)]
        factors = [_potential([variables[x] for x in scope]) for scope in scopes]
    text = write_graph(graph)
    title = text if len(text) <= 40 else f"{text[:39]}…"
    return Model(factors, variables, info=Info(title, "A typed graph, with made-up tables."))


def _chains(text: str) -> Iterator[list[str]]:
    """Each as its names, with the signs between them."""
    text = re.sub(_SET, r"\1", tidied(text))
    text = re.sub(r"(?<=[->])[ \t]*+\n", " ", text)  # a line that ends inside an edge
    for item in re.split(r"[,;\n]|(?<=\s)and(?=\s++\w)", text):
        parts = [part.strip() for part in _LINK.split(item)]
        if parts == [""]:
            continue
        chain: list[str] = []
        for k, part in enumerate(parts):
            words = part.split()
            is_inner = 0 < k < len(parts) - 1
            if is_inner and len(words) == 2 and all(re.fullmatch(SYMBOL, x) for x in words):
                yield [*chain, words[0]]  # only a space parts these chains: A-B B-C
                chain = [words[1]]
            else:
                chain.append(part if k % 2 else _checked_name(part, item))
        yield chain


def _checked_name(name: str, item: str) -> str:
    if re.fullmatch(NAME, name):
        return name
    where = f"In “{' '.join(item.split())[:60]}”,"
    if not name:
        raise PgmError(f"{where} an edge lacks a node at one end.")
    if odd := re.search(r"[^\w\s']|(?<![\w'])'|'(?=\w)", name):
        raise PgmError(
            f"{where} the sign {odd[0]} is not understood. Write the edges as A-B or A->B, "
            "with letters, digits and _ in the names."
        )
    raise PgmError(
        f"{where} there is a space in “{name[:40]}”. Put - or -> between the ends of an edge, "
        "a comma between two edges, and _ inside a name."
    )


def _alphabetical(name: str) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.casefold()), name


def _variable(name: str) -> Variable:
    is_letter = len(name) == 1 and name.isalpha()
    return Variable(name, [f"{name.lower()}{k}" for k in (0, 1)] if is_letter else ["no", "yes"])


def _conditional(child: Variable, parents: Sequence[Variable]) -> Factor:
    check_limit(len(parents), MOST_PARENTS, f"{child.name} has", "parents")
    name = conditional_name(child.name, [v.name for v in parents])
    rows = [p / 10 for digit in _digits(name, 2 ** len(parents)) for p in (digit, 10 - digit)]
    return Factor([*parents, child], rows, name, child=child.name)


def _potential(scope: Sequence[Variable]) -> Factor:
    name = f"φ({', '.join(v.name for v in scope)})"
    return Factor(scope, _digits(name, 2 ** len(scope)), name)


def _digits(seed: str, n: int) -> list[int]:
    """From 1 to 9. Links rely on them, and Python keeps `random()` the same in every version."""
    draws = random.Random(seed)
    return [1 + int(9 * draws.random()) for _ in range(n)]
