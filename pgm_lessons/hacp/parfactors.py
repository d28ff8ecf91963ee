"""The last step of colour passing: the parfactor graph, with one node per colour."""

from itertools import chain

from pgm_blocks.content import Blocks, Columns, Figures, Sentence, Stack
from pgm_blocks.graph import Graph, Node, NodeLook
from pgm_blocks.layout.arranging import READABLE, WHOLE_GRAPH, arrange
from pgm_blocks.layout.excerpt import excerpts
from pgm_blocks.layout.geometry import Layout, box, shortened
from pgm_blocks.tables import Cells
from pgm_blocks.text import Rich, bold, literal, plural, series, told_apart
from pgm_core import Factor, PgmError
from pgm_core.errors import listed
from pgm_core.explain.colour_rounds import FACTORS, VARIABLES, HalfRound
from pgm_core.explain.compression_obstacles import false_symmetry
from pgm_core.lifting.compression import Lifted
from pgm_core.lifting.levels import Hierarchy
from pgm_lessons.cache import cached
from pgm_lessons.hacp import engine
from pgm_lessons.hacp import levels as ladder
from pgm_lessons.hacp.chips import chip, fill
from pgm_lessons.hacp.colour_picture import PANEL
from pgm_lessons.hacp.details import by_counts
from pgm_lessons.hacp.lists import Most, paged_list
from pgm_lessons.hacp.notation import Notation, with_size
from pgm_lessons.hacp.pair_forms import PairForms
from pgm_lessons.hacp.pictures import both_names, graph_title, short_names
from pgm_lessons.hacp.waiting import within_level
from pgm_lessons.settings import Settings
from pgm_lessons.shared.evidence import Observed
from pgm_lessons.shared.trees import default_tree

LEGEND = [("none", "one node per colour"), ("none", "×n: how many it stands for")]

_notation = cached(Notation)


def blocks(
    s: Settings, levels: Hierarchy, level: int, final: HalfRound, observed: Observed
) -> Blocks:
    lifted = ladder.lifted(levels, level, observed)
    model, notation = lifted.original, _notation(lifted)
    pairs = _pair_forms(lifted)
    text = pairs.sentence if pairs else _sentence(notation)
    if None in notation.parfactors and not pairs and ladder.is_quick(levels):
        text += _warning(lifted, observed)
    figures = [
        (f"{len(model.variables):,} → {len(lifted.variable_classes):,}", "variable classes"),
        (f"{len(model.factors):,} → {len(lifted.factor_classes):,}", "factor classes"),
    ]
    tables = _list(s, lifted, final)
    if counted := sorted({f for f, _ in notation.counting}):
        shown, pager = s.paged(len(counted), 1, "counted")
        counts = Stack([pager, *by_counts(s, lifted, counted[shown.start], rows=5)])
        tables = Columns([tables, counts], widths=[2, 1])
    return [Sentence(text, Figures(figures)), _graph(lifted, final, observed), tables]


@cached
def _pair_forms(lifted: Lifted) -> PairForms | None:
    """Where the plain notation fails, constraints such as X ≠ Y may still give the graph back."""
    if None not in _notation(lifted).parfactors or len(lifted.members) > engine.MOST_CLASSES:
        return None
    model = engine.form(lifted)
    return None if isinstance(model, str) else PairForms(lifted, model)


def _sentence(notation: Notation) -> Rich:
    if None in notation.parfactors:
        return (
            "**One node per colour.** Where no logical variables give the graph back, as in a "
            "ring, a class has only its size."
        )
    if not notation.letters and any(len(names) > 1 for names in notation.classes):
        return "**One node per colour.** Only variables that are in no factor share one."
    if not notation.letters:
        return "**No two nodes share a colour**, so the parfactor graph is the factor graph."
    c = next(c for c, logvars in notation.logvars.items() if logvars)
    text = (
        f"**The parfactor graph.** {literal(notation.variable(c))} stands for "
        f"{series(notation.classes[c], 4)}: one for each object of a logical variable."
    )
    if notation.counting:
        _, atom = notation.counting[0]
        text += f" {literal(notation.atom(atom))} only counts how many are in each state."
    return text


