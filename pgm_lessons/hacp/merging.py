"""Algorithm 1, merge by merge on the distance matrix, ending on the ε-vector and nested list."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pgm_blocks.content import Blocks, Columns, Panel, Pseudocode, Sentence, Stack, note
from pgm_blocks.frames import Frame, View
from pgm_blocks.tables import Cell, Number, Table, Value, Whole, inline_entries
from pgm_blocks.text import Rich, bold, braces, literal, number, span, told_apart
from pgm_core import Model
from pgm_core.lifting.levels import Hierarchy, group_distances
from pgm_core.lifting.symmetry import Group, aligned
from pgm_lessons.hacp import dendrogram, findings
from pgm_lessons.hacp import levels as ladder
from pgm_lessons.hacp.lists import symbol_key
from pgm_lessons.hacp.pictures import short_names
from pgm_lessons.hacp.sections import OURS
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
    total, epsilons = len(levels.steps), told_apart(levels.epsilons)
    below = [symbol_key(s, model, model.factor_names), findings.report(levels)]

    def frame(step: int) -> Frame:
        if step == 0:
            shown, lit = _measuring(levels), [0]
        elif step <= total:
            shown, lit = _merging(levels, step), [2, 3]
        else:
            shown, lit = _done(levels), [4]
        code = Stack([Pseudocode(LINES, lit), TIES])
        return Frame([*shown, Columns([code, _result(levels, step, epsilons)]), *below])

    return View(frame, s.steps(total + 1, wording=partial(_name, total)))


def _name(total: int, step: int) -> str:
    if not 0 < step <= total:
        return "Result" if step else "Distances"
    return f"Merge {step:,} of {total:,}"


def _measuring(levels: Hierarchy) -> Blocks:
    model, groups = levels.model, levels.clusters(0)
    equal = ", which it shares with equal tables" if len(groups) < len(model.factors) else ""
    sentence = Sentence(
        "**Measure every pair.** 1DEED is symmetric, so the upper triangle is enough. "
        f"Each table starts as a group of its own{equal}."
    )
    shown = _window(levels, groups, 0)
    rows = [
        [bold(_label(model, groups[k])), inline_entries(aligned(model.factors, groups[k][0]))]
        for k in shown
    ]
    matrix = Panel(
        [_matrix(model, groups, shown)], title="The distances @small{1DEED, pair by pair}"
    )
    tables = Panel([Table(["Factor", "Entries"], rows)], title="The tables")
    return [sentence, Columns([matrix, tables], "linkage")]


def _merging(levels: Hierarchy, step: int) -> Blocks:
    model, merge = levels.model, levels.steps[step - 1]
    old, new, pair = levels.clusters(step - 1), levels.clusters(step), {merge.left, merge.right}
    a, b = (bold(braces([_label(model, old[k])])) for k in (merge.left, merge.right))
    turned = "" if list(merge.turn) == sorted(merge.turn) else ", permuted"
    sentence = Sentence(
        f"The nearest groups are {a} and {b}{turned}. All their tables are "
        f"pairwise within **ε = {number(merge.height)}**, so they merge at that ε."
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
    """The upper triangle, with each cell's look from its two groups. The download is square."""
    shown = [k for k in window if k in groups]
    names = [literal(_label(model, groups[k])) for k in shown]
    distances = group_distances(model, [groups[k] for k in shown]).tolist()

    def cell(i: int, j: int) -> Cell:
        distance = Number(distances[i][j], digits=3)
        return Cell(distance, look({shown[i], shown[j]})) if i < j else Cell("", "blank")

    def square() -> Table:
        return Table(["", *names], [[x, *map(Number, distances[i])] for i, x in enumerate(names)])

    n = len(shown)
    rows: list[list[Value]] = [[names[i], *(cell(i, j) for j in range(1, n))] for i in range(n - 1)]
    foot = f"{n} of {len(groups):,} groups" if n < len(groups) else ""
    if len(groups) == 1:
        foot = "One group, so no distance is left."
    size = "matrix roomy" if len(window) <= 5 else "matrix"
    return Table(["", *(names[1:] or names)], rows, "", size, 1, foot, Whole(n, n + 1, square))


def _result(levels: Hierarchy, step: int, epsilons: Sequence[str]) -> Table:
    merges = min(step, len(levels.steps))
    level = levels.level(levels.steps[merges - 1].height) if merges else 0
    vector = list(epsilons[: level + 1])
    if len(vector) > ENTRIES:
        vector[3 : 4 - ENTRIES] = [f"… {len(vector) - ENTRIES + 1:,} more …"]
    new = levels.steps[step - 1].left if 0 < step == merges else None
    rows = [["ε-vector", f"({', '.join(vector)})"], ["Nested list", _nested(levels, merges, new)]]
    return Table(["", ""], rows, look="outcome final" if step > merges else "outcome", saved=False)


def _nested(levels: Hierarchy, merges: int, new: int | None) -> Rich:
    """Its start, with the group that is new marked."""
    lists, room = [], CHARACTERS
    for k, text in levels.nested_list(merges, list(short_names(levels.model).values())).items():
        lists.append(span("mark", literal(text[:room])) if k == new else literal(text[:room]))
        room -= len(text) + 2
        if room < 0:
            return ", ".join([*lists, "…"])
    return ", ".join(lists)
