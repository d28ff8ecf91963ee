"""Algorithm 1, merge by merge on the distance matrix, ending on the ε-vector and nested list."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from pgm_blocks.content import Blocks, Columns, Panel, Pseudocode, Sentence, note
from pgm_blocks.frames import Frame, View
from pgm_blocks.tables import Cell, Number, Table, Value, Whole, inline_entries
from pgm_blocks.text import Rich, bold, braces, literal, span, told_apart
from pgm_core import Model
from pgm_core.lifting.levels import Hierarchy, group_distances
from pgm_core.lifting.symmetry import Group, aligned
from pgm_lessons.hacp import dendrogram, epsilons, findings
from pgm_lessons.hacp import levels as ladder
from pgm_lessons.hacp.lists import SYMBOLS, Most, abridged, on_screen, symbol_key
from pgm_lessons.hacp.pictures import both_names, short_names
from pgm_lessons.hacp.sections import OURS
from pgm_lessons.progress import report
from pgm_lessons.settings import Settings

SIZE = 8  # groups in a matrix
ENTRIES, CHARACTERS = 24, 300  # of the ε-vector and the nested list
LINES = [
    ("1", "compute d(φ, ψ) for every two tables"),
    ("2", "while two groups are at a finite distance:"),
    ("3", "  merge the nearest two, and append their distance to the ε-vector"),
    ("4", "  d(merged group, G) = the larger of the two old distances to G"),
    ("5", "return the ε-vector and the nested list"),
]
TIES = note(
    f"{OURS} Ties go to the lowest index, and merges of equal height form one level. "
    "A group's arguments are permuted as a whole, which can make line 4 larger still."
)
Groups = Mapping[int, Group]  # each by its first leaf


def view(s: Settings, model: Model) -> View:
    levels = ladder.hierarchy(model)
    total, labels = len(levels.steps), told_apart(levels.epsilons)

    def frame(step: int) -> Frame:
        if step == 0:
            shown, lit = _measuring(levels), [0]
        elif step <= total:
            shown, lit = _merging(levels, step), [2, 3]
        else:
            shown, lit = _done(levels), [4]
        code = Pseudocode(LINES, lit)
        key = symbol_key(s, model, _in_sight_first(levels, step))
        result = _result(levels, step, labels)
        return Frame(
            [*shown, Columns([code, result])], details=[key, TIES, findings.report(levels)]
        )

    return View(frame, s.steps(total + 1, wording=partial(_name, total)))


def _name(total: int, step: int) -> str:
    if not 0 < step <= total:
        return "Result" if step else "Distances"
    return f"Merge {step:,} of {total:,}"


def _in_sight_first(levels: Hierarchy, step: int) -> list[str]:
    """The factors' names. If their key has several pages, the matrix's come first."""
    names, merges = levels.model.factor_names, max(0, step - 1)
    if len(names) <= SYMBOLS:
        return list(names)
    groups = levels.clusters(merges)
    shown = sorted(m.factor for k in _window(levels, groups, merges) for m in groups[k][:3])
    return list(dict.fromkeys([*(names[k] for k in shown), *names]))


def _measuring(levels: Hierarchy) -> Blocks:
    model, groups = levels.model, levels.clusters(0)
    equal = ", which it shares with equal tables" if len(groups) < len(model.factors) else ""
    sentence = Sentence(
        "**Measure every pair** by its largest relative gap: the one-dimensional ε-equivalence "
        "distance, 1DEED. "
        f"Each table starts as a group of its own{equal}."
    )
    shown = _window(levels, groups, 0)

    def row(group: Group, most: Most) -> list[Rich]:
        name = _label(model, group) if most is on_screen else _in_full(model, group)
        return [bold(name), inline_entries(aligned(model.factors, group[0]), most=most(8))]

    matrix = Panel(
        [_matrix(model, groups, shown)], title="The distances @small{1DEED, pair by pair}"
    )
    entries = abridged("The tables", ["Factor", "Entries"], levels.leaves, row, shown)
    tables = Panel([entries], title="The tables")
    return [sentence, Columns([matrix, tables], "linkage")]


def _merging(levels: Hierarchy, step: int) -> Blocks:
    model, merge = levels.model, levels.steps[step - 1]
    old, new, pair = levels.clusters(step - 1), levels.clusters(step), {merge.left, merge.right}
    a, b = (bold(braces([_label(model, old[k])])) for k in (merge.left, merge.right))
    turned = "" if list(merge.turn) == sorted(merge.turn) else ", permuted"
    epsilon = epsilons.label(levels, levels.level(merge.height), least=4)
    sentence = Sentence(
        f"The nearest groups are {a} and {b}{turned}. All their tables are "
        f"pairwise within **ε = {epsilon}**, so they merge at that ε."
    )
    shown = _window(levels, old, step - 1)
    before = _matrix(model, old, shown, lambda ends: ("", "in", "least")[len(ends & pair)])
    after = _matrix(model, new, shown, lambda ends: "new" if merge.left in ends else "")
    panels = [
        Panel([before], title="Before @small{the least distance is lit}"),
        Panel([after], title="After @small{the merged group keeps the larger distance}"),
    ]
    return [sentence, Columns(panels, "linkage")]


def _done(levels: Hierarchy) -> Blocks:
    groups = levels.clusters(len(levels.steps))
    end = f"The {len(groups):,} groups left are infinitely far apart"
    sentence = Sentence(
        f"**Done.** {'One group is left' if len(groups) == 1 else end}. Each entry of the ε-vector "
        "is a level: it cuts the nested list into groups, which colour passing then starts from."
    )
    left = Panel([_matrix(levels.model, groups, list(groups)[:SIZE])], title="What is left")
    tree = Panel([dendrogram.chart(levels, len(levels.epsilons) - 1)])
    return [sentence, Columns([left, tree], "linkage")]


def _label(model: Model, group: Group) -> str:
    names = [short_names(model)[str(model.factors[m.factor].name)] for m in group[:3]]
    return ", ".join(names) if len(group) <= 3 else f"{names[0]} +{len(group) - 1:,}"


def _in_full(model: Model, group: Group) -> str:
    return ", ".join(both_names(model, str(model.factors[m.factor].name)) for m in group)


def _window(levels: Hierarchy, groups: Groups, merges: int) -> list[int]:
    """The groups to show. Of many, those of the next merge and their neighbours of that shape."""
    if len(groups) <= SIZE or merges == len(levels.steps):
        return list(groups)[:SIZE]
    merge, factors = levels.steps[merges], levels.model.factors
    shapes = {k: sorted(factors[group[0].factor].values.shape) for k, group in groups.items()}
    alike = [k for k in groups if shapes[k] == shapes[merge.left]]
    return sorted(
        sorted(alike, key=lambda k: min(abs(k - merge.left), abs(k - merge.right)))[:SIZE]
    )


def _matrix(
    model: Model,
    groups: Groups,
    window: Sequence[int],
    look: Callable[[set[int]], str] = lambda _: "",
) -> Table:
    """The upper triangle, with each cell's look from its two groups. The download is whole."""
    shown = [k for k in window if k in groups]
    names = [literal(_label(model, groups[k])) for k in shown]
    distances = group_distances(model, [groups[k] for k in shown]).tolist()

    def cell(i: int, j: int) -> Cell:
        distance = Number(distances[i][j], digits=3)
        return Cell(distance, look({shown[i], shown[j]})) if i < j else Cell("", "blank")

    def square() -> Table:
        heads = [literal(_in_full(model, group)) for group in groups.values()]
        matrix = group_distances(model, [*groups.values()], partial(report, "Measuring distances…"))
        rows = zip(heads, matrix.tolist(), strict=True)
        return Table(["", *heads], [[x, *map(Number, row)] for x, row in rows])

    n = len(shown)
    rows: list[list[Value]] = [[names[i], *(cell(i, j) for j in range(1, n))] for i in range(n - 1)]
    foot = f"{n} of {len(groups):,} groups" if n < len(groups) else ""
    if len(groups) == 1:
        foot = "One group, so no distance is left."
    size = "matrix roomy" if len(window) <= 5 else "matrix"
    whole = Whole(len(groups), len(groups) + 1, square)
    return Table(["", *(names[1:] or names)], rows, "", size, 1, foot, whole)


