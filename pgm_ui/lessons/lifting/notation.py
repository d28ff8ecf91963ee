"""The parfactor graph: the final classes, written with logical and counting variables."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

import streamlit as st

from pgm_core import PgmError
from pgm_core.errors import listed
from pgm_core.explain.colour_rounds import FACTORS, VARIABLES, HalfRound
from pgm_core.explain.compression_obstacles import false_symmetry
from pgm_core.lifting.compression import Lifted
from pgm_core.lifting.levels import Hierarchy
from pgm_core.lifting.parfactors import Atom, LogVar, parfactor_graph
from pgm_ui import blocks
from pgm_ui.cache import cached
from pgm_ui.evidence import Observations
from pgm_ui.graph import component
from pgm_ui.graph import drawing as looks
from pgm_ui.graph.drawing import Drawing, NodeLook
from pgm_ui.graph.excerpt import excerpts
from pgm_ui.graph.geometry import Layout, box, shortened
from pgm_ui.graph.layout import READABLE, WHOLE_GRAPH, arrange
from pgm_ui.lessons.lifting import levels as ladder
from pgm_ui.lessons.lifting.chips import chip, fill
from pgm_ui.lessons.lifting.colour_picture import PANEL
from pgm_ui.lessons.lifting.details import show_counted
from pgm_ui.lessons.lifting.pictures import both_names, graph_title, short_names
from pgm_ui.limits import LIMITS
from pgm_ui.tables import paged, show_paged
from pgm_ui.text import entry, escape, plural, series

ROWS = 6
LETTERS = "EMKLN"  # for a class's first logvar, its second, and so on
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Notation:
    """Names for the logvars and the classes, as plain text."""

    def __init__(self, lifted: Lifted) -> None:
        self.lifted, self.graph = lifted, parfactor_graph(lifted)
        used = sorted({c for atoms in self.graph.parfactors for c, _ in atoms or ()})
        self.logvars = {c: self.graph.logvars(c) for c in used}
        letter = {v: LETTERS[k % 5] for vs in self.logvars.values() for k, v in enumerate(vs)}
        total, so_far = Counter(letter.values()), Counter[str]()
        self.letters: dict[LogVar, str] = {}
        for v, name in letter.items():
            so_far[name] += 1
            self.letters[v] = name + str(so_far[name]).translate(_SUBSCRIPTS) * (total[name] > 1)
        stems = {
            c: (_stem(lifted.variable_classes[c]), tuple(vs)) for c, vs in self.logvars.items()
        }
        uses = Counter(stems.values())
        self.stems = {c: key[0] for c, key in stems.items() if uses[key] == 1}

    def variable(self, c: int) -> str:
        names = self.lifted.variable_classes[c]
        if not self.logvars.get(c):
            return shortened(names[0]) + f" ×{len(names):,}" * (len(names) > 1)
        return f"{shortened(self.stems.get(c, names[0]))}({self._list(self.logvars[c])})"

    def atom(self, atom: Atom) -> str:
        text = self.variable(atom.variable_class)
        return f"#{self._list(atom.counted)}[{text}]" if atom.counted else text

    def domains(self, atoms: Iterable[Atom]) -> str:
        logvars = sorted({v for c, _ in atoms for v in self.logvars[c]})
        return ", ".join(f"|{self.letters[v]}| = {v.size:,}" for v in logvars)

    def _list(self, logvars: Iterable[LogVar]) -> str:
        return ", ".join(self.letters[v] for v in logvars)


def _stem(names: Sequence[str]) -> str:
    """What the names share once their numbers are gone, or else the first of them."""
    stems = {re.sub(r"[\d._ ]{1,20}$", "", name) for name in names}
    return (len(stems) == 1 and stems.pop()) or names[0]


_notation = cached(Notation)


def show(levels: Hierarchy, level: int, final: HalfRound, observed: Observations) -> None:
    lifted = ladder.lifted(levels, level, observed)
    model, notation = lifted.original, _notation(lifted)
    blocks.sentence(
        _sentence(notation) + (_warning(lifted, observed) if ladder.is_quick(levels) else ""),
        blocks.figures(
            (f"{len(model.variables):,} → {len(lifted.variable_classes):,}", "variable classes"),
            (f"{len(model.factors):,} → {len(lifted.factor_classes):,}", "factor classes"),
        ),
    )
    drawing = _draw(notation, final, observed)
    total = len(lifted.variable_classes) + len(lifted.members)
    title = graph_title("Parfactor graph", drawing, total)
    blocks.caption(title, ("none", "one node per colour"), ("none", "×n: how many it stands for"))
    component.show(drawing, "colours", PANEL[1], title)
    with st.container():
        counted = [c for c, atoms in enumerate(notation.graph.parfactors) if _counts(atoms)]
        left, *right = st.columns([2, 1] if counted else 1, gap="medium")
        with left:
            _show_list(notation, final)
        for column in right:
            with column:
                show_counted(lifted, counted[paged(len(counted), 1, "counted").start], rows=5)


def _counts(atoms: Iterable[Atom] | None) -> bool:
    return any(atom.counted for atom in atoms or ())


def _sentence(notation: Notation) -> str:
    parfactors = notation.graph.parfactors
    if None in parfactors:
        return (
            "<b>One node per colour.</b> Where no logical variables give the graph back, as in a "
            "ring, a class has only its size."
        )
    if not notation.letters:
        return "<b>No two nodes share a colour</b>, so the parfactor graph is the factor graph."
    c = next(c for c, logvars in notation.logvars.items() if logvars)
    text = (
        f"<b>The parfactor graph.</b> {escape(notation.variable(c))} stands for "
        f"{series(notation.lifted.variable_classes[c], 4)}: "
        "one for each object of a logical variable."
    )
    counting = next((a for atoms in parfactors for a in atoms or () if a.counted), None)
    if counting:
        text += f" {escape(notation.atom(counting))} only counts how many are in each state."
    return text


@cached
def _warning(lifted: Lifted, observed: Observations) -> str:
    """A parfactor graph's classes are true symmetries. Others need not be."""
    if None not in _notation(lifted).graph.parfactors:
        return ""
    try:
        pair = false_symmetry(lifted, dict(observed), LIMITS)
    except PgmError:  # too large, or impossible evidence: the colours are right all the same
        return ""
    if pair is None:
        return ""
    k = int(abs(pair[0].values - pair[1].values).argmax())
    a, b = (escape(f"P({f.scope[0]} = {f.variables[0].states[k]}) = {entry(f, k)}") for f in pair)
    return f" <b>One colour is not one marginal:</b> {a}, but {b}."


