"""The parfactor graph, and the ground graph that it stands for."""

from collections.abc import Collection, Mapping, Sequence
from itertools import chain, combinations, product

from pgm_blocks import graph as looks
from pgm_blocks.content import Legend
from pgm_blocks.graph import Graph, NodeLook
from pgm_blocks.layout.arranging import READABLE, WHOLE_GRAPH, arrange, neighbourhood
from pgm_blocks.layout.geometry import Layout, box, shortened
from pgm_core import Model
from pgm_core.explain.lifted_query import instances
from pgm_core.factors.model import Point
from pgm_core.limits import count
from pgm_core.parfactors.atoms import Argument, Group
from pgm_core.parfactors.grounding import ground_scopes
from pgm_core.parfactors.parfactor import Parfactor, holders_of
from pgm_lessons.cache import cached

Pairs = tuple[tuple[str, str], ...]
MOST_NODES = 28  # of a parfactor graph; of a larger one only a neighbourhood is drawn


def parfactor_graph(
    first: Sequence[Parfactor],
    now: Sequence[Parfactor],
    panel: Point,
    lit: Collection[Parfactor] = (),
    marks: Mapping[Group, NodeLook] | None = None,
    legend: Legend = (),
) -> Graph:
    """The parfactors `now`, in the places of the `first`. What has gone since then is faded."""
    marks, holders = marks or {}, holders_of(first)
    key = {group: f"atom {k}" for k, group in enumerate(holders)}
    atoms = {group: gs[0].about(group)[0].uncounted for group, gs in holders.items()}
    labels = {key[group]: _atom(a) for group, a in atoms.items()}
    widest = max((_copies(g) for g in first), key=len, default="")
    labels |= {g.name: shortened(g.name) + widest for g in first}
    edges = tuple((g.name, key[group]) for g in first for group in g.groups)
    focus = [g.name for g in lit if g.name in labels][:1] or [key[x] for x in marks if x in key]
    layout = _layout(tuple(labels.items()), edges, panel, (focus or [*labels])[0])

    title = (
        "The parfactor graph" if len(layout.at) == len(labels) else "Part of the parfactor graph"
    )
    graph = Graph("parfactors", title, layout, int(panel[1]), legend)
    left, current = holders_of(now), {g.name: g for g in now}
    for group, a in atoms.items():
        look = marks.get(group, looks.PLAIN if group in left else looks.FADED)
        graph.node(key[group], labels[key[group]], look, "variable", a.described)
    for name in (g.name for g in first if g.name in layout.at):
        if g := current.get(name):
            look = looks.NOW if g in lit else looks.PLAIN
            graph.node(name, shortened(name) + _copies(g), look, "factor", str(g))
            for group in g.groups:
                line = looks.EdgeLook(looks.NOW.border, 3) if g in lit else looks.LINE
                graph.edge(name, key[group], line, _use(g.about(group)))
        else:
            graph.node(name, shortened(name), looks.FADED, "factor", "Gone")
    return graph


def factor_graph(model: Model, lit: Parfactor, panel: Point) -> Graph | None:
    """The ground model, with one parfactor's copies lit. None if it is too large to read."""
    if len(model.variables) + len(model.factors) > WHOLE_GRAPH:
        return None
    edges = tuple((f"factor {k}", x) for k, f in enumerate(model.factors) for x in f.scope)
    squares = {f"factor {k}": str(f.name) for k, f in enumerate(model.factors)}
    labels, layout = _ground_layout(tuple(model.variables), tuple(squares), edges, panel)
    legend = [("now", f"the copies of {lit.name}")]
    graph = Graph("ground", "On the ground", layout, int(panel[1]), legend)
    copies = {x for x, name in squares.items() if name.partition("(")[0] == lit.name}
    for x in model.variables:
        graph.node(x, labels[x], tip=x)
    for x, name in squares.items():
        graph.node(x, " ", looks.NOW if x in copies else looks.PLAIN, "factor", name)
    for f, x in edges:
        graph.edge(f, x, looks.EdgeLook(looks.NOW.border, 3) if f in copies else looks.THIN_LINE)
    return graph


def ground_graph(
    model: Model, now: Sequence[Parfactor], marks: Mapping[Group, NodeLook], panel: Point
) -> Graph | None:
    """The ground variables, joined if they share a factor of the parfactors `now`."""
    if len(model.variables) > MOST_NODES:
        return None
    edges = tuple(dict.fromkeys(e for f in model.factors for e in combinations(f.scope, 2)))
    labels, layout = _ground_layout(tuple(model.variables), (), edges, panel)
    scopes = [[a.variable.name for a in scope] for g in now for scope in ground_scopes(g)]
    marked = {
        one.variable.name: look
        for group, look in marks.items()
        for atom in group
        for one in instances(atom)
    }
    left = set(chain(*scopes))
    legend = [("", "share a factor")]
    graph = Graph("ground", "On the ground", layout, int(panel[1]), legend)
    for x in model.variables:
        graph.node(x, labels[x], marked.get(x, looks.PLAIN if x in left else looks.FADED), tip=x)
    for a, b in sorted({e for scope in scopes for e in combinations(sorted(scope), 2)}):
        graph.edge(a, b, looks.THIN_LINE)
    return graph


def _atom(atom: Argument) -> str:
    where = ", ".join(filter(None, (x.constraint for x in atom.logvars)))
    return "\n".join(filter(None, [shortened(str(atom)), shortened(where)]))


def _copies(g: Parfactor) -> str:
    return f"\n×{count(g.groundings)}" if g.groundings > 1 else ""


def _use(arguments: Sequence[Argument]) -> str:
    """On an edge: whether the atom is counted, or is there more than once."""
    if any(a.counted for a in arguments):
        return "#"
    return {1: "", 2: "twice"}.get(len(arguments), f"{len(arguments)} times")


@cached
def _ground_layout(
    names: tuple[str, ...], squares: tuple[str, ...], edges: Pairs, panel: Point
) -> tuple[dict[str, str], Layout]:
    """For want of room a name takes two lines, and then its relation is cut short."""
    tried = []
    for letters, between in [(None, ""), *product((None, 3), "\n")]:
        labels = {}
        for x in names:
            relation, bracket, objects = x.partition("(")
            labels[x] = shortened(relation[: letters if bracket else None])
            labels[x] += between + shortened(bracket + objects) if bracket else ""
        sizes = {x: box(text) for x, text in (labels | dict.fromkeys(squares, " ")).items()}
        layout = arrange(sizes, edges, panel, (14, 14))
        tried.append((labels, layout.filling(panel, 2)))
        if layout.scale(panel) >= 0.75:
            break
    return max(tried, key=lambda pair: pair[1].scale(panel))


def _layout(labels: Pairs, edges: Pairs, panel: Point, focus: str) -> Layout:
    """The whole graph if it can be read, or else what is around the focus."""
    if len(labels) <= MOST_NODES:
        whole = _arranged(labels, edges, panel)
        if whole.scale(panel) >= 0.85 * READABLE:
            return whole
    near = set(neighbourhood(dict(labels), edges, [focus], 10))
    inside = tuple(edge for edge in edges if near.issuperset(edge))
    return _arranged(tuple(pair for pair in labels if pair[0] in near), inside, panel)


@cached
def _arranged(labels: Pairs, edges: Pairs, panel: Point) -> Layout:
    sizes = {x: box(text) for x, text in labels}
    return arrange(sizes, edges, panel, (34, 26)).filling(panel, 2)