def _result(levels: Hierarchy, step: int, labels: Sequence[str]) -> Table:
    merges = min(step, len(levels.steps))
    level = levels.level(levels.steps[merges - 1].height) if merges else 0

    def table(vector: Iterable[str], nested: Rich) -> Table:
        rows = [["ε-vector", f"({', '.join(vector)})"], ["Nested list", nested]]
        look = "outcome final" if step > merges else "outcome"
        return Table(["", ""], rows, "The ε-vector and the nested list", look)

    def whole() -> Table:
        lists = levels.nested_list(merges, levels.model.factor_names).values()
        return table(labels[: level + 1], literal(", ".join(lists)))

    vector = list(labels[: level + 1])
    if len(vector) > ENTRIES:
        vector[3 : 4 - ENTRIES] = [f"… {len(vector) - ENTRIES + 1:,} more …"]
    new = levels.steps[step - 1].left if 0 < step == merges else None
    return replace(table(vector, _nested(levels, merges, new)), whole=Whole(2, 2, whole))


def _nested(levels: Hierarchy, merges: int, new: int | None) -> Rich:
    """Its start, with the group that is new marked. If that comes too late, from there on."""
    texts = levels.nested_list(merges, list(short_names(levels.model).values()))
    end = sum(len(text) + 2 for k, text in texts.items() if k <= (new or 0))
    first = new if new and end > CHARACTERS else 0
    lists, room = ["…"] if first else [], CHARACTERS
    for k in (k for k in texts if k >= first):
        text = literal(texts[k][:room])
        lists.append(span("mark", text) if k == new else text)
        room -= len(texts[k]) + 2
        if room < 0:
            return ", ".join([*lists, "…"])
    return ", ".join(lists)