def _show_list(notation: Notation, final: HalfRound) -> None:
    lifted = notation.lifted

    def row(c: int) -> list[str]:
        names, atoms = lifted.factor_classes[c], notation.graph.parfactors[c]
        symbol = "φ" if names[0].endswith(")") else short_names(lifted.original)[names[0]]
        written = f"{symbol} ({', '.join(map(notation.atom, atoms or ()))})"
        return [
            chip(final.colours[FACTORS][lifted.members[c][0].factor], False),
            f"{plural(len(names), 'factor')} with no such form"
            if atoms is None
            else f"<b>{escape(written)}</b>",
            escape(notation.domains(atoms or ())),
            series((both_names(lifted.original, name) for name in names), 5),
        ]

    heads = ["Colour", "Parfactor", "Domains", "Stands for"]
    show_paged(heads, range(len(lifted.members)), row, ROWS, "parfactors", title="The parfactors")


def _draw(notation: Notation, final: HalfRound, observed: Observations) -> Drawing:
    lifted, model, evidence = notation.lifted, notation.lifted.original, dict(observed)
    colour_of = dict(zip(model.variables, final.colours[VARIABLES], strict=True))
    nodes: dict[str, tuple[str, NodeLook, tuple[str, ...]]] = {}
    for c, names in enumerate(lifted.variable_classes):
        state = f" = {shortened(evidence[names[0]])}" if names[0] in evidence else ""
        look = NodeLook(fill(colour_of[names[0]]), width=4 if state else 1.5, dashed=bool(state))
        nodes[f"V{c}"] = f"{notation.variable(c)}{state}\n#{colour_of[names[0]]}", look, names
    for c, names in enumerate(lifted.factor_classes):
        label = short_names(model)[names[0]] + f" ×{len(names):,}" * (len(names) > 1)
        colour = final.colours[FACTORS][lifted.members[c][0].factor]
        nodes[f"F{c}"] = f"{label}\n#{colour}", NodeLook(fill(colour)), names

    edges = {(f"F{f}", f"V{x}"): f"×{n}" * (n > 1) for (f, x), n in lifted.edges().items()}
    for f, atoms in enumerate(notation.graph.parfactors):
        for atom in atoms or ():
            if atom.counted:
                edges[f"F{f}", f"V{atom.variable_class}"] = notation.atom(atom).partition("[")[0]
    drawing = Drawing(_layout(tuple((x, label) for x, (label, *_) in nodes.items()), tuple(edges)))
    for node, (label, look, names) in nodes.items():
        drawing.node(node, label, look, "variable" if node[0] == "V" else "factor", listed(names))
    for (a, b), label in edges.items():
        drawing.edge(a, b, looks.LINE, label)
    return drawing


@cached
def _layout(labels: tuple[tuple[str, str], ...], edges: tuple[tuple[str, str], ...]) -> Layout:
    sizes = {node: box(label) for node, label in labels}
    whole = [list(sizes)] * (len(sizes) <= WHOLE_GRAPH)
    for part in chain(whole, excerpts(list(sizes), edges, labels[0][0])):
        inside = [(a, b) for a, b in edges if a in part and b in part]
        layout = arrange({x: sizes[x] for x in part}, inside, PANEL, (24, 18))
        if layout.scale(PANEL) >= READABLE:
            break
    return layout.filling(PANEL, 2)
