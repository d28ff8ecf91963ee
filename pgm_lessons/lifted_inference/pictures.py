"""The parfactor graph, and the ground graph that it stands for."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import chain, combinations

from pgm_blocks import graph as looks
from pgm_blocks.content import Legend
from pgm_blocks.graph import Graph, NodeLook
from pgm_blocks.layout.arranging import READABLE, WHOLE_GRAPH, arrange, neighbourhood
from pgm_blocks.layout.geometry import Curve, Layout, box, shortened
from pgm_core import Model
from pgm_core.explain.lifted_query import instances
from pgm_core.factors.model import Point
from pgm_core.limits import count
from pgm_core.parfactors.atoms import Argument, Group
from pgm_core.parfactors.grounding import ground_scopes
from pgm_core.parfactors.parfactor import Parfactor, holders_of
from pgm_lessons.cache import cached

Pairs = tuple[tuple[str, str], ...]
LIT, ARC = looks.EdgeLook(looks.NOW.border, 3), Curve("curvedCW", 0.25)
GAP, SMALLEST = 10, 0.85 * READABLE
MOST_NODES = 28  # of a parfactor graph; of a larger one only a neighbourhood is drawn


def parfactor_graph(
    first: Sequence[Parfactor],
    now: Sequence[Parfactor],
    panel: Point,
    lit: Collection[Parfactor] = (),
    marks: Mapping[Group, NodeLook] | None = None,
    legend: Legend = (),
) -> Graph:
    """The parfactors `now`, in the places of the `first`. A marked atom is drawn even if gone."""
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
    left = holders_of(now)
    for group, a in atoms.items():
        if group in left or group in marks:
            look = marks.get(group, looks.PLAIN)
            graph.node(key[group], labels[key[group]], look, "variable", a.described)
    is_flat = layout.frame[3] - layout.frame[1] < panel[1] / 3
    for g in (g for g in now if g.name in layout.at):
        look, line = (looks.NOW, LIT) if g in lit else (looks.PLAIN, looks.LINE)
        graph.node(g.name, shortened(g.name) + _copies(g), look, "factor", str(g))
        for group in (group for group in g.groups if key[group] in layout.at):
            # In a single row, only an arc gets past the nodes in between.
            arc = ARC if is_flat and layout.route(g.name, key[group])[1] else None
            graph.edge(g.name, key[group], line, _use(g.about(group)), curve=arc)
    return graph


def factor_graph(model: Model, lit: Parfactor, panel: Point) -> Graph | None:
    """The ground model, with one parfactor's copies lit. None if it is too large to read."""
    if len(model.variables) + len(model.factors) > WHOLE_GRAPH:
        return None
    edges = tuple((f"factor {k}", x) for k, f in enumerate(model.factors) for x in f.scope)
    squares = {f"factor {k}": str(f.name) for k, f in enumerate(model.factors)}
    labels, layout = _ground_layout(model, True, panel)
    if layout.scale(panel) < SMALLEST:
        return None
    legend = [("now", f"the copies of {lit.name}")]
    graph = Graph("ground", "On the ground", layout, int(panel[1]), legend)
    copies = {x for x, name in squares.items() if name.partition("(")[0] == lit.name}
    for x in model.variables:
        graph.node(x, labels[x], tip=x)
    for x, name in squares.items():
        graph.node(x, " ", looks.NOW if x in copies else looks.PLAIN, "factor", name)
    for f, x in edges:
        graph.edge(f, x, LIT if f in copies else looks.THIN_LINE)
    return graph


def ground_graph(
    model: Model, now: Sequence[Parfactor], marks: Mapping[Group, NodeLook], panel: Point
) -> Graph | None:
    """The ground variables, joined if they share a factor of the parfactors `now`."""
    if len(model.variables) > MOST_NODES:
        return None
    labels, layout = _ground_layout(model, False, panel)
    if layout.scale(panel) < SMALLEST:
        return None
    scopes = [[a.variable.name for a in scope] for g in now for scope in ground_scopes(g)]
    marked = {
        one.variable.name: look
        for group, look in marks.items()
        for atom in group
        for one in instances(atom)
    }
    left = set(chain(*scopes))
    legend = [("", "share a factor"), ("now dashed", "removed now")]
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
def _ground_layout(model: Model, squares: bool, panel: Point) -> tuple[dict[str, str], Layout]:
    """A row for each relation. With `squares`, each factor is just above its lowest variable."""
    labels = {x: shortened(x) for x in model.variables}
    relations = defaultdict(list)
    for x in sorted(labels, key=lambda x: ("(" in x) + x.count(",")):
        relations[x.partition("(")[0] if "(" in x else ""].append(x)
    rows = {2 * k: names for k, names in enumerate(relations.values())}
    for names in rows.values():
        if sum(box(labels[x])[0] + GAP for x in names) > panel[0] / 0.8:
            labels |= {x: labels[x].replace("(", "\n(") for x in names}
    place = {x: ((k + 0.5) / len(xs), row) for row, xs in rows.items() for k, x in enumerate(xs)}
    across = {}
    for k, f in enumerate(model.factors if squares else ()):
        row = max((place[x][1] for x in f.scope), default=0)
        across[f"factor {k}"] = sum(place[x][0] for x in f.scope) / max(len(f.scope), 1)
        rows.setdefault(row - 1, []).append(f"factor {k}")
    lines = [sorted(rows[row], key=lambda x: across.get(x, 0)) for row in sorted(rows)]
    sizes = {x: box(labels.get(x, " ")) for x in chain(*lines)}
    at = {
        x: ((k + 0.5) / len(line) * panel[0], (row + 0.5) / len(lines) * panel[1])
        for row, line in enumerate(lines)
        for k, x in enumerate(line)
    }
    layout = Layout(at, sizes)
    return labels, layout.spread(max(1, layout.crowding((GAP, 8)))).filling(panel, 1.5)


def _layout(labels: Pairs, edges: Pairs, panel: Point, focus: str) -> Layout:
    """The whole graph if it can be read, or else what is around the focus."""
    if len(labels) <= MOST_NODES:
        whole = _arranged(labels, edges, panel)
        if whole.scale(panel) >= SMALLEST:
            return whole
    near = set(neighbourhood(dict(labels), edges, [focus], 10))
    inside = tuple(edge for edge in edges if near.issuperset(edge))
    return _arranged(tuple(pair for pair in labels if pair[0] in near), inside, panel)


@cached
def _arranged(labels: Pairs, edges: Pairs, panel: Point) -> Layout:
    sizes = {x: box(text) for x, text in labels}
    return arrange(sizes, edges, panel, (34, 26)).filling(panel, 2)