@cached
def _warning(lifted: Lifted, observed: Observed) -> Rich:
    """A parfactor graph's classes are true symmetries. Others need not be."""
    try:
        pair = false_symmetry(lifted, default_tree(lifted.original), dict(observed), within_level)
    except PgmError:  # too large, or impossible evidence: the colours are right all the same
        return ""
    if pair is None:
        return ""
    k = int(abs(pair[0].values - pair[1].values).argmax())
    given = " | evidence" if observed else ""
    events = (literal(f"P({f.scope[0]} = {f.variables[0].states[k]}{given})") for f in pair)
    a, b = map("{} = {}".format, events, told_apart([f.values[k] for f in pair]))
    is_own = all(map(Factor.is_close, lifted.model.factors, lifted.original.factors))
    return f" **One colour is not one marginal:** {'' if is_own else 'averaged, '}{a}, but {b}."


def _list(s: Settings, lifted: Lifted, final: HalfRound) -> Stack:
    model, notation = lifted.original, _notation(lifted)

    def row(c: int, most: Most) -> Cells:
        names, atoms = lifted.factor_classes[c], notation.parfactors[c]
        symbol = "φ" if names[0].endswith(")") else short_names(model)[names[0]]
        written = bold(f"{symbol} ({', '.join(map(notation.atom, atoms or ()))})")
        if pairs := _pair_forms(lifted):
            written = bold(pairs.parfactor(c, symbol))
        elif atoms is None:
            written = f"{plural(len(names), 'factor')} with no such form"
        return [
            chip(final.colours[FACTORS][lifted.members[c][0].factor], False),
            written,
            pairs.domains(c) if pairs else notation.domains(atoms or ()),
            series((both_names(model, name) for name in names), most(5)),
        ]

    heads = ["Colour", "Parfactor", "Domains", "Stands for"]
    return paged_list(s, "parfactors", "The parfactors", heads, range(len(lifted.members)), row)


def _graph(lifted: Lifted, final: HalfRound, observed: Observed) -> Graph:
    model, notation, evidence = lifted.original, _notation(lifted), dict(observed)
    colour_of = dict(zip(model.variables, final.colours[VARIABLES], strict=True))
    nodes, pairs = {}, _pair_forms(lifted)
    for c, names in enumerate(lifted.variable_classes):
        colour, state = colour_of[names[0]], evidence.get(names[0])
        label = (pairs or notation).variable(c) + (f" = {shortened(state)}" if state else "")
        look = NodeLook(fill(colour), width=4 if state else 1.5, dashed=bool(state))
        nodes[f"V{c}"] = Node(f"{label}\n#{colour}", look, "variable", listed(names))
    for c, names in enumerate(lifted.factor_classes):
        colour = final.colours[FACTORS][lifted.members[c][0].factor]
        label = with_size(short_names(model)[names[0]], len(names))
        if pairs and (constraint := pairs.constraint(c)):
            label += f"\n{constraint}"
        nodes[f"F{c}"] = Node(
            f"{label}\n#{colour}", NodeLook(fill(colour)), "factor", listed(names)
        )
    edges = {(f"F{f}", f"V{x}"): f"×{n}" if n > 1 else "" for (f, x), n in lifted.edges().items()}
    for f, atom in () if pairs else notation.counting:
        edges[f"F{f}", f"V{atom.variable_class}"] = f"#{notation.listed(atom.counted)}"
    for (f, c), label in pairs.edges().items() if pairs else ():
        edges[f"F{f}", f"V{c}"] = label

    layout = _layout(tuple((x, node.label) for x, node in nodes.items()), tuple(edges))
    graph = Graph("colours", "", layout, PANEL[1], LEGEND)
    for x, node in nodes.items():
        graph.node(x, node.label, node.look, node.kind, node.tip)
    for (a, b), label in edges.items():
        graph.edge(a, b, label=label)
    graph.title = graph_title("Parfactor graph", graph, len(nodes))
    return graph


@cached
def _layout(labels: tuple[tuple[str, str], ...], edges: tuple[tuple[str, str], ...]) -> Layout:
    """The whole graph if it can be read, or else the largest excerpt that can."""
    sizes = {node: box(label) for node, label in labels}
    whole = [list(sizes)] if len(sizes) <= WHOLE_GRAPH else []
    for part in chain(whole, excerpts(list(sizes), edges, labels[0][0])):
        inside = [(a, b) for a, b in edges if a in part and b in part]
        layout = arrange({x: sizes[x] for x in part}, inside, PANEL, (24, 18))
        if layout.scale(PANEL) >= READABLE:
            break
    return layout.filling(PANEL, 2)
